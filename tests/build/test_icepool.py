import random

from tools.bench import attacks
from tools.bench.campaigns import make_random_task
from tools.bench.odds import (
    compute_attack_odds_with_icepool,
    compute_task_odds_with_engine,
    compute_task_odds_with_icepool,
)


def test_icepool_agrees_on_pools_too_large_for_brute_force():
    rng = random.Random(3)
    tasks = [make_random_task(rng) for _ in range(200)]
    assert max(task.rolled_dice + len(task.assists) for task in tasks) == 13
    assert list(map(compute_task_odds_with_engine, tasks)) == list(
        map(compute_task_odds_with_icepool, tasks)
    )


def test_icepool_agrees_on_injuries_and_breaches():
    rng = random.Random(3)
    sample = [attacks.make_random_attack(rng) for _ in range(150)]
    assert sum(attack.weapon.has("spread") for attack in sample) > 20
    assert list(map(attacks.compute_attack_odds_with_engine, sample)) == list(
        map(compute_attack_odds_with_icepool, sample)
    )
