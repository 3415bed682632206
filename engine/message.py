"""User-facing text as whole gettext messages with named parameters.

The engine never translates. It creates a `Message`, whose `str()` is English, and the page
formats that in the device's language with `ui.i18n.translate`.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import reduce

# A `str` is inserted as it is, so it is for users' own text, such as a name.
type Parameter = str | int | Message


def N_(message_id: str) -> str:  # noqa: N802
    """Mark a constant for extraction into the catalogue. It is translated where it is shown."""
    return message_id


class Message:
    """An English `str.format` template, which is its id in the catalogue, and its parameters."""

    __slots__ = ("id", "parameters", "plural_id")

    def __init__(self, message_id: str, /, **parameters: Parameter) -> None:
        self.id, self.plural_id = message_id, ""
        self.parameters: Mapping[str, Parameter] = parameters

    @property
    def count(self) -> int:
        """The number that selects a plural form."""
        count = self.parameters.get("count", 1)
        return count if isinstance(count, int) else 1

    def format(self, get_template: Callable[[Message], str]) -> str:
        """Fill in the template that `get_template` returns for this message and its nested ones."""
        values = {
            name: value.format(get_template) if isinstance(value, Message) else value
            for name, value in self.parameters.items()
        }
        return get_template(self).format_map(values) if values else get_template(self)

    def __str__(self) -> str:
        return self.format(_get_english_template)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Message):
            return NotImplemented
        return (self.id, self.parameters) == (other.id, other.parameters)

    def __hash__(self) -> int:
        return hash((self.id, *self.parameters.values()))


EMPTY_MESSAGE = Message("")


def _get_english_template(message: Message) -> str:
    return message.plural_id if message.plural_id and message.count != 1 else message.id


def make_plural(singular: str, plural: str, count: int, /, **parameters: Parameter) -> Message:
    """Return a message whose form depends on `count`, which the templates call `{count}`."""
    message = Message(singular, count=count, **parameters)
    message.plural_id = plural
    return message


def join_phrases(phrases: Iterable[Message]) -> Message:
    """Return one or more complete `phrases` as a comma-separated list."""
    return reduce(lambda head, tail: Message("{head}, {tail}", head=head, tail=tail), phrases)


def join_sentences(sentences: Iterable[Message]) -> Message:
    """Return one or more `sentences` as a paragraph."""
    return reduce(lambda head, tail: Message("{head} {tail}", head=head, tail=tail), sentences)
