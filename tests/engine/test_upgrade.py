"""From format 1, on its frozen samples. tests/migrations has whole random games."""

import json
from contextlib import suppress
from pathlib import Path

import pytest

from engine import Refusal
from engine.codec import decode
from engine.draft import OwnTrait, TaskFormState
from engine.storage.buffered_store import MemoryStorage
from engine.storage.envelope import parse_envelope
from engine.storage.format1_storage import (
    is_waiting_for_room,
    migrate_format_1_storage,
    remove_migrated_sources,
    remove_old_copy,
)
from engine.storage.migrations.format1_keys import list_format_1_campaigns
from tests.support.backups import (
    audit_storage,
    copy_unpaged,
    covers_campaign,
    read_backup,
    restore,
    write_backup,
)
from tests.support.format1_saves import BAD_REDO, make_format1_store, wrap_format1_envelope
from tests.support.frozen import assert_contains, encode_with_defaults

from ..support.fake_storage import (
    InterruptedStorage,
    QuotaStorage,
    WriteInterrupted,
    raise_threat,
    read_whole_log,
)

FIXTURES = Path(__file__).parents[1] / "fixtures"
OLD = json.loads((FIXTURES / "storage-format-1.json").read_text())


def open_migrated(tab, storage):
    repository = tab(storage)
    if list_format_1_campaigns(repository.store):
        migrate_format_1_storage(repository)
    return repository


def get_format_1_items(storage):
    return {key: storage.items[key] for key in storage.keys("readyroom:")}


def _load_from_storage(tab):
    return open_migrated(tab, MemoryStorage(dict(OLD))).current


def _load_from_backup(tab):
    return restore(tab(), read_backup((FIXTURES / "backup-format-1.json").read_bytes()))[0]


@pytest.mark.parametrize("load", [_load_from_storage, _load_from_backup])
def test_format_1_opens_whole(tab, load):
    campaign = load(tab)
    audit_storage(campaign)
    assert not (campaign.journal.unreadable or campaign.journal.missing_names)
    game, old = (
        encode_with_defaults(campaign.game),
        json.loads((FIXTURES / "format-1-state.json").read_text()),
    )
    last, surplus = old["last"], old["surplus"]
    # Move the fields that format 2 stores elsewhere or in another form.
    last["actor"] = {field: last.pop(field) for field in ("who", "name", "side")}
    surplus["actor"] = {field: surplus.pop(field) for field in ("name", "side")}
    old["attempt"] = {**last.pop("attempt"), "actor": last["actor"], "passed": True}
    old["receipts"] = [
        {"key": key, "who": "m1"} for key in last.pop("bought") + last.pop("inspired")
    ]
    last["settled"] = [{}] * (last.pop("swapped") + last.pop("written"))
    assert game["tracks"][last["track"]]["name"] == last.pop("label")
    talent, inspiration = last["offers"]
    talent |= {"source": "talents", "talents": [talent.pop("name")]}
    del inspiration["name"]
    for member in old["roster"].values():
        member["talents"] = [{"name": old_talent["name"]} for old_talent in member["talents"]]
    assert_contains(game, old, "game")
    assert all(list(game[part]) == list(old[part]) for part in ("roster", "traits", "tracks"))

    log, initial_game = read_whole_log(campaign), campaign.game
    assert len(log) == 151
    assert sum(entry.is_undone for entry in log) == 1
    assert log[-1].events[0].name == campaign.name == "USS Petrel"
    campaign.redo()
    states = []
    for _ in range(100):
        states.append(campaign.game)
        campaign.undo()
        campaign.game.check()
    assert campaign.next_undo is None
    assert states[1] == initial_game
    for state in reversed(states):
        campaign.redo()
        assert campaign.game == state


def test_storage_and_backup_upgrade_alike(tab):
    stored, restored = (copy_unpaged(load(tab)) for load in (_load_from_storage, _load_from_backup))
    assert stored._replace(metadata=None) == restored._replace(metadata=None)


@pytest.mark.slow
def test_migration_interrupted_at_any_write_finishes_at_next_start(tab):
    # Keep only a few changes, so that the test is quick.
    skipped = sorted(key for key in OLD if ":change:" in key)[3:]
    old = {key: text for key, text in OLD.items() if key not in skipped}
    old |= make_format1_store("gone", 2) | make_format1_store("side", 3)
    old |= {"readyroom:gone:deleted": "1", "readyroom:current": "side"}
    uninterrupted = InterruptedStorage(dict(old))
    open_migrated(tab, uninterrupted)

    def get_permanent_items(storage):
        keys = storage.keys("readyroom2:")
        return {key: storage.items[key] for key in keys if not key.endswith(("upgraded", "probe"))}

    for writes in range(InterruptedStorage.writes - uninterrupted.writes):
        storage = InterruptedStorage(dict(old))
        storage.writes = writes
        with pytest.raises(WriteInterrupted):
            open_migrated(tab, storage)
        repository = open_migrated(tab, MemoryStorage(storage.items))
        assert get_permanent_items(storage) == get_permanent_items(uninterrupted), writes
        assert list_format_1_campaigns(repository.store) == [], writes


@pytest.fixture
def full_storage():
    storage = QuotaStorage(dict(OLD))
    storage.fill(spare=40_000)
    return storage


def test_full_storage_keeps_format_1_data_until_migration_fits(tab, full_storage):
    repository = open_migrated(tab, full_storage)
    campaign = repository.current
    assert campaign.undo() == campaign.redo()
    raise_threat(campaign, 50)
    repository.store_optional_value(campaign, "setup", "noted")
    remove_migrated_sources(repository)
    assert is_waiting_for_room(repository.store, "main")
    assert get_format_1_items(full_storage) == OLD
    full_storage.room = 10**9
    repository.store.flush()
    remove_migrated_sources(repository)
    assert repository.store.unsaved == {}
    assert list_format_1_campaigns(repository.store) == []
    reopened = tab(full_storage).current
    assert copy_unpaged(reopened) == copy_unpaged(campaign)
    assert reopened.game.threat == 55
    assert len(read_whole_log(reopened)) == 201
    assert reopened.journal.get_value("setup") == "noted"


def test_undo_works_on_unsaved_migration(tab, full_storage):
    waiting, written = open_migrated(tab, full_storage).current, _load_from_storage(tab)
    for _ in range(40):
        assert waiting.undo() == written.undo()
    assert waiting.game == written.game
    assert len(read_whole_log(waiting)) == 151


def test_unsaved_migration_makes_no_partial_writes(tab, full_storage):
    repository = open_migrated(tab, full_storage)
    writes = full_storage.writes
    repository.store.flush()
    assert full_storage.writes == writes


def test_campaign_that_does_not_fit_blocks_no_other(tab, full_storage):
    full_storage.items |= make_format1_store("side", 3)
    raise_threat(open_migrated(tab, full_storage).find("side"), 1)
    assert tab(full_storage).find("side").game.threat == 4


def test_a_backup_unlocks_removing_the_old_copy_even_after_a_reload(tab, full_storage):
    (copy,) = read_backup(write_backup([copy_unpaged(open_migrated(tab, full_storage).current)]))
    repository = open_migrated(tab, full_storage)
    assert covers_campaign(copy, repository.current)
    remove_old_copy(repository.store, "main")
    assert repository.store.unsaved == {}
    assert list_format_1_campaigns(repository.store) == []
    assert copy_unpaged(tab(full_storage).current) == copy._replace(
        log=tuple(copy.read_log())[::-1], pages=(), undone_ids=()
    )


def test_the_old_copy_is_put_back_if_the_new_one_still_does_not_fit(tab, full_storage):
    repository = open_migrated(tab, full_storage)
    raise_threat(repository.current, 1)
    set_item = full_storage.set

    def refuse_format_2(key, value):
        if key.startswith("readyroom2:"):
            raise OSError("full")
        set_item(key, value)

    full_storage.set = refuse_format_2
    remove_old_copy(repository.store, "main")
    assert get_format_1_items(full_storage) == OLD


def test_two_tabs_that_wait_for_room_upgrade_to_one_campaign(tab, full_storage):
    repositories = [open_migrated(tab, full_storage) for _ in range(2)]
    full_storage.room = 10**9
    for repository in repositories:
        raise_threat(repository.current, 90)
        remove_migrated_sources(repository)
    fresh = tab(full_storage).current
    assert all(
        copy_unpaged(repository.current) == copy_unpaged(fresh) for repository in repositories
    )
    assert fresh.game.threat == 185
    assert len(read_whole_log(fresh)) == 331


@pytest.mark.parametrize(("kind", "entries"), [("save", 151), ("log", 51), ("change", 151)])
@pytest.mark.parametrize(
    "corrupt", [lambda text: text[:50], lambda text: wrap_format1_envelope([{"what": 1}])]
)
def test_a_damaged_value_is_kept_and_reported(tab, kind, entries, corrupt):
    key = (min if kind == "change" else max)(key for key in OLD if f":{kind}:" in key)
    campaign = open_migrated(tab, MemoryStorage({**OLD, key: corrupt(OLD[key])})).current
    audit_storage(campaign)
    assert campaign.journal.collect_unreadable_values()[key.split(":", 2)[2]].endswith(
        corrupt(OLD[key])
    )
    # Format 1 kept an earlier mission's name only in the log.
    assert campaign.game._replace(past_mission_names={}) == _load_from_storage(tab).game._replace(
        past_mission_names={}
    )
    assert len(read_whole_log(campaign)) == entries
    assert campaign.is_writable


def test_every_campaign_is_migrated_with_its_auxiliary_values(tab):
    draft = {"helpers": [{}, {}, {"ship": True}], "fee_by_threat": 1}
    draft["own_traits"] = [["Vulcan", "easier"]]
    old = (
        make_format1_store("main", 1)
        | make_format1_store("uss-aurora", 2)
        | make_format1_store("gone", 3)
    )
    old |= {
        "readyroom:current": "uss-aurora",
        "readyroom:gone:deleted": "1",
        "readyroom:uss-aurora:backed-up": "1",
        "readyroom:uss-aurora:draft": wrap_format1_envelope({"draft": draft, "link": "d=2"}),
        "readyroom:main:draft": "?",
    }
    repository = open_migrated(tab, MemoryStorage(old))
    threat_by_name = {
        campaign.name: campaign.game.threat for campaign in repository.list_campaigns()
    }
    assert threat_by_name == {"My campaign": 1, "Uss Aurora": 2}
    assert [campaign.game.threat for campaign in repository.list_campaigns(deleted=True)] == [3]
    assert repository.current is repository.find("USS Aurora")
    assert repository.find("main").game.threat == 1
    assert list_format_1_campaigns(repository.store) == []
    assert repository.count_changes_since_backup(repository.current) == 0
    stored_form = parse_envelope(repository.current.journal.get_value("setup"))
    draft = decode(TaskFormState, stored_form["setup"]).draft
    assert [helper.fee_paid_with for helper in draft.helpers] == ["momentum", "threat", "momentum"]
    assert draft.own_traits == (OwnTrait("Vulcan", "easier"),)
    assert stored_form["link"] == "d=2"


def test_nothing_is_upgraded_under_a_newer_version(tab):
    storage = MemoryStorage({**OLD, "readyroom3:anything": "1"})
    open_migrated(tab, storage)
    assert storage.items == {**OLD, "readyroom3:anything": "1"}


def test_a_backup_whose_redo_cannot_be_undone_is_refused():
    campaign = {"key": "a", "name": "A", "game": {}, "redo": [BAD_REDO]}
    with pytest.raises(Refusal, match=r"Campaign 1 in this backup is damaged\. .* undo history"):
        read_backup(json.dumps({"readyroom": "backup", "format": 1, "campaigns": [campaign]}))


@pytest.mark.parametrize("step_count", [0, 1, 2])
def test_stored_campaign_with_invalid_redo_is_playable_and_can_be_backed_up(tab, step_count):
    old = make_format1_store("main", 1)
    old["readyroom:a:save:00000002-old"] = wrap_format1_envelope({"redo": [BAD_REDO], "changes": 2})
    for number, step in enumerate(("redoes", "undoes")[:step_count], 1):
        change = {"id": f"0000000{number}-old", step: "7"}
        old[f"readyroom:a:change:{change['id']}"] = wrap_format1_envelope(change)
    storage = MemoryStorage(old)
    campaign = open_migrated(tab, storage).find("a")
    for step in (campaign.redo, campaign.undo):
        with suppress(Refusal):
            step()
    repository = tab(storage)
    raise_threat(repository.find("a"), 1)
    assert [campaign.game.threat for campaign in repository.list_campaigns()] == [1, 1]
    copies = read_backup(write_backup(map(copy_unpaged, repository.list_campaigns())))
    assert [copy.game for copy in copies] == [
        campaign.game for campaign in repository.list_campaigns()
    ]
