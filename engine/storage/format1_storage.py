"""Migrating campaigns from the keys of format 1 to the current ones.

A campaign is written whole, with a last value, `upgraded`, that lists its format-1 source values.
Only the listed values are then removed, so the migration can be interrupted at any write.
Format-1 values that appear later are migrated as a campaign of their own.
"""

from contextlib import suppress
from zlib import crc32

from ..codec import decode, encode
from ..log import LogEntry
from ..refusal import Refusal
from ..rules.limits import MAX_NAME_LENGTH
from .buffered_store import PREFIX, BufferedStore
from .campaign import CampaignMetadata
from .envelope import dump_json, parse_envelope, serialize_envelope, wrap_json
from .history import Change, History
from .migrations import format1
from .migrations.format1_keys import MOVED_MARKER, OLD_PREFIX, list_format_1_campaigns
from .repository import CURRENT_CAMPAIGN_KEY, CampaignRepository

_UNREADABLE = "Unreadable in format 1: "
# Joins a format-1 key, which has no underscore, to the suffix of a campaign of later values.
_LATE_SEPARATOR = "_late"


def _read_old_values(store: BufferedStore, old_key: str) -> dict[str, str]:
    prefix = f"{OLD_PREFIX}{old_key}:"
    values = {key.removeprefix(prefix): store.get(key) or "" for key in store.keys(prefix)}
    values.pop(MOVED_MARKER, None)
    return values


def _compute_checksum(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def _convert_value(name: str, old_values: dict[str, str]) -> str:
    """Decoding the value proves that it will load. Encoding it again omits the defaults."""
    kind, body = name.partition(":")[0], parse_envelope(old_values[name], (1,))
    if kind == "change":
        return serialize_envelope(
            encode(decode(Change, format1.run_conversion(format1.convert_change, body)))
        )
    if kind == "log":
        entries = decode(
            tuple[LogEntry, ...], format1.run_conversion(format1.convert_log_entries, body)
        )
        return wrap_json(dump_json(encode(entries)), compress=True)
    history = decode(History, format1.run_conversion(format1.convert_snapshot, body))
    # Format 1 still listed the pages that a user had removed.
    pages = tuple(page for page in history.pages if page.key in old_values)
    return serialize_envelope(encode(history._replace(pages=pages)))


def _derive_campaign_id(old_values: dict[str, str]) -> str:
    """Return an id that is the same in every tab. The values' names hold tabs' random tokens."""
    names = [name for name in old_values if ":" in name]
    texts = ("".join(names), "".join(old_values[name] for name in names))
    return "".join(f"{_compute_checksum(text):08x}" for text in texts)


def _convert_campaign(
    key: str, label: CampaignMetadata, old_values: dict[str, str]
) -> dict[str, str]:
    # A format-2 label makes `Campaign.migrate` apply the next migration too.
    values = {"label": wrap_json(dump_json(encode(label)), compress=False, format_number=2)}
    for name, text in old_values.items():
        if ":" in name:
            try:
                values[name] = _convert_value(name, old_values)
            except Refusal:
                values[name] = _UNREADABLE + text
        elif name in ("deleted", "backed-up"):
            values[name] = text
        elif name == "draft":
            with suppress(Refusal):
                values["setup"] = serialize_envelope(
                    format1.run_conversion(format1.convert_task_form, parse_envelope(text, (1,)))
                )
    values["upgraded"] = serialize_envelope(
        {name: _compute_checksum(text) for name, text in old_values.items()}
    )
    return {f"{PREFIX}{key}:{name}": text for name, text in values.items()}


def _get_record_key(key: str) -> str:
    return f"{PREFIX}{key}:upgraded"


def _read_migrated_checksums(store: BufferedStore, key: str) -> dict[str, int]:
    with suppress(Refusal):
        return dict(parse_envelope(store.get(_get_record_key(key)) or ""))
    return {}


def is_waiting_for_room(store: BufferedStore, key: str) -> bool:
    """Whether the migrated campaign `key` exists only in memory."""
    return _get_record_key(key) in store.unsaved


def remove_old_copy(store: BufferedStore, key: str) -> None:
    """Remove the format-1 source of the campaign `key`. Put it back if `key` still does not fit."""
    checksums = _read_migrated_checksums(store, key)
    if not checksums:
        return
    old_key = key.partition(_LATE_SEPARATOR)[0]
    removed = {
        f"{OLD_PREFIX}{old_key}:{name}": text
        for name, text in _read_old_values(store, old_key).items()
        if checksums.get(name) == _compute_checksum(text) or ":" not in name
    }
    for storage_key in removed:
        store.remove(storage_key)
    store.flush(only=key)
    if is_waiting_for_room(store, key):
        for storage_key, text in removed.items():
            store.try_put(storage_key, text)
    else:
        store.try_put(_get_record_key(key), serialize_envelope({}))
        store.flush()


def remove_migrated_sources(repository: CampaignRepository) -> None:
    """Remove the format-1 values that have been stored again in the current format."""
    for key in repository.keys():  # noqa: SIM118
        if not (repository.is_outdated or is_waiting_for_room(repository.store, key)):
            remove_old_copy(repository.store, key)


def migrate_format_1_storage(repository: CampaignRepository) -> None:
    """Migrate all format-1 data. A campaign that does not fit beside its source stays in memory."""
    store = repository.store
    if repository.is_outdated:
        return
    remove_migrated_sources(repository)
    old_current_key = store.get(f"{OLD_PREFIX}current") or "main"
    for old_key in list_format_1_campaigns(store):
        old_values = _read_old_values(store, old_key)
        campaign_id, name = _derive_campaign_id(old_values), format1.get_default_name(old_key)
        if store.get(_get_record_key(old_key)) is None:
            key, label = old_key, CampaignMetadata(campaign_id, name, old_key)
            if old_key == old_current_key and store.get(CURRENT_CAMPAIGN_KEY) is None:
                store.put({CURRENT_CAMPAIGN_KEY: key})
        else:
            key = f"{old_key}{_LATE_SEPARATOR}{campaign_id}"
            label = CampaignMetadata(campaign_id, f"{name[: MAX_NAME_LENGTH - 20]} (older tab)")
        store.put(_convert_campaign(key, label, old_values))
        remove_migrated_sources(repository)
