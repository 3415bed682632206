"""The cost of a change to the draft, and its effect on the odds."""

from collections.abc import Callable

from engine import Refusal
from engine.draft import Draft
from engine.probability.task_preview import TaskPreview, compute_odds

from ...app.session import Session
from ...components.controls import ActionCall, render_option
from ...components.markup import Html
from ...i18n import _, translate
from ...i18n.numbers import format_decimal, format_percent, join_with_dots
from ...i18n.terms import get_earnings_pool_name


def _format_momentum_change(before: TaskPreview, after: TaskPreview) -> str:
    """Return the change in mean Momentum, which is what improves when success is near certain."""
    if before.computed_task is None or after.computed_task is None or before.draft.role:
        return ""
    change = round(
        compute_odds(after.computed_task).mean_total_momentum
        - compute_odds(before.computed_task).mean_total_momentum,
        1,
    )
    return (
        f"{format_decimal(change, '+')}\u00a0{get_earnings_pool_name(before.draft.side)}"
        if change
        else ""
    )


def format_odds_change(before: TaskPreview, after: TaskPreview) -> str:
    """Return text such as "45% → 71%", or "" if the odds are hidden or unknown."""
    if before.context.options.hide_odds:
        return ""
    old_chance, new_chance = before.chance, after.chance
    if old_chance is None or new_chance is None:
        return ""
    if format_percent(old_chance) == format_percent(new_chance):
        return _format_momentum_change(before, after) or _("same chance")
    return f"{format_percent(old_chance)}\u00a0→\u00a0{format_percent(new_chance)}"


def render_draft_change(
    session: Session, label: str, make_draft: Callable[[], Draft], call: ActionCall, note: str = ""
) -> Html:
    """Return a button with the extra cost and the odds of the draft that `make_draft` returns."""
    before = session.preview
    try:
        after = before.with_draft(make_draft())
    except Refusal as refusal:
        return render_option(label, call, refusal=refusal)
    if after.computed_task is None or before.computed_task is None:
        reason = translate(after.refusal_message) or translate(before.refusal_message)
        return render_option(label, call, refusal=reason)
    note = join_with_dots(note, format_odds_change(before, after))
    unaffordable = session.game.get_payment_refusal(
        after.computed_task.cost, after.draft.leader.member_id
    )
    extra_cost = after.computed_task.cost.minus(before.computed_task.cost)
    return render_option(
        label,
        call,
        note=note,
        cost=extra_cost if any(extra_cost) else None,
        refusal=unaffordable and join_with_dots(note, translate(unaffordable.message)),
    )
