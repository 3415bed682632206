"""The log and the recap on a player's phone."""

from itertools import groupby

from engine.game import Game
from engine.log import LogEntry
from engine.multiplayer.messages import MAX_LOG_ENTRIES
from engine.reports.recap import build_mission_recap

from ...app.actions import action
from ...app.session import Dialog, Session
from ...components.controls import (
    render_bar,
    render_button,
    render_dialog_button,
    render_hint,
    render_section,
)
from ...components.markup import EMPTY_HTML, Html, cache_last_call, h, join
from ...i18n import N_, _
from ..log.dialog import render_log_entry
from ..recap.formats import render_article
from ..recap.story import build_story
from .guest_session import get_guest_session

_PAGE_SIZE = 40


@action("table.log.open_log")
def open_log(session: Session) -> None:
    session.open_dialog(GuestLogDialog())
    get_guest_session(session).request_log(_PAGE_SIZE)


@action("table.log.read_more")
def read_more(session: Session) -> None:
    guest_session = get_guest_session(session)
    guest_session.request_log(
        min(MAX_LOG_ENTRIES, 4 * max(_PAGE_SIZE, guest_session.requested_log_length))
    )


@action("table.log.open_recap")
def open_recap(session: Session) -> None:
    session.open_dialog(GuestRecapDialog())
    get_guest_session(session).request_log(MAX_LOG_ENTRIES)


def _get_entries(session: Session) -> tuple[LogEntry, ...]:
    """Return the requested entries followed by those that the host pushed, oldest first."""
    guest, pushed_entries = get_guest_session(session).guest, session.campaign.history.recent
    requested_entries = guest.log.entries if guest and guest.log else ()
    return (
        *(
            entry
            for entry in requested_entries
            if not pushed_entries or entry.id < pushed_entries[0].id
        ),
        *pushed_entries,
    )


class GuestLogDialog(Dialog):
    title = N_("Log")
    offers_undo = True

    def render(self, session: Session) -> Html:
        guest, entries = get_guest_session(session).guest, _get_entries(session)
        if not entries:
            return render_hint(_("Nothing has happened yet."))
        has_more = bool(guest and guest.log and guest.log.has_more)
        return join(
            render_bar(render_dialog_button(_("This mission's recap"), open_recap(), "line")),
            [
                render_section(
                    _("Mission {mission} · Scene {scene}", mission=mission, scene=scene),
                    h("ol.log", [render_log_entry(entry, session.game.rules) for entry in group]),
                )
                for (mission, scene), group in groupby(
                    reversed(entries), lambda entry: (entry.mission, entry.scene)
                )
            ],
            has_more and render_bar(render_button(_("Earlier entries"), read_more(), "line")),
        )


@cache_last_call
def _render_recap(campaign_name: str, game: Game, entries: tuple[LogEntry, ...]) -> Html:
    recap_story = build_story(campaign_name, build_mission_recap(game, entries, game.mission))
    return join(
        render_article(recap_story, 3),
        not recap_story.chapters and render_hint(_("Nothing to tell yet.")),
    )


class GuestRecapDialog(Dialog):
    title = N_("Recap")

    def render(self, session: Session) -> Html:
        return EMPTY_HTML

    def render_list(self, session: Session) -> Html:
        guest = get_guest_session(session).guest
        if guest is None or guest.log is None or guest.log.has_more:
            return render_hint(_("Fetching the log from the GM's device…"))
        return _render_recap(session.campaign.name, session.game, _get_entries(session))
