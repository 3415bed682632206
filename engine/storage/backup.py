"""A campaign detached from storage, and the backup file that holds every campaign."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ..codec import encode, stored_as
from ..game import Game
from ..log import LogEntry
from ..refusal import Refusal
from ..steps import Steps
from .campaign import Campaign, CampaignMetadata
from .envelope import FORMAT, dump_json, unwrap_json, verify_envelope
from .history import UndoStep
from .log_pages import StoredPage, mark_struck, read_page
from .patch import PatchMode, apply_patch

_ENTRY_ID = re.compile(r'\{"id":"([^"]*)","time":')


def keep_valid_steps(
    game: Game, steps: tuple[UndoStep, ...], mode: PatchMode, *, refuse_damage: bool = False
) -> Steps[tuple[UndoStep, ...]]:
    """Return the last of `steps`, as far as they can be applied from `game` and reversed again.

    With `refuse_damage`, a malformed step raises `Refusal` instead of ending the history.
    """
    for index in reversed(range(len(steps))):
        try:
            game = apply_patch(game, steps[index].patch, mode)
            apply_patch(game, steps[index].patch, "merge" if mode == "revert" else "revert")
        except Refusal as refusal:
            # Two tabs at once can leave a step that clashes, with nothing damaged.
            if refuse_damage and refusal.reason != "clash":
                raise
            return steps[index + 1 :]
        yield
    return steps


@stored_as(undone_ids="struck", metadata="label")
class CampaignBackup(NamedTuple):
    """A whole campaign. In a backup file, `pages` and `struck` are merged into `log`."""

    metadata: CampaignMetadata
    game: Game
    log: tuple[LogEntry, ...] = ()  # the entries after `pages`, oldest first
    undo: tuple[UndoStep, ...] = ()
    redo: tuple[UndoStep, ...] = ()
    deleted: bool = False
    unreadable: Mapping[str, str] = {}  # damaged stored values; a restore ignores them
    pages: tuple[StoredPage, ...] = ()
    undone_ids: tuple[str, ...] = ()  # as in `History`

    @property
    def name(self) -> str:
        return self.game.name or self.metadata.name

    @property
    def log_length(self) -> int:
        return sum(page.entry_count for page, _ in self.pages) + len(self.log)

    def read_log(self) -> Iterator[LogEntry]:
        """Yield every log entry, newest first."""
        undone_ids = set(self.undone_ids)
        yield from reversed(mark_struck(self.log, undone_ids))
        for _, text in reversed(self.pages):
            yield from reversed(mark_struck(read_page(text), undone_ids))


def copy_campaign(campaign: Campaign) -> Steps[CampaignBackup]:
    journal, history, game = campaign.journal, campaign.history, campaign.game
    # Before the first yield, because a compaction between steps may replace pages.
    pages = [
        StoredPage(page, journal.get_value(page.key) or "")
        for page in history.pages
        if journal.read(page.key, verify_envelope)
    ]
    yield from journal.load_archives()
    return CampaignBackup(
        metadata=campaign.metadata,
        # Plain mappings, which refer to none of this campaign's archives.
        game=game._replace(roster=dict(game.roster), missions=dict(game.missions)),
        log=history.recent,
        # One step that cannot be applied must not make the whole backup invalid.
        undo=(yield from keep_valid_steps(history.game, history.undo, "revert")),
        redo=(yield from keep_valid_steps(history.game, history.redo, "merge")),
        deleted=campaign.is_deleted,
        unreadable=journal.collect_unreadable_values(),
        pages=tuple(pages),
        undone_ids=history.undone_ids,
    )


def _collect_entry_ids(pages: Iterable[StoredPage]) -> Steps[set[str]]:
    entry_ids: set[str] = set()
    for _, text in pages:
        entry_ids.update(_ENTRY_ID.findall(unwrap_json(text)))
        yield
    return entry_ids


def covers_campaign(copy: CampaignBackup, campaign: Campaign) -> Steps[bool]:
    """Return whether `copy` holds all the log pages and unreadable values of `campaign`."""
    if copy.metadata.id != campaign.metadata.id:
        return False
    current = yield from copy_campaign(campaign)
    required_ids = yield from _collect_entry_ids(current.pages)
    copied_ids = yield from _collect_entry_ids(copy.pages)
    copied_ids.update(entry.id for entry in copy.log)
    return required_ids <= copied_ids and current.unreadable.items() <= copy.unreadable.items()


def _dump_log(copy: CampaignBackup) -> Steps[str]:
    undone_ids = set(copy.undone_ids)
    arrays = []
    for _, text in copy.pages:
        array = unwrap_json(text)
        # A page is copied as text unless one of its entries needs marking.
        if not undone_ids.isdisjoint(_ENTRY_ID.findall(array)):
            array = dump_json(encode(mark_struck(read_page(text), undone_ids)))
        arrays.append(array)
        yield
    arrays.append(dump_json(encode(mark_struck(copy.log, undone_ids))))
    return f"[{','.join(array[1:-1] for array in arrays if array != '[]')}]"


def _encode_game(game: Game) -> Steps[object]:
    data = encode(game._replace(roster={}, missions={}))
    for collection in ("roster", "missions"):
        for key, record in getattr(game, collection).items():
            data.setdefault(collection, {})[key] = encode(record)
            yield
    return data


def write_backup(copies: Iterable[CampaignBackup]) -> Steps[str]:
    """Return the text of a backup file."""
    campaigns = []
    for copy in copies:
        data = encode(copy._replace(game=Game(), log=(), pages=(), undone_ids=()))
        data["game"] = yield from _encode_game(copy.game)
        log = yield from _dump_log(copy)
        campaigns.append(f'{dump_json(data)[:-1]},"log":{log}}}')
        yield
    return f'{{"readyroom":"backup","format":{FORMAT},"campaigns":[{",".join(campaigns)}]}}'
