"""The connection at either end of a table. It reconnects after a timeout and reports failures."""

import json
from collections.abc import Callable
from typing import Any, Literal

from ...app.platform import ConnectionEvent, ConnectionHandler, Platform, Transport
from ...i18n import N_

ConnectionProblem = Literal["", "unloaded", "failed", "no-relay", "blocked", "silence"]
PROBLEM_MESSAGES: dict[ConnectionProblem, str] = {
    "unloaded": N_("The part of Ready Room that connects did not download. Go online and reload."),
    "failed": N_(
        "The part of Ready Room that connects met an error as it started. Update this browser, "
        "and check any relay or TURN server named under the GM's Menu, Connection."
    ),
    "no-relay": N_("No relay can be reached. Check that you are online, or try another network."),
    "blocked": N_(
        "A device was found, but no connection to it could be made. Put both on the same Wi-Fi, or "
        "name a TURN server under the GM's Menu, Connection."
    ),
    "silence": N_(
        "The GM's device does not answer. It must be awake with the table open, and both clocks "
        "must be right. If so, try the GM's Wi-Fi, or ask whether the invitation was replaced."
    ),
}
_STARTUP_ERRORS = ("unloaded", "failed")
NO_WEBRTC_MESSAGE = N_(
    "A shared table needs a browser with WebRTC, and a page that is served over https."
)
_SLEEP_DETECTION_SECONDS = 5  # a longer gap between ticks means that the device was asleep
_WARNING_DELAY_SECONDS = 8  # without a message, before an error is reported
# Seconds before each reconnection. A host that has no guests yet can wait longer.
_GUEST_RETRY_DELAYS = (10, 10, 15, 20, 30, 60)
_HOST_RETRY_DELAYS = (15, 60)


class Connection:
    def __init__(
        self,
        platform: Platform,
        options: dict[str, Any],
        on_event: ConnectionHandler,
        on_reset: Callable[[], None],
    ) -> None:
        """`on_reset` is called before each connection attempt, when all peers are dropped."""
        self._platform, self._options = platform, json.dumps(options)
        self._on_event, self._on_reset = on_event, on_reset
        self._transport: Transport | None = None
        self._error: ConnectionProblem = ""
        self._retry_delays = _HOST_RETRY_DELAYS if "key" in options else _GUEST_RETRY_DELAYS
        self._relay_count = self._attempt_count = 0
        self._last_tick_time = self._last_message_time = self._connect_time = self._retry_time = (
            platform.now()
        )
        self._connect()

    def _connect(self) -> None:
        self.close()
        self._on_reset()
        self._attempt_count += 1
        self._connect_time = self._platform.now()
        delay_index = min(self._attempt_count, len(self._retry_delays) - 1)
        self._retry_time = self._connect_time + self._retry_delays[delay_index]
        self._transport = self._platform.open_transport(self._options, self._handle_event)

    def close(self) -> None:
        if self._transport is not None:
            self._transport.close()
        self._transport = None

    def send(self, peer_id: str, text: str) -> None:
        if self._transport is not None:
            self._transport.send(peer_id, text)

    @property
    def problem(self) -> ConnectionProblem:
        if self._error in _STARTUP_ERRORS:
            return self._error
        if self._last_tick_time - self._last_message_time < _WARNING_DELAY_SECONDS:
            return ""
        return (self._error or "silence") if self._relay_count else "no-relay"

    def _handle_event(self, event: ConnectionEvent, peer_id: str, text: str) -> bool:
        """Handle an event of the transport. Returns whether the page must be rendered again."""
        now = self._platform.now()
        if event == "message":
            self._last_message_time, self._retry_time = now, now + self._retry_delays[0]
            self._attempt_count, self._error = 0, ""
        elif event in ("unloaded", "failed", "blocked"):
            self._error = event
        elif event == "ready" and self._error in _STARTUP_ERRORS:
            self._error = ""
        elif event == "wake" or (
            event == "tick" and now - self._last_tick_time > _SLEEP_DETECTION_SECONDS
        ):
            # Allow a connection that survived the sleep one second to deliver a message.
            self._retry_time, self._attempt_count = min(self._retry_time, now + 0.9), 0
        if event == "tick":
            self._last_tick_time, self._relay_count = now, int(text)
            if (
                not self._relay_count
                and now - max(self._last_message_time, self._connect_time) > _GUEST_RETRY_DELAYS[0]
            ):
                # Trystero would wait up to a minute before it retried a relay.
                self._retry_time = now
        has_changed = self._on_event(event, peer_id, text)
        if event == "tick" and now >= self._retry_time and self._transport is not None:
            self._connect()
        return has_changed
