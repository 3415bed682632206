"""The pages that start-up is measured against."""

import gzip
import json
import re
import shutil
from pathlib import Path

from tools.build import NODE_MODULES, PYODIDE

STOCK_PAGE = """<!doctype html>
<script type="module" src="assets/pyscript/core.js"></script>
<p>Stock PyScript</p>
<script type="py" config='{"interpreter": "assets/pyodide/pyodide.mjs"}'>
import dataclasses, enum, fractions, html, json, random, re, typing
from pyscript import document
document.documentElement.setAttribute("data-ready", "")
</script>
"""
# The taps of the warming visit must do some work, or Chromium caches no compiled code.
BARE_PAGE = """<!doctype html>
<link rel="modulepreload" href="pyodide.asm.mjs">
<button data-testid="roll">Roll</button><button data-testid="undo">Undo</button>
<script type="module">
import { loadPyodide } from "./pyodide.mjs";
const python = await loadPyodide({ lockFileContents: LOCK });
python.runPython("import ui.page, ui.app.renderer, ui.app.session");
document.documentElement.setAttribute("data-ready", "");
onclick = () => python.runPython("all(compile('[x for x in y]', '', 'exec') for _ in range(9999))");
</script>
"""
READY_SCRIPT = '<script>document.documentElement.dataset.ready = ""</script>'


def build_stock(output_directory: Path) -> None:
    """Build a page of unmodified PyScript and Pyodide that imports what a small app would."""
    shutil.copytree(NODE_MODULES / "@pyscript/core/dist", output_directory / "assets/pyscript")
    shutil.copytree(PYODIDE, output_directory / "assets/pyodide")
    (output_directory / "index.html").write_text(STOCK_PAGE)


def build_floor(output_directory: Path, site: Path) -> None:
    """Build a page that only imports the app, with no PyScript, storage or rendering."""
    output_directory.mkdir()
    shutil.copy(PYODIDE / "pyodide.mjs", output_directory)
    shutil.copy(next(site.glob("assets/pyodide-*.wasm")), output_directory / "pyodide.asm.wasm")
    shutil.copy(next(site.glob("assets/pyodide-*.js")), output_directory / "pyodide.asm.mjs")
    archive = next(site.glob("assets/python-*.bin")).read_bytes()
    (output_directory / "python_stdlib.zip").write_bytes(gzip.decompress(archive))
    info = json.loads((PYODIDE / "pyodide-lock.json").read_text())["info"]
    lock = json.dumps({"info": info, "packages": {}})
    (output_directory / "index.html").write_text(BARE_PAGE.replace("LOCK", lock))


def build_static(output_directory: Path, site: Path) -> None:
    """Build the first screen without scripts, as a lower bound for the time to paint it."""
    shutil.copytree(site, output_directory)
    page = (site / "index.html").read_text(encoding="utf-8")
    static_page = re.sub(r"<script .*?</script>|<meta http-equiv.*?>", "", page)
    (output_directory / "index.html").write_text(static_page + READY_SCRIPT, encoding="utf-8")
