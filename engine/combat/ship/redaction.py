"""The part of a ship's state that the players may know."""

from collections.abc import Collection

from ...crew.ship_state import Observation, OngoingEffect, ShipState
from ...tasks.context import TaskContext
from .status import are_shields_down, get_fate

# The effects that another ship can observe, or that modify its crew's own tasks.
_OBSERVABLE_EFFECTS = (
    "evasive-action",
    "defensive-fire",
    "attack-pattern",
    "under-way",
    "at-warp",
    "cloaked",
    "held",
    "found",
    "jammed",
    "slowed",
    "persistent",
)
# The `amount` of these effects is derived from the sheet of a ship.
_EFFECTS_WITH_SECRET_AMOUNT = ("evasive-action", "persistent")


def observe_ship(context: TaskContext, ship_id: str) -> Observation:
    return Observation(get_fate(context, ship_id), are_shields_down(context, ship_id))


def get_observable_effects(state: ShipState) -> tuple[OngoingEffect, ...]:
    """Return the effects that the players know of on a ship whose figures are hidden."""
    return tuple(
        effect._replace(amount=0) if effect.key in _EFFECTS_WITH_SECRET_AMOUNT else effect
        for effect in state.ongoing_effects
        if effect.key in _OBSERVABLE_EFFECTS
    )


def redact_ship_state(
    context: TaskContext,
    ship_id: str,
    state: ShipState,
    known_ids: Collection[str],
    *,
    has_figures: bool,
) -> ShipState:
    """Return `state` without references to roster entries outside `known_ids`.

    Unless `has_figures`, an `Observation` replaces the ship's breaches, shields and Power.
    """
    if not has_figures:
        state = ShipState(
            assignments=state.assignments,
            ongoing_effects=get_observable_effects(state),
            observation=observe_ship(context, ship_id),
        )
    effects = (
        effect._replace(
            member_id=effect.member_id if effect.member_id in known_ids else "",
            target_id=effect.target_id if effect.target_id in known_ids else "",
        )
        for effect in state.ongoing_effects
    )
    return state._replace(
        ongoing_effects=tuple(effects),
        assignments=tuple(entry for entry in state.assignments if entry.member_id in known_ids),
        used=state.used if context.get_member(ship_id).side == "player" else (),
    )
