"""Builds the real start-up code around a stub app that a test supplies."""

import tempfile
from pathlib import Path

from tools.build.__main__ import build

EMPTY_APP = {
    "engine/__init__.py": "",
    "static/css/main.css": """@font-face { font-family: Antonio;
        src: url("@fontsource/antonio/files/antonio-latin-600-normal.woff2") }""",
    "static/ui/__init__.py": "",
    "static/ui/page.py": """
APP = None
def render_first_screen():
    return '<button data-testid="roll">Roll</button><button data-testid="undo">Undo</button>'
""",
    "static/ui/app/__init__.py": "",
}


def build_stub_site(output_directory, files):
    """Build into `output_directory` an app that has only `EMPTY_APP` and `files`."""
    with tempfile.TemporaryDirectory() as source_root:
        for name, text in (EMPTY_APP | files).items():
            Path(source_root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(source_root, name).write_text(text, encoding="utf-8")
        build(output_directory, Path(source_root))
