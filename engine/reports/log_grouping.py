"""Grouping the log for display: by mission and scene, and with repeated adjustments merged."""

from collections.abc import Iterable, Iterator

from ..events import Adjusted
from ..game import Game
from ..log import LogEntry


def assign_headings(game: Game, newest_first: Iterable[LogEntry]) -> Iterator[LogEntry]:
    """Move each undone entry to no later a scene than its successor's, so no heading repeats."""
    mission, scene = game.mission, game.scene
    for entry in newest_first:
        if entry.is_undone and (entry.mission, entry.scene) > (mission, scene):
            yield entry._replace(mission=mission, scene=scene)
        else:
            mission, scene = entry.mission, entry.scene
            yield entry


def _merge_adjustments(newer: LogEntry, older: LogEntry) -> LogEntry | None:
    is_same_scene = (newer.mission, newer.scene) == (older.mission, older.scene)
    if not is_same_scene or newer.is_undone != older.is_undone:
        return None
    match newer.events, older.events:
        case (Adjusted(reason="hand") as newer_event,), (Adjusted() as older_event,):
            is_same_pool = newer_event == older_event._replace(amount=newer_event.amount)
            if is_same_pool and newer_event.amount * older_event.amount > 0:
                total = newer_event.amount + older_event.amount
                return newer._replace(events=(newer_event._replace(amount=total),))
    return None


def merge_repeated_adjustments(newest_first: Iterable[LogEntry]) -> Iterator[LogEntry]:
    """Merge consecutive taps on one + or − into one entry, which has the pools of the newest."""
    run = None
    for entry in newest_first:
        merged = run and _merge_adjustments(run, entry)
        if run and not merged:
            yield run
        run = merged or entry
    if run:
        yield run
