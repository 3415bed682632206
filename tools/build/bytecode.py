"""Compiles Python sources with the pinned Pyodide, and caches the results under build/."""

import hashlib
import io
import json
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from tools.build import PYODIDE, ROOT, SCRIPT_DIRECTORY, run_node_script

CACHE = ROOT / "build" / "bytecode"
SLIMMING = SCRIPT_DIRECTORY / "slimming.py"
TOOLCHAIN = (
    SCRIPT_DIRECTORY / "compiler.py",
    SLIMMING,
    SCRIPT_DIRECTORY / "pyodide.mjs",
    PYODIDE / "package.json",
)


@dataclass(frozen=True)
class CompiledModules:
    """Bytecode, and the names that it imports, each by its path in the archive."""

    files: dict[str, bytes]
    imports: dict[str, dict[str, bool]]  # True: unconditionally, at the top of the module


def create_zip(files: Mapping[str, bytes]) -> bytes:
    """Return an uncompressed zip without timestamps, so that equal `files` give equal bytes."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name])
    return buffer.getvalue()


def read_zip(path: Path) -> dict[str, bytes]:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def compile_to_zip(sources: Mapping[str, bytes], *, optimize: int, stdlib: Path) -> Path:
    """Return a cached zip of `sources`, compiled in a Pyodide that runs on `stdlib`."""
    archive = create_zip(sources)
    toolchain = b"".join(path.read_bytes() for path in TOOLCHAIN)
    cached_path = CACHE / f"{hashlib.sha256(archive + toolchain).hexdigest()[:16]}-{optimize}.zip"
    if not cached_path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as directory:
            Path(directory, "sources.zip").write_bytes(archive)
            Path(directory, "optimize").write_text(str(optimize))
            shutil.copy(SLIMMING, directory)
            run_node_script("pyodide.mjs", stdlib, SCRIPT_DIRECTORY / "compiler.py", directory)
            Path(directory, "compiled.zip").replace(cached_path)  # atomic, so builds may overlap
    return cached_path


def read_compiled_zip(compiled_zip: Path) -> CompiledModules:
    files = read_zip(compiled_zip)
    imports = json.loads(files.pop("imports.json"))
    return CompiledModules(files, imports)
