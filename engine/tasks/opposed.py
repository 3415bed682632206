"""The winner of a task, opposed or not, and the Momentum that the winner gains."""

from typing import NamedTuple

from .roll import Roll


class MomentumGain(NamedTuple):
    winner: Roll | None = None
    momentum: int = 0
    bonus: int = 0

    def get_share(self, roll: Roll) -> MomentumGain:
        """Return this gain if `roll` is its winner, and otherwise an empty gain."""
        return self if self.winner is not None and self.winner.key == roll.key else MomentumGain()


def count_successes_to_win(reaction: Roll | None, needed: int) -> int:
    """Return the successes that a task which needs `needed` must score to beat `reaction`."""
    if reaction is None or reaction.sets_difficulty:
        return needed
    return needed + reaction.result.momentum


def compute_gain(roll: Roll, reaction: Roll | None) -> MomentumGain:
    """Return the outcome of `roll` against `reaction`. A reacting roll has no winner yet."""
    result = roll.result
    if roll.role == "reacting":
        return MomentumGain()
    if reaction is None:
        return (
            MomentumGain(roll, result.momentum, result.bonus_momentum)
            if result.success
            else MomentumGain()
        )
    reaction_result = reaction.result
    if not reaction.sets_difficulty:
        margin = result.momentum - reaction_result.momentum
    elif result.success:
        margin = result.momentum
    else:
        margin = result.successes - roll.task.difficulty
    if result.success and margin >= 0:
        return MomentumGain(roll, margin, result.bonus_momentum)
    return (
        MomentumGain(reaction, -margin, reaction_result.bonus_momentum)
        if reaction_result.success
        else MomentumGain()
    )


def has_succeeded(roll: Roll, reaction: Roll | None) -> bool:
    """Whether `roll` passed or, if there is a `reaction`, won."""
    if roll.role == "reacting":
        return roll.result.success and not roll.sets_difficulty
    return compute_gain(roll, reaction).get_share(roll).winner is not None
