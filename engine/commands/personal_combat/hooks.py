"""`CombatHooks` for people: how rolls, turns and the end of a scene change their conditions."""

from ...combat.personal.injuries import (
    get_ailment,
    get_condition_after_scene,
    get_condition_after_turn,
    with_aid,
)
from ...combat.personal.modifiers import get_patient_id, get_required_minor_actions
from ...combat.personal.weapons import GRENADE_COUNT
from ...combat.state import CombatActionState, Hit
from ...crew.condition import UNTIL_NEXT_TURN_STANCES
from ...draft import Draft
from ...events import Aided, ConditionChanged
from ...rules.spends import MomentumSpend
from ...tasks.opposed import has_succeeded
from ...transaction import Transaction
from ...types import ATTACKS, DEFENCES, Actor
from ..combat_hooks import CombatHooks
from ..turns import record_action
from .spends import improve_hit


def _record_weapon_use(transaction: Transaction, hit: Hit) -> None:
    """Update the attacker's last weapon, limited uses and minor actions."""
    member_id, weapon = hit.attacker.member_id, hit.weapon
    condition = transaction.game.get_condition(member_id).without_stances("pinned")
    uses_grenade = (
        weapon.has("grenade") and condition.used_weapons.count(weapon.name) < GRENADE_COUNT
    )
    is_first_escalation = weapon.escalation and weapon.name not in condition.used_weapons
    if uses_grenade or is_first_escalation:
        condition = condition._replace(used_weapons=(*condition.used_weapons, weapon.name))
    minors = tuple(
        dict.fromkeys((*condition.minor_actions, *get_required_minor_actions(hit.action, weapon)))
    )
    transaction.put_condition(
        member_id,
        condition._replace(weapon=weapon.name, lethal=hit.action.lethal, minor_actions=minors),
    )


class PersonalCombatHooks(CombatHooks):
    def begin_action(self, transaction: Transaction, draft: Draft) -> None:
        fight, action = transaction.game.fight, draft.action
        if fight is not None and action is not None and action.key in ATTACKS + DEFENCES:
            transaction.update_game(fight=fight._replace(has_personal_combat=True))
        if draft.role != "reacting" and draft.leader.member_id:
            record_action(transaction, draft.leader.member_id, is_task=True)

    def on_attack(self, transaction: Transaction, hit: Hit) -> None:
        if hit.attacker.member_id:
            _record_weapon_use(transaction, hit)
        if hit.target_id:
            condition = transaction.game.get_condition(hit.target_id).without_stances("shielded")
            if hit.action.key == "ranged":
                condition = condition._replace(cover=hit.action.cover)
            transaction.put_condition(hit.target_id, condition)

    def on_result(self, transaction: Transaction, action_state: CombatActionState) -> None:
        game, action, actor = transaction.game, action_state.action, action_state.actor
        patient_id = get_patient_id(action, actor.member_id)
        if action.key in ATTACKS + DEFENCES or patient_id not in game.roster:
            return
        has_passed = has_succeeded(game.get_last_roll(), game.reaction)
        is_applied = action_state.condition_before is not None
        if has_passed == is_applied:
            return
        if action_state.condition_before is None:
            before = game.get_condition(patient_id)
            after = with_aid(before, action, game.get_member(patient_id), game.rules)
            transaction.put_condition(patient_id, after)
            transaction.update_game(combat_action=action_state._replace(condition_before=before))
        else:
            transaction.put_condition(patient_id, action_state.condition_before)
            transaction.update_game(combat_action=action_state._replace(condition_before=None))
        patient_actor = game.setting.get_actor(patient_id)
        transaction.emit_event(
            Aided(action.key, patient_actor, is_in_effect=has_passed, helper=actor)
        )

    def improve_hit(
        self, transaction: Transaction, key: MomentumSpend, times: int, actor: Actor
    ) -> None:
        improve_hit(transaction, key, times, actor)

    def on_turn_start(self, transaction: Transaction, member_id: str) -> None:
        condition = transaction.game.get_condition(member_id)
        transaction.put_condition(member_id, condition.without_stances(*UNTIL_NEXT_TURN_STANCES))

    def on_turn_end(self, transaction: Transaction, member_id: str) -> None:
        game = transaction.game
        if condition := game.conditions.get(member_id):
            transaction.put_condition(member_id, get_condition_after_turn(condition, game.rules))

    def on_scene_end(self, transaction: Transaction) -> None:
        game = transaction.game
        for member_id, condition in game.conditions.items():
            transaction.put_condition(member_id, get_condition_after_scene(condition, game.rules))
            if member_id in game.roster and get_ailment(condition) == "dying":
                actor = game.setting.get_actor(member_id)
                transaction.emit_event(ConditionChanged(actor, "dead"))


HOOKS = PersonalCombatHooks()
