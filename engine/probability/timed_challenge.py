"""The exact chance of finishing a timed challenge before its intervals run out.

The character with the best chance leads each remaining key task, and repeats it until it is done.
The only spend is saving time, which is bought whenever a success has enough Momentum for it.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from math import ceil, lcm
from typing import NamedTuple

from ..dice.result import resolve
from ..dice.scoring import D20_SIDES, Scoring
from ..dice.task import Task
from ..draft import Draft, TaskFormState
from ..missions.model import PlannedTask
from ..missions.progress import ATTEMPT_TIME
from ..refusal import Refusal
from ..steps import Steps, run_to_completion
from ..tasks.computation import ComputedTask, compute_task
from ..tasks.context import TaskContext
from ..tasks.planned import find_track_id, make_planned_track, planned_setup
from ..tasks.scene_status import SceneTaskStatus
from .forecast import TrackTransitions, compute_transitions, count_remaining_breakthroughs
from .leaders import find_best_leader_ids, list_candidates
from .task_preview import compute_odds, count_required_successes

_MAX_CHEAP_STATES = 1000
# The chance of each outcome of one attempt, by (whether it passed, the intervals that it took).
AttemptOutcomes = dict[tuple[bool, int], Fraction]


class KeyTaskForecast(NamedTuple):
    """The odds of one key task. A plain task is modelled as a track that one success finishes."""

    name: str
    member_id: str
    outcomes: tuple[AttemptOutcomes, ...]  # Indexed by the Breakthroughs gained so far.
    moves: TrackTransitions = TrackTransitions([[(0, 1, 1)]], 1)
    marked: int = 0

    @property
    def chance(self) -> Fraction:
        """The chance that the next attempt passes."""
        return sum(
            (chance for (passed, _), chance in self.outcomes[0].items() if passed), Fraction()
        )


def _count_rolls(scorings: Sequence[Scoring], *, is_unordered: bool) -> Counter[tuple[int, ...]]:
    """Count the rolls of these dice, with each band of faces represented by its lowest face."""
    rolls = Counter({tuple[int, ...](): 1})
    for scoring in scorings:
        previous_rolls, rolls, face = rolls, Counter(), 1
        for _, _, face_count in scoring.get_bands():
            for roll, count in previous_rolls.items():
                rolls[tuple(sorted((*roll, face))) if is_unordered else (*roll, face)] += (
                    count * face_count
                )
            face += face_count
    return rolls


def _iterate_results(task: Task) -> Iterator[tuple[int, int, Fraction]]:
    """Yield (successes, complications, chance), a joint distribution that `Odds` lacks."""
    leader_rolls = _count_rolls([task.get_scoring()] * task.rolled_dice, is_unordered=True)
    assist_rolls = _count_rolls(
        [assist.get_scoring(task.complication_range) for assist in task.assists], is_unordered=False
    )
    outcome_count = D20_SIDES ** (task.rolled_dice + len(task.assists))
    for dice, count in leader_rolls.items():
        for assist_dice, assist_count in assist_rolls.items():
            result = resolve(task, dice, assist_dice)
            yield (
                result.successes,
                result.complications,
                Fraction(count * assist_count, outcome_count),
            )


def _compute_attempt_outcomes(
    computed_task: ComputedTask, reacting: ComputedTask | None, *, delays: bool
) -> AttemptOutcomes:
    task = computed_task.task
    time_spend = task.rule_set.spends.get("time")
    needed_counts = (
        Counter({task.needed: 1})
        if reacting is None
        else count_required_successes(computed_task, reacting)
    )
    rolls = list(_iterate_results(task)) if delays else []
    outcomes: AttemptOutcomes = {}
    for needed, count in needed_counts.items():
        if not delays:
            rolls = [
                (successes, 0, chance)
                for successes, chance in enumerate(compute_odds(computed_task, needed).successes)
            ]
        share = Fraction(count, needed_counts.total())
        for successes, complications, chance in rolls:
            saved = time_spend is not None and successes - needed >= time_spend.price
            outcome = (successes >= needed, ATTEMPT_TIME - saved + complications)
            outcomes[outcome] = outcomes.get(outcome, 0) + share * chance
    return outcomes


def _build_best_form_state(
    context: TaskContext,
    name: str,
    task: PlannedTask,
    present_ids: Collection[str],
    active_trait_ids: tuple[str, ...],
) -> TaskFormState:
    base_draft = Draft(traits=active_trait_ids)
    draft = planned_setup(context, task, name=name, present=present_ids, before=base_draft).draft
    index = list_candidates(
        {member_id: context.roster[member_id] for member_id in present_ids}, context.rules
    )
    best = find_best_leader_ids(context, draft, index)
    if best is None:
        raise Refusal(
            "score", "“{title}” needs scores, and someone who can act.", title=task.title[:40]
        )
    leader_ids, _ = best
    if task.work is not None:  # The discipline adds to the Work.
        leader_ids.sort(
            key=lambda member_id: -context.roster[member_id].score(task.scores.discipline)
        )
    return planned_setup(
        context, task, leader_ids[0], name=name, present=present_ids, before=base_draft
    )


def _build_forecast(
    context: TaskContext, name: str, form_state: TaskFormState, *, delays: bool
) -> KeyTaskForecast:
    draft, other = form_state.draft, form_state.other_side
    computed_task, reacting = compute_task(context, draft), other and compute_task(context, other)
    outcomes = [_compute_attempt_outcomes(computed_task, reacting, delays=delays)]
    if not draft.track:
        return KeyTaskForecast(name, draft.leader.member_id, tuple(outcomes))
    track = context.tracks[draft.track]
    for gained in range(1, count_remaining_breakthroughs(track)):
        later_tracks = {draft.track: track._replace(breakthroughs=track.breakthroughs + gained)}
        outcomes.append(
            _compute_attempt_outcomes(
                compute_task(context._replace(tracks=later_tracks), draft), None, delays=delays
            )
        )
    transitions = compute_transitions(computed_task.make_attempt(draft.track, track))
    return KeyTaskForecast(name, draft.leader.member_id, tuple(outcomes), transitions, track.work)


def _iterate_remaining_tasks(status: SceneTaskStatus) -> Iterator[str]:
    """Yield the names of the unfinished key tasks in list order, each after its prerequisites."""
    remaining = {
        name: item for name, item in status.items.items() if item.task.is_key and not item.done
    }
    while remaining:
        name = next(
            name for name, item in remaining.items() if set(item.waits_for).isdisjoint(remaining)
        )
        del remaining[name]
        yield name


def is_cheap_to_forecast(status: SceneTaskStatus) -> bool:
    """Whether the chance is cheap enough to compute synchronously, during a render."""
    tracks = (
        item.task.work for item in status.items.values() if item.task.is_key and not item.done
    )
    state_count = sum(track.length * track.magnitude if track else 1 for track in tracks)
    return status.challenge is not None and state_count * status.challenge.left <= _MAX_CHEAP_STATES


def build_key_task_forecasts(
    context: TaskContext,
    status: SceneTaskStatus,
    present_ids: Collection[str],
    active_trait_ids: tuple[str, ...] = (),
    *,
    delays: bool = False,
) -> Steps[list[KeyTaskForecast]]:
    """Return a forecast per remaining key task. With `delays`, a complication costs an interval.

    Free rerolls count only without `delays`, since the best use of them would then depend on time.
    """
    context = context._replace(hindrances=(), reaction=None, active_side=None)
    forecasts = []
    for name in _iterate_remaining_tasks(status):
        task = status.items[name].task
        track = make_planned_track(name, task, context.rules)
        if track and not find_track_id(context.tracks, name, context.rules):
            context = context._replace(tracks={**context.tracks, name: track})
        form_state = _build_best_form_state(context, name, task, present_ids, active_trait_ids)
        yield
        forecasts.append(_build_forecast(context, name, form_state, delays=delays))
        yield
        if name in context.parties:
            party = context.parties[name] | {forecasts[-1].member_id}
            context = context._replace(parties={**context.parties, name: party})
    return forecasts


def list_key_task_forecasts(
    context: TaskContext,
    status: SceneTaskStatus,
    present_ids: Collection[str],
    active_trait_ids: tuple[str, ...] = (),
    *,
    delays: bool = False,
) -> list[KeyTaskForecast]:
    """Run `build_key_task_forecasts` to completion."""
    return run_to_completion(
        build_key_task_forecasts(context, status, present_ids, active_trait_ids, delays=delays)
    )


def _get_minimum_duration(forecast: KeyTaskForecast) -> int:
    """Return a lower bound on the intervals that the task takes."""
    max_earned = max(
        earned for transitions in forecast.moves.by_work for _, earned, _ in transitions
    )
    pass_count = ceil(len(forecast.outcomes) / max(1, max_earned))
    return pass_count * min(time for outcomes in forecast.outcomes for _, time in outcomes)


def _count_finishes(forecast: KeyTaskForecast, started: list[int], scale: int) -> Steps[list[int]]:
    """Return the count of outcomes that finish the task at each time, out of `scale ** time`.

    `started` has the count of outcomes that start it at each time.
    """
    transitions, work_outcome_count = forecast.moves
    weights = [
        [
            (passed, time, int(chance * scale**time / (work_outcome_count if passed else 1)))
            for (passed, time), chance in outcomes.items()
        ]
        for outcomes in forecast.outcomes
    ]
    finished = [0] * len(started)
    # By time, then by (Breakthroughs gained, Work marked). `passes` have yet to roll their Work,
    # so that `moves` is applied once per state and not once per duration of an attempt.
    states = [Counter({(0, forecast.marked): count} if count else {}) for count in started]
    passes = [Counter[tuple[int, int]]() for _ in started]
    for elapsed, state in enumerate(states):
        for (gained, marked), count in passes[elapsed].items():
            for new_work, earned, work_count in transitions[marked]:
                if gained + earned < len(weights):
                    state[gained + earned, new_work] += count * work_count
                else:
                    finished[elapsed] += count * work_count
        for key, count in state.items():
            gained, _ = key
            for passed, time, weight in weights[gained]:
                if elapsed + time < len(started):
                    (passes if passed else states)[elapsed + time][key] += count * weight
        state.clear()
        passes[elapsed].clear()
        yield
    return finished


def compute_chance_in_time(forecasts: Sequence[KeyTaskForecast], intervals: int) -> Steps[Fraction]:
    """Return the chance to finish every task within `intervals`, including on the last one."""
    durations = [_get_minimum_duration(forecast) for forecast in forecasts]
    slack = intervals - sum(durations)
    if slack < 0:
        return Fraction()
    scale = lcm(
        *(
            chance.denominator * forecast.moves.outcome_count
            for forecast in forecasts
            for outcomes in forecast.outcomes
            for chance in outcomes.values()
        )
    )
    # counts[0] is for the earliest possible time, so that no task is computed past the time that
    # the later ones need.
    counts = [1] + [0] * slack
    for forecast, duration in zip(forecasts, durations, strict=True):
        finishes = yield from _count_finishes(forecast, counts + [0] * duration, scale)
        counts = finishes[duration:]
    total = sum(count * scale ** (slack - delay) for delay, count in enumerate(counts))
    return Fraction(total, scale**intervals)


def get_chance_in_time(forecasts: Sequence[KeyTaskForecast], intervals: int) -> Fraction:
    """Run `compute_chance_in_time` to completion. Check `is_cheap_to_forecast` first."""
    return run_to_completion(compute_chance_in_time(forecasts, intervals))
