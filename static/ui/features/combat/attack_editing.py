"""The actions that edit the attack or the defence in the task form."""

from typing import Any, Literal

from engine import Refusal
from engine.catalogue.weapons import get_standard_weapon
from engine.combat import action_setup
from engine.combat.personal.action_setup import with_weapon
from engine.combat.personal.weapons import get_weapons
from engine.crew.equipment import Weapon
from engine.draft import Action, Charge, TaskFormState
from engine.queries import attack_setup
from engine.types import DEFENCES, ActionKey

from ...app.actions import action
from ...app.session import Session
from ..task.draft_actions import close_picker, set_leader, toggle_item

AttackSwitch = Literal["lethal", "aim", "close", "crowded", "into_melee", "unaware"]


def _show_form(session: Session, form_state: TaskFormState) -> None:
    session.campaign.task_form, session.pane = form_state, "task"


def _is_defending(session: Session) -> bool:
    return session.draft.action is not None and session.draft.action.key in DEFENCES


def require_draft_action(session: Session) -> Action:
    """Return the action of the visible draft. Raises `Refusal` if it has none."""
    if session.draft.action is None:
        raise Refusal("order", "Pick a weapon first.")
    return session.draft.action


def _update_defence(session: Session, **fields: Any) -> None:
    defence = require_draft_action(session)._replace(**fields)
    session.draft = attack_setup.set_defence(session.game, session.draft, defence)


def _set_weapon(session: Session, weapon: Weapon | None) -> None:
    if _is_defending(session):
        _update_defence(session, weapon=weapon)
    else:
        _show_form(
            session,
            with_weapon(session.game.setting, session.campaign.task_form, weapon),
        )
    close_picker(session)


def select_weapon_by_name(session: Session, name: str | None) -> None:
    """Select the leader's weapon `name`, or the last used one if that is None."""
    weapons = get_weapons(session.game.setting, session.draft.leader.member_id)
    weapon = next((weapon for weapon in weapons if name in (None, weapon.name)), None)
    if weapon is None:
        raise Refusal("missing", "They have no such weapon.")
    _set_weapon(session, weapon)


@action("combat.arming.borrow")
def select_standard_weapon(session: Session, key: str) -> None:
    """Select the standard weapon `key`, which need not be on the leader's sheet."""
    _set_weapon(session, get_standard_weapon(key))


@action("combat.arming.sheathe")
def cancel_attack(session: Session) -> None:
    """Remove the combat action from the form, which leaves a plain task."""
    _show_form(
        session,
        action_setup.with_action(session.game.setting, session.campaign.task_form, None),
    )
    close_picker(session)


@action("combat.arming.take_action")
def select_action(session: Session, key: ActionKey, target: str | None) -> None:
    context, form_state = session.game.setting, session.campaign.task_form
    _show_form(session, action_setup.with_action(context, form_state, Action(key, target=target)))
    close_picker(session)


@action("combat.arming.aim_at")
def select_target(session: Session, member_id: str) -> None:
    _show_form(
        session,
        action_setup.with_target(session.game.setting, session.campaign.task_form, member_id),
    )
    close_picker(session)


def handle_fight_cast_tap(session: Session, member_id: str) -> None:
    """Make `member_id` the target if possible, or else the leader, with their last weapon."""
    if attack_setup.is_new_target(session.game, session.draft, member_id):
        select_target.run(session, member_id)
        return
    set_leader.run(session, member_id)
    if attack_setup.can_draw_weapon(session.game, session.draft, member_id):
        select_weapon_by_name(session, None)


def replace_attack_fields(session: Session, **fields: Any) -> TaskFormState:
    """Return the form state with `fields` of its attack replaced. The session is not modified."""
    attack = require_draft_action(session)._replace(**fields)
    return attack_setup.set_attack(session.game, session.campaign.task_form, attack)


@action("combat.arming.switch")
def toggle_attack_switch(session: Session, name: AttackSwitch) -> None:
    is_on = not getattr(require_draft_action(session), name)
    if _is_defending(session):
        _update_defence(session, **{name: is_on})
    else:
        _show_form(session, replace_attack_fields(session, **{name: is_on}))


@action("combat.arming.charge")
def set_charge(session: Session, quality: Charge) -> None:
    _show_form(session, replace_attack_fields(session, charge=quality))
    close_picker(session)


@action("combat.arming.set_cover")
def set_cover(session: Session, dice_count: int) -> None:
    _show_form(session, replace_attack_fields(session, cover=dice_count))
    close_picker(session)


@action("combat.arming.set_resistance")
def set_resistance(session: Session, resistance: int) -> None:
    _show_form(session, replace_attack_fields(session, resistance=resistance))


@action("combat.arming.switch_edge")
def toggle_ability(session: Session, key: str) -> None:
    _show_form(
        session,
        replace_attack_fields(
            session, talents=toggle_item(require_draft_action(session).talents, key)
        ),
    )


@action("combat.arming.waive")
def toggle_waiver(session: Session, modifier_id: str) -> None:
    session.draft = session.draft._replace(waived=toggle_item(session.draft.waived, modifier_id))
