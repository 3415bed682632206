"""Parses the numbers that users type.

Each `label` names the field in a refusal, as a message id such as `N_("Work")` or a `Message`.
"""

import re

from engine import Refusal
from engine.message import Message

_MAX_QUOTED_LENGTH = 40


def parse_integer(label: str | Message, text: str) -> int:
    """Return `text` as an integer. Raises `Refusal` unless it is one, of at most 9 digits."""
    text = text.strip().replace("−", "-")
    if re.fullmatch(r"[-+]?[0-9]{1,9}", text):
        return int(text)
    name = label if isinstance(label, Message) else Message(label)
    if not text:
        raise Refusal("number", "{label} must be a whole number.", label=name)
    raise Refusal(
        "number",
        "{label} must be a whole number, not “{text}”.",
        label=name,
        text=text[:_MAX_QUOTED_LENGTH],
    )


def split_words(text: str) -> list[str]:
    """Split `text` at whitespace, commas and semicolons."""
    return text.replace(",", " ").replace(";", " ").split()


def parse_integers(label: str | Message, text: str) -> tuple[int, ...]:
    """Return the integers in a list such as "7 12" or "7,12"."""
    return tuple(parse_integer(label, word) for word in split_words(text))
