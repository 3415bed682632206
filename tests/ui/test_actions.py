"""Action ids, and the lazy imports that keep their modules out of start-up."""

import json
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from engine import Refusal
from ui.app.actions import action, find_handler
from ui.features.common import undo

ROOT = Path(__file__).parents[2]
# The ids that released versions store in `Form.reopen`.
STORED_IDS = {
    "crew.add_sheet",
    "crew.edit_sheet",
    "mission.open_ending",
    "mission.open_note",
    "mission.open_roll_title",
    "preparing.edit_mission",
    "preparing.edit_scene",
    "preparing.open_missions",
    "scene.edit_track",
    "scene.edit_trait",
    "table.open_connection",
}


def find_declared_ids():
    sources = (path.read_text() for path in (ROOT / "static/ui/features").rglob("*.py"))
    declaration = re.compile(r'(?:@action|@file_action|= dialog_action)\(\s*"([^"]+)"')
    return {action_id for source in sources for action_id in declaration.findall(source)}


def run_after_start_up(script):
    """Run `script` in a new interpreter that has drawn the first screen, and return its output."""
    result = subprocess.run(
        [sys.executable, "-c", f"import sys, ui.page\nui.page.render_first_screen()\n{script}"],
        env={**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "static")])},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_every_declared_id_resolves_straight_after_start_up():
    action_ids = sorted(find_declared_ids())
    script = (
        "from ui.app.actions import find_handler\n"
        f"print(len([find_handler(action_id) for action_id in {json.dumps(action_ids)}]))"
    )
    assert int(run_after_start_up(script)) == len(action_ids) > 300


def test_the_ids_that_stored_forms_hold_are_still_declared():
    assert STORED_IDS - find_declared_ids() == set()


def test_start_up_loads_no_dialog_and_no_optional_module():
    script = "from ui.app.session import Dialog\nprint(Dialog.__subclasses__())"
    assert run_after_start_up(script).strip() == "[]"
    loaded_modules = run_after_start_up("print(*sys.modules)").split()
    assert {"ui.i18n.fights", "engine.importing", "engine.sample"} & set(loaded_modules) == set()


def test_an_unknown_id_is_refused():
    with pytest.raises(Refusal, match="earlier version"):
        find_handler("task.no_such_action")


def test_an_id_cannot_be_declared_twice():
    with pytest.raises(ValueError, match="declared twice"):
        action(undo.id)(lambda session: None)


def test_a_lazy_import_runs_its_module_on_first_attribute_access(tmp_path, monkeypatch):
    package = tmp_path / "lazy_example"
    package.mkdir()
    (package / "__init__.py").touch()
    (package / "target.py").write_text("VALUE = 1")
    (package / "importer.py").write_text(
        "from ui.lazy import lazy_imports\nwith lazy_imports():\n    from . import target"
    )
    monkeypatch.syspath_prepend(tmp_path)
    proxy = import_module("lazy_example.importer").target
    assert "lazy_example.target" not in sys.modules
    assert proxy.VALUE == 1
    proxy.VALUE = 2
    assert sys.modules["lazy_example.target"].VALUE == 2
