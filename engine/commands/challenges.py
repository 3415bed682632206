"""Rolling challenge dice, alone or for an extended task."""

from typing import Literal, NamedTuple

from ..awaiting import PendingWorkDice, awaiting
from ..codec import stored_as
from ..dice.challenge import ChallengeDice
from ..events import ChallengeRolled, SpendBought, WorkSkipped
from ..game import Game
from ..refusal import Refusal
from ..rules.editions import check_supported
from ..tasks.extended import ExtendedAttempt
from ..transaction import Transaction
from ..types import Side
from .payment import get_spender, pay_for_spend
from .rerolls import add_rerolled_indexes, replace_faces
from .scene_updates import apply_attempt, make_subject


def _log_challenge_roll(transaction: Transaction, challenge: ChallengeDice) -> None:
    check_supported(transaction.game.rule_set.has_challenge_dice, "challenge dice")
    challenge.check()
    transaction.emit_event(ChallengeRolled(challenge.faces, is_reroll=bool(challenge.rerolled)))


def _get_pending_attempt(game: Game) -> ExtendedAttempt:
    """Return the attempt that is waiting for challenge dice. Raises `Refusal` if there is none."""
    step = awaiting(game).step
    if not isinstance(step, PendingWorkDice):
        raise Refusal("order", "No extended task is waiting for challenge dice.")
    return step.attempt


class RollChallenge(NamedTuple):
    """Roll challenge dice that belong to no task."""

    faces: tuple[int, ...]
    kind: Literal["challenge"] = "challenge"

    def run(self, transaction: Transaction) -> None:
        if not self.faces:
            raise Refusal("count", "Roll at least one challenge die.", needed=1, given=0)
        challenge = ChallengeDice(tuple(self.faces))
        _log_challenge_roll(transaction, challenge)
        transaction.update_game(challenge=challenge)


class RollWork(NamedTuple):
    """Roll the challenge dice of a passed task on a 1e extended task."""

    faces: tuple[int, ...]
    kind: Literal["work"] = "work"

    def run(self, transaction: Transaction) -> None:
        attempt = _get_pending_attempt(transaction.game).with_dice(self.faces)
        _log_challenge_roll(transaction, attempt.challenge)
        apply_attempt(transaction, attempt)


class SkipWork(NamedTuple):
    """Discard the attempt that is waiting for challenge dice."""

    kind: Literal["skip-work"] = "skip-work"

    def run(self, transaction: Transaction) -> None:
        transaction.emit_event(
            WorkSkipped(make_subject(_get_pending_attempt(transaction.game).before))
        )
        transaction.update_game(attempt=None)


@stored_as(indexes="places")
class RerollChallenge(NamedTuple):
    """Replace the challenge dice at `indexes` with `faces`."""

    indexes: tuple[int, ...]
    faces: tuple[int, ...]
    extended: bool = False  # True for an extended task's dice, False for standalone dice
    paid_by: Literal["", Side] = "player"  # empty if a talent or the GM makes it free
    kind: Literal["reroll-challenge"] = "reroll-challenge"

    def run(self, transaction: Transaction) -> None:
        game = transaction.game
        attempt = game.attempt if self.extended else None
        if self.extended and (attempt is None or not attempt.is_scored):
            raise Refusal("order", "No extended task has challenge dice to reroll.")
        previous_dice = game.challenge if attempt is None else attempt.challenge
        faces = replace_faces(previous_dice.faces, self.indexes, self.faces)
        rerolled_dice = ChallengeDice(
            faces, add_rerolled_indexes(previous_dice.rerolled, self.indexes)
        )
        _log_challenge_roll(transaction, rerolled_dice)
        if self.paid_by:
            spend, actor = (
                game.rule_set.spends["challenge-reroll"],
                get_spender(game, self.paid_by, ""),
            )
            if attempt is None:
                # Standalone dice belong to no task, so the limit for each task does not apply.
                spend = spend._replace(max_uses=None)
            elif attempt.actor.side == actor.side:
                actor = attempt.actor
            pay_for_spend(transaction, SpendBought("challenge-reroll", actor), spend)
        if attempt is None:
            transaction.update_game(challenge=rerolled_dice)
        else:
            apply_attempt(transaction, attempt._replace(challenge=rerolled_dice))
