"""Merging an import into a sheet that is already on the roster."""

import pytest

from engine.catalogue.talents import make_talent
from engine.catalogue.weapons import get_standard_weapon
from engine.codec import decode, encode
from engine.crew.roster import Member
from engine.crew.traits import Trait
from engine.importing import merge_entry, read, roster_csv
from engine.importing.merge.matching import match_entries
from engine.importing.merge.preview import (
    LEAVE_OUT,
    RowChoice,
    collect_members,
    compute_preview,
    suggest_targets,
)
from engine.importing.merge.three_way import add_fingerprints

HEAD = "Name,Ctl,Dar,Fit,Ins,Pre,Rea,Com,Conn,Eng,Sec,Sci,Med,Focuses,Talents,Traits,Type\n"


def format_row(
    name="Lt. Ishka Vorn", control=11, focuses="Botany; Law", talents="Advisor", kind=""
):
    return f"{name},{control},7,9,10,8,12,2,1,3,4,5,2,{focuses},{talents},Trill,{kind}\n"


def read_entry(**cells):
    return read("crew.csv", HEAD + format_row(**cells)).found[0]


def replace_control(member, control):
    return member._replace(scores=(control, *member.scores[1:]))


def apply_import(roster, *files, choices=None):
    results = [read("crew.csv", HEAD + rows) for rows in files]
    imported_entries = [entry for result in results for entry in result.found]
    rows = compute_preview(
        roster, imported_entries, suggest_targets(roster, results), choices or {}, "2e"
    )
    return collect_members(roster, rows, iter("xyz").__next__)


ISHKA = add_fingerprints(read_entry())


def test_the_same_file_again_changes_nothing():
    assert merge_entry(ISHKA, read_entry()) == (ISHKA, ())


def test_what_was_done_in_the_app_stays_and_is_shown():
    edited = replace_control(ISHKA, 12)._replace(
        name="Ish",
        focuses=("Law", "Fencing"),
        talents=(make_talent("Advisor").with_own("1e", ()), make_talent("Tough")),
        traits=(Trait("Trill", 2, "harder"),),
        weapons=(get_standard_weapon("knife"),),
        stress=3,
    )
    after, differences = merge_entry(edited, read_entry())
    assert after == edited
    assert [
        (difference.field, difference.cause, difference.is_applied) for difference in differences
    ] == [(field, "app", False) for field in ("name", "0", "focuses", "focuses", "talents")]


def test_what_changed_in_the_file_is_taken():
    edited_member = ISHKA._replace(focuses=(*ISHKA.focuses, "Fencing"))
    after, _ = merge_entry(edited_member, read_entry(control=12, focuses="Law; Piloting"))
    assert after.score("control") == 12
    assert after.focuses == ("Law", "Fencing", "Piloting")


def test_a_change_on_both_sides_keeps_the_apps_until_it_is_ticked():
    edited_member, theirs = replace_control(ISHKA, 10), read_entry(control=12)
    after, [difference] = merge_entry(edited_member, theirs)
    assert after.score("control") == 10
    assert difference[2:] == (10, 12, "both", False)
    assert (
        merge_entry(edited_member, theirs, frozenset({difference.key})).member.score("control")
        == 12
    )


def test_a_change_that_was_declined_is_not_made_next_time():
    theirs = read_entry(focuses="Botany; Law; Piloting")
    [difference] = merge_entry(ISHKA, theirs).differences
    declined = merge_entry(ISHKA, theirs, frozenset({difference.key})).member
    assert merge_entry(declined, theirs).member.focuses == ISHKA.focuses


def test_an_edited_talent_outlasts_its_removal_from_the_file():
    noted = make_talent("Advisor")._replace(note="House rule")
    after, _ = merge_entry(ISHKA._replace(talents=(noted,)), read_entry(talents="Tough"))
    assert after.talents == (noted, make_talent("Tough"))


def test_a_list_that_the_file_leaves_empty_is_kept_and_still_remembered():
    after, differences = merge_entry(ISHKA, read_entry(focuses=""))
    assert after == ISHKA
    assert differences == ()


def test_a_typed_sheet_takes_the_files_scores_and_keeps_its_own_entries():
    typed = Member("Lt. Ishka Vorn", (9,) * 12, focuses=("Fencing", "law"), determination=3)
    after, _ = merge_entry(typed, read_entry())
    assert after.scores == ISHKA.scores
    assert after.determination == 3
    assert after.focuses == ("Fencing", "law", "Botany")


def test_edits_still_count_as_the_apps_after_a_csv_round_trip():
    edited = replace_control(ISHKA, 12)._replace(focuses=(*ISHKA.focuses, "Fencing"))
    again, _ = merge_entry(edited, read("roster.csv", roster_csv([edited])).found[0])
    after, _ = merge_entry(again, read_entry())
    assert after._replace(imported="") == edited._replace(imported="")


def test_one_who_becomes_an_npc_leaves_the_players_side():
    theirs = read_entry(kind="NPC")
    assert merge_entry(ISHKA, theirs).member[2:4] == ("npc", "hostile")
    assert merge_entry(ISHKA, theirs, frozenset({"kind"})).member[2:4] == ("main", "player")
    assert merge_entry(ISHKA._replace(kind="npc", side="allied"), theirs).member.side == "allied"


def test_the_fingerprints_are_small_and_are_saved():
    assert len(ISHKA.imported) == 4 * (1 + 12 + 4)
    assert decode(Member, encode(ISHKA)) == ISHKA


@pytest.mark.parametrize(
    ("existing", "imported", "is_the_same"),
    [
        ("T'Venn", {"name": "t’venn ", "control": 7}, True),
        ("Renée Müller", {"name": "Renee Muller"}, True),
        ("Lt. Ishka Vorn", {"name": "Cmdr. Ishka Vorn", "control": 12}, True),
        ("Ishka Vorn", {"name": "Ishka Tal", "focuses": ""}, True),
        ("Ishka Vorn", {"name": "Oda"}, True),
        ("Ishka Vorn", {"name": "Oda", "focuses": "Piloting"}, False),
        ("Ishka Vorn", {"name": "Oda Vorn", "control": 8}, False),
        ("Guard 1", {"name": "Guard 2"}, False),
        ("Vorr Raider", {"name": "Vorr Scout", "kind": "NPC"}, False),
    ],
)
def test_which_entries_match(existing, imported, is_the_same):
    old = read_entry(name=existing).member
    assert match_entries({"a": old}, [read_entry(**imported).member]) == [
        "a" if is_the_same else ""
    ]


def test_one_renamed_in_the_app_is_recognised_unless_there_are_copies():
    raider = read_entry(name="Raider", kind="NPC")
    renamed = add_fingerprints(raider)._replace(name="Korg")
    assert match_entries({"a": renamed}, [raider.member]) == ["a"]
    assert match_entries({"a": renamed, "b": renamed._replace(name="Morg")}, [raider.member]) == [
        ""
    ]


def test_a_ship_is_not_the_character_of_its_name():
    assert match_entries({"a": ISHKA._replace(kind="ship")}, [ISHKA]) == [""]


def test_one_person_in_two_files_is_one_entry_but_twice_in_one_file_is_two():
    [both] = apply_import(
        {}, format_row("T'Venn"), format_row("T’Venn", 9, "Law; Piloting")
    ).values()
    assert both.score("control") == 11
    assert both.focuses == ("Botany", "Law", "Piloting")
    assert list(apply_import({"a": ISHKA}, format_row() + format_row())) == ["a", "x"]


def test_a_row_can_be_pointed_at_anyone_left_out_or_given_a_role():
    choices = {0: RowChoice("a"), 1: RowChoice(LEAVE_OUT), 2: RowChoice(role="allied")}
    rows = "".join(format_row(name, 8, "Piloting") for name in ("Oda", "Tam", "Rell"))
    entries = apply_import({"a": ISHKA}, rows, choices=choices)
    assert {
        member_id: (member.name, member.kind, member.side) for member_id, member in entries.items()
    } == {
        "a": ("Oda", "main", "player"),
        "x": ("Rell", "npc", "allied"),
    }


def test_a_row_whose_entry_has_gone_is_added():
    assert list(apply_import({}, format_row(), choices={0: RowChoice("gone")})) == ["x"]


@pytest.mark.parametrize(("role", "stress"), [("", 9), ("hostile", 0)])
def test_a_new_entrys_stress_is_clamped_to_its_roles_maximum(role, stress):
    result = read("roster.csv", roster_csv([ISHKA._replace(stress=50)]), "2e")
    (row,) = compute_preview({}, result.found, ["+0"], {0: RowChoice(role=role)}, "2e")
    assert row.member.stress == stress
    assert f"Stress taken 50 is over the maximum, so it is read as {stress}." in row.entry.notes
