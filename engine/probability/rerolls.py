"""The optimal use of rerolls, computed for every outcome of the first roll.

Each choice of dice to reroll is ranked by one packed integer. Its fields, most significant first,
are the count of outcomes that pass, their Momentum, their criticals, the count of outcomes without
a complication, and the tally of successes. `max` therefore selects the best choice, and adding two
ranks adds each field separately.
"""

from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial
from operator import add
from typing import NamedTuple

from ..dice.scoring import D20_SIDES, Scoring
from ..rules.limits import MAX_DICE, MAX_SHIP_DICE
from .tally import (
    SLOT_BITS,
    SLOT_MASK,
    combine_with_assists,
    count_at_most,
    tally_criticals,
    tally_die,
    unpack_tally,
)

_MAX_SUCCESSES = 2 * (MAX_DICE + MAX_SHIP_DICE)
_TALLY_BITS = SLOT_BITS * (_MAX_SUCCESSES + 1)
_CLEAN_SHIFT, _CRITICALS_SHIFT, _MOMENTUM_SHIFT = (
    _TALLY_BITS + SLOT_BITS * field for field in range(3)
)

# The number of the leader's dice to reroll, and the successes, criticals and complications kept.
LeaderChoice = tuple[int, int, int, int]
# The number of ship dice to reroll, and the ship dice's tallies of successes and of complications.
ShipChoice = tuple[int, int, int]


class RerollPool(NamedTuple):
    """The dice that can be rerolled: the leader's, and the ship's if a talent allows it."""

    leader: Scoring
    dice_count: int
    ships: tuple[Scoring, ...]
    rerolls: int
    ship_rerolls: int  # How many of `rerolls` can apply to ship dice.
    has_success: bool  # The leader has a success before rolling.
    counts_criticals: bool
    ignored_complications: int  # An outcome with at most this many complications is clean.

    @property
    def outcome_count(self) -> int:
        total: int = D20_SIDES ** (self.dice_count + len(self.ships) + self.rerolls)
        return total


class RerollOutcomes(NamedTuple):
    """The outcomes of a `RerollPool` after optimal rerolls."""

    tally: int  # It includes only the outcomes in which the leader has a success.
    clean_count: int
    critical_total: int  # Criticals, summed over the outcomes that pass.


@lru_cache(maxsize=64)
def _list_leader_rolls(
    scoring: Scoring, dice_count: int, rerolls: int, counts_criticals: bool, ignored: int
) -> list[tuple[tuple[LeaderChoice, ...], int]]:
    """Return (choices, outcome count) for each distinct first roll of the leader's dice.

    `choices[n]` rerolls the worst n dice.
    """
    worst_first = sorted(scoring.get_bands(), key=lambda band: (band[0], not band[1]))
    rolls: Counter[tuple[LeaderChoice, ...]] = Counter()
    for bands in combinations_with_replacement(worst_first, dice_count):
        # `count` becomes the multinomial coefficient times the product of the face counts.
        count = factorial(dice_count)
        rerolled, kept_successes, kept_criticals, kept_complications = dice_count, 0, 0, 0
        choices: list[LeaderChoice] = [(rerolled, 0, 0, 0)]
        previous_band, run_length = None, 0
        for band in reversed(bands):
            successes, is_complication, face_count = band
            run_length = run_length + 1 if band is previous_band else 1
            count, previous_band = count * face_count // run_length, band
            rerolled -= 1
            kept_successes += successes
            kept_criticals += counts_criticals and successes == 2
            # All counts above `ignored` are equivalent, and capping them merges more rolls.
            kept_complications = min(kept_complications + is_complication, ignored + 1)
            choices.append((rerolled, kept_successes, kept_criticals, kept_complications))
        rolls[tuple(choices[::-1][: rerolls + 1])] += count
    return list(rolls.items())


def _list_ship_rolls(pool: RerollPool) -> list[tuple[list[ShipChoice], int]]:
    """Return (choices, outcome count) for each distinct first roll of the ship's dice."""
    rolls = [([(0, 1, 1)], 1)]
    for scoring in pool.ships:
        die, extended_rolls = tally_die(scoring), []
        for choices, count in rolls:
            rerolling = [
                (rerolled + 1, tally * die.tally, complications * die.complication_tally)
                for rerolled, tally, complications in choices
                if rerolled < pool.ship_rerolls
            ]
            for successes, is_complication, face_count in scoring.get_bands():
                success_shift = SLOT_BITS * successes
                complication_shift = SLOT_BITS * is_complication
                keeping = [
                    (rerolled, tally << success_shift, complications << complication_shift)
                    for rerolled, tally, complications in choices
                ]
                extended_rolls.append((keeping + rerolling, count * face_count))
        rolls = extended_rolls
    return rolls


@lru_cache(maxsize=1024)
def _rank_choice(
    leader: Scoring,
    unused_rerolls: int,
    has_success: bool,
    counts_criticals: bool,
    ignored: int,
    leader_choice: LeaderChoice,
    ship_choice: ShipChoice,
) -> list[int]:
    """Return the rank of one choice for each number of successes that may be needed."""
    rerolled, kept_successes, kept_criticals, kept_complications = leader_choice
    _, ship_tally, ship_complications = ship_choice
    die = tally_die(leader)
    leader_tally = die.tally**rerolled << SLOT_BITS * kept_successes
    # Unused rerolls still multiply the outcomes, so that all choices share a denominator.
    scale = D20_SIDES**unused_rerolls
    tally = combine_with_assists(leader_tally, ship_tally, has_success=has_success) * scale
    clean_count = 0
    if kept_complications <= ignored:
        complications = die.complication_tally**rerolled * ship_complications
        clean_count = count_at_most(complications, ignored - kept_complications)
    rank = tally + (clean_count * scale << _CLEAN_SHIFT)
    critical_tally = 0
    if counts_criticals:
        new_criticals = tally_criticals(die.tally, rerolled) << SLOT_BITS * kept_successes
        critical_tally = (new_criticals + kept_criticals * leader_tally) * ship_tally * scale
    counts = unpack_tally(tally)
    ranks, pass_count = [rank] * (_MAX_SUCCESSES + 2), 0
    for needed in range(len(counts) - 1, -1, -1):
        # Needing one success fewer adds 1 Momentum to each outcome that already passed, and adds
        # the outcomes with exactly `needed` successes to the pass count in the next field up.
        rank += (pass_count + (counts[needed] << SLOT_BITS)) << _MOMENTUM_SHIFT
        pass_count += counts[needed]
        if critical_tally:
            rank += (critical_tally >> SLOT_BITS * needed & SLOT_MASK) << _CRITICALS_SHIFT
        ranks[needed] = rank
    return ranks


@lru_cache(maxsize=128)
def compute_optimal_outcomes(pool: RerollPool) -> list[RerollOutcomes]:
    """Return the outcomes by number of successes needed. The last entry's is unreachable."""
    leader, dice_count, ships, rerolls, _, has_success, counts_criticals, ignored = pool
    leader_rolls = _list_leader_rolls(leader, dice_count, rerolls, counts_criticals, ignored)
    totals = [0] * (2 * (dice_count + len(ships)) + 2)
    for ship_choices, ship_count in _list_ship_rolls(pool):
        for leader_choices, leader_count in leader_rolls:
            ranks = []
            for ship_choice in ship_choices:
                remaining = rerolls - ship_choice[0]
                ranks += [
                    _rank_choice(
                        leader,
                        remaining - rerolled,
                        has_success,
                        counts_criticals,
                        ignored,
                        choice,
                        ship_choice,
                    )
                    for rerolled, choice in enumerate(leader_choices[: remaining + 1])
                ]
            best_ranks = map(max, *ranks, strict=False)
            weighted_ranks = map((leader_count * ship_count).__mul__, best_ranks)
            totals = list(map(add, totals, weighted_ranks, strict=False))
    return [
        RerollOutcomes(
            tally=total & (1 << _TALLY_BITS) - 1,
            clean_count=total >> _CLEAN_SHIFT & SLOT_MASK,
            critical_total=total >> _CRITICALS_SHIFT & SLOT_MASK,
        )
        for total in totals
    ]
