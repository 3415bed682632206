"""A ship's current statistics, and the state of its systems."""

from ...catalogue.figures import figures
from ...crew.ship_state import OngoingEffect, ShipState, SystemBreaches
from ...tasks.context import TaskContext
from ...types import SYSTEMS, ShipFate, SystemName, SystemState

_DISABLED_BY_IMPACT = ("communications", "computers", "sensors", "weapons")


def get_scale(context: TaskContext, ship_id: str) -> int:
    """Return the ship's Scale, or 1 if its sheet has none."""
    return max(1, context.get_member(ship_id).scale)


def get_max_power(context: TaskContext, ship_id: str) -> int:
    return (
        figures(context.get_member(ship_id), context.rules).power
        if context.rule_set.has_power
        else 1
    )


def get_current_power(context: TaskContext, ship_id: str) -> int:
    return max(0, get_max_power(context, ship_id) - context.get_ship_state(ship_id).power_spent)


def with_power(context: TaskContext, ship_id: str, change: int) -> ShipState:
    """Return the state with `change` added to Power, clamped to its range."""
    maximum = get_max_power(context, ship_id)
    remaining = min(max(0, get_current_power(context, ship_id) + change), maximum)
    return context.get_ship_state(ship_id)._replace(power_spent=maximum - remaining)


def get_max_shields(context: TaskContext, ship_id: str) -> int:
    return figures(context.get_member(ship_id), context.rules).shields


def get_raised_shields(context: TaskContext, ship_id: str) -> int:
    """Return the Shields that the ship has when they are raised."""
    return max(0, get_max_shields(context, ship_id) - context.get_ship_state(ship_id).shields_lost)


def get_shields(context: TaskContext, ship_id: str) -> int:
    """Return the current Shields, which are 0 while lowered or cloaked."""
    ship_state = context.get_ship_state(ship_id)
    return (
        0
        if ship_state.lowered or ship_state.find_effect("cloaked")
        else get_raised_shields(context, ship_id)
    )


def are_shields_down(context: TaskContext, ship_id: str) -> bool:
    if context.has_figures_of(ship_id):
        return not get_shields(context, ship_id)
    observation = context.get_ship_state(ship_id).observation
    return observation is not None and observation.are_shields_down


def with_shields(context: TaskContext, ship_id: str, change: int) -> ShipState:
    """Return the state with `change` added to Shields, clamped to their range."""
    maximum = get_max_shields(context, ship_id)
    remaining = min(max(0, get_raised_shields(context, ship_id) + change), maximum)
    return context.get_ship_state(ship_id)._replace(shields_lost=maximum - remaining)


def has_short_form(context: TaskContext, ship_id: str) -> bool:
    """Return whether the ship has one count of breaches, and not one for each system."""
    member = context.get_member(ship_id)
    is_npc = bool(member.crew) and member.side != "player"
    return (
        context.rule_set.ship.has_npc_short_form
        and is_npc
        and not context.get_ship_state(ship_id).by_system
    )


def get_tracked_systems(context: TaskContext, ship_id: str) -> tuple[SystemName, ...]:
    """Return the systems that track breaches, and any others that still have some."""
    tracked: tuple[SystemName, ...] = ("",) if has_short_form(context, ship_id) else SYSTEMS
    return (
        *tracked,
        *(
            entry.system
            for entry in context.get_ship_state(ship_id).system_breaches
            if entry.system not in tracked
        ),
    )


def get_system_state(context: TaskContext, ship_id: str, system: SystemName) -> SystemState:
    entry, scale = context.get_ship_state(ship_id).get_breaches(system), get_scale(context, ship_id)
    if not entry.breaches:
        return "working"
    if context.rule_set.ship.has_system_damage_tiers:
        return _get_tiered_state(entry, scale)
    if 2 * entry.breaches + context.options.half_scale_destroys > scale:
        return "destroyed"
    return "breached" if entry.unpatched else "patched"


def _get_tiered_state(entry: SystemBreaches, scale: int) -> SystemState:
    if entry.breaches > scale:
        return "destroyed"
    if 2 * entry.breaches < scale:
        return "working"
    if not entry.unpatched:
        return "patched"
    return "disabled" if entry.breaches == scale and not entry.on_backups else "damaged"


def is_unusable(context: TaskContext, ship_id: str, system: SystemName) -> bool:
    has_impact = (
        context.rule_set.ship.has_system_damage_tiers
        and context.get_ship_state(ship_id).get_breaches(system).impact
    )
    if has_impact and system in _DISABLED_BY_IMPACT:
        return True
    return get_system_state(context, ship_id, system) in ("disabled", "destroyed")


def get_repairable_systems(context: TaskContext, ship_id: str) -> list[SystemName]:
    """Return the systems that Damage Control can repair, the most breached first."""
    entries = sorted(
        context.get_ship_state(ship_id).system_breaches, key=lambda entry: -entry.unpatched
    )
    damaged_states = ("breached", "damaged", "disabled")
    return [
        entry.system
        for entry in entries
        if get_system_state(context, ship_id, entry.system) in damaged_states
    ]


def get_fate(context: TaskContext, ship_id: str) -> ShipFate:
    """Return "destroyed", "crippled", or an empty string if the ship can still fight."""
    ship_state = context.get_ship_state(ship_id)
    if ship_state.observation is not None:
        return ship_state.observation.fate
    if ship_state.wrecked or not ship_state.system_breaches:
        return "destroyed" if ship_state.wrecked else ""
    if not context.rule_set.ship.has_system_damage_tiers:
        return "crippled" if ship_state.breaches > get_scale(context, ship_id) else ""
    hull_state = get_system_state(context, ship_id, "")
    return (
        "destroyed" if hull_state == "destroyed" else "crippled" if hull_state == "disabled" else ""
    )


def is_core_at_risk(context: TaskContext, ship_id: str) -> bool:
    """Return whether a warp core breach is possible. The GM decides the outcome."""
    is_at_risk = context.rule_set.ship.has_system_damage_tiers or bool(get_fate(context, ship_id))
    return is_at_risk and get_system_state(context, ship_id, "engines") == "destroyed"


def get_resistance(context: TaskContext, ship_id: str) -> int:
    resistance = figures(context.get_member(ship_id), context.rules).resistance
    if context.rule_set.ship.has_system_damage_tiers:
        by_structure_state = {
            "damaged": max(0, resistance - 1),
            "disabled": resistance // 2,
            "destroyed": 0,
        }
        resistance = by_structure_state.get(
            get_system_state(context, ship_id, "structure"), resistance
        )
    effect_keys = (
        ("modulated", "evasive-action") if get_shields(context, ship_id) else ("evasive-action",)
    )
    return resistance + sum(
        effect.amount
        for effect in context.get_ship_state(ship_id).ongoing_effects
        if effect.key in effect_keys
    )


def count_turns_per_round(context: TaskContext, member_id: str) -> int:
    """Return the turns of `member_id` in this round. A ship crewed by officers has none."""
    member = context.get_member(member_id)
    if not member.is_ship:
        return 1
    if not member.crew or get_fate(context, member_id):
        return 0
    return max(0, get_scale(context, member_id) - context.get_ship_state(member_id).turns_lost)


def get_effects_for_task(context: TaskContext, ship_id: str, member_id: str) -> list[OngoingEffect]:
    """Return the ship's effects that remain when the next task of `member_id` is made.

    That task may begin a turn, which ends some effects.
    """
    effects = context.get_ship_state(ship_id).ongoing_effects
    if not effects or member_id == context.mid_turn:
        return list(effects)
    return [
        effect for effect in effects if not (effect.member_id == member_id and effect.turns == 1)
    ]
