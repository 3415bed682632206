"""One campaign's keys, in storage that several tabs share without a lock.

No tab overwrites a value that holds data. Each command is a *change* under its own key, and a
*snapshot* ("save:...") periodically sums the changes up. The state is the latest readable snapshot
plus the changes that it lacks, in id order, so tabs that see the same keys reach the same state.
"""

from bisect import bisect_left, insort
from collections.abc import Callable, Collection, Iterator
from functools import partial

from ..codec import decode, encode
from ..game import Game
from ..lazy_mapping import get_archived
from ..log import LogEntry
from ..refusal import Refusal
from ..steps import Steps, run_to_completion
from .archive import ArchiveReader
from .buffered_store import PREFIX, BufferedStore
from .envelope import FORMAT, get_format, parse_envelope, serialize_envelope, verify_envelope
from .history import Change, History, LogPage
from .snapshot import ARCHIVE_SIZES, Snapshot, build_snapshot, parse_snapshot


def make_newer_version_refusal() -> Refusal:
    return Refusal("newer", "A newer Ready Room has saved this campaign. Update to play on.")


class Journal:
    def __init__(
        self, store: BufferedStore, key: str, writer: str, clock: Callable[[], float]
    ) -> None:
        """`writer` is unique to this tab, and `clock` gives seconds since 1970."""
        self.store, self.tab_id, self._clock = store, writer, clock
        self.prefix = f"{PREFIX}{key}:"
        self.history = History()
        self.unreadable: dict[str, Refusal] = {}  # by name; these are removed only on request
        self.is_erased = False  # by another tab, which leaves `history` unchanged
        self._keys: list[str] = []
        self._archives = ArchiveReader(self.read)
        self.base, self._base_time = Snapshot(), clock()
        self.has_format_2_base = False
        self.tail: list[str] = []  # the names of the changes that were replayed on `base`
        self._missing_values: list[str] = []
        self._expected_change_ids: set[str] = set()  # the parents of loaded changes
        self.sync()

    @property
    def is_stored(self) -> bool:
        return bool(self._keys)

    @property
    def is_newer(self) -> bool:
        """Whether storage holds an intact value that this version does not understand."""
        return any(refusal.reason in ("newer", "unknown") for refusal in self.unreadable.values())

    @property
    def base_age(self) -> float:
        """The seconds since this tab first saw `base`."""
        return abs(self._clock() - self._base_time)

    def has(self, name: str) -> bool:
        index = bisect_left(self._keys, self.prefix + name)
        return self._keys[index : index + 1] == [self.prefix + name]

    def get_value(self, name: str) -> str | None:
        return self.store.get(self.prefix + name)

    def get_names(self, kind: str) -> list[str]:
        """Return the sorted names `<kind>:...` of the values not known to be unreadable."""
        start = bisect_left(self._keys, f"{self.prefix}{kind}:")
        end = bisect_left(self._keys, f"{self.prefix}{kind};")  # the character after ":"
        names = (key.removeprefix(self.prefix) for key in self._keys[start:end])
        return [name for name in names if name not in self.unreadable]

    def read[Read](self, name: str, parse: Callable[[str], Read]) -> Read | None:
        """Return the parsed value `name`, or None if it is absent or found `unreadable`."""
        stored = self.get_value(name)
        try:
            return None if stored is None else parse(stored)
        except Refusal as refusal:
            self.unreadable[name] = refusal
            return None

    def sync(self) -> None:
        """Load the values that other tabs have written."""
        keys = self.store.keys(self.prefix)
        # A campaign that is started under the key of an erased one is another campaign.
        if keys == self._keys or self.is_erased:
            return
        self._keys = keys
        self.is_erased = not keys and self.history.change_count > 0
        # An erasure arrives key by key, and always after the "deleted" marker.
        if self.is_erased or (self.has("deleted") and self.history.change_count):
            return
        self.unreadable = {
            name: refusal for name, refusal in self.unreadable.items() if self.has(name)
        }
        self._choose_base()
        is_in_base = self.base.history.includes
        tail = [name for name in self.get_names("change") if not is_in_base(get_change_id(name))]
        if tail[: len(self.tail)] != self.tail:
            self._reset_to_base()
        for name in tail[len(self.tail) :]:
            if self.read(name, self._replay):
                self.tail.append(name)
        self._find_missing_values()

    def _find_missing_values(self) -> None:
        present = {*self.get_names("log"), *self.get_names("archive"), *self.unreadable}
        expected = (*(page.key for page in self.history.pages), *self.base.archive_ids)
        self._missing_values = [name for name in expected if name not in present]

    def _parse_change(self, stored: str) -> Change:
        change = decode(Change, parse_envelope(stored))
        return change._replace(patch=self._archives.resolve_references(change.patch, {}))

    def _replay(self, stored: str) -> Change:
        change = self._parse_change(stored)
        if not self.history.includes(change.parent):
            self._expected_change_ids.add(change.parent)
        self.history = self.history.apply_change(change)
        return change

    def read_snapshot(self, name: str) -> Snapshot | None:
        return self.read(name, partial(parse_snapshot, self._archives, name))

    def _choose_base(self) -> None:
        for name in reversed(self.get_names("save")):
            if name == self.base.name:
                return
            if snapshot := self.read_snapshot(name):
                self._set_base(snapshot)
                self.has_format_2_base = get_format(self.get_value(name) or "") == FORMAT - 1
                return
        if self.base.name:
            self._set_base(Snapshot())

    def _set_base(self, snapshot: Snapshot) -> None:
        self.base, self._base_time, self.has_format_2_base = snapshot, self._clock(), False
        self._reset_to_base()

    def _reset_to_base(self) -> None:
        self.history, self.tail, self._expected_change_ids = self.base.history, [], set()

    def append(self, change: Change, game: Game | None = None) -> None:
        """Store a change made in this tab. `game` is its result, if that is already computed."""
        latest = max(self.history.last_change_ids.values(), default="0").partition("-")[0]
        counter = int(latest) + 1 if latest.isdecimal() else self.history.change_count + 1
        change = change._replace(
            id=f"{counter:08}-{self.tab_id}", parent=self.history.head, time=int(self._clock())
        )
        name = f"change:{change.id}"
        self.history = self.history.apply_change(change, game)
        patch = self._archives.insert_references(change.patch, self.base.archive_ids)
        self.store.put(
            {self.prefix + name: serialize_envelope(encode(change._replace(patch=patch)))}
        )
        self.tail.append(name)
        insort(self._keys, self.prefix + name)

    def withdraw(self, change_id: str) -> Change | None:
        """Remove and return this tab's last change if it is unsaved, as it blocks later writes."""
        key = f"{self.prefix}change:{change_id}"
        if (
            change_id != self.history.last_change_ids.get(self.tab_id)
            or key not in self.store.unsaved
        ):
            return None
        change = self._parse_change(self.store.unsaved[key])
        self.store.remove(key)
        self.store.flush()
        self.sync()
        return change

    def build_snapshot(
        self, history: History, lost_names: Collection[str] = (), *, merges_pages: bool = False
    ) -> Steps[tuple[Snapshot, dict[str, str]]]:
        return build_snapshot(
            self._archives, history, self.tab_id, self.base, lost_names, merges_pages=merges_pages
        )

    def store_snapshot(self, snapshot: Snapshot, values: dict[str, str]) -> bool:
        """Store `values` and make `snapshot` the base. If they do not fit, store nothing."""
        if not self.store.try_put_all({self.prefix + name: text for name, text in values.items()}):
            return False
        for name in self.tail:
            if self.prefix + name in self.store.unsaved:
                self.store.remove(self.prefix + name)
        self._set_base(snapshot)
        self.sync()
        return True

    def load_archives(self) -> Steps[None]:
        """Decode every archived record, so that a later search or listing need not."""
        for collection in ARCHIVE_SIZES:
            archived = get_archived(getattr(self.history.game, collection))
            for segment in dict.fromkeys(archived.values()):
                _ = segment.values
                yield

    def audit(self) -> Steps[None]:
        """Verify the checksums of the values that loading did not need to read."""
        for kind in ("save", "change", "log", "archive"):
            for name in self.get_names(kind):
                self.read(name, verify_envelope)
                yield
        self.read("label", verify_envelope)
        if (head := self.get_value("head")) and not self.history.includes(head):
            self._expected_change_ids.add(head)

    def store_head(self) -> None:
        """Store the id of the last change, without which its loss could not be detected."""
        if self.history.head not in ("", self.get_value("head")) and not self.lost_changes:
            self.store.try_put(f"{self.prefix}head", self.history.head)

    @property
    def lost_changes(self) -> list[str]:
        names = (f"change:{change_id}" for change_id in sorted(self._expected_change_ids))
        return [name for name in names if not self.has(name)]

    @property
    def missing_names(self) -> list[str]:
        """The changes, log pages and archives that should be in storage and are not."""
        if self.is_erased or self.has("deleted"):
            return []
        return self.lost_changes + self._missing_values

    @property
    def has_lost_snapshots(self) -> bool:
        # Until there is a second snapshot, every change is kept to rebuild from.
        return not self.base.name and sum(name.startswith("save:") for name in self.unreadable) > 1

    def collect_unreadable_values(self) -> dict[str, str]:
        """Return the unreadable values, and those that only an unreadable snapshot refers to."""
        known = {*(page.key for page in self.history.pages), *self.base.replaced_pages}
        names = [*self.unreadable, *(name for name in self.get_names("log") if name not in known)]
        if self.has_lost_snapshots:
            names += self.get_names("archive")
        # Damage can leave a lone surrogate, which cannot be encoded in a file.
        return {
            name: (self.get_value(name) or "").encode(errors="replace").decode() for name in names
        }

    def _check_not_newer(self) -> None:
        if self.is_newer:
            raise make_newer_version_refusal()

    def accept_losses(self) -> None:
        """Remove what is unreadable, and stop looking for what is missing."""
        self._check_not_newer()
        for name in (*self.unreadable, "head"):
            self.store.remove(self.prefix + name)
        self.sync()
        self.drop_pages([page for page in self.history.pages if not self.has(page.key)])
        if self.missing_names:
            steps = self.build_snapshot(self.history, self._missing_values)
            if not self.store_snapshot(*run_to_completion(steps)):
                raise Refusal("full", "There is no room to save the campaign. Make room first.")

    def drop_pages(self, pages: list[LogPage]) -> None:
        self._check_not_newer()
        for page in pages:
            self.store.remove(self.prefix + page.key)
        self.sync()
        if pages:
            self.append(Change(drops_pages=tuple(page.key for page in pages)))
            self._find_missing_values()

    def log(self, mission: int | None = None) -> Iterator[LogEntry]:
        """Yield the log of `mission`, or all of it, newest first. Pages are read on demand."""
        undone_ids = set(self.history.undone_ids)
        for entry in self._read_entries(mission):
            yield entry._replace(is_undone=True) if entry.id in undone_ids else entry

    def _read_entries(self, mission: int | None) -> Iterator[LogEntry]:
        from .log_pages import read_page

        yield from (
            entry for entry in reversed(self.history.recent) if mission in (None, entry.mission)
        )
        for page in reversed(self.history.pages):
            if mission in (None, page.mission):
                yield from reversed(self.read(page.key, read_page) or ())


def get_change_id(name: str) -> str:
    return name.removeprefix("change:")
