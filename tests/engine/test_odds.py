import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import prod

import pytest

from engine import Assist, Task, odds, resolve
from engine.probability.task_odds import compute_chances_by_difficulty


def list_face_bands(scoring):
    """Return (representative face, face count) for each distinct score."""
    scores = [scoring.score_face(face) for face in range(1, 21)]
    return [(scores.index(score) + 1, number) for score, number in Counter(scores).items()]


def compute_odds_by_brute_force(task, rerolls=0, ship_rerolls=0):
    """Enumerate every roll and every choice of dice to reroll, and score each with `resolve`."""
    leader_count = task.rolled_dice
    dice = [list_face_bands(task.get_scoring())] * leader_count
    dice += [
        list_face_bands(assist.get_scoring(task.complication_range)) for assist in task.assists
    ]
    ships = [leader_count + number for number, assist in enumerate(task.assists) if assist.ship]
    selections = [
        selection
        for size in range(rerolls + 1)
        for selection in combinations([*range(leader_count), *ships], size)
        if sum(index >= leader_count for index in selection) <= ship_rerolls
    ]

    @cache
    def score_roll(faces):
        result = resolve(task, faces[:leader_count], faces[leader_count:])
        scored = result.success and result.successes > 0
        return (
            scored,
            result.momentum,
            result.bonus_momentum,
            not result.complications,
            result.success,
        )

    def compute_mean(dice, score):
        totals = [0] * 5
        for roll in product(*dice):
            count = prod(number for _, number in roll)
            for field, amount in enumerate(score(tuple(face for face, _ in roll))):
                totals[field] += count * amount
        return tuple(Fraction(total) / 20 ** len(dice) for total in totals)

    def score_best_reroll(faces):
        return max(
            compute_mean(
                [
                    dice[number] if number in selection else [(face, 20)]
                    for number, face in enumerate(faces)
                ],
                score_roll,
            )
            for selection in selections
        )

    _, momentum, bonus, clean, success = compute_mean(
        dice, score_best_reroll if rerolls else score_roll
    )
    return success, 1 - clean, momentum, bonus


def make_small_task(rng):
    if rng.random() < 0.15:
        return Task(
            rng.randint(0, 12),
            rng.randint(0, 5),
            rng.randint(1, 40),
            "rollover",
            rng.random() < 0.5,
        )
    assists = rng.choice((0, 1, 2))
    return Task(
        rng.randint(0, 20),
        rng.randint(0, 10),
        rng.randint(0, 6),
        rng.choice(("1e", "2e")),
        focus=rng.random() < 0.6,
        extra_dice=rng.randint(0, 1) * (assists < 2),
        determination=rng.random() < 0.25,
        complication_range=rng.randint(1, 5),
        assists=tuple(
            Assist(rng.randint(0, 14), rng.randint(0, 5), rng.random() < 0.5, rng.random() < 0.6)
            for _ in range(assists)
        ),
        automatic_successes=rng.choice((0, 0, 0, 1)),
        double_focus=rng.random() < 0.2,
        bonus_momentum=rng.randint(0, 1),
        bonus_per_critical=rng.randint(0, 1),
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(120))
def test_brute_force_agrees(seed):
    rng = random.Random(seed)
    task, rerolls = make_small_task(rng), seed % 4
    ship_rerolls = rng.randint(0, rerolls)
    chance = odds(task, rerolls, ship_rerolls=ship_rerolls)
    actual = chance.success, chance.complication, chance.mean_momentum, chance.mean_bonus_momentum
    assert actual == compute_odds_by_brute_force(task, rerolls, ship_rerolls)
    assert sum(chance.successes) == 1
    without_complications = odds(task, rerolls, ship_rerolls=ship_rerolls, complications=False)
    assert without_complications.success == chance.success
    assert without_complications.mean_total_momentum == chance.mean_total_momentum


def test_real_rolls_agree_with_the_odds():
    rng, rolls = random.Random(7), 6000
    task = Task(
        9, 3, 4, focus=True, extra_dice=2, complication_range=2, assists=(Assist(8, 2),) * 2
    )
    results = [
        resolve(task, rng.choices(range(1, 21), k=4), rng.choices(range(1, 21), k=2))
        for _ in range(rolls)
    ]
    chance = odds(task)
    assert sum(result.success for result in results) / rolls == pytest.approx(
        chance.success, abs=0.02
    )
    assert sum(result.complications > 0 for result in results) / rolls == pytest.approx(
        chance.complication, abs=0.02
    )
    assert sum(result.momentum for result in results) / rolls == pytest.approx(
        chance.mean_momentum, abs=0.05
    )


def test_more_rerolls_than_dice_means_all_of_them():
    task = Task(10, 3, 3, extra_dice=1)
    assert odds(task, 99).success == odds(task, 3).success > odds(task, 2).success


@pytest.mark.parametrize("rerolls", [-1, 1.5, "2"])
def test_impossible_rerolls_are_refused(rerolls):
    with pytest.raises(ValueError, match="rerolls"):
        odds(Task(10, 3, 2), rerolls)


def test_the_largest_task_keeps_its_counts_apart():
    assists = (Assist(20, 10, True),) * 8 + (Assist(20, 10, ship=True),) * 2
    task = Task(20, 10, 20, focus=True, extra_dice=3, assists=assists, bonus_per_critical=5)
    chance = odds(task, 7, ship_rerolls=2)
    assert sum(chance.successes) == 1
    assert chance.success == sum(chance.successes[20:])
    assert odds(task).success < chance.success < 1


@pytest.mark.parametrize("rules", ["1e", "rollover"])
def test_each_difficulty_has_the_odds_of_that_task(rules):
    chances = compute_chances_by_difficulty(Task(8, 2, 3, rules), 1)
    assert {1, 2, 3, 4, 5} < set(chances)
    assert chances == {number: odds(Task(8, 2, number, rules), 1).success for number in chances}
