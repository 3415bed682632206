"""Parsing a backup's JSON in steps. One `json.loads` of a long campaign would block for seconds."""

import json
import re
from typing import Any

from ..steps import Steps

# The keys and indexes that lead to a value.
type Path = tuple[str | int, ...]

_WHITESPACE = re.compile(r"[ \t\n\r]*")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD]")
_DECODER = json.JSONDecoder()


def load_json(source: str) -> Any:
    """Like `json.loads`, but a lone surrogate, such as half of an emoji, becomes "?"."""
    value = json.loads(source)
    if _SURROGATE_ESCAPE.search(source):
        return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    return value


def _is_split(path: Path) -> bool:
    """Whether the container at `path` can be large enough to need parsing item by item."""
    match path:
        case (
            ()
            | ("campaigns",)
            | ("campaigns", _)
            | ("campaigns", _, "game" | "log" | "undo" | "redo")
            | ("campaigns", _, "game", "roster" | "missions")
        ):
            return True
    return False


class _Parser:
    def __init__(self, text: str) -> None:
        self._text, self._index = text, 0

    def _skip_token(self, token: str) -> bool:
        whitespace = _WHITESPACE.match(self._text, self._index)
        self._index = whitespace.end() if whitespace else self._index
        is_next = self._text.startswith(token, self._index)
        self._index += len(token) if is_next else 0
        return is_next

    def _expect_token(self, token: str) -> None:
        if not self._skip_token(token):
            raise json.JSONDecodeError(f"Expected {token!r}", self._text, self._index)

    def _read_source(self) -> str:
        self._skip_token("")
        start = self._index
        _, self._index = _DECODER.raw_decode(self._text, start)
        return self._text[start : self._index]

    def _parse_value(self, path: Path) -> Steps[Any]:
        if _is_split(path) and self._skip_token("["):
            items: list[Any] = []
            while not self._skip_token("]"):
                if items:
                    self._expect_token(",")
                items.append((yield from self._parse_value((*path, len(items)))))
            return items
        if _is_split(path) and self._skip_token("{"):
            members: dict[str, Any] = {}
            while not self._skip_token("}"):
                if members:
                    self._expect_token(",")
                key = str(load_json(self._read_source()))
                self._expect_token(":")
                members[key] = yield from self._parse_value((*path, key))
            return members
        source = self._read_source()
        yield
        return source if path[2:3] == ("log",) and len(path) == 4 else load_json(source)

    def parse_document(self) -> Steps[Any]:
        value = yield from self._parse_value(())
        self._skip_token("")
        if self._index != len(self._text):
            raise json.JSONDecodeError("Extra data", self._text, self._index)
        return value


def parse_backup_json(text: str) -> Steps[Any]:
    """Return the JSON value of `text`. Raises `json.JSONDecodeError`.

    Each log entry is left as its source text, for `load_json`: parsed, a whole log would take
    ten times the memory.
    """
    return _Parser(text).parse_document()
