"""`pip install`, of a wheel and of a git URL, used from outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import venv
from urllib.request import urlopen

import pytest

from tools.build import ROOT

USE_ENGINE = """
import sys
from importlib.util import find_spec
from readyroom import engine
import readyroom.engine.importing, readyroom.engine.storage.repository
assert not {"openpyxl", "charset_normalizer"} & sys.modules.keys()
import readyroom.engine.importing.decoding, readyroom.engine.importing.spreadsheet.workbook
assert not any(map(find_spec, ["engine", "tools", "ui"]))
task = engine.Task(attribute=10, discipline=3, difficulty=2, focus=True)
print(engine.resolve(task, dice=(3, 12)).successes)
"""


def run_command(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def build_wheel(directory):
    run_command(
        sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", directory, ROOT
    )
    return next(directory.glob("readyroom-*.whl"))


def create_git_url(directory):
    """Return the URL of a new repository with the working tree's files, committed or not."""
    # Only at the top level: tools/build is source code.
    generated = {".git", ".venv", "node_modules", "dist", "build"}
    shutil.copytree(ROOT, directory, ignore=lambda path, _: generated if path == str(ROOT) else ())
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "Test"]):
        run_command("git", *arguments, cwd=directory)
    return f"git+{directory.as_uri()}"


@pytest.mark.parametrize("source", [build_wheel, create_git_url])
def test_the_installed_command_and_engine_work(source, tmp_path):
    venv.create(tmp_path / "venv", symlinks=True)
    scripts = tmp_path / "venv/bin"
    pip = [sys.executable, "-m", "pip", "--python", scripts / "python"]
    run_command(*pip, "install", source(tmp_path / "source"))
    outside_checkout = {
        "cwd": tmp_path,
        "env": os.environ | {"PATH": str(scripts), "PYTHONPATH": ""},
    }

    assert run_command("python", "-c", USE_ENGINE, **outside_checkout) == "3\n"
    run_command("readyroom", "export", "www", **outside_checkout)
    page = (tmp_path / "www/index.html").read_bytes()
    assert b'data-testid="roll"' in page

    serve = ["readyroom", "serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, **outside_checkout) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            assert urlopen(address).read() == page
            for asset in set(re.findall(r"assets/[\w.-]+", page.decode())):
                assert urlopen(address + asset).read()
        finally:
            server.terminate()
