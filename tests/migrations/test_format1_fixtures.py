"""Games that release 1.0.0 played mean the same after the migration from format 1."""

from itertools import count

import pytest

from engine.storage.buffered_store import BufferedStore, MemoryStorage
from engine.storage.format1_storage import migrate_format_1_storage
from engine.storage.migrations.format1_keys import list_format_1_campaigns
from engine.storage.repository import CampaignRepository
from tests.support.backups import audit_storage, read_backup, restore
from tests.support.format1_equivalence import (
    assert_event_matches,
    assert_game_matches,
    assert_log_matches,
    assert_table_matches,
)
from tests.support.frozen import load_format1_fixture

GAME_COUNT = 10


def open_repository(items):
    tokens, seconds = count(), count(1_900_000_000)
    store = BufferedStore(MemoryStorage(dict(items)))
    return CampaignRepository(store, lambda: f"new{next(tokens)}", seconds.__next__)


def migrate_storage(fixture):
    repository = open_repository(fixture["storage"])
    migrate_format_1_storage(repository)
    assert list_format_1_campaigns(repository.store) == []
    return repository.current


def restore_backup(fixture):
    (campaign,) = restore(open_repository({}), read_backup(fixture["backup"]))
    return campaign


@pytest.mark.slow
@pytest.mark.parametrize("open_campaign", [migrate_storage, restore_backup])
@pytest.mark.parametrize("game_index", range(GAME_COUNT))
def test_state_history_and_log_agree(open_campaign, game_index):
    fixture = load_format1_fixture("random-play")[game_index]
    campaign, expected_game = open_campaign(fixture), dict(fixture["game"])
    audit_storage(campaign)
    assert not campaign.journal.unreadable
    assert not campaign.journal.missing_names
    assert_game_matches(campaign.game, expected_game)
    assert_log_matches(campaign, fixture["log"], fixture["undone_ids"])

    # Format 1 stored in one value what is now several. Stepping through a race between tabs over
    # that value can, rarely, leave another reaction or attempt beside the last roll.
    assert_matches = assert_game_matches if fixture["tab_count"] == 1 else assert_table_matches
    for walk in fixture["walks"]:
        is_undo = walk["direction"] == "undo"
        stack = campaign.history.undo if is_undo else campaign.history.redo
        assert len(stack) == len(walk["steps"])
        for step in walk["steps"]:
            assert_event_matches(campaign.undo() if is_undo else campaign.redo(), step["event"])
            expected_game |= step["changed"]
            assert_matches(campaign.game, expected_game)
    assert_log_matches(campaign, fixture["log"], fixture["undone_ids_after_walks"])


def test_an_undo_that_lost_a_race_leaves_the_roll_its_attempt():
    fixture = load_format1_fixture("lost-undo-race")
    assert fixture["game"]["owes_work"]
    assert_game_matches(migrate_storage(fixture).game, fixture["game"])
