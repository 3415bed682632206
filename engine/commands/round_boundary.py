"""The transition between rounds, which `apply` runs around every command in a fight.

A round ends in the command that leaves nothing to do in it. Its last turn can still be amended
afterwards (a reroll, a second task), so `Fight.round_end` records what the transition changed.
An amendment reverts the transition, runs, and repeats the transition if the round is still over.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..awaiting import awaiting
from ..combat.rounds import has_turn_left, is_turn_in_progress
from ..combat.state import RoundEnd, ShipStateChange
from ..crew.condition import Condition
from ..crew.ship_state import ShipState
from ..events import RoundChanged
from ..game import Game
from ..refusal import Refusal
from ..transaction import Transaction
from .turns import require_fight, start_next_round

# The `kind` of each command that changes the last roll or buys something for its result.
_ROLL_AMENDMENT_KINDS = frozenset(
    {"reroll", "correct", "at-cost", "counterattack", "return-fire", "improve-order", "follow-up"}
)
_TURN_SPEND_KEYS = ("initiative", "second-task", "act-again")


def _is_round_over(game: Game) -> bool:
    """Return whether every turn is complete and no roll or hit is pending."""
    fight = game.fight
    # A player's copy of the game omits hidden NPCs, so only the host can decide this.
    if fight is None or not fight.acted_ids or game.redacted_ids:
        return False
    context = game.setting
    return not (
        is_turn_in_progress(context, fight)
        or awaiting(game).step is not None
        or any(has_turn_left(context, fight, member_id) for member_id in game.present_ids)
    )


def _end_round(transaction: Transaction, event: RoundChanged) -> None:
    before, fight = transaction.game, require_fight(transaction.game)
    start_next_round(transaction, event)
    after = transaction.game
    round_end = RoundEnd(
        roll_key=before.last.key if before.last else "",
        actor_id=fight.actor_id,
        task_count=fight.task_count,
        acted_ids=fight.acted_ids,
        free_initiative_ids=fight.free_initiative_ids,
        condition_before=before.get_condition(fight.actor_id),
        condition_after=after.get_condition(fight.actor_id),
        ship_changes=tuple(
            ShipStateChange(ship_id, ship_state, after.setting.get_ship_state(ship_id))
            for ship_id, ship_state in sorted(before.ship_states.items())
            if ship_state != after.setting.get_ship_state(ship_id)
        ),
        complication_keys=tuple(sorted(after.unsettled.keys() - before.unsettled.keys())),
    )
    transaction.update_game(fight=require_fight(after)._replace(round_end=round_end))


def _revert_fields[State: (Condition, ShipState)](
    current: State, before: State, after: State
) -> State | None:
    """Return `current` without the changes from `before` to `after`, or None on a conflict."""
    fields: dict[str, Any] = {}
    for name, current_value, old, new in zip(current._fields, current, before, after, strict=True):
        if old != new:
            if current_value != new:
                return None
            fields[name] = old
    return current._replace(**fields)


def _revert_round_end(game: Game, round_end: RoundEnd) -> Game | None:
    """Return `game` in the previous round, or None if a result of `round_end` has changed since."""
    if any(key not in game.unsettled for key in round_end.complication_keys):
        return None
    transaction = Transaction(game)
    for ship_id, before, after in round_end.ship_changes:
        if ship_id in game.roster:
            ship_state = _revert_fields(game.setting.get_ship_state(ship_id), before, after)
            if ship_state is None:
                return None
            transaction.put_ship_state(ship_id, ship_state)
    if round_end.actor_id in game.roster:
        condition = _revert_fields(
            game.get_condition(round_end.actor_id),
            round_end.condition_before,
            round_end.condition_after,
        )
        if condition is None:
            return None
        transaction.put_condition(round_end.actor_id, condition)
    if keys := round_end.complication_keys:
        transaction.update_game(
            unsettled={key: owed for key, owed in game.unsettled.items() if key not in keys}
        )
    return transaction.game._replace(fight=require_fight(game).at_last_turn)


def _is_turn_spend(command: Any) -> bool:
    return command.kind in ("spend", "spend-determination") and command.key in _TURN_SPEND_KEYS


def _is_earlier_damage(command: Any, round_end: RoundEnd) -> bool:
    """Return whether every face of a `SettleDamage` is for damage from before `round_end`."""
    for ship_id, before, after in round_end.ship_changes:
        if ship_id == command.ship:
            return before.pending_rolls == after.pending_rolls or len(command.faces) <= len(
                before.pending_rolls
            )
    return True


def _amends_last_turn(game: Game, command: Any, round_end: RoundEnd) -> bool:
    if command.kind == "settle-damage":
        return _is_earlier_damage(command, round_end)
    if command.kind == "ship-talent":
        return bool(command.follows_last_roll(game))
    return command.kind in _ROLL_AMENDMENT_KINDS or _is_turn_spend(command)


def _end_overdue_round(game: Game) -> Transaction:
    transaction = Transaction(game)
    if _is_round_over(game):
        _end_round(transaction, RoundChanged("round", require_fight(game).round + 1))
    return transaction


def with_overdue_round_ended(game: Game) -> Game:
    """Return the state that the next command on `game` starts from.

    Format-2 states and undo patches can hold a round that is over but has not ended.
    """
    return _end_overdue_round(game).game


def _prepare_round(game: Game, command: Any) -> Transaction:
    """Return a transaction whose game is in the round that `command` belongs to."""
    transaction = _end_overdue_round(game)
    current, fight = transaction.game, require_fight(transaction.game)
    if fight.round_end is None or not _amends_last_turn(current, command, fight.round_end):
        return transaction
    if current is not game:
        return Transaction(game)
    if reverted := _revert_round_end(game, fight.round_end):
        transaction.game = reverted
        transaction.emit_event(RoundChanged("resume", fight.round - 1))
    elif _is_turn_spend(command):
        raise Refusal(
            "order",
            "Round {round} has begun, and play has gone on. Undo to go back to that turn.",
            round=fight.round,
        )
    return transaction


@contextmanager
def manage_round(transaction: Transaction, command: Any) -> Iterator[None]:
    """Enter the round that `command` belongs to, and on exit end that round if it is over."""
    preparation = _prepare_round(transaction.game, command)
    transaction.game = preparation.game
    yield
    transaction.events[1:1] = preparation.events  # The command's first event is the headline.
    game, fight = transaction.game, transaction.game.fight
    if fight is None:
        return
    if _is_round_over(game):
        _end_round(transaction, RoundChanged("advance", fight.round + 1))
    elif fight.round_end and fight.round_end.roll_key != (game.last.key if game.last else ""):
        transaction.update_game(fight=fight._replace(round_end=None))
