"""The effect of a hit on a ship in the current state, and the systems that it breaches."""

from typing import NamedTuple

from ...crew.roster import MAX_FIGURE
from ...crew.ship_state import MAX_BREACHES, ShipState
from ...rules.spends import FIGHT_SPENDS, HitSpend, Spend
from ...talents.model import CombatEffect
from ...tasks.context import TaskContext
from ...types import System, SystemName
from ..state import Hit
from .damage import ShipDamage, hit_ship
from .status import get_max_shields, get_resistance, get_shields, get_system_state
from .weapons import get_ship_facts, sum_free_amounts

MAX_PERSISTENT_ROUNDS = 3
# In the first edition, a hit on a destroyed system is redirected to another one.
_OVERFLOW_SYSTEMS: dict[System, System] = {
    "communications": "computers",
    "computers": "communications",
    "engines": "engines",
    "sensors": "weapons",
    "structure": "engines",
    "weapons": "sensors",
}


class ShipDefences(NamedTuple):
    resistance: int
    shields: int
    max_shields: int
    landing_shakes: bool = False


def get_ship_defences(context: TaskContext, ship_id: str) -> ShipDefences:
    """Return the defences of `ship_id`, which are all zero if it is not on the roster."""
    if ship_id not in context.roster:
        return ShipDefences(0, 0, 0)
    values = (
        get_resistance(context, ship_id),
        get_shields(context, ship_id),
        get_max_shields(context, ship_id),
    )
    resistance, shields, max_shields = (min(value, MAX_FIGURE) for value in values)
    return ShipDefences(resistance, shields, max_shields, context.options.landing_shakes)


def compute_ship_damage(context: TaskContext, hit: Hit) -> ShipDamage:
    resistance, shields, max_shields, landing_shakes = get_ship_defences(context, hit.target_id)
    return hit_ship(
        hit.weapon,
        hit.dice.faces,
        resistance,
        shields,
        max_shields,
        bought=hit.extra_damage,
        penetration=hit.penetration,
        devastating=hit.devastating_count,
        landing_shakes=landing_shakes,
    )


def get_attacker_bonus(context: TaskContext, hit: Hit, effect: CombatEffect) -> int:
    """Return the amount of `effect` that the attacker's free abilities give `hit`."""
    member_id, action = hit.attacker.member_id, hit.action
    return sum_free_amounts(
        context, (action.ship, member_id), effect, get_ship_facts(context, member_id, action)
    )


def get_hit_spends(context: TaskContext, hit: Hit) -> dict[HitSpend, Spend]:
    """Return the Momentum spends that can improve `hit`."""
    weapon, devastate = hit.weapon, FIGHT_SPENDS["devastate"]
    if hit.is_recoil:
        return {}
    if weapon.rolls_damage:
        unlimited = Spend(1, max_uses=None)
        return {
            "ship-damage": unlimited,
            "pierce": unlimited,
            "devastate": devastate,
            "drain": unlimited,
        }
    is_cheap = weapon.has("intense") or weapon.has("depleting")
    price = 1 if is_cheap or get_attacker_bonus(context, hit, "cheaper-damage") else 2
    spends: dict[HitSpend, Spend] = {
        "ship-damage": Spend(price, max_uses=None),
        "devastate": Spend(1, max_uses=None) if weapon.has("spread") else devastate,
    }
    if weapon.has("persistent"):
        spends["persist"] = Spend(1, max_uses=MAX_PERSISTENT_ROUNDS)
    return spends


def get_breached_system(context: TaskContext, ship_id: str, system: System) -> System:
    """Return the system that takes a breach rolled for `system`."""
    is_destroyed = (
        context.rule_set.ship.has_system_damage_tiers
        and get_system_state(context, ship_id, system) == "destroyed"
    )
    return _OVERFLOW_SYSTEMS[system] if is_destroyed else system


def add_breaches(
    ship_state: ShipState, system: SystemName, count: int, *, devastating: bool
) -> ShipState:
    """Return `ship_state` with `count` more breaches in `system`, whose patches are lost."""
    entry = ship_state.get_breaches(system)
    return ship_state.with_breaches(
        entry._replace(
            breaches=min(entry.breaches + count, MAX_BREACHES),
            patched=0,
            devastating=entry.devastating or devastating,
        )
    )


def patch_breaches(context: TaskContext, ship_id: str, system: SystemName) -> ShipState:
    """Return the state with one breach in `system` patched or, in the first edition, all."""
    ship_state = context.get_ship_state(ship_id)
    entry = ship_state.get_breaches(system)
    patched_count = (
        entry.breaches
        if context.rule_set.ship.has_system_damage_tiers
        else min(entry.patched + 1, entry.breaches)
    )
    return ship_state.with_breaches(entry._replace(patched=patched_count))
