"""Moves a campaign out of a frame that cannot store it, by packing it into a link."""

from ...app.jobs import run_in_slices
from ...app.links import MAX_LINK_LENGTH, TASK_KEYS, Link
from ...app.packing import pack_bytes, unpack_bytes
from ...app.session import Dialog, Session
from ...components.controls import render_bar, render_copyable_text, render_hint
from ...components.markup import Html, h, join
from ...i18n import N_, _
from ..common import SceneTaskKeys
from .backup import build_backup

# Anyone can send a link, and the page unpacks it without asking.
MAX_CAMPAIGN_BYTES = 4_000_000


def pack_campaign(backup: str) -> str:
    return pack_bytes(backup.encode())


def unpack_campaign(text: str) -> bytes:
    return unpack_bytes("campaign", text, MAX_CAMPAIGN_BYTES)


def open_carry_dialog(session: Session) -> None:
    steps = build_backup([session.campaign])
    run_in_slices(session, steps, lambda backup: session.open_dialog(CarryDialog(backup)))


class CarryDialog(Dialog):
    title = N_("Carry to a tab")

    def __init__(self, backup: str) -> None:
        self._backup = backup
        self._payload = pack_campaign(backup) if len(backup) <= MAX_CAMPAIGN_BYTES else ""

    def render(self, session: Session) -> Html:
        task_keys = session.get_state(SceneTaskKeys) or session.link.select_keys(*TASK_KEYS).pairs
        link = Link(
            (*task_keys, *session.link.select_keys("scene").pairs, ("carry", self._payload))
        )
        url = f"{session.platform.address}#{link}"
        if not self._payload or len(url) > MAX_LINK_LENGTH:
            return render_copyable_text(
                _("Too long for a link. Paste this into Menu, Back up or restore"), self._backup
            )
        return join(
            render_hint(
                _("This link holds the campaign as it is now. In a tab of its own it can be saved.")
            ),
            render_bar(h("a.button.primary", _("Open in a tab"), href=url, target="_blank")),
            render_copyable_text(_("If that is blocked, copy this into a new tab"), url, 4),
        )
