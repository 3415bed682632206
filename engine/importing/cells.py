"""Converts a spreadsheet cell, or a JSON value of any type, to text, a number or a list."""

import html
import re
import unicodedata
from itertools import pairwise
from typing import Any

# Control characters cannot be shown, and an unpaired surrogate cannot be saved. Text from a chat's
# coloured code block contains ANSI colour codes.
_UNPRINTABLE = re.compile("\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff\ud800-\udfff]")
_LINE_BREAK = re.compile("\r\n|[\r\v\f]")
_NUMBER = re.compile(r"'?\+?(\d{1,9}(?:[.,]\d{0,15})?(?:[eE]\+\d\d?)?)")
_ITEM_SEPARATOR = re.compile("[\n;|\u2022]")
_COMMA_SEPARATED_ITEM = re.compile(r"(?:\([^()]*\)|\[[^\[\]]*\]|[^,])++")
# After a comma, these words continue a sentence even when they are capitalised.
_CONTINUATION_WORD = re.compile(r"(?:I|And|But|Or|Nor|Not|So|Yet|Then|If|Unless|Even|Because)\b")
_PLACEHOLDER = re.compile(r"(?i)[-\u2010-\u2015\u2212_.?/ ]*|#?n/a|n\.a\.?|none|null|nil|tb[ad]")
_HTML_LINE_END = re.compile(r"<br ?/?>|</(?:p|div|li|h[1-6]|tr)>", re.IGNORECASE)
_MAX_HTML_TEXT_LENGTH = 100_000  # characters; ten times what the longest field of a sheet keeps
_HTML_TAG = re.compile(r"</?[a-zA-Z][^<>]*>|&#[0-9]{8,};?")


def clean_text(value: object) -> str:
    """Return `value` stripped of unprintable characters, or "" unless it is a `str` or `int`."""
    if not isinstance(value, str):
        return str(value) if type(value) is int else ""
    if not value.isprintable():
        value = _LINE_BREAK.sub("\n", _UNPRINTABLE.sub("", value))
    return value.strip()


def convert_html_to_text(value: object) -> str:
    """Return the text of an HTML fragment, with a line break after each block element."""
    text = _HTML_TAG.sub("", _HTML_LINE_END.sub("\n", clean_text(value)))
    return clean_text(html.unescape(text[:_MAX_HTML_TEXT_LENGTH]))


def is_placeholder(text: str) -> bool:
    """Whether `text` marks a field as empty, as "-", "n/a" and "none" do."""
    return bool(_PLACEHOLDER.fullmatch(text))


def normalize_keyword(text: str) -> str:
    """Return `text` case-folded, with single spaces and no trailing full stop or colon."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".:")


def parse_integer(value: object) -> int | None:
    """Return 10 for `10`, `"10"`, `10.0` or `"10,0"`, and None for a non-integer."""
    if isinstance(value, str):
        match = _NUMBER.fullmatch(clean_text(value))
        value = match and float(match[1].replace(",", "."))
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    return value if type(value) is int else None


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not clean_text(value))


def coerce_to_dict(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def filter_dicts(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def split_list(text: str, *, are_sentences: bool = False) -> list[str]:
    """Split `text` at line breaks, semicolons, bars and bullets, or else at commas.

    A comma inside brackets never separates items. With `are_sentences`, a comma separates them only
    if the text after it looks like a new sentence.
    """
    parts = _ITEM_SEPARATOR.split(text)
    if len(parts) == 1:
        parts = _COMMA_SEPARATED_ITEM.findall(text)
        if are_sentences:
            parts = "".join(
                ("\n" if _starts_new_sentence(previous, part) else ",") + part
                for previous, part in pairwise(["", *parts])
            ).split("\n")
    items = (part.strip().removeprefix("- ").strip(",").strip() for part in parts)
    return [item for item in items if not is_placeholder(item)]


def _starts_new_sentence(before: str, after: str) -> bool:
    """False for "Trust me, I'm a doctor", "Trust, But Verify" and "He's dead, Jim"."""
    after = after.strip()
    both_are_phrases = " " in before.strip() and " " in after
    return both_are_phrases and after[0].isupper() and not _CONTINUATION_WORD.match(after)


def truncate_text(value: object, max_length: int = 40) -> str:
    """Return `value` as one line of at most `max_length` characters, for use in a message."""
    text = " ".join(clean_text(str(value)[: max_length * 4]).split())
    return text if len(text) <= max_length else text[: max_length - 1] + "…"


def quote_text(value: object) -> str:
    return f"“{truncate_text(value)}”"
