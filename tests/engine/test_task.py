import json
from fractions import Fraction
from pathlib import Path

import pytest

from engine import Assist, Task, odds, resolve

CASES = json.loads((Path(__file__).parents[1] / "fixtures" / "cases.json").read_text())


def make_task(case):
    return Task(
        **{**case["task"], "assists": tuple(Assist(**fields) for fields in case["task"]["assists"])}
    )


@pytest.mark.parametrize("case", CASES["rolls"], ids=lambda case: case["name"])
def test_worked_roll(case):
    result = resolve(make_task(case), tuple(case["dice"]), tuple(case["assist_dice"]))
    assert {name: getattr(result, name) for name in case["expect"]} == case["expect"]


@pytest.mark.parametrize("case", CASES["odds"])
def test_worked_odds(case):
    chance = odds(make_task(case), rerolls=case["rerolls"])
    for name, expected in case["expect"].items():
        assert getattr(chance, name) == Fraction(expected)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"attribute": 21}, "attribute .* 0 to 20"),
        ({"attribute": 9.5}, "attribute .* whole number"),
        ({"attribute": True}, "attribute"),
        ({"discipline": -1}, "discipline .* 0 to 10"),
        ({"difficulty": 21}, "difficulty .* 0 to 20"),
        ({"rules": "3e"}, "rules .* 1e, 2e, rollover"),
        ({"focus": "no"}, "focus must be True or False"),
        ({"extra_dice": 4}, "extra_dice .* 0 to 3"),
        ({"extra_dice": 3, "determination": True}, "extra_dice .* 5 in all"),
        ({"complication_range": 6}, "complication_range .* 1 to 5"),
        ({"assists": (Assist(9, 2),) * 9}, "8 assists"),
        ({"assists": ((9, 2),)}, "assists must be"),
        ({"rules": "rollover", "difficulty": 41}, "difficulty .* 1 to 40"),
        ({"rules": "rollover", "extra_dice": 1}, "extra_dice must be 0"),
        ({"rules": "rollover", "determination": True}, "determination"),
        ({"rules": "rollover", "complication_range": 2}, "complication_range must be 1"),
        ({"rules": "rollover", "assists": (Assist(9, 2),)}, "assists"),
    ],
)
def test_an_impossible_task_names_its_field_and_limit(fields, message):
    with pytest.raises(ValueError, match=message):
        Task(**{"attribute": 10, "discipline": 3, "difficulty": 2, **fields})


@pytest.mark.parametrize(
    ("dice", "assist_dice", "message"),
    [
        ((7,), (4,), "dice needs 2 faces, not 1"),
        ((), (), "dice needs 2"),
        ((7, 21), (4,), "in dice .* 1 to 20, not 21"),
        ((7, 8), (), "assist_dice needs 1 face"),
        ((7, 8), (0,), "in assist_dice .* 1 to 20"),
    ],
)
def test_impossible_dice_are_refused(dice, assist_dice, message):
    with pytest.raises(ValueError, match=message):
        resolve(Task(10, 3, 2, assists=(Assist(9, 2),)), dice, assist_dice)


def test_2e_determination_leaves_room_for_three_bought_dice():
    assert Task(10, 3, 2, "2e", extra_dice=3, determination=True).rolled_dice == 4


def test_difficulty_0_unrolled_gives_nothing():
    result = resolve(Task(10, 3, 0), ())
    assert result.success is True
    assert result.momentum == 0
    assert result.complications == 0


def test_a_1_scores_two_even_on_a_target_of_0():
    assert resolve(Task(0, 0, 1), (1, 2)).successes == 2


def test_success_at_cost_adds_a_complication_and_no_momentum():
    result = resolve(Task(10, 3, 2), (20, 5), at_cost=True)
    assert result.success is True
    assert result.momentum == 0
    assert result.complications == 2


def test_doubled_criticals_stop_at_the_target_number():
    task = Task(2, 5, 1, "2e", focus=True, double_focus=True)
    assert [die.successes for die in resolve(task, (7, 8)).dice] == [2, 0]


def test_an_automatic_success_lets_help_count():
    task = Task(10, 3, 2, automatic_successes=1, assists=(Assist(9, 2),))
    assert resolve(task, (19, 19), (5,)).successes == 2


def test_bonus_momentum_counts_the_leaders_criticals_on_a_pass_only():
    def get_bonus_momentum(difficulty):
        ship = (Assist(9, 2, ship=True),)
        task = Task(
            10, 3, difficulty, focus=True, assists=ship, bonus_momentum=1, bonus_per_critical=1
        )
        return resolve(task, (2, 3), (1,)).bonus_momentum

    assert get_bonus_momentum(6) == 3
    assert get_bonus_momentum(7) == 0


def test_a_result_explains_each_die_and_number():
    task = Task(10, 3, 2, focus=True, extra_dice=1, determination=True, assists=(Assist(9, 2),))
    result = resolve(task, (3, 12, 20), (1,))
    assert [die.why for die in result.dice] == [
        "focus ≤ 3",
        "≤ 13",
        "over 13",
        "natural 1",
        "set to 1",
    ]
    assert result.explain() == {
        "successes": "Successes: 5 from the leader, 2 from help.",
        "success": "7 scored, 2 needed: passed.",
        "momentum": "7 less 2 leaves 5 Momentum.",
        "complications": "Complications: the 20. Leader and assistants all suffer each.",
    }
