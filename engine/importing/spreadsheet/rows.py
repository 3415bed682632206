"""Splits a CSV file or pasted cells into rows."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ...message import Message
from ...refusal import Refusal
from ...steps import Steps, collect_items
from ..limits import (
    MAX_COLUMNS,
    MAX_LINE_LENGTH,
    MAX_LINES,
    MAX_OPEN_QUOTES,
    MAX_ROWS,
    MAX_TITLE_ROWS,
)
from .headings import is_heading_row

_SEPARATORS = "\t,;|"
_COPY_ROSTER_ADVICE = Message("Copy just the roster to a sheet of its own.")


class TableRow(NamedTuple):
    number: int  # starting at 1
    cells: list[str]  # empty if the row could not be parsed


def detect_separator(source: str, text: str) -> Steps[str]:
    """Return the separator that gives the earliest heading row, or "" if none gives one."""
    if text.count("\n") > MAX_LINES or text.count("\r") > MAX_LINES:
        raise make_line_limit_refusal(source)
    top_rows_by_separator = yield from read_top_rows(source, text)
    candidates = [
        (top_rows[-1].number, separator)
        for separator, top_rows in top_rows_by_separator
        if top_rows and is_heading_row(top_rows[-1].cells)
    ]
    _, separator = min(candidates, default=(0, ""))
    return separator


def read_top_rows(source: str, text: str) -> Steps[list[tuple[str, list[TableRow]]]]:
    """Return each separator in `text` with the rows that it gives, up to the first heading row."""
    top_rows_by_separator = []
    for separator in filter(text.__contains__, _SEPARATORS):
        top_rows = []
        # With the wrong separator, valid quoting can fail to parse.
        with suppress(Refusal):
            for row in islice(_parse_rows(source, text, separator), MAX_TITLE_ROWS + 1):
                yield
                top_rows.append(row)
                if is_heading_row(row.cells):
                    break
        top_rows_by_separator.append((separator, top_rows))
    return top_rows_by_separator


def split_rows(source: str, text: str, separator: str) -> Steps[list[TableRow]]:
    """Return the non-empty rows of `text`. Raises `Refusal` if it exceeds a limit."""
    rows = yield from collect_items(islice(_parse_rows(source, text, separator), MAX_ROWS + 1))
    return enforce_table_limits(source, rows)


def enforce_table_limits(source: str, rows: list[TableRow]) -> list[TableRow]:
    """Return `rows` cut to `MAX_COLUMNS`. Raises `Refusal` if there is too much data."""
    if len(rows) > MAX_ROWS:
        raise Refusal(
            "many",
            "{source}: it has more than {most:,} rows. {advice}",
            source=source,
            most=MAX_ROWS,
            advice=_COPY_ROSTER_ADVICE,
        )
    if any("".join(row.cells[MAX_COLUMNS:]).strip() for row in rows):
        raise Refusal(
            "many",
            "{source}: it has more than {most:,} columns. {advice}",
            source=source,
            most=MAX_COLUMNS,
            advice=_COPY_ROSTER_ADVICE,
        )
    return [TableRow(number, cells[:MAX_COLUMNS]) for number, cells in rows]


def _parse_rows(source: str, text: str, separator: str) -> Iterator[TableRow]:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    start = number = open_quote_count = 0
    while start < len(lines):
        first = start
        remaining_lines = (lines[index] + "\n" for index in range(first, len(lines)))
        reader = csv.reader(
            remaining_lines, delimiter=separator, skipinitialspace=True, strict=True
        )
        try:
            for cells in reader:
                start, number = first + reader.line_num, number + 1
                if "".join(cells).strip():
                    yield TableRow(number, cells)
        except csv.Error:
            # Resume on the next line, so that an unclosed quote does not consume other rows. This
            # parses lines twice, so the number of unclosed quotes is limited.
            open_quote_count += first + reader.line_num > start + 1
            if open_quote_count > MAX_OPEN_QUOTES:
                raise Refusal(
                    "quotes",
                    "{source}: quotation marks are left open, as in row {row}. "
                    "Close them, or save the file again from a spreadsheet.",
                    source=source,
                    row=str(number + 1),
                ) from None
            start, number = start + 1, number + 1
            yield TableRow(number, _split_leniently(lines[start - 1], separator))


def _split_leniently(line: str, separator: str) -> list[str]:
    if separator == "\t":
        # Copied cells contain unescaped quotation marks.
        return line.split("\t")
    if line.count('"') % 2 == 0:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return []


def check_line_lengths(source: str, lines: Iterable[str], first_line: int = 1) -> None:
    """A line is parsed in one step, so its length bounds how long the page is blocked."""
    for number, line in enumerate(lines, first_line):
        if len(line) > MAX_LINE_LENGTH:
            raise Refusal(
                "large",
                "{source}: line {line} has more than {most:,} characters. Split it.",
                source=source,
                line=str(number),
                most=MAX_LINE_LENGTH,
            )


def make_line_limit_refusal(source: str) -> Refusal:
    return Refusal(
        "many",
        "{source}: it has more than {most:,} lines. {advice}",
        source=source,
        most=MAX_LINES,
        advice=_COPY_ROSTER_ADVICE,
    )
