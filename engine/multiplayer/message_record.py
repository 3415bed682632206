"""A `Message` as a record that the host can store and send, for the guest to translate."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..message import Message

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_MAX_TEXT_LENGTH = 2000
# Each level adds 2 to the JSON depth of an update, which a guest limits to 20.
_MAX_NESTING = 5


class MessageRecord(NamedTuple):
    """A message id and its named parameters, grouped by type."""

    id: str
    plural_id: str = ""
    texts: Mapping[str, str] = {}
    numbers: Mapping[str, int] = {}
    messages: Mapping[str, MessageRecord] = {}


class _ReceivedMessage(Message):
    """A message from another device, whose template is never passed to `str.format`."""

    __slots__ = ()

    def format(self, get_template: Callable[[Message], str]) -> str:
        """Replace each plain `{name}` that has a parameter, and keep all other text as it is.

        The text is truncated at each level, so nested messages cannot expand exponentially.
        """
        values = {
            name: value.format(get_template) if isinstance(value, Message) else str(value)
            for name, value in self.parameters.items()
        }
        text = _PLACEHOLDER.sub(
            lambda placeholder: values.get(placeholder[1], placeholder[0])[:_MAX_TEXT_LENGTH],
            get_template(self)[:_MAX_TEXT_LENGTH],
        )
        return text[:_MAX_TEXT_LENGTH]


def serialize_message(message: Message, depth: int = 0) -> MessageRecord:
    """Return `message` with only the parameters that a player reads in its text.

    The others, such as those that exist for `Refusal.numbers`, could reveal hidden values.
    A message that is nested deeper than a guest can decode is sent as its English text.
    """
    if depth == _MAX_NESTING:
        return MessageRecord(str(message))
    shown_names = set(_PLACEHOLDER.findall(message.id + message.plural_id))
    shown = {name: value for name, value in message.parameters.items() if name in shown_names}
    if message.plural_id:
        shown.setdefault("count", min(message.count, 2))  # enough to select the plural form
    return MessageRecord(
        message.id,
        message.plural_id,
        texts={name: value for name, value in shown.items() if isinstance(value, str)},
        numbers={name: value for name, value in shown.items() if isinstance(value, int)},
        messages={
            name: serialize_message(value, depth + 1)
            for name, value in shown.items()
            if isinstance(value, Message)
        },
    )


def deserialize_message(record: MessageRecord) -> Message:
    """Return the message in `record`. Formatting it never raises, whatever `record` holds."""
    nested = {name: deserialize_message(value) for name, value in record.messages.items()}
    message = _ReceivedMessage(record.id)
    message.parameters = {**record.texts, **record.numbers, **nested}
    message.plural_id = record.plural_id
    return message
