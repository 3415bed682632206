"""The wrapper of every stored value: a format number and a checksum around JSON.

A body that is a JSON string holds other JSON, compressed with zlib and encoded as Base64.
"""

import json
import re
import zlib
from binascii import a2b_base64, b2a_base64
from typing import Any

from ..refusal import Refusal

FORMAT = 3
# A format-2 value is a valid format-3 value, so it is read in place.
READABLE_FORMATS = (2, 3)
# Below this many characters, compression would cost a tap more time than the space is worth.
COMPRESSION_THRESHOLD = 4096
_HEADER = re.compile(r'\{\s*"format":\s*(\d{1,9})(?:,"crc":(\d{1,10}),"body":)?')
dump_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def wrap_json(json_text: str, *, compress: bool, format_number: int = FORMAT) -> str:
    """Return the stored form of `json_text`, which must be ASCII."""
    if compress:
        json_text = f'"{b2a_base64(zlib.compress(json_text.encode()), newline=False).decode()}"'
    checksum = zlib.crc32(json_text.encode())
    return f'{{"format":{format_number},"crc":{checksum},"body":{json_text}}}'


def serialize_envelope(body: object) -> str:
    """Return the stored form of a JSON object or array, compressed if it is long."""
    json_text = dump_json(body)
    return wrap_json(json_text, compress=len(json_text) >= COMPRESSION_THRESHOLD)


def get_format(stored: str) -> int | None:
    header = _HEADER.match(stored)
    return int(header[1]) if header else None


def check_format(number: int) -> None:
    if number > FORMAT:
        raise Refusal(
            "newer",
            "It was written by a newer Ready Room (format {format}; this one reads {supported}).",
            format=number,
            supported=str(FORMAT),
        )


def verify_envelope(stored: str, formats: tuple[int, ...] = READABLE_FORMATS) -> str:
    """Return the body's text. Raises `Refusal` unless it is intact and of one of `formats`."""
    header = _HEADER.match(stored)
    if header:
        check_format(int(header[1]))
        body = stored[header.end() : -1]
        is_complete = stored.isascii() and stored[-1] == "}"
        if (
            is_complete
            and int(header[1]) in formats
            and header[2] == str(zlib.crc32(body.encode()))
        ):
            return body
    raise Refusal("damaged", "It is cut short or damaged.")


def unwrap_json(stored: str, formats: tuple[int, ...] = READABLE_FORMATS) -> str:
    """Return the JSON text inside `stored`, decompressed. Raises `Refusal` if it is damaged."""
    body = verify_envelope(stored, formats)
    if not body.startswith('"'):
        return body
    try:
        return zlib.decompress(a2b_base64(body[1:-1])).decode()
    except (ValueError, zlib.error) as error:
        raise Refusal("damaged", "It cannot be decompressed.") from error


def parse_envelope(stored: str, formats: tuple[int, ...] = READABLE_FORMATS) -> Any:
    """Return the JSON value inside `stored`. Raises `Refusal` if it is damaged."""
    try:
        return json.loads(unwrap_json(stored, formats))
    except json.JSONDecodeError as error:
        raise Refusal("damaged", "It is not JSON.") from error
