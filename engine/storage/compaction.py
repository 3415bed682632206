"""Replacing a campaign's changes with a snapshot, and finding the room for it in a full store."""

from collections.abc import Iterable

from ..refusal import Refusal
from ..steps import Steps
from .archive import deletes_mission
from .buffered_store import PREFIX, BufferedStore
from .envelope import FORMAT, get_format, verify_envelope, wrap_json
from .history import History
from .journal import Journal, get_change_id
from .snapshot import Snapshot

CHANGES_PER_SNAPSHOT = 40
# A snapshot becomes the fallback only once it is this old, so that every tab has seen it.
SETTLE_SECONDS = 2
# The undo history holds a deleted mission's space, so it reaches back past this many at most.
MAX_UNDOABLE_MISSION_DELETIONS = 10


def compress_format_2_values(store: BufferedStore) -> Steps[None]:
    """Compress every campaign's format-2 snapshots and changes in place, which needs no room."""
    for key in store.keys(PREFIX):
        stored = store.get(key) or ""
        if (":save:" in key or ":change:" in key) and get_format(stored) == FORMAT - 1:
            try:
                compressed = wrap_json(verify_envelope(stored), compress=True)
            except Refusal:
                continue  # a damaged value stays as it is
            if len(compressed) < len(stored):
                store.try_put(key, compressed)
            yield


def _limit_deletions(history: History, maximum: int) -> History:
    """Drop the oldest undo steps until at most `maximum` of the rest delete a mission."""
    indexes = [index for index, step in enumerate(history.undo) if deletes_mission(step.patch)]
    if len(indexes) <= maximum:
        return history
    return history._replace(undo=history.undo[indexes[-1 - maximum] + 1 :])


class Compactor:
    """Decides when one campaign needs a new snapshot, writes it, and removes what it replaces."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._buffered_store = journal, journal.store
        self._is_running = False
        self._failure: tuple[History, int] | None = None  # the state, and the characters needed
        self._requested_count = 0
        self.has_shortened_history = False  # to make room in a full store

    @property
    def has_failed(self) -> bool:
        """Whether the last snapshot did not fit, and no tab has written one since."""
        failure = self._failure
        return (
            failure is not None
            and self._journal.base.history.change_count <= failure[0].change_count
        )

    def request_cleanup(self) -> None:
        """Ask for the two snapshots after which no stored one holds what was just deleted."""
        self._requested_count, self._failure = 2, None

    @property
    def is_due(self) -> bool:
        journal = self._journal
        # A snapshot would hide a missing change before the user had been told of it.
        if self._is_running or journal.is_newer or journal.lost_changes:
            return False
        if self._failure is not None and self.has_failed:
            history, required_size = self._failure
            change_count = journal.history.change_count - history.change_count
            return change_count >= CHANGES_PER_SNAPSHOT or self._buffered_store.has_room(
                required_size
            )
        return (
            len(journal.tail) >= CHANGES_PER_SNAPSHOT
            or self._requested_count > 0
            or journal.has_format_2_base
            or any(key.startswith(journal.prefix) for key in self._buffered_store.unsaved)
        )

    def compact(self) -> Steps[None]:
        """Write a snapshot if one is due. A change between two steps postpones it."""
        journal = self._journal
        journal.sync()
        if self.is_due and journal.base_age >= SETTLE_SECONDS:
            self._is_running = True
            try:
                yield from self._replace_changes()
            finally:
                self._is_running = False

    def _replace_changes(self) -> Steps[None]:
        journal = self._journal
        history, previous = journal.history, journal.base
        # The fallback would keep a format-2 snapshot or a long run of changes.
        if journal.has_format_2_base or len(journal.tail) > 2 * CHANGES_PER_SNAPSHOT:
            self._requested_count = 2
        limited = _limit_deletions(history, MAX_UNDOABLE_MISSION_DELETIONS)
        snapshot, values = yield from journal.build_snapshot(
            limited, merges_pages=self._buffered_store.has_headroom()
        )
        if not self._buffered_store.has_room(self._measure_values(values)):
            yield from compress_format_2_values(self._buffered_store)
        if not self._is_unchanged(history):
            return
        is_stored = self._store(snapshot, values, [])
        is_stored = is_stored or self._store(snapshot, values, self._find_obsolete(previous))
        shortened = _limit_deletions(history, 0)
        if not is_stored and shortened is not history:
            snapshot, values = yield from journal.build_snapshot(shortened)
            if not self._is_unchanged(history):
                return
            deleted = self._find_deleted_archives(previous, snapshot)
            is_stored = self._store(snapshot, values, self._find_obsolete(previous) + deleted)
            self.has_shortened_history |= is_stored
        if is_stored:
            self._failure, self._requested_count = None, max(0, self._requested_count - 1)
            self._remove_values(self._find_obsolete(previous))
        else:
            self._failure = (history, self._measure_values(values))
        self._buffered_store.flush()
        journal.sync()

    def _is_unchanged(self, history: History) -> bool:
        journal = self._journal
        journal.sync()
        is_gone = journal.is_erased or journal.has("deleted")
        return journal.history is history and not (is_gone or journal.is_newer)

    def _measure_values(self, values: dict[str, str]) -> int:
        prefix_length = len(self._journal.prefix)
        return sum(prefix_length + len(name) + len(text) for name, text in values.items())

    def _store(self, snapshot: Snapshot, values: dict[str, str], expendable: list[str]) -> bool:
        """Store `snapshot`, first removing the values in `expendable` if that will make it fit."""
        journal = self._journal
        if f"{journal.prefix}label" in self._buffered_store.unsaved:
            return False  # none of the campaign is stored yet
        if expendable:
            freed_size = self._measure_values(
                {name: journal.get_value(name) or "" for name in expendable}
            )
            if not self._buffered_store.has_room(self._measure_values(values) - freed_size):
                return False
            self._remove_values(expendable)
        return journal.store_snapshot(snapshot, values)

    def _find_obsolete(self, fallback: Snapshot) -> list[str]:
        """Return the names of the intact values that `fallback` and its successors do not need."""
        journal = self._journal
        names = [name for name in journal.get_names("save") if name < fallback.name]
        names += [
            name
            for name in journal.get_names("change")
            if fallback.history.includes(get_change_id(name))
        ]
        names += self._find_unused_values(fallback)
        return [name for name in names if journal.read(name, verify_envelope)]

    def _find_unused_values(self, fallback: Snapshot) -> list[str]:
        """Return the archives and merged log pages that no snapshot from `fallback` on lists."""
        journal = self._journal
        snapshots = [fallback, journal.base]
        for name in journal.get_names("save"):
            if fallback.name < name != journal.base.name and (other := journal.read_snapshot(name)):
                snapshots.append(other)
        if any(name.startswith("save:") for name in journal.unreadable):
            return []  # a damaged snapshot may list them
        used_names = {name for snapshot in snapshots for name in snapshot.archive_ids}
        used_names.update(page.key for snapshot in snapshots for page in snapshot.history.pages)
        # A later archive may belong to a snapshot that another tab is still writing.
        newest_id = fallback.name.removeprefix("save:")
        archives = (
            name for name in journal.get_names("archive") if name.split(":")[1] <= newest_id
        )
        return [name for name in (*archives, *fallback.replaced_pages) if name not in used_names]

    def _find_deleted_archives(self, previous: Snapshot, snapshot: Snapshot) -> list[str]:
        """Return the archives of `previous` that hold only records that have been deleted."""
        game = snapshot.history.game
        return [
            name
            for name, ids in previous.archive_ids.items()
            if name not in snapshot.archive_ids
            and not any(key in game.missions or key in game.roster for key in ids)
            and self._journal.read(name, verify_envelope) is not None
        ]

    def _remove_values(self, names: Iterable[str]) -> None:
        for name in names:
            self._buffered_store.remove(self._journal.prefix + name)
