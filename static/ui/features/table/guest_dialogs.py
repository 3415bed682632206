"""A player's own dialogs: offering help, and their menu."""

from engine.draft import Roller
from engine.multiplayer.messages import HelpOffer, HelpOfferRequest
from engine.multiplayer.seat_registry import is_playable
from engine.types import ATTRIBUTES, DISCIPLINES

from ...app.actions import action
from ...app.session import Dialog, Session
from ...components.controls import render_bar, render_button, render_hint
from ...components.forms import render_select_field
from ...components.markup import Html, h, interpolate, join
from ...i18n import N_, _
from ...i18n.terms import RULES_NAMES, get_discipline_label, get_term_name
from ..campaigns.menu import render_wake_lock_checkbox
from .guest_session import get_guest_session
from .invitation import leave_seat, leave_table

_HELP_FORM = "offer-help"
_ANY_FOCUS = N_("Another focus")


@action("table.dialogs.open_help")
def open_help(session: Session, leader_id: str) -> None:
    roller = session.draft.leader
    scores = {"attribute": roller.attribute_name, "discipline": roller.discipline_name}
    session.forms.finish(_HELP_FORM)
    session.forms.initialize(
        _HELP_FORM,
        {"leader": leader_id or next(iter(_get_other_crew_names(session)), ""), **scores},
    )
    session.open_dialog(OfferHelpDialog())


@action("table.dialogs.offer_help")
def offer_help(session: Session) -> None:
    form, guest_session = session.forms[_HELP_FORM], get_guest_session(session)
    focus = form.get_text("focus")
    helper = Roller(guest_session.member_id, None, None, focus=bool(focus))._replace(
        attribute_name=form.get_text("attribute"),  # type: ignore[arg-type]
        discipline_name=form.get_text("discipline"),  # type: ignore[arg-type]
        focus_name="" if focus == _ANY_FOCUS else focus,
    )
    guest_session.send_request(HelpOfferRequest(HelpOffer(form.get_text("leader"), helper)))
    session.close_all_dialogs()


@action("table.dialogs.withdraw_help")
def withdraw_help(session: Session) -> None:
    get_guest_session(session).send_request(HelpOfferRequest(None))


def _get_other_crew_names(session: Session) -> dict[str, str]:
    game, own_id = session.game, get_guest_session(session).member_id
    return {
        member_id: game.roster[member_id].name
        for member_id in game.present_ids
        if member_id != own_id and is_playable(game, member_id)
    }


class OfferHelpDialog(Dialog):
    title = N_("Offer help")
    is_picker = True

    def render(self, session: Session) -> Html:
        form, game = session.forms[_HELP_FORM], session.game
        member, crew_names = (
            game.get_member(get_guest_session(session).member_id),
            _get_other_crew_names(session),
        )
        if not crew_names:
            return render_hint(_("None of the crew is here to help."))

        def list_score_options(names: tuple[str, ...]) -> list[tuple[str, str]]:
            return [(name, f"{get_term_name(name)} {member.score(name)}") for name in names]

        focuses = [
            ("", _("None")),
            *((name, name) for name in member.focuses),
            (_ANY_FOCUS, _(_ANY_FOCUS)),
        ]
        return join(
            h(
                "div.grid",
                render_select_field(_("Whose task"), form, "leader", crew_names.items()),
                render_select_field(_("Focus"), form, "focus", focuses),
                render_select_field(
                    _("Attribute"), form, "attribute", list_score_options(ATTRIBUTES)
                ),
                render_select_field(
                    get_discipline_label(game.rules),
                    form,
                    "discipline",
                    list_score_options(DISCIPLINES),
                ),
            ),
            render_hint(_("If they take it up, your die is rolled with theirs.")),
            render_bar(render_button(_("Offer"), offer_help(), "primary")),
        )


@action("table.dialogs.open_menu")
def open_menu(session: Session) -> None:
    session.open_dialog(GuestMenuDialog())


@action("table.dialogs.stay_awake")
def stay_awake(session: Session, is_enabled: bool) -> None:
    get_guest_session(session).device.set_wake_lock(is_enabled)


class GuestMenuDialog(Dialog):
    title = N_("Menu")
    is_picker = True

    def render(self, session: Session) -> Html:
        guest_session, game = get_guest_session(session), session.game
        return join(
            h(
                "p",
                interpolate(
                    _("You are playing {name} in {campaign} ({rules})."),
                    name=h("b", game.get_member(guest_session.member_id).name),
                    campaign=session.campaign.name,
                    rules=_(RULES_NAMES[game.rules]),
                ),
            ),
            render_hint(
                _("The campaign is kept on the GM's device."),
                " ",
                guest_session.relay_config.privacy_notice,
            ),
            render_bar(render_wake_lock_checkbox(guest_session.device, stay_awake)),
            render_bar(
                render_button(_("Change seat"), leave_seat(), "line"),
                render_button(_("Go to my own campaigns"), leave_table(), "line"),
            ),
        )
