"""Buttons that show an available action with its cost or its refusal."""

from typing import Any

from engine.awaiting import awaiting
from engine.commands.spends import SpendMomentum
from engine.queries.available_actions import AvailableAction
from engine.rules.spends import MomentumSpend
from engine.types import Side

from ...app.actions import action
from ...app.session import Session
from ...components.controls import ActionCall, render_option
from ...components.markup import EMPTY_HTML, Html
from ...i18n import _, translate
from ...i18n.terms import get_spend_name
from ...lazy import lazy_imports
from ..trait_naming import dispatch_and_name_traits

with lazy_imports():
    from engine.commands import second_task


@action("spends.buttons.spend")
def spend_momentum(
    session: Session,
    key: MomentumSpend,
    side: Side,
    threat: int,
    member_id: str | None,
    target_id: str,
    times: int,
) -> None:
    command = SpendMomentum(key, side, threat, member_id, target_id, times)

    def on_success() -> None:
        if key == "second-task":
            open_second_task(session, command.actor(session.game).member_id)

    dispatch_and_name_traits(session, command, on_success)


def open_second_task(session: Session, member_id: str) -> None:
    """In combat, show the task form with the weapon or station of `member_id` selected."""
    if session.game.fight is None and session.game.combat_action is None:
        return
    session.campaign.task_form = second_task.set_up_second_task(
        session.game, session.campaign.task_form, member_id
    )
    if awaiting(session.game).step is None:
        session.pane = "task"
        session.close_all_dialogs()


def render_action_button(
    option: AvailableAction[Any] | None,
    label: str,
    call: ActionCall,
    note: str = "",
    style: str = "",
) -> Html:
    """Return a button with the cost or the refusal of `option`, or nothing if that is None."""
    if option is None:
        return EMPTY_HTML
    return render_option(
        label, call, note=note, cost=option.cost, refusal=option.refusal, style=style
    )


def render_spend_button(option: AvailableAction[SpendMomentum] | None, note: str = "") -> Html:
    """Return the button for a Momentum spend, or nothing if `option` is None."""
    if option is None:
        return EMPTY_HTML
    command, refusal = option.command, option.refusal
    label = get_spend_name(command.key, option.game.rules)
    if command.times > 1:
        label = f"{label} × {command.times}"
    if command.key == "second-task":
        note = _("{task}, at +1 Difficulty", task=note or _("a second task"))
    call = spend_momentum(
        command.key, command.side, command.threat, command.member_id, command.target, command.times
    )
    refusal_note = refusal and f"{note} {translate(refusal.message)}".strip()
    return render_option(label, call, note=note, cost=option.cost, refusal=refusal_note)
