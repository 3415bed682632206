"""The catalogue's data, its names, and how sheets, saves and spreadsheets hold a talent."""

import re
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

import engine
from engine.catalogue.bonuses import TalentBonuses, compute_talent_bonuses
from engine.catalogue.talents import (
    get_talent_category,
    list_talent_names,
    make_talent,
    rename_talent,
    set_talent_choice,
)
from engine.codec import decode, encode
from engine.crew.roster import Member
from engine.crew.talents import Effects, Talent
from engine.importing.effect_text import format_talent_effects, parse_talent
from engine.storage.migrations import format1
from engine.talents.data.names import ALIASES, NAMES
from engine.talents.languages import french, german, spanish
from engine.talents.lookup import TALENT_CHOICE_KINDS, get_talent_entries
from engine.talents.model import Ability, AbilityPrice

EDITIONS = ("1e", "2e")
SCORES = (11, 8, 9, 8, 8, 12, 3, 2, 4, 1, 5, 2)
DOCS = Path(__file__).parents[2] / "docs/talents.md"


def test_an_edition_loads_only_when_a_talent_is_asked_about():
    def list_engine_modules():
        return [name for name in sys.modules if name.partition(".")[0] == "engine"]

    def get_loaded_data_modules():
        return {name for name in list_engine_modules() if hasattr(sys.modules[name], "ENTRIES")}

    loaded = {name: sys.modules.pop(name) for name in list_engine_modules()}
    try:
        import_module("engine.commands.registry")
        assert get_loaded_data_modules() == set()
        assert "engine.talents.data.names" not in sys.modules
        sys.modules["engine"].talent("Kolinahr").effects_in("1e")
        assert get_loaded_data_modules() == {
            "engine.talents.data.common",
            "engine.talents.data.first_edition",
        }
    finally:
        for name in list_engine_modules():
            del sys.modules[name]
        sys.modules.update(loaded)


def test_every_entry_has_a_name_and_every_name_an_entry():
    assert set(NAMES) == set(get_talent_entries("1e")) | set(get_talent_entries("2e"))


def test_every_name_finds_its_own_entry():
    named = {name: key for key, name in NAMES.items()}
    for names in (named, ALIASES, german.IDS, french.IDS, spanish.IDS):
        assert {name: engine.talent(name).id for name in names} == names


@pytest.mark.parametrize("rules", EDITIONS)
def test_every_ability_is_within_limits_and_survives_a_spreadsheet_and_a_save(rules):
    for key in get_talent_entries(rules):
        talent = make_talent(NAMES[key])
        own = talent.with_own(rules, talent.written_in(rules))
        own.check()
        assert parse_talent(own.name, format_talent_effects(own)) == own
        assert decode(Talent, encode(own)) == own
        assert key in TALENT_CHOICE_KINDS or not any(
            ability.chosen for ability in talent.written_in(rules)
        )


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("Kolinahr", Effects(difficulty=-2), Effects()),
        ("Advanced Sensor Suites", Effects(difficulty=-1), Effects(ship_dice=1, set_ship=1)),
        ("Constantly Watching", Effects(difficulty=-1), Effects(rerolls=1)),
        ("Dauntless", Effects(free_dice=1), Effects()),
        ("Operations Manager", Effects(bonus=1), Effects(rerolls=1)),
        ("Testing a Theory", Effects(free_dice=1), Effects(free_dice=1, rerolls=1)),
        ("Wary", Effects(), Effects(rerolls=1)),
    ],
)
def test_one_name_works_differently_in_each_edition(name, first, second):
    assert [engine.talent(name).effects_in(rules) for rules in EDITIONS] == [first, second]


@pytest.mark.parametrize(
    ("name", "key", "choice"),
    [
        ("JURY RIG", "jury-rig", ""),
        ("Doctor’s orders", "doctors-orders", ""),
        ("Brak’lul (Species Ability)", "braklul", ""),
        ("Role: Chief Engineer", "chief-engineer", ""),
        ("Kühn: Kommando", "bold", "command"),
        ("kuhn kommando", "bold", "command"),
        ("Audaz: Mando", "bold", "command"),
        ("Prudent (Médecine)", "cautious", "medicine"),
        ("Bold (X)", "bold", ""),
        ("Augmented Ability Reason", "augmented-ability", "reason"),
        ("Dedicated Focus (Warp Theory) [x2]", "dedicated-focus", "Warp Theory"),
        ("Dedicated Focus Hand-to-Hand", "dedicated-focus", "Hand-to-Hand"),
        ("Intense Scrutiny", "intense-scrutiny", ""),
        ("Crew, Talented (A: 10/D: 3)", "crew-talented", ""),
        ("Survivor of Wolf 359", "survivor-of", ""),
    ],
)
def test_names_match_loosely(name, key, choice):
    assert engine.talent(name) == Talent(name, key, choice)


@pytest.mark.parametrize("name", ["", "()", "Tough Crowd", "Bold as Brass", "Intense Stare"])
def test_an_unknown_name_is_none(name):
    assert engine.talent(name) is None


def test_every_suggestion_is_known():
    assert all(map(engine.talent, list_talent_names("2e")))
    assert "Bold: Conn" in list_talent_names("1e")
    assert "Wary" not in list_talent_names("1e")


def test_a_new_name_brings_its_own_meaning_and_keeps_the_note():
    bold = make_talent("Bold: Security")._replace(note="Mine")
    assert rename_talent(bold, "Bold: Command") == Talent(
        "Bold: Command", "bold", "command", "Mine"
    )
    assert rename_talent(bold, "Green Thumb") == Talent("Green Thumb", note="Mine")
    assert rename_talent(set_talent_choice(make_talent("Bold"), "conn"), "BOLD").choice == "conn"


@pytest.mark.parametrize(
    ("name", "choice", "after"),
    [
        ("Kühn (Kommando)", "conn", "Kühn: Conn"),
        ("Bold Security", "", "Bold"),
        ("Bold", "conn", "Bold"),
        ("Dedicated Focus: Warp Theory", 'Law; "Order"', 'Dedicated Focus: Law; "Order"'),
        ("Dedicated Focus", 'Law; "Order"', "Dedicated Focus"),
    ],
)
def test_a_choice_never_contradicts_the_name_and_is_exported(name, choice, after):
    talent = set_talent_choice(make_talent(name), choice)
    assert talent.name == after
    assert talent.choice == choice
    assert parse_talent(talent.name, format_talent_effects(talent)) == talent


@pytest.mark.parametrize(
    ("names", "rules", "added"),
    [
        ("Resolute; Tough; resolute", "1e", TalentBonuses(stress=3)),
        ("Resolute; Tough", "2e", TalentBonuses(stress=5)),
        ("Mental Discipline", "2e", TalentBonuses(stress=2)),
        ("Durability; Brak'lul", "2e", TalentBonuses(protection=3)),
        ("Resolute", "rollover", TalentBonuses()),
    ],
)
def test_talents_add_to_a_characters_figures(names, rules, added):
    member = Member("A", SCORES, talents=tuple(map(make_talent, names.split("; "))))
    assert compute_talent_bonuses(member, rules) == added


def test_talents_add_to_a_ships_figures():
    names = ("Ablative Armor", "Advanced Shields", "Secondary Reactors", "Polarized Hull Plating")
    ship = Member("S", SCORES, "ship", scale=3, talents=tuple(map(make_talent, names)))
    assert compute_talent_bonuses(ship, "1e") == TalentBonuses(shields=5, resistance=2, power=5)
    assert compute_talent_bonuses(ship, "2e") == TalentBonuses(shields=5 - 3 - 1, resistance=2)


def test_the_released_spreadsheet_terms_still_read():
    terms = "difficulty -1; 2e none; discipline conn; bought with threat; system sensors; assisting"
    hunch = Ability(
        Effects(difficulty=-1), "assisting", ("conn",), systems=("sensors",), bought_with="threat"
    )
    assert parse_talent("Hunch", terms, "Mine") == Talent("Hunch", "", "", "Mine", (hunch,), ())
    later = parse_talent("Hunch", "2e ship dice 1; situational")
    assert later.own_1e == ()
    assert later.own_2e == (Ability(Effects(ship_dice=1), situational=True),)
    assert parse_talent("Advisor", "none").abilities_in("2e") == ()
    priced = Ability(Effects(focus=1), focus=True, price=AbilityPrice(threat=2), per="scene")
    assert parse_talent("Hunch", "focus 1; needs focus; price threat 2; per scene").own_2e == (
        priced,
    )


@pytest.mark.parametrize(
    "terms", ["rerolls", "rerolls 9", "per week", 'story "', "discipline x", '"a"']
)
def test_a_bad_term_is_refused(terms):
    with pytest.raises(engine.Refusal):
        parse_talent("Hunch", terms)


SUITES = {"name": "Advanced Sensor Suites", "effects_2e": {"ship_dice": 1}, "systems": ["sensors"]}
TWICE = (Ability(Effects(rerolls=2), systems=("sensors",)),)


@pytest.mark.parametrize(
    ("saved", "own"),
    [
        ({"name": "Kolinahr"}, (None, None)),
        (SUITES, (None, None)),
        ({**SUITES, "effects_2e": {"rerolls": 2}}, (None, TWICE)),
        ({"name": "Kolinahr", "effects": {"rerolls": 2}, "systems": ["sensors"]}, (TWICE, TWICE)),
        ({"name": "Advisor"}, ((), ())),
    ],
)
def test_an_upgraded_talent_follows_the_catalogue_unless_it_was_edited(saved, own):
    expected = [encode(make_talent(saved["name"])._replace(own_1e=own[0], own_2e=own[1]))]
    member = {"name": "A", "scores": list(SCORES), "talents": [saved]}
    patch = [["roster/a", None, member], ["roster/a/talents", [], [saved]]]
    added, edited = format1.convert_change({"patch": patch})["patch"]
    roster = format1.convert_snapshot({"game": {"roster": {"a": member}}})["game"]["roster"]
    assert roster["a"]["talents"] == added[2]["talents"] == edited[2] == expected


@pytest.mark.skipif(not DOCS.exists(), reason="the docs are not copied into the browser")
def test_the_docs_count_each_sort():
    rows = re.findall(r"^\| (\w+) \|.*\| (\d+) \| (\d+) \|$", DOCS.read_text("utf-8"), re.MULTILINE)
    for column, rules in enumerate(EDITIONS, 1):
        categories = Counter(
            get_talent_category(Talent("", key), rules) for key in get_talent_entries(rules)
        )
        assert {row[0].lower(): int(row[column]) for row in rows} == {
            **categories,
            "all": categories.total(),
        }
