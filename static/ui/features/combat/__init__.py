"""Personal combat. Only these actions load at start-up; the submodules load on first use."""

from ...app.actions import action, dialog_action
from ...app.session import Session
from ...lazy import lazy_imports

with lazy_imports():
    from . import attack_editing, pickers, rounds

SCORES_FOLD = "fight-scores"


@action("combat.attack")
def select_weapon(session: Session, weapon_name: str | None) -> None:
    """Select the weapon `weapon_name`, or the leader's last used weapon if that is None."""
    attack_editing.select_weapon_by_name(session, weapon_name)


@action("combat.plain_task")
def select_plain_task(session: Session) -> None:
    attack_editing.cancel_attack.run(session)


@action("combat.end_turn")
def end_turn(session: Session) -> None:
    rounds.finish_turn(session)


open_actions = dialog_action("combat.open_actions", lambda: pickers.ActionPicker)
open_rounds = dialog_action("combat.open_rounds", lambda: rounds.RoundsPicker)
