"""The dialog of talents that could apply to the task, with their costs and their odds."""

from engine.commands.talents import list_anytime_abilities, list_triggered_abilities
from engine.probability.task_preview import TaskPreview
from engine.talents.model import NO_PRICE
from engine.tasks.abilities.active import ActiveAbility
from engine.tasks.abilities.costs import compute_ability_cost
from engine.tasks.ability_toggles import list_ability_toggles, set_ability_steps, toggle_ability
from engine.types import PAYMENTS, Payment

from ...app.actions import action
from ...app.session import Dialog, Session
from ...components.controls import (
    render_hint,
    render_option,
    render_options,
    render_radio_options,
    render_section,
)
from ...components.markup import Html, Node, join
from ...i18n import N_, _, translate
from ...i18n.numbers import join_with_dots
from ...i18n.talents import format_ability_effects, format_talent_name
from ...i18n.terms import get_term_name
from . import draft_actions
from .odds_change import format_odds_change
from .talent_use import render_talent_buttons

_USES_LEFT = {
    "scene": N_("{count} left this scene"),
    "mission": N_("{count} left this mission"),
}


@action("task.talents.set_steps")
def set_steps(session: Session, ability_key: str, steps: int) -> None:
    draft_actions.set_affordable_draft(
        session, set_ability_steps(session.draft, ability_key, steps)
    )


@action("task.talents.pay_with")
def set_payment_pool(session: Session, pool: Payment) -> None:
    session.draft = session.draft._replace(talents_paid_with=pool)


def _render_toggle(session: Session, preview: TaskPreview, active: ActiveAbility) -> Html:
    context, draft, ability, owned = preview.context, preview.draft, active.ability, active.owned
    toggled = preview.with_draft(toggle_ability(draft, active.key))
    uses_left = owned.count_uses_left(context)
    is_leaders = owned.member_id == draft.leader.member_id
    note = join_with_dots(
        "" if is_leaders else context.get_member(owned.member_id).name,
        _(ability.story),
        format_ability_effects(ability),
        _("paid only if used") if ability.waits_for_reroll and ability.price != NO_PRICE else "",
        _(_USES_LEFT[ability.per], count=uses_left)
        if ability.per and uses_left is not None
        else "",
        "" if active.is_on else format_odds_change(preview, toggled),
    )
    cost = compute_ability_cost(context, draft, owned, active.steps or 1)
    unaffordable = None
    if any(cost) and not active.is_on and toggled.computed_task is not None:
        unaffordable = session.game.get_payment_refusal(
            toggled.computed_task.cost, draft.leader.member_id
        )
    return render_option(
        format_talent_name(active.talent),
        draft_actions.toggle_talent(active.key),
        note=note,
        cost=cost if any(cost) else None,
        refusal=unaffordable and join_with_dots(note, translate(unaffordable.message)),
        on=active.is_on,
    )


def _render_steps(active: ActiveAbility) -> Node:
    """Return the choice of how many times to apply a repeatable ability that is on."""
    if active.is_on_by_default or not active.is_on or active.ability.steps == 1:
        return None
    options = [
        (f"× {steps}", set_steps(active.key, steps), steps == active.steps)
        for steps in range(1, active.ability.steps + 1)
    ]
    return render_radio_options(_("{talent}: how many times", talent=active.talent.name), options)


def _render_task_talents(session: Session) -> Node:
    preview, draft = session.preview, session.draft
    if preview.computed_task is None:
        return None
    abilities = list_ability_toggles(
        preview.context, draft, preview.computed_task, session.game.present_ids
    )
    if not abilities:
        return None
    # The order does not depend on which are on, so a row stays in place when it is tapped.
    abilities.sort(
        key=lambda active: (active.owned.member_id != draft.leader.member_id, active.key)
    )
    rows = [(_render_toggle(session, preview, each), _render_steps(each)) for each in abilities]
    can_add_threat = preview.computed_task.actor.side == "player" and any(
        active.ability.price.immediate for active in abilities
    )
    pools = [
        (get_term_name(pool), set_payment_pool(pool), pool == draft.talents_paid_with)
        for pool in PAYMENTS
    ]
    payment_label = _("Pay for talents with")
    return (
        render_section(_("On this task"), render_options(rows)),
        can_add_threat
        and render_section(payment_label, render_radio_options(payment_label, pools)),
    )


class TalentPicker(Dialog):
    """Unlike other pickers, it stays open after a choice, because several talents may apply."""

    title = N_("Talents")
    offers_undo = True

    def render(self, session: Session) -> Html:
        game, task_talents = session.game, _render_task_talents(session)
        abilities = [
            *list_triggered_abilities(game),
            *list_anytime_abilities(game, [session.draft.leader.member_id]),
        ]
        buttons = render_talent_buttons(session.available, abilities)
        return join(
            task_talents,
            bool(buttons) and render_section(_("Use now"), render_options(buttons)),
            not (task_talents or buttons) and render_hint(_("No talent bears on this task.")),
        )
