"""Spending Momentum, Threat and Determination."""

from engine.commands.spends import CustomSpend
from engine.queries.available_actions import AvailableActions
from engine.types import Side

from ...app.actions import dialog_action
from ...components.controls import NO_ACTION, ActionCall
from ...lazy import lazy_imports

with lazy_imports():
    from . import determination, dialog, reinforcements


open_spends = dialog_action("spends.open_spends", lambda: dialog.SpendsDialog)
open_determination = dialog_action(
    "spends.open_determination", lambda: determination.DeterminationDialog
)
open_reinforcements = dialog_action(
    "spends.open_reinforcements", lambda: reinforcements.ReinforcementsPicker
)


def can_spend_for(available: AvailableActions, side: Side, member_id: str) -> bool:
    """Return whether the seat may spend as `member_id`, or as all of `side` if that is ""."""
    return available.is_permitted(CustomSpend("", 0, side, member_id=member_id))


def get_spends_call(available: AvailableActions, side: Side, member_id: str) -> ActionCall:
    """Return the action that opens the spends of `member_id`, or `NO_ACTION` if it may not.

    A player spends the group's Momentum as their own character.
    """
    spender_id = member_id or available.seat.member_id
    return (
        open_spends(side, spender_id) if can_spend_for(available, side, spender_id) else NO_ACTION
    )
