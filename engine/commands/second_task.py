"""The task form that follows the purchase of a second task."""

from ..combat.action_setup import with_action
from ..combat.protocol import load_combat_rules
from ..draft import TaskFormState
from ..game import Game
from ..tasks.draft_editing import with_leader


def set_up_second_task(game: Game, form: TaskFormState, member_id: str) -> TaskFormState:
    """Return `form` led by `member_id`, with their weapon or their station selected.

    It is unchanged outside combat, and if it holds a task that the user has set up.
    """
    context, draft, member = game.setting, form.draft, game.roster.get(member_id)
    last_action = (
        game.combat_action.action
        if game.combat_action and game.combat_action.actor.member_id == member_id
        else None
    )
    if member is None or not member.can_lead or game.get_condition(member_id).is_incapacitated:
        return form
    is_own_action = draft.action is not None and draft.leader.member_id == member_id
    is_in_combat = game.fight is not None or last_action is not None
    if is_own_action or draft.role or draft.planned or draft.track or not is_in_combat:
        return form
    if draft.leader.member_id != member_id:
        form = with_action(context, form, None)
        form = form._replace(draft=with_leader(context, form.draft, member_id))
    for kind in ("ship", "personal"):  # A station takes precedence over a hand weapon.
        rules = load_combat_rules(kind)
        if next_form := rules.set_up_second_task(context, form, last_action, game.present_ids):
            return next_form
    return form
