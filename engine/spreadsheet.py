"""Writing CSV whose cells a spreadsheet cannot execute as formulas."""

import csv
import io
import re
from collections.abc import Iterable

# A cell can also start after a semicolon or a tab, because a spreadsheet can be configured to split
# there, and it then ignores quotation marks. Existing apostrophes before a formula sign are matched
# too, so that unescaping is unambiguous. East Asian spreadsheets also execute full-width signs.
_CELL_START = r"(?<![^;\t\r\n])"
_FORMULA = r"""(?='*(?:[\t\r\n]|(?:"|[^\S\t\r\n])*[-=+@\uff0d\uff1d\uff0b\uff20]))"""
_UNESCAPED_FORMULA = re.compile(_CELL_START + _FORMULA)
_ESCAPED_FORMULA = re.compile(_CELL_START + "'" + _FORMULA)


def escape_formulas(text: str) -> str:
    """Return `text` with an apostrophe wherever a spreadsheet could read it as a formula."""
    return _UNESCAPED_FORMULA.sub("'", text)


def unescape_formulas(cell: str) -> str:
    """Reverse `escape_formulas`. Any other apostrophe is part of the text."""
    return _ESCAPED_FORMULA.sub("", cell)


def format_csv(rows: Iterable[Iterable[object]]) -> str:
    """Return `rows` as CSV. Numbers stay numbers, None is empty, and other cells are escaped."""
    output = io.StringIO()
    csv.writer(output).writerows(
        [
            cell if cell is None or type(cell) in (int, float) else escape_formulas(str(cell))
            for cell in row
        ]
        for row in rows
    )
    return output.getvalue()
