"""The relays and ICE servers that connect the devices: the public ones, or a group's own."""

import re
from typing import Any, NamedTuple

from engine import Refusal
from engine.refusal import check_count, check_length

from ...app.links import Link
from ...i18n import N_, _
from . import PRIVACY_NOTICE

_APP_ID = "ready-room"
_MAX_RELAYS = 8
_MAX_FIELD_LENGTH = 300
_TURN_LINK_KEYS = ("turn", "turn-user", "turn-password")
_RELAY_PATTERN = re.compile(
    r"wss?://(\[[0-9a-f:.]+\]|[\w.-]+)(:\d{1,5})?(/[^\s#]*)?", re.IGNORECASE
)
_TURN_PATTERN = re.compile(r"(turns?|stun):[\w.-]+(:\d{1,5})?(\?transport=(udp|tcp))?")


class RelayConfig(NamedTuple):
    relays: tuple[str, ...] = ()
    turn: str = ""
    user: str = ""
    password: str = ""

    @classmethod
    def parse(cls, relays: str, turn: str, user: str, password: str) -> RelayConfig:
        """Return the configuration for a form's texts. Raises `Refusal` if one is invalid."""
        relay_config = cls(
            tuple(dict.fromkeys(relays.replace(",", " ").split())), turn, user, password
        )
        check_count(N_("relays"), len(relay_config.relays), _MAX_RELAYS)
        for text in (*relay_config.relays, turn, user, password):
            check_length(N_("An address, user or password"), text, _MAX_FIELD_LENGTH)
        for relay in relay_config.relays:
            if not _RELAY_PATTERN.fullmatch(relay):
                raise Refusal(
                    "relay",
                    "A relay's address begins wss://, unlike “{address}”.",
                    address=relay[:40],
                )
        if turn and not _TURN_PATTERN.fullmatch(turn):
            raise Refusal("relay", "A TURN server's address looks like turn:example.org:3478.")
        if turn.startswith("turn") and not (user and password):
            raise Refusal("relay", "A TURN server needs a user and a password.")
        return relay_config

    @classmethod
    def from_link(cls, link: Link) -> RelayConfig:
        """Return the configuration in `link`.

        Raises `Refusal` for an invalid relay, which must never fall back to the public ones.
        """
        relay_values = [value for key, value in link.pairs if key == "relay"]
        relay_config = cls.parse(" ".join(relay_values), *map(link.get, _TURN_LINK_KEYS))
        if relay_values and not relay_config.relays:
            raise Refusal("relay", "The link's relay has no address.")
        return relay_config

    @property
    def link(self) -> Link:
        pairs = (
            *(("relay", relay) for relay in self.relays),
            *zip(_TURN_LINK_KEYS, (self.turn, self.user, self.password), strict=True),
        )
        return Link(tuple((key, value) for key, value in pairs if value))

    @property
    def privacy_notice(self) -> str:
        """The translated notice of which servers see the devices' addresses."""
        if not self.relays:
            return _(PRIVACY_NOTICE)
        hosts = ", ".join(relay.split("/")[2] for relay in self.relays)
        return _(
            "In place of public relays and STUN servers, the relay at {hosts} introduces the "
            "devices and sees their addresses, but not the game.",
            hosts=hosts,
        )

    def get_trystero_options(self, max_message_bytes: int) -> dict[str, Any]:
        """Return Trystero's options. It uses public relays and ICE servers unless they are set."""
        own_servers = [{"urls": self.turn, "username": self.user, "credential": self.password}]
        servers = own_servers if self.turn else []
        config: dict[str, Any] = {"appId": _APP_ID, "maxReceiveBytes": max_message_bytes}
        if not self.relays:
            return config | {"turnConfig": servers}
        return config | {"relayConfig": {"urls": self.relays}, "rtcConfig": {"iceServers": servers}}
