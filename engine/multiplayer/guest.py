"""The client of a player or a display. It shows only the state that the host has confirmed."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from ..message import N_, Message
from ..refusal import Refusal
from . import messages
from .delta import apply_delta
from .message_record import deserialize_message
from .messages import (
    ClientState,
    GuestRequest,
    GuestStatus,
    Heartbeat,
    LogResponse,
    RequestBody,
    StateUpdate,
)

HOST_TIMEOUT_SECONDS = 4  # the host answers every second
_MAX_REVISIONS = 16
DISCONNECTED_MESSAGE = N_("You are cut off from the GM's device, so that was not sent.")
REQUEST_PENDING_MESSAGE = N_("Your last tap is still on its way to the GM's device.")


class RequestResult(NamedTuple):
    """The outcome of a guest's request. `refusal` is `None` if the host applied it."""

    refusal: Message | None


class GuestClient:
    def __init__(
        self, token: str, device: str, clock: Callable[[], float], send: Callable[[str, str], None]
    ) -> None:
        """`send` takes a peer id and the text of a message."""
        self._hello, self._clock, self._send = Heartbeat(token, device), clock, send
        self.state, self.status = ClientState(), GuestStatus()
        self.pending_request: GuestRequest | None = None
        self.log: LogResponse | None = None  # the latest reply to `request_log`
        self.must_update: Literal["", "guest", "host"] = ""
        self.last_update_time: float | None = None  # the time of the latest update
        self._host_peer_id = ""  # empty while there is no connection
        self._revision, self._serial, self._request_number = "", 0, 0
        self._states_by_revision: dict[str, ClientState] = {}

    @property
    def is_connected(self) -> bool:
        if not self._serial or self.last_update_time is None:
            return False
        return self._clock() - self.last_update_time < HOST_TIMEOUT_SECONDS

    def _send_message(self, message: messages.GuestMessage) -> None:
        if self._host_peer_id:
            self._send(self._host_peer_id, messages.encode_message(message))

    def on_connect(self, peer_id: str) -> None:
        """Start a connection to the host `peer_id`, which the transport has authenticated."""
        self._host_peer_id, self._serial = peer_id, 0
        self.send_heartbeat()

    def on_disconnect(self, peer_id: str | None = None) -> None:
        """End the connection to the host, if `peer_id` is the host's or is `None`."""
        if peer_id in (None, self._host_peer_id):
            self._host_peer_id, self._serial = "", 0

    def send_heartbeat(self) -> None:
        """Send the heartbeat and repeat any pending request. Call it every second."""
        self._send_message(self._hello._replace(revision=self._revision))
        if self.pending_request is not None:
            self._send_message(self.pending_request)

    def send_request(self, body: RequestBody) -> None:
        """Send a request, whose result `handle_message` returns later.

        Raises `Refusal` if there is no connection, another request is pending, or `body` is too
        large.
        """
        if not self.is_connected:
            raise Refusal("cut-off", DISCONNECTED_MESSAGE)
        if self.pending_request is not None:
            raise Refusal("waiting", REQUEST_PENDING_MESSAGE)
        # The clock keeps the number above those of the requests from before a reload.
        number = max(
            self._request_number + 1, self.status.answered_number + 1, int(self._clock() * 1000)
        )
        request = GuestRequest(number, self._revision, body)
        if len(messages.encode_message(request)) > messages.MAX_GUEST_MESSAGE_LENGTH:
            raise Refusal("long", "That is too large to send to the GM's device.")
        self._request_number, self.pending_request = number, request
        self._send_message(request)

    def request_log(self, max_entries: int) -> None:
        self._send_message(messages.LogRequest(max_entries))

    def handle_message(self, peer_id: str, text: str) -> RequestResult | None:
        """Handle one message. Returns the result of the pending request if this answers it."""
        if peer_id != self._host_peer_id:
            return None
        try:
            message = messages.decode_host_message(text)
            if isinstance(message, StateUpdate):
                return self._apply_update(message)
        except Refusal as refusal:
            if refusal.reason != "damaged":
                self.must_update = "host" if refusal.reason == "older" else "guest"
            return None
        if isinstance(message, LogResponse):
            self.log = message
            return None
        self.must_update = "host"
        request, self.pending_request = self.pending_request, None
        return request and RequestResult(
            Message("The GM's Ready Room is too old for that. The GM must update.")
        )

    def _apply_update(self, update: StateUpdate) -> RequestResult | None:
        base = self._states_by_revision.get(update.base) if update.base else ClientState()
        if update.serial <= self._serial or base is None:
            return None
        if update.revision not in self._states_by_revision:
            self._states_by_revision[update.revision] = apply_delta(base, update.delta)
        if not self._serial:
            self.must_update = ""
        # Reinsert the state, so that the least recently used one is evicted first.
        self.state = self._states_by_revision[update.revision] = self._states_by_revision.pop(
            update.revision
        )
        if len(self._states_by_revision) > _MAX_REVISIONS:
            del self._states_by_revision[next(iter(self._states_by_revision))]
        self._revision, self._serial, self.status = update.revision, update.serial, update.status
        self.last_update_time = self._clock()
        request, status = self.pending_request, update.status
        if request is None or (status.answered_number < request.number and update.revision):
            return None
        self.pending_request = None
        if status.answered_number != request.number:
            return RequestResult(
                Message("No answer came for that tap. See the log for whether it counted.")
            )
        return RequestResult(status.refusal and deserialize_message(status.refusal))
