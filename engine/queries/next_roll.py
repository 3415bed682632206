"""The next roll: which dice it needs, and the command that takes their faces."""

from collections.abc import Callable
from typing import NamedTuple

from ..awaiting import PendingHit, PendingWorkDice, awaiting
from ..combat.protocol import get_action_rules
from ..commands import lazy_combat
from ..commands.challenges import RollWork
from ..commands.rolls import RollOpposed, RollTask, make_extended_attempt
from ..dice.challenge import CHALLENGE_FACES
from ..dice.scoring import D20_SIDES
from ..dice.task import Task
from ..draft import Draft, TaskFormState
from ..game import Game
from ..probability.task_preview import TaskPreview
from ..tasks.computation import compute_task
from ..turn import Command

RollFunction = Callable[
    [int, int], tuple[int, ...]
]  # takes a number of dice and of sides; returns faces


class DiceRequest(NamedTuple):
    die_count: int
    sides: int


def _count_d20s(task: Task) -> int:
    return task.rolled_dice + len(task.assists)


def get_simultaneous_reaction(preview: TaskPreview) -> Task | None:
    """Return the reacting side's task if one tap rolls it with an attack or a planned task.

    A reacting side that has rerolls to choose rolls first and alone, so the result is then None.
    """
    reaction, draft = preview.other_side, preview.draft
    if not (draft.action or draft.planned) or draft.role != "active" or reaction is None:
        return None
    has_rerolls = reaction.rerolls.dice or any(each.second_try for each in reaction.task.assists)
    return None if has_rerolls else reaction.task


def _get_simultaneous_reaction(game: Game, form: TaskFormState) -> Task | None:
    if form.other_side is None:
        return None
    return get_simultaneous_reaction(TaskPreview.from_form_state(game.setting, form))


def count_pending_challenge_dice(game: Game) -> int:
    """Return the number of challenge dice that the game is waiting for."""
    step = awaiting(game).step
    if isinstance(step, PendingWorkDice):
        return step.attempt.challenge_dice
    return step.hit.pending_dice_count if isinstance(step, PendingHit) else 0


def get_dice_request(game: Game, form: TaskFormState) -> DiceRequest:
    """Return the dice of the next roll. Raises `Refusal` if it is a task that is not valid."""
    if challenge_dice := count_pending_challenge_dice(game):
        return DiceRequest(challenge_dice, len(CHALLENGE_FACES))
    die_count = _count_d20s(compute_task(game.setting, form.draft).task)
    if reaction := _get_simultaneous_reaction(game, form):
        die_count += _count_d20s(reaction)
    return DiceRequest(die_count, D20_SIDES)


def _make_task_command(
    game: Game,
    form: TaskFormState,
    faces: tuple[int, ...],
    challenge_faces: tuple[int, ...],
    roll_dice: RollFunction | None,
) -> Command:
    reaction = _get_simultaneous_reaction(game, form)
    if reaction is None or form.other_side is None:
        return RollTask(form.draft, faces, challenge_faces, form.other_side)
    active_count = _count_d20s(compute_task(game.setting, form.draft).task)
    if roll_dice is not None and len(faces) == active_count:
        faces += roll_dice(_count_d20s(reaction), D20_SIDES)
    active_faces, reaction_faces = faces[:active_count], faces[active_count:]
    return RollOpposed(form.other_side, reaction_faces, form.draft, active_faces, challenge_faces)


def make_command_from_faces(
    game: Game, form: TaskFormState, faces: tuple[int, ...], roll_dice: RollFunction | None = None
) -> Command:
    """Return the command for the next roll, with `faces` as its dice.

    The active side's faces come first. If the reacting side's are missing, `roll_dice` rolls them.
    """
    if isinstance(awaiting(game).step, PendingWorkDice):
        return RollWork(faces)
    if count_pending_challenge_dice(game):
        return lazy_combat.hit_updates.RollDamage(faces)
    return _make_task_command(game, form, faces, (), roll_dice)


def _count_challenge_dice_on_success(game: Game, draft: Draft) -> int:
    if draft.action is not None:
        hits = get_action_rules(draft.action).make_hits(game.setting, draft)
        return hits[0].pending_dice_count if hits else 0
    if not draft.track:
        return 0
    attempt = make_extended_attempt(game, draft, compute_task(game.setting, draft))
    return attempt.challenge_dice if attempt else 0


def make_rolled_command(game: Game, form: TaskFormState, roll_dice: RollFunction) -> Command:
    """Return the command for the next roll, including the challenge dice that a success needs."""
    faces = roll_dice(*get_dice_request(game, form))
    if count_pending_challenge_dice(game):
        return make_command_from_faces(game, form, faces)
    challenge_dice = _count_challenge_dice_on_success(game, form.draft)
    challenge_faces = roll_dice(challenge_dice, len(CHALLENGE_FACES)) if challenge_dice else ()
    return _make_task_command(game, form, faces, challenge_faces, None)
