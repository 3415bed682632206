"""The exception for what the rules or the limits do not allow, and the checks that raise it.

A check's `label` is the message id of the field's name, such as `N_("Difficulty")`.
"""

from collections.abc import Collection

from .message import Message, Parameter


class Refusal(ValueError):
    """A command or an input that is not allowed.

    `reason` is a short code for programs, `message` is the text for a player, and `str()` is that
    text in English. Pass a message id with its `parameters`, or a whole `Message`.
    """

    def __init__(self, reason: str, message: str | Message, /, **parameters: Parameter) -> None:
        super().__init__(reason)
        self.reason = reason
        self.message = message if isinstance(message, Message) else Message(message, **parameters)

    @property
    def numbers(self) -> dict[str, int]:
        """The integer parameters of `message` and of the messages nested in it."""
        return _collect_numbers(self.message)

    def __str__(self) -> str:
        return str(self.message)


def _collect_numbers(message: Message) -> dict[str, int]:
    numbers: dict[str, int] = {}
    for name, value in message.parameters.items():
        if isinstance(value, Message):
            numbers |= _collect_numbers(value)
        elif isinstance(value, int):
            numbers[name] = value
    return numbers


def _as_message(label: str | Message) -> Message:
    return label if isinstance(label, Message) else Message(label)


def check_range(label: str | Message, value: object, minimum: int, maximum: int) -> None:
    """Raise `Refusal` unless `value` is an `int` from `minimum` to `maximum`, inclusive."""
    if type(value) is int and minimum <= value <= maximum:
        return
    name, shown = _as_message(label), f"{value!r:.40}"
    if minimum == maximum:
        raise Refusal(
            "range",
            "{label} must be {least}, not {value}.",
            label=name,
            value=shown,
            least=minimum,
            most=maximum,
        )
    raise Refusal(
        "range",
        "{label} must be a whole number from {least} to {most}, not {value}.",
        label=name,
        value=shown,
        least=minimum,
        most=maximum,
    )


def check_choice[Choice: str](
    label: str | Message, value: object, choices: Collection[Choice]
) -> Choice:
    """Return the one of `choices` that equals `value`. Raises `Refusal` if there is none."""
    for choice in choices:
        if choice == value:
            return choice
    raise Refusal(
        "choice",
        "{label} must be one of {choices}, not {value}.",
        label=_as_message(label),
        choices=", ".join(choice for choice in choices if choice),
        value=f"{value!r:.40}",
    )


def check_length(label: str | Message, text: str, maximum: int, *, required: bool = False) -> None:
    """Raise `Refusal` if `text` is longer than `maximum`, or is blank and `required`."""
    if required and not text.strip():
        raise Refusal("empty", "{label} cannot be empty.", label=_as_message(label))
    if len(text) > maximum:
        raise Refusal(
            "long",
            "{label} can have {most} characters, not {length}.",
            label=_as_message(label),
            most=maximum,
            length=str(len(text)),
        )


def check_count(label: str | Message, count: int, maximum: int) -> None:
    """Raise `Refusal` if `count` exceeds `maximum`. `label` is a plural, such as "scenes"."""
    if count > maximum:
        raise Refusal(
            "many",
            "There is room for {most} {label}, not {total}.",
            label=_as_message(label),
            most=maximum,
            total=str(count),
        )


def check_id(record_id: str) -> None:
    """Raise `Refusal` unless `record_id` has only letters and digits."""
    if not record_id.isalnum():
        raise Refusal(
            "key", "An id is made of letters and digits, unlike {id}.", id=f"{record_id!r:.40}"
        )
