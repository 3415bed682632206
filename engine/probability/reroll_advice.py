"""Choosing the dice to reroll after a roll, and the resulting chance of success."""

from fractions import Fraction
from itertools import combinations

from ..dice.scoring import D20_SIDES
from ..tasks.roll import RerollOffer, Roll
from .tally import SLOT_BITS, combine_with_assists, count_at_least, tally_die, tally_set_dice


def compute_reroll_chance(roll: Roll, indexes: tuple[int, ...], needed: int) -> Fraction:
    """Return the chance of at least `needed` successes after rerolling the dice at `indexes`."""
    if not needed:
        return Fraction(1)
    leader_tally, assist_tally = 1, tally_set_dice(len(roll.task.set_help))
    for index, die in enumerate(roll.result.dice[: len(roll.faces)]):
        tally = tally_die(die.scoring).tally if index in indexes else 1 << SLOT_BITS * die.successes
        if die.assist:
            assist_tally *= tally
        else:
            leader_tally *= tally
    guaranteed = roll.task.guaranteed_successes
    tally = combine_with_assists(leader_tally, assist_tally, has_success=guaranteed > 0)
    return Fraction(count_at_least(tally, needed - guaranteed), D20_SIDES ** len(indexes))


def find_best_reroll(
    roll: Roll, offer: RerollOffer, needed: int
) -> tuple[tuple[int, ...], Fraction]:
    """Return the indexes of the dice to reroll for `needed` successes, and the resulting chance.

    Of equally good selections, it returns one with the fewest dice.
    """
    if offer.source == "assistants":
        return roll.second_tries, compute_reroll_chance(roll, roll.second_tries, needed)
    dice = roll.result.dice
    available = [index for index in range(len(roll.faces)) if index not in roll.rerolled]
    # The leader's dice share one scoring, so the best selection of any size is the worst dice.
    leader_indexes = sorted(
        (index for index in available if not dice[index].assist),
        key=lambda index: (dice[index].successes, not dice[index].complication),
    )
    ship_indexes = [
        index for index in available if (assist := dice[index].assist) and assist.shares_rerolls
    ]
    selections = [
        tuple(sorted((*leader_indexes[:leader_count], *ship_selection)))
        for ship_count in range(min(len(ship_indexes), offer.ship) + 1)
        for ship_selection in combinations(ship_indexes, ship_count)
        for leader_count in range(min(len(leader_indexes), offer.dice - ship_count) + 1)
    ]
    chances = {
        selection: compute_reroll_chance(roll, selection, needed) for selection in selections
    }
    best = max(chances, key=lambda selection: (chances[selection], -len(selection)))
    return best, chances[best]
