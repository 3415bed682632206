"""Spreadsheets with headings in the first column, and one character in each other column."""

from collections.abc import Sequence
from itertools import zip_longest

from ..cells import parse_integer
from ..limits import MAX_COLUMNS
from .headings import is_score_label
from .rows import TableRow

_MIN_SCORE_COUNT = 8


def _is_score_row(cells: list[str], min_entry_count: int) -> bool:
    heading, *values = cells[:MAX_COLUMNS]
    # A row of a stat block that is laid out in columns has more than one label.
    if not is_score_label(heading) or any(map(is_score_label, values)):
        return False
    return sum(parse_integer(cell) is not None for cell in values) >= min_entry_count


def has_headings_in_first_column(rows: Sequence[TableRow], min_entry_count: int = 1) -> bool:
    """Whether `rows` start with score headings that have `min_entry_count` numbers beside them."""
    return (
        sum(_is_score_row(row.cells, min_entry_count) for row in rows if row.cells)
        >= _MIN_SCORE_COUNT
    )


def transpose_rows(rows: Sequence[TableRow]) -> list[TableRow]:
    """Return the columns of `rows` as rows, omitting any title row that has a single cell."""
    data_rows = [row.cells for row in rows if "".join(row.cells[1:]).strip()]
    headings, *entries = map(list, zip_longest(*data_rows, fillvalue=""))
    headings[0] = headings[0].strip() or "Name"
    numbered = enumerate([headings, *entries], 1)
    return [TableRow(number, cells) for number, cells in numbered if "".join(cells).strip()]
