"""The pending steps and complications of a game."""

from typing import NamedTuple

from .cache import cache_last_call
from .combat.state import Hit
from .draft import Draft
from .game import Game
from .refusal import Refusal
from .tasks.extended import ExtendedAttempt
from .tasks.opposed import compute_gain
from .tasks.roll import Roll, UnsettledComplications


class ActiveSide(NamedTuple):
    """The reacting side of an opposed task has rolled."""

    reaction: Roll
    draft: Draft


class PendingWorkDice(NamedTuple):
    """A success on a first-edition extended task needs its challenge dice rolled."""

    attempt: ExtendedAttempt


class PendingHit(NamedTuple):
    """A hit needs its damage rolled, or its Injury taken or avoided."""

    hit: Hit


class Awaiting(NamedTuple):
    """The step that must come next, and the unsettled complications, which block nothing."""

    step: (
        ActiveSide | PendingWorkDice | PendingHit | None
    )  # Only `ActiveSide` allows an unrelated roll.
    complications: dict[str, UnsettledComplications]  # They are keyed by roll id, newest first.


def find_pending_hit(game: Game) -> Hit | None:
    """Return the hit that must be settled next, or None.

    It is derived from the last roll, so a reroll or a correction can add or remove it.
    """
    if game.combat_action is None or not game.combat_action.hits or game.last is None:
        return None
    winner = compute_gain(game.last, game.reaction).winner
    landed_hits = (hit for hit in game.combat_action.hits if winner and hit.roll_key == winner.key)
    return next((hit for hit in landed_hits if hit.weapon.rules == game.rules), None)


def check_no_pending_hit(game: Game) -> None:
    if find_pending_hit(game):
        raise Refusal("order", "Settle the last hit first.")


@cache_last_call
def awaiting(game: Game) -> Awaiting:
    """Return what `game` is waiting for."""
    step: ActiveSide | PendingWorkDice | PendingHit | None = None
    if game.attempt and game.attempt.awaits_dice and game.attempt.before.rules == game.rules:
        step = PendingWorkDice(game.attempt)
    elif hit := find_pending_hit(game):
        step = PendingHit(hit)
    elif contest := game.waiting_contest:
        step = ActiveSide(contest.reaction, game.active_side or Draft(role="active"))
    if not game.rule_set.has_traits:
        return Awaiting(step, {})
    earlier_items = sorted(game.unsettled.items(), reverse=True)
    return Awaiting(step, {**get_current_complications(game), **dict(earlier_items)})


def get_current_complications(game: Game) -> dict[str, UnsettledComplications]:
    """Return the unsettled complications of the last roll and of any reaction, by roll id."""
    rolls = (roll for roll in (game.last, game.reaction, game.paused_reaction) if roll is not None)
    return {
        roll.key: complications
        for roll in rolls
        if (complications := UnsettledComplications.from_roll(roll))
    }
