"""An immutable mapping that decodes most of its values on first access.

A long campaign has hundreds of played missions and NPCs that no tap reads. Storage loads them as
a `LazyMapping`. The functions here take any mapping and cost no more than its resident part,
whereas `{**mapping}` and `mapping.values()` load every segment.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import chain, compress
from operator import is_not


class Segment[Value]:
    """Values that are stored together under `name`, and loaded together."""

    def __init__(
        self, name: str, keys: tuple[str, ...], load: Callable[[], Mapping[str, Value]]
    ) -> None:
        self.name, self.keys, self._load = name, keys, load

    @cached_property
    def values(self) -> Mapping[str, Value]:
        return self._load()


class LazyMapping[Value](Mapping[str, Value]):
    """`resident` holds decoded values. `archived` gives the segment of every other key."""

    def __init__(self, resident: dict[str, Value], archived: dict[str, Segment[Value]]) -> None:
        self.resident, self.archived = resident, archived

    def __getitem__(self, key: str) -> Value:
        return self.resident[key] if key in self.resident else self.archived[key].values[key]

    def __contains__(self, key: object) -> bool:
        return key in self.resident or key in self.archived

    def __iter__(self) -> Iterator[str]:
        return chain(self.archived, self.resident)

    def __len__(self) -> int:
        return len(self.resident) + len(self.archived)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping) or len(self) != len(other):
            return False
        return all(self.get(key) == other.get(key) for key in find_changed_keys(self, other))

    def __repr__(self) -> str:
        return f"LazyMapping({self.resident!r}, {len(self.archived)} archived)"


def get_resident[Value](mapping: Mapping[str, Value]) -> Mapping[str, Value]:
    """Return the items of `mapping` that are not archived: all of them, for a plain mapping."""
    return mapping.resident if isinstance(mapping, LazyMapping) else mapping


def get_archived[Value](mapping: Mapping[str, Value]) -> Mapping[str, Segment[Value]]:
    """Return the segment of each archived key of `mapping`."""
    return mapping.archived if isinstance(mapping, LazyMapping) else {}


def update_items[Value](
    mapping: Mapping[str, Value], updates: Mapping[str, Value | None]
) -> Mapping[str, Value]:
    """Return a copy of `mapping` with `updates` applied. A value of None removes its key."""
    resident = dict(get_resident(mapping))
    for key, value in updates.items():
        if value is None:
            resident.pop(key, None)
        else:
            resident[key] = value
    if not isinstance(mapping, LazyMapping):
        return resident
    archived = mapping.archived
    if unarchived_keys := [key for key in updates if key in archived]:
        archived = dict(archived)
        for key in unarchived_keys:
            del archived[key]
    return LazyMapping(resident, archived)


def find_changed_keys[Value](old: Mapping[str, Value], new: Mapping[str, Value]) -> list[str]:
    """Return the keys that were added or removed, or whose values may be different objects."""
    old_resident, new_resident = get_resident(old), get_resident(new)
    if list(old_resident) == list(new_resident):  # the usual case, compared without a Python loop
        differs = map(is_not, old_resident.values(), new_resident.values(), strict=True)
        keys = list(compress(old_resident, differs))
    else:
        keys = [key for key, value in old_resident.items() if value is not new_resident.get(key)]
        keys += [key for key in new_resident if key not in old_resident]
    old_archived, new_archived = get_archived(old), get_archived(new)
    if old_archived is not new_archived and (old_archived or new_archived):
        moved_keys = {key for key, _ in old_archived.items() ^ new_archived.items()}
        keys += sorted(moved_keys.difference(keys))
    return keys
