"""Builds the static site: `python -m tools.build [--out DIR]`."""

import argparse
import base64
import gzip
import hashlib
import html
import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from string import Template

from tools.build import ROOT, run_node_script
from tools.build.archive import build_python_archives
from tools.build.interpreter import slim_interpreter
from tools.build.licences import format_licences
from tools.build.messages import write_template
from tools.build.patching import PatchError, replace_once
from tools.cli.export import ExportConflictError, export, list_relative_paths

STATIC = ROOT / "static"
FONT = "antonio-latin-600"  # preloaded, or the first screen would be laid out twice
# Bundled into sw.js. That happens after licences.txt is written, because sw.js holds its hash.
WORKBOX_PACKAGES = [
    f"node_modules/workbox-{part}" for part in ("core", "precaching", "routing", "strategies")
]


def add_asset(site: Path, name: str, content: bytes) -> str:
    """Write `content` under a content-hashed name, and return its relative URL."""
    stem, suffix = name.split(".")
    url = f"assets/{stem}-{hashlib.sha256(content).hexdigest()[:8]}.{suffix}"
    (site / url).write_bytes(content)
    return url


def compute_integrity(path: Path) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()}"


def render_first_screen(source_root: Path) -> str:
    """Return the first screen's HTML, from a subprocess that imports the app at `source_root`."""
    script = (
        "import sys; sys.path[:0] = sys.argv[1:]; "
        "import ui.page; print(ui.page.render_first_screen())"
    )
    command = [
        sys.executable,
        "-X",
        "utf8",
        "-c",
        script,
        str(source_root),
        str(source_root / "static"),
    ]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def write_page(site: Path, source_root: Path) -> list[str]:
    """Write index.html and the files that it loads. Return the paths of the bundled sources."""
    (site / "assets").mkdir()
    wasm, emscripten_script = slim_interpreter()
    # A gzipped zip is smaller than a deflated one, and the browser decompresses it natively.
    archives = build_python_archives([source_root / "engine", source_root / "static/ui"])
    compressed_archives = {
        name: gzip.compress(content, mtime=0) for name, content in archives.items()
    }
    archive = compressed_archives.pop("python")
    urls = {
        "wasm": add_asset(site, "pyodide.wasm", wasm),
        "archive": add_asset(site, "python.bin", archive),
        **{
            name: add_asset(site, f"{name}.bin", content)
            for name, content in compressed_archives.items()
        },
        "emscripten": add_asset(site, "pyodide.js", emscripten_script.encode()),
        "main": add_asset(site, "main.py", (STATIC / "main.py").read_bytes()),
    }
    stylesheet = source_root / "static/css/main.css"
    bundles = json.loads(
        run_node_script("bundle.mjs", "page", site, stylesheet, Path(urls["emscripten"]).name)
    )
    for name in ("style", "boot", "indexeddb", "interpreter", "pyscript", FONT):
        urls[name] = f"assets/{next(site.glob(f'assets/{name}-*')).name}"
    table_template = Template((STATIC / "table.html").read_text(encoding="utf-8"))
    script = next(site.glob("assets/table-*.js")).name
    urls["table"] = add_asset(site, "table.html", table_template.substitute(script=script).encode())

    config = tomllib.loads((ROOT / "pyscript.toml").read_text(encoding="utf-8"))
    config["interpreter"] = urls[Path(config["interpreter"]).stem]
    page = Template((ROOT / "index.html").read_text(encoding="utf-8")).substitute(
        urls,
        boot_hash=compute_integrity(site / urls["boot"]),
        font=urls[FONT],
        files=html.escape(json.dumps({**urls, "bytes": len(wasm) + len(archive)})),
        config=html.escape(json.dumps(config)),
        first_screen=render_first_screen(source_root),
    )
    (site / "index.html").write_text(page, encoding="utf-8")
    sandboxed_page = replace_once('http-equiv(?=="Content-Security)', "name", page, "index.html")
    (site / "sandboxed.html").write_text(
        sandboxed_page, encoding="utf-8"
    )  # see static/js/sandbox.js
    return [source for bundle in bundles.values() for source in bundle["inputs"]]


def write_service_worker(site: Path) -> None:
    """Write sw.js, which lists every other file with its hash."""
    entries = [
        {
            "url": name,
            "integrity": (digest := compute_integrity(site / name)),
            # Without a revision, Workbox may reuse what the page has just downloaded.
            "revision": None if name.startswith("assets/") else digest,
        }
        for name in sorted(list_relative_paths(site))
    ]
    run_node_script("bundle.mjs", "worker", site, json.dumps(entries))


def build(output_directory: Path, source_root: Path = ROOT) -> None:
    """Build the site from engine/, static/ui/ and static/css/ under `source_root`."""
    with tempfile.TemporaryDirectory() as temporary_directory:
        site = Path(temporary_directory)
        shutil.copytree(STATIC / "icons", site / "icons")
        shutil.copy(STATIC / "manifest.webmanifest", site)
        bundled_sources = write_page(site, source_root)
        bundled_sources += WORKBOX_PACKAGES
        (site / "licences.txt").write_text(format_licences(bundled_sources), encoding="utf-8")
        write_service_worker(site)
        export(site, output_directory)


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the static site.")
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="default: dist/")
    output_directory = parser.parse_args().out
    write_template()
    try:
        build(output_directory)
    except (ExportConflictError, PatchError, subprocess.CalledProcessError) as error:
        sys.exit(f"The build failed. {error}")
    print(f"Built {output_directory}")


if __name__ == "__main__":
    main()
