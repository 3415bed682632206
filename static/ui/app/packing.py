"""Encodes a record as compressed base64 for a link.

Anyone can send a link, and the page decodes it without asking, so its size and depth are limited.
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Literal, NamedTuple

from engine import Refusal
from engine.codec import decode, encode
from engine.json_depth import exceeds_depth
from engine.message import N_

MAX_PAYLOAD_BYTES = 200_000
_MAX_DEPTH = 12


PayloadKind = Literal["scene", "character", "campaign"]


class _ErrorMessages(NamedTuple):
    too_large: str
    truncated: str
    damaged: str = ""
    unsupported: str = ""


_MESSAGES: dict[PayloadKind, _ErrorMessages] = {
    "scene": _ErrorMessages(
        N_("A link can carry {size} of scene at most."),
        N_("The scene in this link is cut short. Copy the whole link."),
        N_("The scene in this link is damaged."),
        N_("This scene needs a newer Ready Room. {cause}"),
    ),
    "character": _ErrorMessages(
        N_("A link can carry {size} of character at most."),
        N_("The character in this link is cut short. Copy the whole link."),
        N_("The character in this link is damaged."),
        N_("This character needs a newer Ready Room. {cause}"),
    ),
    # A campaign is a backup file, whose own reader reports damage.
    "campaign": _ErrorMessages(
        N_("A link can carry {size} of campaign at most. Use a backup file."),
        N_("The campaign in this link is cut short. Copy the whole link."),
    ),
}


def _check_size(kind: PayloadKind, data: bytes, max_bytes: int) -> None:
    if len(data) > max_bytes:
        size = f"{max_bytes // 10**6} MB" if max_bytes >= 10**6 else f"{max_bytes // 1000} kB"
        raise Refusal("size", _MESSAGES[kind].too_large, size=size, most=max_bytes)


def pack_bytes(data: bytes) -> str:
    return urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")


def pack_record(kind: PayloadKind, record: object) -> str:
    """Return `record` as text for a link. Raises `Refusal` if it exceeds `MAX_PAYLOAD_BYTES`."""
    data = json.dumps(encode(record), separators=(",", ":"), ensure_ascii=False).encode()
    _check_size(kind, data, MAX_PAYLOAD_BYTES)
    return pack_bytes(data)


def unpack_bytes(kind: PayloadKind, text: str, max_bytes: int = MAX_PAYLOAD_BYTES) -> bytes:
    """Reverse `pack_bytes`. Raises `Refusal` if `text` is truncated or exceeds `max_bytes`."""
    decompressor = zlib.decompressobj()
    try:
        data = decompressor.decompress(urlsafe_b64decode(f"{text}=="), max_bytes + 1)
    except (ValueError, zlib.error) as error:
        raise Refusal("link", _MESSAGES[kind].truncated) from error
    _check_size(kind, data, max_bytes)
    if not decompressor.eof:
        raise Refusal("link", _MESSAGES[kind].truncated)
    return data


def unpack_record[Record](kind: PayloadKind, record_type: type[Record], text: str) -> Record:
    """Reverse `pack_record`. Raises `Refusal` unless `text` holds a valid `record_type`."""
    data = unpack_bytes(kind, text)
    try:
        json_text = data.decode()
        if exceeds_depth(json_text, _MAX_DEPTH):
            raise ValueError(f"The JSON is nested deeper than {_MAX_DEPTH} levels.")
        value = json.loads(json_text)
        json.dumps(value, ensure_ascii=False).encode()  # raises for an unpaired surrogate
        return decode(record_type, value)
    except ValueError as error:
        if isinstance(error, Refusal) and error.reason == "unknown":
            raise Refusal("link", _MESSAGES[kind].unsupported, cause=error.message) from error
        raise Refusal("link", _MESSAGES[kind].damaged) from error
