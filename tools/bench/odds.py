"""Odds against icepool, on the same tasks and attacks, in CPython."""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from fractions import Fraction
from statistics import median
from typing import Any

import icepool

from engine import Task, odds

from ..build import ROOT
from . import attacks
from .campaigns import make_random_task

SAMPLE_SIZE = 300
RUN_COUNT = 9
Solver = Callable[[Any], object]
TaskOddsSummary = tuple[Fraction, Fraction, Fraction]


def _make_icepool_die(target: int, critical: int) -> Any:
    return icepool.Die([(face <= target) + (face <= critical) for face in range(1, 21)])


def compute_task_odds_with_icepool(task: Task) -> TaskOddsSummary:
    """Return the odds from the rules alone, so that tests can check the engine against them."""
    die = _make_icepool_die(task.target_number, task.discipline if task.focus else 1)
    total = task.rolled_dice @ die + 2 * task.determination
    if task.assists:
        assist_total = sum(
            _make_icepool_die(
                assist.attribute + assist.discipline, assist.discipline if assist.focus else 1
            )
            for assist in task.assists
        )
        total = total.map(
            lambda leader_total: leader_total + assist_total if leader_total else 0, star=False
        )
    no_complication_odds = Fraction(20 - task.complication_range, 20) ** (
        task.rolled_dice + len(task.assists)
    )
    mean_momentum = (total - task.difficulty).clip(0, None).mean()
    return total.probability(">=", task.difficulty), 1 - no_complication_odds, mean_momentum


def compute_task_odds_with_engine(task: Task) -> TaskOddsSummary:
    chance = odds(task)
    return chance.success, chance.complication, chance.mean_momentum


def compute_attack_odds_with_icepool(attack: attacks.AttackCase) -> Fraction:
    task = attack.task
    die = _make_icepool_die(task.target_number, task.discipline if task.focus else 1)
    hits: Fraction = (task.rolled_dice @ die).probability(">=", task.difficulty)
    return hits * attacks.compute_harm_odds_with_icepool(attack)


# By name: a generator of inputs, the engine's solver and icepool's.
COMPARISONS: dict[str, tuple[Callable[[random.Random], Any], Solver, Solver]] = {
    "tasks": (make_random_task, compute_task_odds_with_engine, compute_task_odds_with_icepool),
    "attacks": (
        attacks.make_random_attack,
        attacks.compute_attack_odds_with_engine,
        compute_attack_odds_with_icepool,
    ),
}


def _time_solver(solver: Solver, inputs: list[Any]) -> tuple[float, list[object]]:
    start = time.perf_counter()
    answers = list(map(solver, inputs))
    return (time.perf_counter() - start) / len(inputs), answers


def _measure_row(name: str) -> str:
    # A new process and new inputs for each run, so that no cache of either library starts warm.
    command = [sys.executable, "-m", __name__, name]
    runs = [subprocess.check_output(command, cwd=ROOT) for _ in range(RUN_COUNT)]
    engine_times, icepool_times = zip(*(map(float, run.split()) for run in runs), strict=True)
    ratio = median(
        icepool_time / engine_time
        for engine_time, icepool_time in zip(engine_times, icepool_times, strict=True)
    )
    times = f"{median(engine_times) * 1e6:.0f} µs | {median(icepool_times) * 1e6:.0f} µs"
    return f"| Each of {SAMPLE_SIZE} varied {name} | {times} | {ratio:.0f}× |"


def build_report() -> str:
    header = ["| Odds | Ready Room | icepool | Ratio |", "|---|---|---|---|"]
    return "\n".join([*header, *map(_measure_row, COMPARISONS)])


if __name__ == "__main__":
    make_input, engine_solver, icepool_solver = COMPARISONS[sys.argv[1]]
    sample = [make_input(random.Random()) for _ in range(SAMPLE_SIZE)]
    (engine_time, answers), (icepool_time, expected) = (
        _time_solver(engine_solver, sample),
        _time_solver(icepool_solver, sample),
    )
    if answers != expected:
        sys.exit("The engine and icepool disagree.")
    print(engine_time, icepool_time)
