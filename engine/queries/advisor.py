"""Advice before a roll: which purchases are worthwhile, and what an impossible task lacks."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from operator import ge
from typing import NamedTuple

from ..dice.scoring import D20_SIDES
from ..dice.task import MAX_EXTRA_DICE
from ..draft import Draft
from ..game import Game
from ..probability.task_odds import Odds, odds
from ..probability.task_preview import TaskPreview, compute_odds
from ..rules.limits import MAX_ASSISTANTS, MAX_DICE
from ..tasks.computation import ComputedTask
from ..tasks.cost import Cost, compute_determination_cost
from ..tasks.draft_editing import set_threat_payment, with_determination
from ..tasks.opposed import count_successes_to_win
from ..tasks.price import list_paying_pools
from ..types import Payment

_MAX_SUCCESSES_PER_DIE = 2


class PurchaseOption(NamedTuple):
    """An affordable purchase for the task, with the odds that it gives."""

    dice: int
    by_threat: int  # the part of the dice's price that is paid by adding Threat
    determination: bool
    cost: Cost
    success: Fraction  # the chance to pass or, in an opposed task, to win
    mean_momentum: float  # including bonus Momentum; 0 for an opposed task

    @property
    def net_momentum(self) -> float:
        return self.mean_momentum - self.cost.momentum - self.cost.threat_spent

    def is_selected_in(self, computed: ComputedTask) -> bool:
        """Return whether `computed` already makes this purchase."""
        return (
            self.dice == computed.dice.bought
            and self.determination == computed.task.determination
            and self.cost == computed.cost
        )


def set_purchases(preview: TaskPreview, dice: int, by_threat: int, determination: bool) -> Draft:
    """Return the draft of `preview` with these purchases in place of its own."""
    bought: tuple[Payment, ...] = tuple("momentum" for _ in range(dice))
    draft = preview.draft._replace(bought=bought, shifted=0, determination=False, value="")
    if determination:
        draft = with_determination(preview.context, draft, preview.draft.value)
    return set_threat_payment(preview.context, draft, by_threat) if by_threat else draft


def _iterate_payments(
    game: Game, preview: TaskPreview, dice: int, determination: bool
) -> Iterator[PurchaseOption]:
    """Yield each affordable split of one purchase between Momentum and Threat."""
    without_threat = preview.with_draft(
        set_purchases(preview, dice, 0, determination)
    ).computed_task
    if without_threat is None or without_threat.dice.bought < dice:
        return
    draft, actor, price = preview.draft, without_threat.actor, without_threat.dice.price
    rollers = (draft.leader, *draft.helpers)
    may_have_talents = draft.switched or any(roller.member_id for roller in rollers)
    # A split changes the odds only through talents that depend on which pools paid, so the task is
    # computed once for each set of pools.
    tasks_by_pools = {list_paying_pools(actor.side, price, 0): without_threat}
    for by_threat in range(price + 1 if actor.side == "player" else 1):
        cost = without_threat.cost.plus(Cost(momentum=-by_threat, threat_added=by_threat))
        if game.get_payment_refusal(cost, actor.member_id):
            continue
        pools = list_paying_pools(actor.side, price, by_threat if may_have_talents else 0)
        if pools not in tasks_by_pools:
            split = preview.with_draft(set_purchases(preview, dice, by_threat, determination))
            tasks_by_pools[pools] = split.computed_task or without_threat
        computed = tasks_by_pools[pools]
        if computed.dice.bought == dice:
            chance = preview.compute_chance(computed) or Fraction()
            mean_momentum = 0 if draft.role else compute_odds(computed).mean_total_momentum
            yield PurchaseOption(dice, by_threat, determination, cost, chance, mean_momentum)


def _get_criteria(purchase: PurchaseOption) -> tuple[float, ...]:
    """Return the values on which purchases are compared. Higher is better for each."""
    return (*(-amount for amount in purchase.cost), float(purchase.success), purchase.net_momentum)


def _is_dominated(criteria: tuple[float, ...], rivals: list[tuple[float, ...]]) -> bool:
    return any(rival != criteria and all(map(ge, rival, criteria, strict=True)) for rival in rivals)


def list_purchase_options(game: Game, preview: TaskPreview) -> list[PurchaseOption]:
    """Return the draft's own purchase, and those Pareto-optimal in cost, chance and gain."""
    if not game.rule_set.has_extra_dice or preview.computed_task is None:
        return []
    purchases = [
        purchase
        for determination in (False, True)
        for dice in range(MAX_EXTRA_DICE + 1)
        for purchase in _iterate_payments(game, preview, dice, determination)
    ]
    all_criteria = [_get_criteria(purchase) for purchase in purchases]
    return [
        purchase
        for purchase, criteria in zip(purchases, all_criteria, strict=True)
        if purchase.is_selected_in(preview.computed_task)
        or not _is_dominated(criteria, all_criteria)
    ]


def compute_reroll_reserve(
    game: Game, computed: ComputedTask, *, is_opposed: bool = True
) -> tuple[Cost, Fraction] | None:
    """Return the cost to reserve for a reroll, and the chance to pass if it is used when needed.

    If `is_opposed` and the reaction has been rolled, the chance is to win. The result is None if
    the pools cannot cover both the task and a reroll.
    """
    reroll_price, task, ship_dice = game.rule_set.reroll_price, computed.task, computed.rerolls.ship
    if reroll_price:
        dice = min(task.rolled_dice, game.momentum // reroll_price)
        cost = Cost(momentum=dice * reroll_price)
    else:
        dice, cost = MAX_DICE + ship_dice, compute_determination_cost(computed.actor.side)
    if not dice or game.get_payment_refusal(computed.cost.plus(cost), computed.actor.member_id):
        return None
    needed = count_successes_to_win(game.setting.reaction if is_opposed else None, task.needed)
    return cost, odds(task, dice, ship_rerolls=ship_dice, aim=needed, complications=False).success


class Shortfall(NamedTuple):
    """Why a task cannot pass, and the smallest amount of each remedy that gives it a chance."""

    max_successes: int
    max_difficulty: int  # the highest at which the task can pass
    extra_dice: int | None  # None if the limit on dice rules it out
    extra_assistants: int | None  # None if the limit on assistants rules it out


def compute_shortfall(computed: ComputedTask, task_odds: Odds) -> Shortfall:
    task, max_successes = computed.task, len(task_odds.outcome_counts) - 1
    face_bonus = task.get_scoring().face_bonus
    if face_bonus is not None:
        return Shortfall(max_successes, face_bonus + D20_SIDES, None, None)
    missing_dice = ceil((task.needed - max_successes) / _MAX_SUCCESSES_PER_DIE)
    assistant_count = sum(not assist.ship for assist in task.assists + task.set_help)
    return Shortfall(
        max_successes=max_successes,
        max_difficulty=max_successes,
        extra_dice=missing_dice if task.pool_size + missing_dice <= MAX_DICE else None,
        extra_assistants=missing_dice if assistant_count + missing_dice <= MAX_ASSISTANTS else None,
    )
