"""Tallies: counts of equally likely outcomes by number of successes, packed into one integer.

Slot n, which is `SLOT_BITS` wide, holds the number of outcomes with n successes. A tally is thus a
polynomial evaluated at `2 ** SLOT_BITS`. Multiplying two tallies combines their dice pools, and a
left shift by one slot adds a success, each in a single big-integer operation.
"""

from functools import lru_cache
from typing import NamedTuple

from ..dice.scoring import D20_SIDES, Scoring

# The largest outcome count is 20 ** 30 (fifteen dice, all rerolled), which is below 2 ** 130.
SLOT_BITS = 140
SLOT_MASK = (1 << SLOT_BITS) - 1
_MASK_SQUARED = SLOT_MASK**2


class DieTally(NamedTuple):
    """The outcomes of one die. A clean outcome is one without a complication."""

    tally: int
    clean_tally: int
    outcome_count: int
    clean_count: int

    @property
    def complication_tally(self) -> int:
        """The outcomes by number of complications instead of successes."""
        return self.clean_count + (self.outcome_count - self.clean_count << SLOT_BITS)


def _tally_faces_below(scoring: Scoring, stop: int) -> int:
    """Return the tally of the faces from 1 to `stop`, exclusive. Every critical is also a hit."""
    hit_count = len(range(scoring.hits.start, min(scoring.hits.stop, stop)))
    critical_count = min(len(scoring.criticals), stop - 1)
    miss_count = stop - 1 - hit_count
    return (
        miss_count + (hit_count - critical_count << SLOT_BITS) + (critical_count << 2 * SLOT_BITS)
    )


@lru_cache(maxsize=512)
def tally_die(scoring: Scoring) -> DieTally:
    """Return the outcomes of a die that is rolled once."""
    first_complication = scoring.complications.start
    return DieTally(
        tally=_tally_faces_below(scoring, D20_SIDES + 1),
        clean_tally=_tally_faces_below(scoring, first_complication),
        outcome_count=D20_SIDES,
        clean_count=first_complication - 1,
    )


def tally_die_with_second_try(scoring: Scoring) -> DieTally:
    """Return the outcomes of a die that is rerolled if it scores no success."""
    die = tally_die(scoring)
    miss_count = die.tally & SLOT_MASK
    tally = (die.tally - miss_count) * D20_SIDES + miss_count * die.tally
    clean_hits = die.clean_tally >> SLOT_BITS << SLOT_BITS
    clean_tally = clean_hits * D20_SIDES + miss_count * die.clean_tally
    return DieTally(tally, clean_tally, D20_SIDES**2, count_at_least(clean_tally, 0))


def tally_set_dice(dice_count: int) -> int:
    """Return the tally of dice that are set to 1: a single outcome, with two successes each."""
    return 1 << SLOT_BITS * 2 * dice_count


def unpack_tally(tally: int) -> list[int]:
    """Return the outcome counts of slots 0, 1, 2 and so on."""
    return [tally >> shift & SLOT_MASK for shift in range(0, tally.bit_length(), SLOT_BITS)]


def count_at_most(tally: int, maximum: int) -> int:
    """Return the sum of the slots from 0 to `maximum`, inclusive."""
    return (tally & (1 << SLOT_BITS * (maximum + 1)) - 1) % SLOT_MASK


def count_at_least(tally: int, minimum: int) -> int:
    """Return the sum of the slots from `minimum` upward."""
    # The base is SLOT_MASK + 1, so the remainder modulo SLOT_MASK is the sum of the slots.
    return (tally >> SLOT_BITS * minimum if minimum > 0 else tally) % SLOT_MASK


def sum_excess_successes(tally: int, needed: int) -> int:
    """Return the successes in excess of `needed`, summed over all outcomes."""
    # Slot n has the weight (1 + SLOT_MASK) ** n, which is 1 + n * SLOT_MASK modulo _MASK_SQUARED.
    return (tally >> SLOT_BITS * needed) % _MASK_SQUARED // SLOT_MASK


def combine_with_assists(leader_tally: int, assist_tally: int, *, has_success: bool) -> int:
    """Return the combined tally, without the outcomes in which the leader has no success.

    `has_success` says that the leader has a success before rolling, so no outcome is dropped.
    """
    if not has_success:
        leader_tally = leader_tally >> SLOT_BITS << SLOT_BITS
    return leader_tally * assist_tally


def tally_criticals(die_tally: int, dice_count: int) -> int:
    """Return the tally of `dice_count` dice, with each outcome weighted by its criticals."""
    if not dice_count:
        return 0
    critical_tally = die_tally >> 2 * SLOT_BITS << 2 * SLOT_BITS
    other_dice_tally: int = die_tally ** (dice_count - 1)
    return dice_count * critical_tally * other_dice_tally
