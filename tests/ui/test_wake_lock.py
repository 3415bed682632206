"""The wake lock setting, with the browser's answers arriving in any order."""

import random
from functools import partial

import pytest

from engine.storage.buffered_store import MemoryStorage
from ui.app.wake_lock import WakeLock


@pytest.mark.parametrize("seed", range(20))
def test_no_lock_is_leaked_and_the_stored_choice_is_the_one_shown(seed):
    rng, storage = random.Random(seed), MemoryStorage()
    pending, held_locks, errors = [], set(), []
    wake_lock = WakeLock(storage, pending.append, errors.append)
    for lock_id in range(200):
        match rng.choice(["toggle", "restore", "tap", "grant", "refuse"]):
            case "toggle":
                wake_lock.set_enabled(not wake_lock.is_enabled)
            case "restore":
                wake_lock.restore()
            case "tap":
                wake_lock.retry_on_tap()
            case "grant" if pending:
                held_locks.add(lock_id)
                pending.pop(rng.randrange(len(pending)))(partial(held_locks.remove, lock_id))
            case "refuse" if pending:
                was_enabled, error_count = wake_lock.is_enabled, len(errors)
                pending.pop(rng.randrange(len(pending)))(None)
                was_disabled = was_enabled and not wake_lock.is_enabled
                assert len(errors) - error_count == int(was_disabled)
        assert len(held_locks) <= int(wake_lock.is_enabled)
        assert WakeLock(storage, pending.append, errors.append).is_enabled == wake_lock.is_enabled
