"""The chance that a draft succeeds or, if it is opposed, that its side wins."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ..draft import Draft, TaskFormState
from ..message import EMPTY_MESSAGE, Message
from ..refusal import Refusal
from ..tasks.computation import ComputedTask, compute_task
from ..tasks.context import TaskContext
from ..tasks.opposed import count_successes_to_win
from .task_odds import Odds, odds

# One render compares many similar tasks, most of which have the same dice.
_cached_odds = lru_cache(maxsize=128)(odds)


def compute_odds(
    computed_task: ComputedTask, aim: int | None = None, *, complications: bool = False
) -> Odds:
    """Return the odds with the free rerolls. Comparisons do not need `complications`."""
    rerolls = computed_task.rerolls
    return _cached_odds(
        computed_task.task,
        rerolls.dice,
        ship_rerolls=rerolls.ship,
        aim=aim,
        complications=complications,
    )


def count_required_successes(active: ComputedTask, reacting: ComputedTask) -> Counter[int]:
    """Count the outcomes of `reacting` by the number of successes that `active` then needs."""
    reacting_odds = compute_odds(reacting)
    rule_set = active.task.rule_set
    counts: Counter[int] = Counter()
    for successes, count in enumerate(reacting_odds.outcome_counts):
        if rule_set.reaction_sets_difficulty:
            base = max(successes, active.minimum_reaction) - reacting.steps
            counts[active.compute_difficulty(base)] += count
        else:
            counts[active.task.needed + max(0, successes - reacting_odds.needed)] += count
    return +counts


def compute_active_chance(active: ComputedTask, reacting: ComputedTask) -> Fraction:
    """Return the chance that `active` wins, before either side rolls."""
    counts = count_required_successes(active, reacting)
    wins = sum(count * compute_odds(active, needed).success for needed, count in counts.items())
    return Fraction(wins, counts.total())


def compute_reacting_chance(active: ComputedTask, reacting: ComputedTask) -> Fraction:
    """Return the chance that `reacting` wins. In 1e neither side wins if both fail."""
    chance = 1 - compute_active_chance(active, reacting)
    if active.task.rule_set.reaction_sets_difficulty:
        return chance
    return chance - (1 - compute_odds(reacting).success) * (1 - compute_odds(active).success)


class TaskPreview(NamedTuple):
    """A draft with its computed task, or with the reason that it cannot be computed."""

    context: TaskContext
    draft: Draft
    computed_task: ComputedTask | None
    refusal_message: (
        Message  # Why `computed_task` is None. It is `EMPTY_MESSAGE` if there is a plan.
    )
    other_side: ComputedTask | None  # The opponent's task, until the opponent has rolled.

    @classmethod
    def from_form_state(cls, context: TaskContext, form_state: TaskFormState) -> TaskPreview:
        draft, other = form_state.draft, form_state.other_side
        if other is None:
            return cls(context, draft, None, EMPTY_MESSAGE, None).with_draft(draft)
        # The reacting side rolls first, and uses up any hindrance that could apply to either.
        reacting, active = (draft, other) if draft.role == "reacting" else (other, draft)
        reacting_preview = cls.from_form_state(context, TaskFormState(reacting))
        if reacting_preview.computed_task is not None:
            context = context._replace(hindrances=context.get_remaining_hindrances(reacting))
        active_preview = cls.from_form_state(context, TaskFormState(active))
        preview, other_preview = (
            (reacting_preview, active_preview)
            if draft is reacting
            else (active_preview, reacting_preview)
        )
        return preview._replace(other_side=other_preview.computed_task)

    def with_draft(self, draft: Draft) -> TaskPreview:
        try:
            return self._replace(
                draft=draft,
                computed_task=compute_task(self.context, draft),
                refusal_message=EMPTY_MESSAGE,
            )
        except Refusal as refusal:
            return self._replace(draft=draft, computed_task=None, refusal_message=refusal.message)

    @property
    def chance(self) -> Fraction | None:
        """The chance to pass or to win an opposed task. It is None until both sides are set up."""
        return None if self.computed_task is None else self.compute_chance(self.computed_task)

    def compute_chance(self, computed_task: ComputedTask) -> Fraction | None:
        role = self.draft.role
        if not role:
            return compute_odds(computed_task).success
        if self.context.reaction is not None:
            return compute_odds(
                computed_task,
                count_successes_to_win(self.context.reaction, computed_task.task.needed),
            ).success
        if self.other_side is None or self.other_side.actor.member_id in self.context.redacted_ids:
            return None
        if role == "active":
            return compute_active_chance(computed_task, self.other_side)
        return compute_reacting_chance(self.other_side, computed_task)
