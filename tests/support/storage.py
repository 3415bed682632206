"""A storage with a quota that records its reads and can be interrupted at any write."""

from itertools import count

from engine.storage.buffered_store import BufferedStore, MemoryStorage
from engine.storage.repository import CampaignRepository

_TOKENS, _SECONDS = count(), count(2_000_000_000)


class TabClosed(BaseException):
    pass


class InstrumentedStorage(MemoryStorage):
    def __init__(self, items=None, quota=10**9):
        super().__init__(dict(items or {}))
        self.quota, self.read_keys = quota, []
        self.write_count, self.write_limit = 0, 10**9
        self.used = sum(len(key) + len(value) for key, value in self.items.items())

    def _count_write(self):
        if self.write_count >= self.write_limit:
            raise TabClosed
        self.write_count += 1

    def get(self, key):
        self.read_keys.append(key)
        return super().get(key)

    def set(self, key, value):
        growth = len(value) - len(self.items[key]) if key in self.items else len(key + value)
        if growth > 0 and self.used + growth > self.quota:
            raise OSError("The quota is exceeded")
        self._count_write()
        self.used += growth
        super().set(key, value)

    def remove(self, key):
        if key in self.items:
            self._count_write()
            self.used -= len(key + self.items[key])
            super().remove(key)


def open_campaign(storage):
    """Return the current campaign, in a new tab whose clock gains a second at each reading."""
    return CampaignRepository(
        BufferedStore(storage), lambda: f"t{next(_TOKENS):07}", _SECONDS.__next__
    ).current


def compact_until_idle(campaign):
    for _ in range(10):
        campaign.compact()
    assert not campaign.compactor.is_due
