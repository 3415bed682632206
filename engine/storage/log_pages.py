"""Older log entries, compressed into pages that are read only on demand."""

from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate, batched, groupby, takewhile
from typing import NamedTuple
from zlib import crc32

from ..codec import decode, encode
from ..log import LogEntry
from ..steps import Steps
from .envelope import dump_json, parse_envelope, wrap_json
from .history import LogPage

PAGE_SIZE = 100
# An ended mission's pages are merged up to this size, which compresses them a quarter better.
MERGED_PAGE_SIZE = 500
KEEP_RECENT = 20


class StoredPage(NamedTuple):
    page: LogPage
    text: str  # the value of its key


def _pack_json(json_text: str, first_id: str, mission: int, entry_count: int) -> StoredPage:
    text = wrap_json(json_text, compress=True)
    # The key depends on the content, so two tabs that pack the same page write the same value.
    return StoredPage(
        LogPage(f"log:{first_id}:{crc32(text.encode()):08x}", mission, entry_count), text
    )


def pack_page(entries: Sequence[LogEntry]) -> StoredPage:
    """Compress `entries`, which are of one mission."""
    json_text = dump_json(encode(tuple(entries)))
    return _pack_json(json_text, entries[0].id, entries[0].mission, len(entries))


def find_mergeable_pages(pages: Sequence[LogPage], current_mission: int) -> slice | None:
    """Return the last run of an earlier mission's `pages` that would fit in one page."""
    end = len(pages)
    for mission, run in groupby(reversed(pages), lambda page: page.mission):
        start = end - len(list(run))
        entry_counts = [page.entry_count for page in pages[start:end]]
        for offset in range(len(entry_counts) - 1 if mission < current_mission else 0):
            totals = takewhile(MERGED_PAGE_SIZE.__ge__, accumulate(entry_counts[offset:]))
            if (length := len(list(totals))) > 1:
                return slice(start + offset, start + offset + length)
        end = start
    return None


def merge_pages(pages: Sequence[LogPage], json_texts: Iterable[str]) -> StoredPage:
    """Join consecutive `pages` of one mission, whose JSON arrays are `json_texts`."""
    json_text = f"[{','.join(text[1:-1] for text in json_texts)}]"
    first_id, entry_count = pages[0].key.split(":")[1], sum(page.entry_count for page in pages)
    return _pack_json(json_text, first_id, pages[0].mission, entry_count)


def paginate(
    entries: Sequence[LogEntry], page_size: int = PAGE_SIZE
) -> Steps[tuple[list[StoredPage], tuple[LogEntry, ...]]]:
    """Pack the full pages and those of ended missions. Return them and the remaining entries."""
    pages, packed_count = [], 0
    for mission, run in groupby(entries[:-KEEP_RECENT], lambda entry: entry.mission):
        group = tuple(run)
        has_ended = entries[packed_count + len(group)].mission != mission
        for batch in batched(group, page_size, strict=False):
            if has_ended or len(batch) == page_size:
                pages.append(pack_page(batch))
                packed_count += len(batch)
                yield
    return pages, tuple(entries[packed_count:])


def read_page(stored: str) -> tuple[LogEntry, ...]:
    return decode(tuple[LogEntry, ...], parse_envelope(stored))


def mark_struck(entries: Iterable[LogEntry], undone_ids: Collection[str]) -> tuple[LogEntry, ...]:
    """Return `entries` with `struck` set on those whose id is in `undone_ids`."""
    return tuple(
        entry._replace(is_undone=True) if entry.id in undone_ids else entry for entry in entries
    )
