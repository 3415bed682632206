"""Exports the whole log as Markdown or CSV."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

from engine.events import Amended, MissionStarted, Rolled, SceneOpened
from engine.log import LogEntry
from engine.reports.log_grouping import assign_headings, merge_repeated_adjustments
from engine.spreadsheet import format_csv
from engine.steps import Steps
from engine.storage.backup import copy_campaign
from engine.storage.campaign import Campaign
from engine.table.seats import Seat
from engine.table.visible import visible
from engine.types import RulesId

from ...i18n import _
from ...i18n.escaping import escape_markdown
from ...i18n.events import format_author, format_log_line, format_verdict
from ...i18n.numbers import format_faces, format_time
from ..headings import format_mission_heading, format_scene_heading

# These are not translated, because users' spreadsheets refer to the columns by name.
_CSV_COLUMNS = (
    *("Time", "Mission", "Scene", "Who", "What happened", "Undone", "Momentum pool", "Threat pool"),
    *("Rules", "Difficulty", "Dice", "Help", "Result", "Successes", "Momentum", "Complications"),
)


def _format_markdown(number: int, log: Sequence[LogEntry], rules: RulesId) -> Iterator[str]:
    """Yield the lines for the mission `number`, whose entries are `log`."""
    entries = list(merge_repeated_adjustments(log[::-1]))[::-1]
    events = [event for entry in entries if not entry.is_undone for event in entry.events]
    name = next((event.name for event in events if isinstance(event, MissionStarted)), "")
    scene_names = {event.number: event.name for event in events if isinstance(event, SceneOpened)}
    yield f"\n## {escape_markdown(format_mission_heading(number, name))}\n"
    for scene, scene_entries in groupby(entries, lambda entry: entry.scene):
        yield f"\n### {escape_markdown(format_scene_heading(scene, scene_names.get(scene)))}\n\n"
        for entry in scene_entries:
            text = escape_markdown(format_log_line(entry.events, rules))
            if entry.is_undone:
                text = _("{entry} (undone)", entry=f"~~{text}~~")
            yield f"- {format_time(entry.time, '%Y-%m-%d %H:%M')} {text}\n"


def _format_csv_row(entry: LogEntry, rules: RulesId) -> list[object]:
    first_event = entry.events[0]
    row: list[object] = [format_time(entry.time, "%Y-%m-%d %H:%M:%S"), entry.mission, entry.scene]
    row += [
        format_author(first_event),
        format_log_line(entry.events, rules),
        "yes" if entry.is_undone else "",
    ]
    row += [entry.momentum, entry.threat]
    if isinstance(first_event, Rolled | Amended):
        roll = first_event.roll
        row += [roll.rules, roll.difficulty, format_faces(roll.faces)]
        row += [format_faces(tuple(helper.face for helper in roll.helpers)), format_verdict(roll)]
        row += [roll.successes, roll.momentum, roll.complications]
    return row + [None] * (len(_CSV_COLUMNS) - len(row))


def export_log(campaign: Campaign, seat: Seat, file_type: Literal["md", "csv"]) -> Steps[str]:
    """Return the text of every mission's log, as `seat` may see it."""
    copy = yield from copy_campaign(campaign)
    game, sections = campaign.game, []
    for number, group in groupby(
        assign_headings(game, copy.read_log()), lambda entry: entry.mission
    ):
        entries = []
        for entry in group:
            entries.append(entry)
            yield
        if not (log := visible(game, seat, entries[::-1]).log):
            continue
        if file_type == "md":
            lines = _format_markdown(number, log, game.rules)
        else:
            lines = (format_csv([_format_csv_row(entry, game.rules)]) for entry in log)
        section = []
        for line in lines:
            section.append(line)
            yield
        sections.append("".join(section))
    heading = (
        f"# {escape_markdown(campaign.name)}\n" if file_type == "md" else format_csv([_CSV_COLUMNS])
    )
    return heading + "".join(reversed(sections))
