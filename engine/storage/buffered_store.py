"""Key-value storage that may be full, with a write buffer so that a failed write loses nothing."""

from typing import Protocol

# The number is that of the key layout, which formats 2 and 3 share.
KEY_LAYOUT = 2
PREFIX = f"readyroom{KEY_LAYOUT}:"
_HEADROOM_CHARACTERS = 250_000
_PROBE_KEY = f"{PREFIX}probe"


class Storage(Protocol):
    def get(self, key: str) -> str | None: ...
    def set(self, key: str, value: str) -> None:
        """Raises `OSError` if the value cannot be stored."""

    def remove(self, key: str) -> None: ...
    def keys(self, prefix: str) -> list[str]:
        """Return the sorted keys that start with `prefix`."""


class MemoryStorage:
    def __init__(self, items: dict[str, str] | None = None) -> None:
        self.items = {} if items is None else items

    def get(self, key: str) -> str | None:
        return self.items.get(key)

    def set(self, key: str, value: str) -> None:
        self.items[key] = value

    def remove(self, key: str) -> None:
        self.items.pop(key, None)

    def keys(self, prefix: str) -> list[str]:
        return sorted(key for key in self.items if key.startswith(prefix))


class BufferedStore:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.unsaved: dict[str, str] = {}
        self._batches: list[list[str]] = []  # the keys of `unsaved`, in writing order
        self._extended_campaigns: set[str] = set()  # stored, and with unsaved values

    def get(self, key: str) -> str | None:
        return self.unsaved.get(key) or self._storage.get(key)

    def keys(self, prefix: str) -> list[str]:
        self._drop_erased_campaigns()
        keys = self._storage.keys(prefix)
        if self.unsaved:
            return sorted({*keys, *(key for key in self.unsaved if key.startswith(prefix))})
        return keys

    def remove(self, key: str) -> None:
        if self.unsaved.pop(key, None) is not None:
            # If the key is used again, it is queued last.
            self._batches = [[other for other in batch if other != key] for batch in self._batches]
        self._storage.remove(key)

    def try_put(self, key: str, value: str) -> bool:
        try:
            self._storage.set(key, value)
        except OSError:
            return False
        return True

    def try_put_all(self, values: dict[str, str]) -> bool:
        """Store and verify all of `values`. On failure, change nothing and return False."""
        previous_values = {key: self._storage.get(key) for key in values}
        changed_values = {
            key: value for key, value in values.items() if value != previous_values[key]
        }
        # A partial write and its rollback would notify other tabs, which would retry their own.
        if len(changed_values) > 1 and not self.has_room(
            sum(map(len, (*changed_values, *changed_values.values())))
        ):
            return False
        written = []
        for key, value in changed_values.items():
            written.append(key)
            if not self.try_put(key, value) or self._storage.get(key) != value:
                for written_key in written:
                    self._restore_value(written_key, previous_values[written_key])
                return False
        return True

    def _restore_value(self, key: str, value: str | None) -> None:
        if value is None:
            self._storage.remove(key)
        else:
            self.try_put(key, value)

    def put(self, values: dict[str, str]) -> None:
        """Store new keys together, or keep them in `unsaved` until there is room."""
        self.unsaved |= values
        self._batches.append(list(values))
        self.flush()

    def flush(self, *, only: str | None = None) -> None:
        """Store the buffered values, or only those of the campaign whose key is `only`."""
        # In order, because other tabs take a tab's later change as proof of its earlier ones.
        # A campaign that does not fit blocks no other.
        self._drop_erased_campaigns()
        pending_batches: list[list[str]] = []
        # The space that an erasure frees must not be filled with that campaign's changes.
        blocked_campaigns = {
            campaign
            for campaign in self._extended_campaigns
            if self._is_stored(campaign, "deleted")
        }
        for batch in self._batches:
            values = {key: self.unsaved[key] for key in batch if key in self.unsaved}
            campaigns = {key.split(":")[1] for key in values}
            if (
                campaigns & blocked_campaigns
                or only not in (None, *campaigns)
                or not self.try_put_all(values)
            ):
                pending_batches.append(batch)
                blocked_campaigns |= campaigns
            else:
                for key in values:
                    del self.unsaved[key]
        self._batches = pending_batches
        unsaved_campaigns = {key.split(":")[1] for key in self.unsaved}
        self._extended_campaigns = {
            campaign for campaign in unsaved_campaigns if self._is_stored(campaign, "label")
        }

    def _is_stored(self, campaign: str, name: str) -> bool:
        return self._storage.get(f"{PREFIX}{campaign}:{name}") is not None

    def _drop_erased_campaigns(self) -> None:
        """Drop the buffered changes of campaigns that another tab erased: they would be orphans."""
        for campaign in [
            key for key in self._extended_campaigns if not self._is_stored(key, "label")
        ]:
            self._extended_campaigns.remove(campaign)
            for key in [key for key in self.unsaved if key.startswith(f"{PREFIX}{campaign}:")]:
                self.remove(key)

    def has_headroom(self) -> bool:
        return self.has_room(_HEADROOM_CHARACTERS)

    def has_room(self, character_count: int) -> bool:
        """Test by writing, because browsers count quota differently and other pages share it."""
        if character_count <= 0:
            return True
        fits = self.try_put(_PROBE_KEY, " " * character_count)
        self._storage.remove(_PROBE_KEY)
        return fits
