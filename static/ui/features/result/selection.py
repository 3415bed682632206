"""The dice that are selected for a reroll or a correction, in the order that they were tapped."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from engine import Refusal
from engine.awaiting import find_pending_hit
from engine.dice.challenge import ChallengeDice
from engine.game import Game
from engine.tasks.roll import RerollSource

from ...app.actions import action
from ...app.session import Session
from ...components.controls import NO_ACTION, ActionCall

# "loose" challenge dice belong to no task or hit.
DiceGroup = Literal["task", "work", "loose", "damage", "cover"]
NEW_FACES_FORM_KEY = (
    "new-faces"  # the key of the form that holds the faces typed for the selected dice
)


class DiceSelection:
    def __init__(self) -> None:
        self.group: DiceGroup = "task"
        self.indexes: tuple[int, ...] = ()
        self.advised_source: RerollSource | None = None
        self.snapshot: object = None  # of the group when it was selected, to detect a change


def _get_challenge_dice(game: Game, group: DiceGroup) -> ChallengeDice | None:
    if group == "loose":
        return game.challenge
    if group == "work":
        return game.attempt and game.attempt.challenge
    hit = find_pending_hit(game)
    return hit and (hit.dice if group == "damage" else hit.cover_dice)


def _take_snapshot(game: Game, group: DiceGroup) -> object:
    if group == "task":
        return game.last and (game.last.key, game.last.faces, game.last.rerolled, game.last.final)
    return _get_challenge_dice(game, group)


def _get_selectable_faces(game: Game, group: DiceGroup) -> tuple[int, ...]:
    if group == "task":
        return game.last.faces if game.last and not game.last.final else ()
    challenge = _get_challenge_dice(game, group)
    return challenge.faces if challenge else ()


def get_selected_indexes(session: Session, group: DiceGroup) -> tuple[int, ...]:
    """Return the selected indexes in `group`. A change to those dice, in any tab, clears them."""
    selection = session.get_state(DiceSelection)
    if selection.indexes and selection.snapshot != _take_snapshot(session.game, selection.group):
        clear_selection.run(session)
    return selection.indexes if selection.group == group else ()


def get_selected_group(session: Session) -> DiceGroup | None:
    """Return the group of the result's dice that has a selection, if any."""
    group = session.get_state(DiceSelection).group
    return group if group != "loose" and get_selected_indexes(session, group) else None


def set_selection(session: Session, group: DiceGroup, indexes: tuple[int, ...]) -> None:
    """Replace the selection. Raises `Refusal` if `group` has no die at one of `indexes`."""
    # A tap can land just after another tab has changed the dice, before they are drawn again.
    die_count = len(_get_selectable_faces(session.game, group))
    if any(index >= die_count for index in indexes):
        raise Refusal("missing", "That die has gone: play has moved on in another tab.")
    selection = session.get_state(DiceSelection)
    selection.group, selection.indexes, selection.advised_source = group, indexes, None
    selection.snapshot = _take_snapshot(session.game, group)


@action("result.selection.select")
def toggle_die(session: Session, group: DiceGroup, index: int) -> None:
    """Add the die at `index` to the selection, or remove it."""
    indexes = get_selected_indexes(session, group)
    if not indexes:  # discard faces that were typed for an earlier selection
        session.forms.finish(NEW_FACES_FORM_KEY)
    others = tuple(other for other in indexes if other != index)
    set_selection(session, group, others if index in indexes else (*indexes, index))
    if group != "loose":
        session.pane, session.scroll_target_id = "result", "decision"


def make_selector(*, can_reroll: bool, dice: DiceGroup) -> Callable[[int], ActionCall]:
    """Return a function from a die's index to its action, or to `NO_ACTION` unless `can_reroll`."""
    return partial(toggle_die, dice) if can_reroll else lambda _index: NO_ACTION


@action("result.selection.select_none")
def clear_selection(session: Session) -> None:
    session.get_state(DiceSelection).indexes = ()
    session.forms.finish(NEW_FACES_FORM_KEY)
