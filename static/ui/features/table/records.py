"""The records stored with a campaign, so that its invitation and seats can be reused."""

from contextlib import suppress
from typing import NamedTuple

from engine import Refusal
from engine.codec import decode, encode, stored_as
from engine.storage.envelope import parse_envelope, serialize_envelope

from ...app.links import Link
from ...app.session import Session
from ...i18n import translate
from . import RELAY_KEY
from .relay_config import RelayConfig

INVITATION_KEY, SEATS_KEY, HOST_TAB_KEY = "table", "table-seats", "table-tab"


@stored_as(relay_config="route")
class Invitation(NamedTuple):
    key: str = ""  # the private key
    relay_config: RelayConfig = RelayConfig()


def load_record[Record](session: Session, name: str, record_type: type[Record]) -> Record:
    """Return the record stored under `name`, or a default one if it is missing or damaged."""
    with suppress(Refusal):
        return decode(record_type, parse_envelope(session.campaign.journal.get_value(name) or ""))
    return record_type()


def save_record(session: Session, name: str, record: object) -> None:
    session.repository.store_optional_value(
        session.campaign, name, serialize_envelope(encode(record))
    )


def get_relay_config(session: Session) -> RelayConfig:
    """Return the relays that this tab's link or Connection dialog set, or else the stored ones."""
    if session.relay_link is not None:
        return RelayConfig.from_link(session.relay_link)
    stored_link = session.platform.tab.get(RELAY_KEY)
    if stored_link is None:
        return load_record(session, INVITATION_KEY, Invitation).relay_config
    return RelayConfig.from_link(Link.parse(stored_link))


def get_privacy_notice(session: Session) -> str:
    """Return the privacy notice for the current relays, or the reason that they are invalid."""
    try:
        return get_relay_config(session).privacy_notice
    except Refusal as refusal:
        return translate(refusal.message)
