"""Detecting format-1 data in storage without loading the code that migrates it."""

from ..buffered_store import BufferedStore

OLD_PREFIX = "readyroom:"
# Format 2 left this value behind each campaign that it migrated. It holds no data.
MOVED_MARKER = "save:moved"


def list_format_1_campaigns(store: BufferedStore) -> list[str]:
    """Return the keys of the campaigns that have a format-1 change, snapshot or log page."""
    split_keys = (key.split(":", 2) for key in store.keys(OLD_PREFIX))
    return sorted(
        {
            parts[1]
            for parts in split_keys
            if len(parts) == 3 and ":" in parts[2] and parts[2] != MOVED_MARKER
        }
    )
