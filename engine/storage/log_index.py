"""The names of a campaign's missions and scenes, found without decoding its whole log."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain

from ..codec import decode
from ..events import Event, SceneOpened
from ..log import LogEntry
from ..refusal import Refusal
from .campaign import Campaign
from .envelope import parse_envelope


@lru_cache(maxsize=128)  # a page never changes
def _parse_entries_with(kind: str, stored: str) -> list[LogEntry]:
    try:
        matches = [
            item
            for item in parse_envelope(stored)
            if any(event["kind"] == kind for event in item["events"])
        ]
    except (KeyError, TypeError) as error:
        raise Refusal("damaged", "It is not a page of the log.") from error
    return [decode(LogEntry, item) for item in matches]


def _iterate_events(campaign: Campaign, mission: int, kind: str) -> Iterator[Event]:
    """Yield at least the events of `kind` in `mission` that are not undone, oldest first."""
    history, read = campaign.history, partial(_parse_entries_with, kind)
    pages = (
        campaign.journal.read(page.key, read) for page in history.pages if page.mission == mission
    )
    undone_ids = set(history.undone_ids)
    for entries in chain(pages, [history.recent]):
        for entry in entries or ():
            if entry.mission == mission and not (entry.is_undone or entry.id in undone_ids):
                yield from entry.events


def get_mission_names(campaign: Campaign) -> dict[int, str]:
    """Return the missions' names by number, newest first, omitting any whose start was undone."""
    current = campaign.game.mission
    numbers = [current, *(number for number in reversed(campaign.missions) if number < current)]
    return {number: campaign.game.get_mission_name(number) for number in numbers}


def get_scene_names(campaign: Campaign, mission: int) -> dict[int, str]:
    log_events = _iterate_events(campaign, mission, "open-scene")
    return {event.number: event.name for event in log_events if isinstance(event, SceneOpened)}
