"""A prepared scene keeps referring to the same roster entries while the roster changes."""

import random

import pytest

from engine import Refusal
from engine.commands.crew import AddNumbered, PutMembers, RemoveMember
from engine.commands.missions import EndMission, GoToScene, StartMission
from engine.commands.preparing import PutMission
from engine.commands.scene_setup import get_pending_elements
from engine.commands.scenes import EndScene
from engine.game import Game
from engine.importing.files import read
from engine.importing.merge.matching import match_entries
from engine.importing.merge.three_way import add_fingerprints
from engine.missions.name_lookup import NameIndex, find_ids_by_name
from engine.missions.progress import MissionProgress
from engine.queries.next_roll import make_command_from_faces
from engine.tasks.computation import compute_task
from engine.tasks.form_state import reconcile_form_state
from engine.turn import apply
from tests.support.sample_crew import CREW

from ..support.binding_cases import DUNN, DUPLICATE_DUNN, MISSION, NPCS, RENAME_DUNN
from ..support.missions import make_planned_form
from ..support.roster_edits import make_roster_edit


def run_commands(game, *commands):
    for command in commands:
        game, _ = apply(game, command)
    return game


def create_game(*, is_bound=True):
    """An unbound mission is one as format 2 stored it, with names only."""
    game = Game(roster=CREW | NPCS)
    if is_bound:
        return run_commands(game, PutMission("m", MISSION))
    return game._replace(missions={"m": MISSION})


def get_opponent_id(game):
    return make_planned_form(game, "Argue", "").other_side.leader.member_id


@pytest.mark.parametrize("is_bound", [True, False])
@pytest.mark.parametrize("edit", [RENAME_DUNN, DUPLICATE_DUNN], ids=["renamed", "duplicated"])
def test_the_same_opponent_reacts_on_their_own_scores(edit, is_bound):
    game = run_commands(create_game(is_bound=is_bound), edit, StartMission("m"))
    task = compute_task(game.setting, make_planned_form(game, "Argue", "adeyo").other_side).task
    assert get_opponent_id(game) == "dunn"
    assert task.attribute == 10
    assert task.discipline == 3
    assert game.in_scene_ids == ("dunn", "ana")


def test_an_unbound_mission_in_play_is_bound_before_a_rename():
    bookmark = MissionProgress("m", 0, is_open=True)
    game = create_game(is_bound=False)._replace(played_mission_ids=("m",), progress=bookmark)
    assert get_opponent_id(run_commands(game, RENAME_DUNN)) == "dunn"


def test_a_played_mission_restarts_with_its_renamed_opponent():
    game = run_commands(create_game(), StartMission("m"), EndMission(), RENAME_DUNN)
    assert get_opponent_id(run_commands(game, StartMission("m"))) == "dunn"


@pytest.mark.parametrize("is_bound", [True, False])
def test_a_deleted_opponent_is_refused_until_a_new_sheet_is_added(is_bound):
    game = create_game(is_bound=is_bound)
    game = run_commands(game, DUPLICATE_DUNN, RemoveMember("dunn"), StartMission("m"))
    assert get_pending_elements(game).unknown == ("Dunn",)
    with pytest.raises(Refusal, match="Dunn opposes this task, but has no sheet"):
        get_opponent_id(game)
    game = run_commands(game, AddNumbered(DUNN._replace(name="Dunn"), ("new",)))
    assert get_opponent_id(game) == "new"


def test_an_opponent_deleted_after_the_set_up_does_not_roll_on_default_scores():
    game = run_commands(create_game(), StartMission("m"))
    setup = make_planned_form(game, "Argue", "adeyo")
    game = run_commands(game, RemoveMember("dunn"))
    setup = reconcile_form_state(game.setting, setup)
    with pytest.raises(Refusal, match="score first"):
        compute_task(game.setting, setup.other_side)
    with pytest.raises(Refusal, match="reacting side rolls first"):
        apply(game, make_command_from_faces(game, setup, (1, 2, 3, 4)))


def test_a_ship_with_no_crew_quality_is_refused_as_an_opponent():
    ship = PutMembers({"dunn": DUNN._replace(kind="ship", scale=3)})
    with pytest.raises(Refusal, match="no crew quality"):
        get_opponent_id(run_commands(create_game(), ship, StartMission("m")))


def test_reimporting_an_outline_keeps_a_renamed_entry_unless_another_has_the_name():
    game = run_commands(create_game(), RENAME_DUNN, PutMission("m", MISSION))
    assert get_opponent_id(run_commands(game, StartMission("m"))) == "dunn"
    game = run_commands(game, PutMission("m", MISSION, {"new": DUNN._replace(name="Dunn")}))
    assert get_opponent_id(run_commands(game, StartMission("m"))) == "new"


def test_a_squad_keeps_a_renamed_copy_and_outlasts_its_original():
    game = run_commands(create_game(), StartMission("m"), EndScene())
    squad_ids = game.in_scene_ids
    rename = PutMembers({squad_ids[0]: game.roster[squad_ids[0]]._replace(name="Grax")})
    game = run_commands(game, rename, RemoveMember("guard"), GoToScene(0), GoToScene(1))
    assert len(squad_ids) == 2
    assert game.in_scene_ids == squad_ids


def test_a_roster_edit_does_not_read_played_missions():
    class UnreadableMission:
        def __getattr__(self, name):
            raise AssertionError(f"Read {name} of a played mission.")

    game = run_commands(create_game(), StartMission("m"))
    played = dict.fromkeys(("old1", "old2"), UnreadableMission())
    game = game._replace(missions=played | game.missions, played_mission_ids=(*played, "m"))
    game = run_commands(game, RENAME_DUNN, DUPLICATE_DUNN, EndScene(), EndMission())
    game = run_commands(game, *map(RemoveMember, ("ana", "guard", "copy")))
    assert "dunn" not in game.present_ids


@pytest.mark.parametrize("seed", range(40))
def test_roster_edits_never_change_which_entries_a_scene_refers_to(seed):
    rng, game = random.Random(seed), create_game(is_bound=seed % 2 == 0)
    game = run_commands(game, StartMission("m"), EndScene()) if seed % 4 == 0 else game
    for _ in range(12):
        edit = make_roster_edit(rng, game.roster)
        game = run_commands(game, edit)
        bindings = game.missions["m"].bindings
        for name, expected_id in (("Dunn", "dunn"), ("Reyes", "ana"), ("Guards", "guard")):
            if name in bindings:
                assert bindings[name].member_id == expected_id, edit
    started = run_commands(game, StartMission("m"))
    for name, expected_id in (("Dunn", "dunn"), ("Reyes", "ana")):
        has_exact_namesake = any(member.name == name for member in game.roster.values())
        assert (expected_id in started.in_scene_ids) == (expected_id in game.roster), name
        if expected_id not in game.roster and not has_exact_namesake:
            assert name in get_pending_elements(started).unknown
    if "dunn" in game.roster:
        assert get_opponent_id(started) == "dunn"


@pytest.mark.parametrize("seed", range(5))
def test_the_name_index_agrees_with_a_full_scan(seed):
    rng = random.Random(seed)
    words = ["Lt.", "Captain", "Guard", "Guards", "Boss", "Bosses", "Ana", "Reyes", "of", "2", "?"]

    def make_name():
        return " ".join(rng.choices(words, k=rng.randint(1, 3)))

    roster = {
        f"id{number}": DUNN._replace(name=make_name(), short_name=rng.choice(("", make_name())))
        for number in range(15)
    }
    index = NameIndex(roster)
    for name in (make_name() for _ in range(200)):
        assert index.find(name) == find_ids_by_name(roster, name), name


def read_character(name, scores):
    header = "Name,Ctl,Dar,Fit,Ins,Pre,Rea,Com,Conn,Eng,Sec,Sci,Med\n"
    return read("crew.csv", f"{header}{name},{scores}\n").found[0]


@pytest.mark.parametrize(
    ("name_in_app", "name_in_file", "scores_in_file", "expected_id"),
    [
        ("Ensign Pell", "Lieutenant Pell", "10,10,9,9,9,9,3,3,2,2,2,2", "pell"),
        ("Lieutenant Pell", "Ensign Pell", "10,10,9,9,9,9,3,3,2,2,2,2", "pell"),
        ("Mara Okonkwo", "Ensign Pell", "10,10,9,9,9,9,3,3,2,2,2,2", "pell"),
        ("Ensign Pell", "Admiral Pell", "12,11,8,10,12,11,5,1,1,3,2,2", ""),
    ],
)
def test_an_import_recognises_a_promotion(name_in_app, name_in_file, scores_in_file, expected_id):
    imported = add_fingerprints(read_character("Ensign Pell", "9,9,9,9,9,9,2,2,2,2,2,2"))
    arrival = read_character(name_in_file, scores_in_file).member
    assert match_entries({"pell": imported._replace(name=name_in_app)}, [arrival]) == [expected_id]
