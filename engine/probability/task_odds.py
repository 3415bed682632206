"""The exact odds of a task."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from math import prod
from typing import NamedTuple

from ..dice.scoring import Scoring
from ..dice.task import Assist, Task
from ..refusal import Refusal, check_range
from .tally import (
    SLOT_BITS,
    DieTally,
    combine_with_assists,
    count_at_least,
    count_at_most,
    sum_excess_successes,
    tally_criticals,
    tally_die,
    tally_die_with_second_try,
    tally_set_dice,
    unpack_tally,
)

# (outcome count, tally, clean count, critical total). The tally excludes guaranteed successes and
# the outcomes in which the leader has no success. A clean outcome has no complication. The critical
# total is the leader's rolled criticals, summed over the outcomes that pass.
_OutcomeCounts = tuple[int, int, int, int]


class Odds(NamedTuple):
    """A task's odds. The fields are raw outcome counts, and the properties are the results."""

    outcomes: int
    tally: int
    needed: int
    passes: int
    clean: int | None  # Outcomes without a complication, or None if those were not counted.
    bonus: int  # Bonus Momentum, summed over all outcomes.

    @property
    def success(self) -> Fraction:
        return Fraction(self.passes, self.outcomes)

    @property
    def complication(self) -> Fraction:
        """The chance of at least one complication. Raises `Refusal` if it was not computed."""
        if self.clean is None:
            raise Refusal("left out", "These odds were worked out without complications.")
        return Fraction(self.outcomes - self.clean, self.outcomes)

    @property
    def spare_success_total(self) -> int:
        """Spare successes, summed over all outcomes."""
        return sum_excess_successes(self.tally, self.needed)

    @property
    def mean_momentum(self) -> Fraction:
        return Fraction(self.spare_success_total, self.outcomes)

    @property
    def mean_bonus_momentum(self) -> Fraction:
        return Fraction(self.bonus, self.outcomes)

    @property
    def mean_total_momentum(self) -> float:
        """The mean of Momentum plus bonus Momentum, as a float for display and comparison."""
        return (self.spare_success_total + self.bonus) / self.outcomes

    @property
    def outcome_counts(self) -> list[int]:
        """The number of outcomes with exactly n successes, at index n."""
        return unpack_tally(self.tally)

    @property
    def successes(self) -> tuple[Fraction, ...]:
        """The chance of exactly n successes, at index n."""
        return tuple(Fraction(count, self.outcomes) for count in self.outcome_counts)

    def __repr__(self) -> str:
        complication = "" if self.clean is None else f", complication={self.complication}"
        return f"Odds(success={self.success}{complication}, mean_momentum={self.mean_momentum})"


def odds(
    task: Task,
    rerolls: int = 0,
    *,
    ship_rerolls: int = 0,
    aim: int | None = None,
    complications: bool = True,
) -> Odds:
    """Return the odds if up to `rerolls` of the leader's dice are rerolled together, optimally.

    Up to `ship_rerolls` of those rerolls can apply to the ship's dice instead. `aim` overrides the
    number of successes needed. `complications=False` omits the complication chance, which changes
    no other result and more than halves the time if there are rerolls.
    """
    if type(rerolls) is not int or rerolls < 0:
        raise Refusal(
            "range",
            "rerolls must be a whole number, 0 or more, not {value}.",
            value=f"{rerolls!r:.40}",
        )
    check_range("ship_rerolls", ship_rerolls, 0, rerolls)
    if aim is not None:
        check_range("aim", aim, 0, 100)
    needed = task.needed if aim is None else aim
    guaranteed = task.guaranteed_successes

    if rerolls and task.rolled_dice:
        counts = _count_with_rerolls(
            task, rerolls, ship_rerolls, needed - guaranteed, complications
        )
    else:
        counts = _count_without_rerolls(task, needed - guaranteed, has_success=guaranteed > 0)
    outcome_count, tally, clean_count, critical_total = counts
    tally <<= SLOT_BITS * guaranteed
    tally += outcome_count - count_at_least(tally, 0)  # Slot 0: the leader has no success.
    pass_count = count_at_least(tally, needed)
    bonus_total = pass_count * task.bonus_on_success
    if task.bonus_per_critical:
        bonus_total += (critical_total + pass_count * task.set_ones) * task.bonus_per_critical
    return Odds(
        outcome_count,
        tally,
        needed,
        pass_count,
        clean_count if complications else None,
        bonus_total,
    )


def _tally_assist(task: Task, assist: Assist) -> DieTally:
    scoring = assist.get_scoring(task.complication_range)
    return tally_die_with_second_try(scoring) if assist.second_try else tally_die(scoring)


def _count_without_rerolls(task: Task, needed: int, *, has_success: bool) -> _OutcomeCounts:
    """Count successes and complications separately, which is valid if no choice links them."""
    dice_count, leader_die = task.rolled_dice, tally_die(task.get_scoring())
    assist_dice = [_tally_assist(task, assist) for assist in task.assists]
    assist_tally = tally_set_dice(len(task.set_help))
    outcome_count = leader_die.outcome_count**dice_count
    clean_count = leader_die.clean_count**dice_count
    for die in assist_dice:
        assist_tally *= die.tally
        outcome_count *= die.outcome_count
        clean_count *= die.clean_count
    if task.ignored_complications:
        complication_tally = leader_die.complication_tally**dice_count
        complication_tally *= prod(die.complication_tally for die in assist_dice)
        clean_count = count_at_most(complication_tally, task.ignored_complications)
    critical_total = 0
    if task.bonus_per_critical:
        critical_tally = tally_criticals(leader_die.tally, dice_count) * assist_tally
        critical_total = count_at_least(critical_tally, needed)
    tally = combine_with_assists(
        leader_die.tally**dice_count, assist_tally, has_success=has_success
    )
    return outcome_count, tally, clean_count, critical_total


def _tally_assists(task: Task, assists: Iterable[Assist]) -> tuple[int, list[int]]:
    """Return the tally of `assists` and the task's set assists, and that tally's partition.

    Entry n of the partition has the outcomes with exactly n complications, for n up to the number
    that talents ignore.
    """
    tally, ignored = tally_set_dice(len(task.set_help)), task.ignored_complications
    partition = [tally] + [0] * ignored
    for assist in assists:
        die = _tally_assist(task, assist)
        tally *= die.tally
        for count in range(ignored, 0, -1):
            partition[count] *= die.clean_tally
            partition[count] += partition[count - 1] * (die.tally - die.clean_tally)
        partition[0] *= die.clean_tally
    return tally, partition


def _count_with_rerolls(
    task: Task, rerolls: int, ship_rerolls: int, needed: int, complications: bool
) -> _OutcomeCounts:
    from .rerolls import RerollPool, compute_optimal_outcomes

    scorings, fixed_assists = [task.get_scoring()], []
    for assist in task.assists:
        if ship_rerolls and assist.shares_rerolls:
            scorings.append(assist.get_scoring(task.complication_range))
        else:
            fixed_assists.append(assist)
    leader, *ships = scorings if complications else map(Scoring.without_complications, scorings)
    assist_tally, partition = _tally_assists(task, fixed_assists)
    ship_rerolls = min(ship_rerolls, len(ships))
    pool = RerollPool(
        leader,
        task.rolled_dice,
        tuple(ships),
        rerolls=min(rerolls, task.rolled_dice + ship_rerolls),
        ship_rerolls=ship_rerolls,
        has_success=task.guaranteed_successes > 0,
        counts_criticals=task.bonus_per_critical > 0,
        ignored_complications=0,
    )
    by_needed = compute_optimal_outcomes(pool)
    last_index = len(by_needed) - 1
    tally = clean_count = critical_total = 0
    for assist_successes, count in enumerate(unpack_tally(assist_tally)):
        outcomes = by_needed[min(max(0, needed - assist_successes), last_index)]
        tally += count * outcomes.tally << SLOT_BITS * assist_successes
        critical_total += count * outcomes.critical_total
    # Complications only break ties between choices, so `ignored_complications` affects no other
    # count. The fixed assists use up some of the ignored complications, and the pool has the rest.
    for remaining, part in enumerate(partition[::-1] if complications else ()):
        by_needed = compute_optimal_outcomes(pool._replace(ignored_complications=remaining))
        for assist_successes, count in enumerate(unpack_tally(part)):
            outcomes = by_needed[min(max(0, needed - assist_successes), last_index)]
            clean_count += count * outcomes.clean_count
    outcome_count = pool.outcome_count * count_at_least(assist_tally, 0)
    return outcome_count, tally, clean_count, critical_total


def compute_chances_by_difficulty(
    task: Task, rerolls: int = 0, *, ship_rerolls: int = 0
) -> dict[int, Fraction]:
    """Return the chance of success at the usual Difficulties, the task's own, and higher ones."""
    rule_set = task.rule_set
    if not rule_set.adds_scores:
        stop = max(rule_set.usual_difficulties.stop, task.difficulty + 1) + 1
        return {
            difficulty: odds(
                task, rerolls, ship_rerolls=ship_rerolls, aim=difficulty, complications=False
            ).success
            for difficulty in rule_set.difficulties[:stop]
        }
    multiples_of_five = rule_set.difficulties[9::5]  # 10, 15, 20 and so on.
    difficulties = {*rule_set.usual_difficulties, task.difficulty, *multiples_of_five}
    return {
        difficulty: odds(replace(task, difficulty=difficulty), rerolls).success
        for difficulty in sorted(difficulties)
    }
