"""The cost of talents, and the rerolls that they grant."""

from ...draft import Draft
from ...rules.spends import NPC_DETERMINATION_THREAT
from ...talents.model import NO_PRICE, AbilityPrice
from ...types import Side
from ..context import TaskContext
from ..cost import FREE, Cost, compute_cost
from ..roll import DeferredRerollCost, RerollOffer
from .active import ActiveAbility, OwnedAbility


def convert_price(
    price: AbilityPrice, side: Side, times: int = 1, *, by_threat: bool = False
) -> Cost:
    """Return the cost to `side` of paying `price` `times` times. An NPC pays only in Threat."""
    momentum, threat = price.momentum * times, price.threat * times
    stress, determination = price.stress * times, price.determination * times
    if side != "player":
        return compute_cost(
            side, momentum + threat + stress + determination * NPC_DETERMINATION_THREAT
        )
    if by_threat and price.immediate:
        momentum, threat = 0, threat + momentum
    return Cost(momentum, threat, determination=determination, stress=stress)


def compute_ability_cost(
    context: TaskContext, draft: Draft, owned: OwnedAbility, steps: int
) -> Cost:
    """Return the cost of applying the ability `steps` times to `draft`."""
    price, times = owned.ability.price, 1
    if price == NO_PRICE:
        return FREE
    if price.each == "step":
        times = steps
    elif price.each == "difficulty":
        times = context.compute_plain_difficulty(draft)
    elif price.each == "use":
        times = owned.get_usage(context).scene + 1
    by_threat = draft.talents_paid_with == "threat"
    return convert_price(price, context.get_leader(draft).side, times, by_threat=by_threat)


def list_prepaid_abilities(talents: list[ActiveAbility]) -> list[ActiveAbility]:
    """Return the abilities that are paid for at the roll. A reroll is paid for only if used."""
    return [active for active in talents if active.is_on and not active.ability.waits_for_reroll]


def compute_talents_cost(context: TaskContext, draft: Draft, talents: list[ActiveAbility]) -> Cost:
    cost = FREE
    for active in list_prepaid_abilities(talents):
        if active.ability.price != NO_PRICE:
            cost = cost.plus(compute_ability_cost(context, draft, active.owned, active.steps))
    return cost


def build_talent_reroll_offer(
    context: TaskContext, draft: Draft, talents: list[ActiveAbility]
) -> RerollOffer:
    reroll_talents = [talent for talent in talents if talent.is_on and talent.effects.rerolls]
    effects = [draft.by_hand, *(talent.effects for talent in reroll_talents)]
    deferred_costs = (
        DeferredRerollCost(
            active.effects.rerolls,
            compute_ability_cost(context, draft, active.owned, active.steps),
            active.owned.use_key if active.owned.is_counted(context) else "",
        )
        for active in reroll_talents
        if active.ability.waits_for_reroll
    )
    return RerollOffer(
        "talents",
        dice=sum(effect.rerolls for effect in effects),
        ship=sum(effect.rerolls for effect in effects if effect.ship_reroll),
        talents=tuple(talent.talent.name for talent in reroll_talents),
        deferred_costs=tuple(deferred_costs),
    )
