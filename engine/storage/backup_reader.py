"""Reading and validating a backup file."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import batched
from typing import Any

from ..codec import decode
from ..crew.roster import Member
from ..dice.challenge import ChallengeDice
from ..events import ChallengeRolled
from ..game import Game
from ..json_depth import exceeds_depth_in_steps
from ..log import LogEntry
from ..message import N_, Message
from ..missions.model import Mission
from ..refusal import Refusal, check_id, check_length, check_range
from ..rules.limits import MAX_NAME_LENGTH
from ..steps import Steps
from .backup import CampaignBackup, keep_valid_steps
from .backup_json import load_json, parse_backup_json
from .envelope import FORMAT, check_format, unwrap_json
from .history import MAX_UNDO_STEPS, UndoStep
from .log_pages import MERGED_PAGE_SIZE, PAGE_SIZE, StoredPage, paginate
from .migrations.format2 import LogSearch, migrate_game

MAX_BYTES = 50_000_000
MAX_DEPTH = 30
_MAX_TIME = 10**11  # seconds since 1970, well within the range of a date
# The text of a refusal with another reason is about the game, and a player can understand it.
_TECHNICAL_REASONS = ("damaged", "unknown", "key")


class _DamagedPart(Refusal):
    """Says in a player's words which part of a campaign is damaged."""


@contextmanager
def _reading_part(message_id: str) -> Iterator[None]:
    """Replace a `Refusal` with `message_id`, which names the damaged part of the campaign."""
    try:
        yield
    except _DamagedPart:
        raise
    except Refusal as refusal:
        message = Message(message_id)
        if refusal.reason not in _TECHNICAL_REASONS:
            message = Message("{problem} {cause}", problem=message, cause=refusal.message)
        raise _DamagedPart(refusal.reason, message) from refusal


def _parse_file(data: bytes | str) -> Steps[Any]:
    if len(data) > MAX_BYTES:
        raise Refusal(
            "size",
            "A backup can be {megabytes} MB at most.",
            megabytes=str(MAX_BYTES // 10**6),
            most=MAX_BYTES,
        )
    try:
        text = (data if isinstance(data, str) else data.decode()).removeprefix("\ufeff")
        yield
        if (yield from exceeds_depth_in_steps(text, MAX_DEPTH)):
            raise Refusal("deep", "No backup nests more than {most} deep.", most=MAX_DEPTH)
        return (yield from parse_backup_json(text))
    except Refusal:
        raise
    except ValueError as error:
        raise Refusal(
            "damaged",
            "This is not a whole backup: it is cut short, or is not JSON in UTF-8. "
            "Use the file that Back up made.",
        ) from error


def _check_id(entry_id: str) -> None:
    if not (entry_id.isascii() and entry_id.replace("-", "").isalnum()):
        raise Refusal("damaged", "The id {id} is malformed.", id=f"{entry_id!r:.40}")


def _check_entry(entry: LogEntry) -> None:
    _check_id(entry.id)
    if not entry.events:
        raise Refusal("damaged", "The log entry {id} has no events.", id=entry.id)
    check_range(N_("The time of an entry"), entry.time, 0, _MAX_TIME)
    for event in entry.events:
        if isinstance(event, ChallengeRolled):
            ChallengeDice(event.faces).check()


def _expect_type[Value](expected_type: type[Value], value: object) -> Value:
    if not isinstance(value, expected_type):
        raise Refusal(
            "damaged",
            "Expected {type}, found {value}.",
            type=expected_type.__name__,
            value=f"{value!r:.40}",
        )
    return value


def _read_game(data: object) -> Steps[Game]:
    fields = dict(_expect_type(dict, data))
    collections: dict[str, Any] = {}
    for collection, record_type, message_id in (
        ("roster", Member, N_("Ready Room cannot read its roster.")),
        ("missions", Mission, N_("Ready Room cannot read its missions.")),
    ):
        records = collections[collection] = {}
        with _reading_part(message_id):
            for key, item in _expect_type(dict, fields.pop(collection, {})).items():
                check_id(key)
                records[key] = decode(record_type, item)
                records[key].check()
                yield
    game = decode(Game, fields)._replace(**collections)
    # Copies, so that the counts are checked although the records are trusted.
    game.check(since=Game(roster=dict(game.roster), missions=dict(game.missions)))
    return game


def _read_log(copy: CampaignBackup, entry_items: Iterator[object]) -> Steps[CampaignBackup]:
    """Return `copy` with the log of `entry_items`, compressed into pages as it is read."""
    redo_ids = {step.id for step in copy.redo}
    pages: list[StoredPage] = []
    recent: tuple[LogEntry, ...] = ()
    undone_ids = []
    for batch in batched(entry_items, PAGE_SIZE, strict=False):
        entries = list(recent)
        for item in batch:
            entry = decode(LogEntry, item)
            _check_entry(entry)
            if entry.is_undone and entry.id in redo_ids:  # Redo must be able to remove the mark
                undone_ids.append(entry.id)
                entry = entry._replace(is_undone=False)
            entries.append(entry)
        new_pages, recent = yield from paginate(entries, MERGED_PAGE_SIZE)
        pages += new_pages
        yield
    return copy._replace(log=recent, pages=tuple(pages), undone_ids=tuple(undone_ids))


def _read_campaign(data: object, format_number: int) -> Steps[CampaignBackup]:
    with _reading_part(N_("Ready Room cannot read its name or its state.")):
        fields = dict(_expect_type(dict, data))
        with _reading_part(N_("Ready Room cannot read its log.")):
            entry_items = map(load_json, _expect_type(list, fields.pop("log", [])))
        if format_number < 2:
            from .migrations.format1 import convert_backup, run_conversion

            fields = run_conversion(convert_backup, {**fields, "log": list(entry_items)})
            entry_items = iter(fields.pop("log"))
        game = yield from _read_game(fields.get("game"))
        history = [fields.pop(key, []) for key in ("undo", "redo")]
        copy = decode(CampaignBackup, {**fields, "game": {}})._replace(game=game)
        check_length(N_("Its name"), copy.metadata.name, MAX_NAME_LENGTH)
        check_length(N_("Its id"), copy.metadata.id, MAX_NAME_LENGTH)
    with _reading_part(N_("Ready Room cannot read its undo history.")):
        undo, redo = (decode(tuple[UndoStep, ...], items) for items in history)
        if len(undo) + len(redo) > 2 * MAX_UNDO_STEPS:
            raise Refusal("many", "It is too long.", most=MAX_UNDO_STEPS)
        for step in undo + redo:
            _check_id(step.id)
        copy = copy._replace(
            undo=(yield from keep_valid_steps(game, undo, "revert", refuse_damage=True)),
            redo=(yield from keep_valid_steps(game, redo, "merge", refuse_damage=True)),
        )
    with _reading_part(N_("Ready Room cannot read its log.")):
        copy = yield from _read_log(copy, entry_items)
    if format_number < FORMAT:
        log = LogSearch((unwrap_json(text) for _, text in copy.pages), copy.log, copy.undone_ids)
        yield
        copy = copy._replace(game=migrate_game(copy.game, log))
    return copy


def read_backup(data: bytes | str) -> Steps[list[CampaignBackup]]:
    """Return the campaigns in a backup file. Raises `Refusal` if any of them is not valid."""
    backup = yield from _parse_file(data)
    if not isinstance(backup, dict) or backup.get("readyroom") != "backup":
        raise Refusal(
            "kind", "This is not a Ready Room backup. Characters are imported under Crew."
        )
    format_number, campaigns = backup.get("format"), backup.get("campaigns")
    if not isinstance(format_number, int) or not isinstance(campaigns, list) or not campaigns:
        raise Refusal("damaged", "This backup lacks its format number or its campaigns.")
    check_format(format_number)
    copies = []
    for number, campaign in enumerate(campaigns, 1):
        try:
            copies.append((yield from _read_campaign(campaign, format_number)))
        except Refusal as refusal:
            text = N_("Campaign {number} in this backup is damaged. {cause} Nothing was restored.")
            if refusal.reason == "unknown" and format_number > 1:
                text = N_(
                    "Campaign {number} in this backup is damaged, or from a newer Ready Room. "
                    "{cause} Nothing was restored."
                )
            raise Refusal("damaged", text, number=str(number), cause=refusal.message) from refusal
    return copies
