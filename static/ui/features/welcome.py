"""The card that introduces the app on a first visit."""

from ..app.session import Session
from ..components.controls import (
    render_bar,
    render_button,
    render_dialog_button,
    render_file_button,
    render_hint,
)
from ..components.markup import EMPTY_HTML, Html, h, interpolate
from ..i18n import _
from .campaigns import INSTALL_ADVICE, render_edition_choice, restore_from_files
from .common import DismissedNotices, dismiss_notice
from .crew import load_sample, open_roster
from .preparing import load_sample_mission, open_missions


def render_welcome(session: Session) -> Html:
    game = session.game
    is_new = game.is_unstarted and not game.roster and session.link.layout == "full"
    if not is_new or session.link.task or "welcome" in session.get_state(DismissedNotices):
        return EMPTY_HTML
    introduction = interpolate(
        _("{app}: dice, exact odds and a GM's screen for {game}."),
        app=h("b", "Ready Room"),
        game=h("i", "Star Trek Adventures"),
    )
    return h(
        "section.card.welcome",
        h(
            "div.head",
            h("p", introduction),
            render_button(
                "×", dismiss_notice("welcome"), "step", aria_label=_("Close the welcome")
            ),
        ),
        render_edition_choice(game.rules, _("Edition"), ("1e", "2e")),
        render_bar(
            render_button(_("Try a sample crew"), load_sample(), "line"),
            render_button(_("Try a sample mission"), load_sample_mission(), "line"),
            render_dialog_button(_("Import my crew"), open_roster(), "line"),
            render_dialog_button(_("Prepare a mission"), open_missions(), "line"),
            render_file_button(_("Restore a backup"), restore_from_files.call, "line"),
        ),
        session.platform.can_install
        and session.platform.risk == "idle"
        and render_hint(_(INSTALL_ADVICE)),
        aria_label=_("Welcome"),
    )
