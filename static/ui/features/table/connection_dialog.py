"""The dialog that sets a group's own relay and TURN server."""

from contextlib import suppress

from engine import Refusal

from ...app.actions import action
from ...app.session import Dialog, Session
from ...components.controls import render_bar, render_hint
from ...components.forms import render_text_field
from ...components.markup import Html, join
from ...i18n import N_, _
from ..common import render_form_buttons
from . import PRIVACY_NOTICE, open_connection, store_relay_link
from .hosting import HostedTable, start_hosting
from .records import get_relay_config
from .relay_config import RelayConfig

_FIELDS = ("relays", "turn", "user", "password")


@action("table.connection.save")
def save_connection(session: Session) -> None:
    form, table = session.forms[ConnectionDialog.form_key], session.table
    relay_config = RelayConfig.parse(*map(form.get_text, _FIELDS))
    store_relay_link(session, relay_config.link)
    if isinstance(table, HostedTable) and relay_config != table.relay_config:
        table.host.dismiss_guests("replaced")
        table.stop()
        start_hosting(session)
    session.finish_dialog(form.key)


class ConnectionDialog(Dialog):
    title = N_("Connection")
    form_key = "connection"

    def __init__(self, session: Session) -> None:
        relay_config = RelayConfig()
        with suppress(Refusal):  # An invalid relay from a link can be corrected in this dialog.
            relay_config = get_relay_config(session)
        texts = (
            " ".join(relay_config.relays),
            relay_config.turn,
            relay_config.user,
            relay_config.password,
        )
        values = dict(zip(_FIELDS, texts, strict=True))
        session.forms.initialize(self.form_key, values, _("the connection"), open_connection())

    def render(self, session: Session) -> Html:
        form = session.forms[self.form_key]

        def render_field(label: str, name: str, example: str | None = None) -> Html:
            return render_text_field(
                label, form, name, save_connection(), placeholder=example, autocapitalize="off"
            )

        return join(
            render_hint(
                _(PRIVACY_NOTICE),
                " ",
                _("Name a Nostr relay of your own, and none of them is contacted."),
            ),
            render_bar(render_field(_("Relays"), "relays", "wss://relay.example.org")),
            render_hint(
                _(
                    "Devices on different networks may also need a TURN server. With your own "
                    "relay they always need that, or a stun: address."
                )
            ),
            render_bar(render_field(_("TURN server"), "turn", "turn:turn.example.org:3478")),
            render_bar(
                render_field(_("Its user"), "user"), render_field(_("Its password"), "password")
            ),
            render_hint(
                _(
                    "The invitation carries all of these, so players need the new link after a "
                    "change."
                )
            ),
            render_form_buttons(form, save_connection()),
        )
