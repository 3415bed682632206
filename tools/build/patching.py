"""Checked edits of third-party code. A pattern that stops matching fails the build.

patching.mjs does the same for the JavaScript that is bundled.
"""

import re
from collections.abc import Callable


class PatchError(Exception):
    """The source no longer contains what a patch expects."""


def require_matches(
    pattern: str, source: str, source_name: str, *, unique: bool = False
) -> list[re.Match[str]]:
    """Return the matches of the regular expression `pattern` in `source`.

    Raises `PatchError` if there is none or, with `unique`, more than one.
    """
    matches = list(re.finditer(pattern, source))
    if not matches or (unique and len(matches) > 1):
        expected = "exactly 1 match" if unique else "at least 1 match"
        raise PatchError(
            f"Cannot patch {source_name}: expected {expected} of /{pattern}/, found {len(matches)}."
        )
    return matches


def replace_once(
    pattern: str, replacement: str | Callable[[str], str], source: str, source_name: str
) -> str:
    """Replace the only match of `pattern` with literal text, or with a function of the match."""
    (match,) = require_matches(pattern, source, source_name, unique=True)
    text = replacement if isinstance(replacement, str) else replacement(match[0])
    return source[: match.start()] + text + source[match.end() :]
