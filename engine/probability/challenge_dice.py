"""Counting the outcomes of challenge dice."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate
from math import comb

from ..dice.challenge import CHALLENGE_FACES

_EFFECT_FACE_COUNT = CHALLENGE_FACES.count((1, 1))
# The number of faces that have no Effect and score 0, 1 and 2.
_PLAIN_FACE_COUNTS = (
    CHALLENGE_FACES.count((0, 0)),
    CHALLENGE_FACES.count((1, 0)),
    CHALLENGE_FACES.count((2, 0)),
)


def add_die(counts: list[int], face_counts: tuple[int, ...]) -> list[int]:
    """Return the outcome `counts` by total after one more die, which has `face_counts` by score."""
    new_counts = [0] * (len(counts) + len(face_counts) - 1)
    for total, count in enumerate(counts):
        for score, face_count in enumerate(face_counts):
            new_counts[total + score] += count * face_count
    return new_counts


def iterate_outcomes(dice_count: int) -> Iterator[tuple[int, int, int]]:
    """Yield (total, Effects, outcome count). The counts sum to `6 ** dice_count`."""
    plain_counts = [1]
    for effects in range(dice_count, -1, -1):
        effect_outcomes = comb(dice_count, effects) * _EFFECT_FACE_COUNT**effects
        for total, count in enumerate(plain_counts):
            yield total + effects, effects, count * effect_outcomes
        plain_counts = add_die(plain_counts, _PLAIN_FACE_COUNTS)


@cache
def _compute_cumulative_counts(dice_count: int) -> list[list[int]]:
    """Return a table whose `[effects][total]` counts the outcomes with that total or more."""
    counts = [[0] * (2 * dice_count + 2) for _ in range(dice_count + 1)]
    for total, effects, count in iterate_outcomes(dice_count):
        counts[effects][total] = count
    return [list(accumulate(row[::-1]))[::-1] for row in counts]


def count_outcomes_where(dice_count: int, is_enough: Callable[[int, int], bool]) -> int:
    """Count the outcomes for which `is_enough(total, effects)` is true.

    `is_enough` must be monotonic: raising either argument never makes it false.
    """
    cumulative_counts = _compute_cumulative_counts(dice_count)
    outcome_count = min_total = 0
    for effects in range(dice_count, -1, -1):
        while min_total <= 2 * dice_count and not is_enough(min_total, effects):
            min_total += 1
        outcome_count += cumulative_counts[effects][min_total]
    return outcome_count
