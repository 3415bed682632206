"""What the next roll is for, and whether it can be made."""

from typing import Literal, NamedTuple

from ..awaiting import PendingHit, awaiting
from ..commands.rolls import is_roll_optional, is_target_missing
from ..game import Game
from ..probability.task_preview import TaskPreview
from ..refusal import Refusal
from .next_roll import count_pending_challenge_dice, get_simultaneous_reaction

RollStage = Literal[
    "damage",  # challenge dice are owed for a hit
    "work",  # challenge dice are owed for an extended task
    "reaction",  # the reacting side must roll before this one
    "incomplete",  # the draft cannot be computed
    "no-target",  # an attack has no target yet
    "task",
]


class RollStatus(NamedTuple):
    stage: RollStage
    challenge_dice: int = 0
    can_pass_unrolled: bool = False  # the task needs no successes, so rolling is optional
    rolls_both_sides: bool = False
    payment_refusal: Refusal | None = None


def get_roll_status(game: Game, preview: TaskPreview) -> RollStatus:
    step, draft, computed = awaiting(game).step, preview.draft, preview.computed_task
    if challenge_dice := count_pending_challenge_dice(game):
        return RollStatus("damage" if isinstance(step, PendingHit) else "work", challenge_dice)
    rolls_both_sides = get_simultaneous_reaction(preview) is not None
    can_pass_unrolled = (
        computed is not None
        and is_roll_optional(draft, computed.task)
        and not (computed.passes_outright or rolls_both_sides)
    )
    if draft.role == "active" and step is None and not rolls_both_sides:
        return RollStatus("reaction", can_pass_unrolled=can_pass_unrolled)
    if computed is None:
        return RollStatus("incomplete")
    if is_target_missing(game, draft):
        return RollStatus("no-target", can_pass_unrolled=can_pass_unrolled)
    return RollStatus(
        "task",
        can_pass_unrolled=can_pass_unrolled,
        rolls_both_sides=rolls_both_sides,
        payment_refusal=game.get_payment_refusal(computed.cost, draft.leader.member_id),
    )
