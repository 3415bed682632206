"""Pyodide's WebAssembly and its JavaScript, without the exports that only C extensions need.

Pyodide exports some 8,500 symbols for extensions to link against, and registers each at every
start. The page loads no extensions, so only those that Pyodide's own JavaScript names are kept,
and Binaryen then drops the code that nothing else reaches.
"""

import hashlib
import re
import subprocess
import tempfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from tools.build import NODE_MODULES, PYODIDE, ROOT
from tools.build.patching import replace_once, require_matches

HEADER_SIZE, IMPORT_SECTION, EXPORT_SECTION = 8, 2, 7  # of the WebAssembly binary format
SCRIPT_NAME = "pyodide.asm.mjs"
ASSIGNMENTS = r"(?<=function assignWasmExports\(wasmExports\)\{)[^}]+"

BINARYEN = NODE_MODULES / "binaryen"
CACHE = ROOT / "build" / "wasm"
# The features that Pyodide is built with. Any more could exclude browsers that Pyodide runs in.
FEATURES = """
    bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int
    reference-types sign-ext
""".split()  # noqa: SIM905


def read_leb128(stream: BytesIO) -> int:
    """Read an unsigned LEB128 integer."""
    byte = stream.read(1)[0]
    return byte if byte < 128 else byte - 128 + 128 * read_leb128(stream)


def encode_leb128(value: int) -> bytes:
    return (
        bytes([value]) if value < 128 else bytes([value % 128 + 128]) + encode_leb128(value // 128)
    )


def prefix_with_length(content: bytes) -> bytes:
    return encode_leb128(len(content)) + content


def read_sections(wasm: bytes) -> Iterator[tuple[int, bytes]]:
    stream = BytesIO(wasm[HEADER_SIZE:])
    while section_id := stream.read(1):
        yield section_id[0], stream.read(read_leb128(stream))


def read_exports(section: bytes) -> Iterator[tuple[str, bytes]]:
    """Yield each export's name and its whole encoded entry."""
    stream = BytesIO(section)
    for _ in range(read_leb128(stream)):
        name = stream.read(read_leb128(stream))
        yield (
            name.decode(),
            prefix_with_length(name) + stream.read(1) + encode_leb128(read_leb128(stream)),
        )


def remove_dead_code(wasm: bytes) -> bytes:
    options = ["--remove-unused-module-elements", *(f"--enable-{name}" for name in FEATURES)]
    tool_fingerprint = (BINARYEN / "package.json").read_bytes() + " ".join(options).encode()
    cached_path = CACHE / f"{hashlib.sha256(wasm + tool_fingerprint).hexdigest()[:16]}.wasm"
    if not cached_path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as directory:
            input_path, output_path = Path(directory, "input.wasm"), Path(directory, "output.wasm")
            input_path.write_bytes(wasm)
            command = ["node", BINARYEN / "bin/wasm-opt", input_path, *options, "-o", output_path]
            subprocess.run(list(map(str, command)), check=True)
            output_path.replace(cached_path)  # atomic, so builds may overlap
    return cached_path.read_bytes()


def make_gc_trampoline_optional(script: str) -> str:
    """Select CPython's JavaScript call trampoline where static/js/wasm-gc.js asks for it."""
    guard = "if(Module.isWasmGcUnsafe)return 0;"  # a null pointer selects the fallback
    pattern = r"function getPyEMTrampolinePtr\(\)\{"
    return replace_once(pattern, lambda header: header + guard, script, SCRIPT_NAME)


def slim_interpreter() -> tuple[bytes, str]:
    """Return the reduced WebAssembly module and the script that runs it."""
    wasm = (PYODIDE / "pyodide.asm.wasm").read_bytes()
    script = make_gc_trampoline_optional((PYODIDE / SCRIPT_NAME).read_text(encoding="utf-8"))
    loader = (PYODIDE / "pyodide.mjs").read_text(encoding="utf-8")
    (assignments,) = require_matches(ASSIGNMENTS, script, SCRIPT_NAME, unique=True)
    before, after = script[: assignments.start()], script[assignments.end() :]
    # One long `var` statement declares every symbol, which does not show that any is used.
    code = replace_once(r"var [\w$,]{10000,};", "", before + after, SCRIPT_NAME) + loader
    identifiers = set(re.findall(r"[\w$]+", code))

    section_by_id = dict(read_sections(wasm))
    used_assignments = {
        assignment: assignment.split('"')[-2]
        for assignment in assignments[0].split(";")
        if identifiers.intersection(re.findall(r"([\w$]+)=", assignment))
    }
    used_names = identifiers | set(used_assignments.values())
    kept_exports = [
        entry
        for name, entry in read_exports(section_by_id[EXPORT_SECTION])
        if name in used_names or prefix_with_length(name.encode()) in section_by_id[IMPORT_SECTION]
    ]
    section_by_id[EXPORT_SECTION] = encode_leb128(len(kept_exports)) + b"".join(kept_exports)
    body = b"".join(
        bytes([section_id]) + prefix_with_length(content)
        for section_id, content in section_by_id.items()
    )
    script = before + ";".join(used_assignments) + after
    function = replace_once(r"export default \w+;\s*$", "", script, SCRIPT_NAME)
    # The parentheses make the browser compile this large function eagerly, off the main thread.
    return remove_dead_code(wasm[:HEADER_SIZE] + body), f"export default ({function});"
