"""The exact chance of finishing an extended task within a number of attempts."""

from collections import Counter
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from ..dice.challenge import CHALLENGE_FACES
from ..draft import Draft
from ..refusal import check_range
from ..tasks.computation import ComputedTask, compute_task
from ..tasks.context import TaskContext
from ..tasks.extended import ExtendedAttempt, Track
from .challenge_dice import iterate_outcomes
from .task_preview import compute_odds

MAX_ATTEMPTS = 20


class TrackTransitions(NamedTuple):
    """How a successful attempt can advance a track."""

    # For each amount of Work marked, a list of (new Work, Breakthroughs earned, outcome count).
    by_work: list[list[tuple[int, int, int]]]
    outcome_count: int


def _count_work_outcomes(track: Track, dice_count: int, extra: int) -> Counter[tuple[int, bool]]:
    """Count the outcomes by Work done and by whether they have an Effect for Triumphant."""
    counts: Counter[tuple[int, bool]] = Counter()
    for total, effects, count in iterate_outcomes(dice_count):
        counts[track.compute_work(total + extra, effects), track.triumphant and effects > 0] += (
            count
        )
    return counts


def count_remaining_breakthroughs(track: Track) -> int:
    """Return the Breakthroughs that `track` still needs. Filling a 2e track counts as one."""
    return track.magnitude - track.breakthroughs if track.uses_work else 1


def compute_transitions(attempt: ExtendedAttempt) -> TrackTransitions:
    """Return the transitions of the attempt's track if the attempt succeeds."""
    track = attempt.effective_track
    work_amounts = range(track.length + 1)
    if not track.uses_work:
        impact = track.compute_impact(attempt.discipline + attempt.extra)
        new_amounts = [min(track.length, marked + impact) for marked in work_amounts]
        return TrackTransitions([[(work, int(work == track.length), 1)] for work in new_amounts], 1)
    dice_count = attempt.challenge_dice
    work_outcomes = _count_work_outcomes(track, dice_count, attempt.extra).items()
    by_work = []
    for marked in work_amounts:
        counts: Counter[tuple[int, int]] = Counter()
        if marked >= track.work:  # Lower amounts are unreachable.
            for (work, has_effect), count in work_outcomes:
                earned = track.compute_breakthroughs(marked, work, effect=has_effect)
                counts[min(track.length, marked + work), earned] += count
        by_work.append([(*target, count) for target, count in counts.items()])
    return TrackTransitions(by_work, len(CHALLENGE_FACES) ** dice_count)


def _compute_later_chances(
    context: TaskContext, draft: Draft, first_task: ComputedTask
) -> list[Fraction]:
    """Return the success chance of attempts after the first, by Breakthroughs gained.

    Hindrances and talents with limited uses apply only to the first attempt.
    """
    track = context.tracks[draft.track]
    limited_keys = {talent.key for talent in first_task.dice.talents if talent.ability.per}
    switched = tuple(key for key in draft.switched if key not in limited_keys)
    later_draft = draft._replace(switched=switched)
    chances = []
    for gained in range(count_remaining_breakthroughs(track)):
        later_track = track._replace(breakthroughs=track.breakthroughs + gained)
        later_context = context._replace(tracks={draft.track: later_track}, hindrances=())
        chances.append(compute_odds(compute_task(later_context, later_draft)).success)
    return chances


def compute_completion_chances(
    context: TaskContext, draft: Draft, attempts: int = 10
) -> list[Fraction]:
    """Return the chances that repeating `draft` finishes its track within 1 to `attempts` rolls."""
    check_range("attempts", attempts, 1, MAX_ATTEMPTS)
    first_task = compute_task(context, draft)
    track = context.tracks[draft.track]
    level_count = count_remaining_breakthroughs(track)
    chances = [
        compute_odds(first_task).success,
        *_compute_later_chances(context, draft, first_task),
    ]
    denominator = lcm(*(chance.denominator for chance in chances))
    first_weight, *later_weights = [int(chance * denominator) for chance in chances]
    transitions, work_outcome_count = compute_transitions(
        first_task.make_attempt(draft.track, track)
    )

    # states[gained][marked] counts the unfinished outcomes by Breakthroughs gained and Work marked.
    states = [[0] * (track.length + 1) for _ in range(level_count)]
    states[0][track.work] = outcome_count = 1
    forecast = []
    for attempt_index in range(attempts):
        success_weights = later_weights if attempt_index else [first_weight] * level_count
        outcome_count *= denominator * work_outcome_count
        # A failure leaves the state unchanged.
        next_states = [
            [count * (denominator - weight) * work_outcome_count for count in row]
            for row, weight in zip(states, success_weights, strict=True)
        ]
        for gained, row in enumerate(states):
            for marked, count in enumerate(row):
                if count:
                    success_count = count * success_weights[gained]
                    for new_work, earned, work_count in transitions[marked]:
                        if gained + earned < level_count:
                            next_states[gained + earned][new_work] += success_count * work_count
        states = next_states
        forecast.append(1 - Fraction(sum(map(sum, states)), outcome_count))
    return forecast
