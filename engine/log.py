"""The entries of the log."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from .codec import stored_as
from .events import Event


@stored_as(is_undone="struck")
class LogEntry(NamedTuple):
    """The events of one command, and the pools after it."""

    id: str
    time: int
    events: tuple[Event, ...]
    mission: int = 1
    scene: int = 1
    momentum: int = 0
    threat: int = 0
    is_undone: bool = False  # undone, or rejected as a conflict with another tab


def find_hits_since_last_roll(
    log: Sequence[LogEntry], undone_ids: Collection[str] = ()
) -> tuple[LogEntry, ...]:
    """Return the entries that settled the last roll's hits. They and `log` are oldest first."""
    hit_entries = []
    for entry in reversed(log):
        if entry.is_undone or entry.id in undone_ids:
            continue
        if any(event.kind == "roll" for event in entry.events):
            break
        if entry.events[0].kind == "struck":
            hit_entries.append(entry)
    return tuple(reversed(hit_entries))
