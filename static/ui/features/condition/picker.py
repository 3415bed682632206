"""The picker that sets a member's Stress and summarizes their sheet."""

from engine.catalogue.figures import figures
from engine.commands.pools import Adjust

from ...app.actions import action
from ...app.session import Dialog, Session
from ...components.controls import (
    format_aria_boolean,
    render_bar,
    render_button,
    render_dialog_button,
    render_hint,
    render_item_text,
)
from ...components.markup import Html, h, join
from ...i18n import _
from ...i18n.gear import format_figures, format_weapon
from ..crew import render_scene_button
from ..spends import open_determination
from . import get_sheet_call
from .controls import render_condition_controls
from .rests import render_rests


@action("condition.picker.set_stress")
def set_stress(session: Session, member_id: str, stress: int) -> None:
    difference = stress - session.game.get_member(member_id).stress
    session.dispatch_if(
        difference != 0, Adjust("stress", difference, member_id), session.close_all_dialogs
    )


class ConditionPicker(Dialog):
    is_picker = True

    def __init__(self, member_id: str, title: str) -> None:
        self.member_id, self.title = member_id, title

    def render(self, session: Session) -> Html:
        game, member_id = session.game, self.member_id
        member = game.get_member(member_id)
        max_stress = figures(member, game.rules).stress
        stress_buttons = [
            render_button(
                str(stress),
                set_stress(member_id, stress),
                "taken" if 0 < stress < member.stress else "",
                aria_pressed=format_aria_boolean(stress == member.stress),
            )
            for stress in range(max_stress + 1)
        ]
        has_determination = game.rule_set.has_determination and not member.is_ship
        statistics = format_figures(member, game.rules)
        weapons = [
            h("li", render_item_text(weapon.name, format_weapon(weapon, member, game.rules)))
            for weapon in member.weapons
        ]
        return join(
            h("h3", member.name),
            (
                render_hint(_("Stress taken, in all:")),
                h("div.keypad", stress_buttons, role="group", aria_label=_("Stress taken")),
            )
            if max_stress or member.stress
            else None,
            render_rests(session.available, member_id),
            game.rule_set.has_combat
            and not member.is_ship
            and render_condition_controls(session.available, member_id),
            statistics and h("p", statistics),
            bool(weapons) and h("ul.entries", weapons),
            render_bar(
                has_determination
                and render_dialog_button(_("Determination"), open_determination(member_id), "line"),
                render_dialog_button(
                    _("Sheet"), get_sheet_call(session.available, member_id), "line"
                ),
                session.seat.is_gm and render_scene_button(game, member_id),
            ),
        )
