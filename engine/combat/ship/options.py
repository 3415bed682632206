"""What the user can still choose or overrule for a station action that is being set up."""

from collections.abc import Iterable

from ...draft import Action
from ...probability.task_preview import TaskPreview
from ...refusal import Refusal
from ...tasks.context import TaskContext
from .action_setup import get_target_ids
from .modifiers import check_order
from .stations import ORDERS
from .status import get_fate


def get_selectable_target_ids(
    context: TaskContext, action: Action, present_ids: Iterable[str]
) -> list[str]:
    """Return the current target of `action`, and then the opponents that can still fight.

    The result is empty if `action` takes no ship as its target, or if the defender has rolled.
    """
    if ORDERS[context.rules][action.key].target_type != "ship" or context.reaction is not None:
        return []
    target_ids = (
        target_id
        for target_id in get_target_ids(context, action.ship, present_ids)
        if target_id == action.target or not get_fate(context, target_id)
    )
    return sorted(target_ids, key=lambda target_id: target_id != action.target)


def is_forbidden_by_ship(preview: TaskPreview) -> bool:
    """Return whether only the state of the ship, which can be overruled, forbids the draft."""
    context, draft, action = preview.context, preview.draft, preview.draft.action
    if action is None or not action.ship or ORDERS[context.rules][action.key].is_rolled:
        overruled = draft._replace(waived=(*draft.waived, "ship"))
        return (
            preview.computed_task is None
            and preview.with_draft(overruled).computed_task is not None
        )
    try:
        check_order(context, draft.leader.member_id, action, draft.waived)
    except Refusal as refusal:
        return refusal.reason == "ship"
    return False
