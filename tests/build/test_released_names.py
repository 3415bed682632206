"""Names that users' scripts may rely on stay at their paths."""

import re
from importlib import import_module

import pytest

from engine.catalogue.figures import figures
from engine.crew.equipment import Weapon
from engine.crew.roster import Member
from engine.crew.talents import Talent
from engine.missions.model import Mission, PlannedTask, Scene
from engine.sample import SAMPLE_CREW
from tools.build import ROOT

EXAMPLES = {
    f"{path.name}-{index}": source
    for path in sorted((ROOT / "docs").glob("*.md"))
    for index, source in enumerate(re.findall(r"```python\n(.*?)```", path.read_text(), re.DOTALL))
}
# The names that the manual mentions in prose. Its examples cover the others.
NAMES_BY_MODULE = {
    "engine": "talent",
    "engine.crew.printed": "printed weapon",
    "engine.importing": "read roster_csv",
    "engine.importing.blocks": "read_blocks split_paste",
    "engine.importing.outline": "outline_in",
}
ATTRIBUTES_BY_TYPE = {
    Member: """always_has_focus armour can_lead check crew determination focuses imported is_npc
        is_ship kind max_power max_shields max_stress name notes oddities own_score personal_threat
        protection resistance scale score score_names scores short_name side small_craft stress
        talents tier traits values weapons""",
    Talent: """abilities_in check choice chooses effects_in entry_in id name note own_1e own_2e
        own_in with_own written_in""",
    Weapon: """adds_scale check damage escalation hands has is_total kind name qualities range
        rating rules standard""",
    Mission: "check name notes scenes",
    Scene: "cast check intervals name names notes tasks traits",
    PlannedTask: "after check difficulty hidden is_key opposition scores ship title work",
    type(figures(SAMPLE_CREW[0], "2e")): """personal_threat power protection resistance shields
        stress""",
}


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_in_the_manual_runs(example):
    assert "assert " in EXAMPLES[example]
    exec(EXAMPLES[example], {})


@pytest.mark.parametrize("module_name", NAMES_BY_MODULE)
def test_a_module_keeps_its_documented_names(module_name):
    assert set(NAMES_BY_MODULE[module_name].split()) <= set(dir(import_module(module_name)))


@pytest.mark.parametrize("record_type", ATTRIBUTES_BY_TYPE)
def test_a_record_keeps_its_public_attributes(record_type):
    assert set(ATTRIBUTES_BY_TYPE[record_type].split()) <= set(dir(record_type))
