"""The steps of the build, which `tools.build.__main__` runs."""

import subprocess
from pathlib import Path

SCRIPT_DIRECTORY = Path(__file__).resolve().parent
ROOT = SCRIPT_DIRECTORY.parents[1]
NODE_MODULES = ROOT / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"


def run_node_script(script: str, *arguments: str | Path) -> str:
    """Run the Node `script` in this directory, and return its standard output."""
    command = ["node", SCRIPT_DIRECTORY / script, *arguments]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
