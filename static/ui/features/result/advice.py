"""Advice after a failure: the rerolls that could still save the task."""

from fractions import Fraction

from engine.commands.rerolls import Reroll, compute_reroll_cost
from engine.game import Game
from engine.probability.reroll_advice import find_best_reroll
from engine.queries.available_actions import AvailableActions
from engine.tasks.opposed import count_successes_to_win
from engine.tasks.roll import RerollSource, Roll

from ...app.actions import action
from ...app.session import Session
from ...components.controls import render_option
from ...components.markup import Html
from ...i18n import N_, _, ngettext
from ...i18n.numbers import format_percent, join_with_dots
from ...i18n.terms import join_with_and
from .selection import DiceSelection, set_selection

_MAX_NAMED_FACES = 2


def get_required_successes(game: Game, roll: Roll) -> int | None:
    """Return the successes that `roll` needs, or None if it has passed or the odds are hidden."""
    needed = count_successes_to_win(game.reaction, roll.task.needed)
    has_passed = roll.result.successes >= needed or roll.result.at_cost
    return None if has_passed or game.options.hide_odds else needed


def make_trial_reroll(roll: Roll, source: RerollSource, indexes: tuple[int, ...]) -> Reroll:
    """Return a reroll to the same faces, for asking whether the real one would be allowed."""
    return Reroll(source, indexes, tuple(roll.faces[index] for index in indexes))


@action("result.advice.take_advice")
def select_advised_dice(session: Session, source: RerollSource, *indexes: int) -> None:
    set_selection(session, "task", indexes)
    session.get_state(DiceSelection).advised_source = source
    session.announcement = _("Selected. Confirm the reroll.")
    session.pane, session.scroll_target_id = "result", "decision"


def _format_reroll(faces: tuple[int, ...]) -> str:
    if len(faces) <= _MAX_NAMED_FACES:
        return _("Reroll the {faces}", faces=join_with_and(map(str, faces)))
    return ngettext("Reroll {count} die", "Reroll {count} dice", len(faces))


def render_reroll_advice(available: AvailableActions, roll: Roll) -> list[Html]:
    """Return a button for each reroll that beats every cheaper one."""
    game, needed = available.game, get_required_successes(available.game, roll)
    if needed is None:
        return []
    buttons, best_chance = [], Fraction()
    template = N_("{chance} to win") if game.reaction else N_("{chance} to pass")
    for reroll_offer in roll.reroll_offers:  # the free ones come first
        source = reroll_offer.source
        if source == "gm" or not available.is_permitted(make_trial_reroll(roll, source, ())):
            continue
        indexes, chance = find_best_reroll(roll, reroll_offer, needed)
        command = make_trial_reroll(roll, source, indexes)
        if chance > best_chance and available.get_if_legal(command):
            best_chance = chance
            buttons.append(
                render_option(
                    _format_reroll(command.faces),
                    select_advised_dice(source, *indexes),
                    note=join_with_dots(
                        _(template, chance=format_percent(chance)), ", ".join(reroll_offer.talents)
                    ),
                    cost=compute_reroll_cost(game, source, len(indexes)),
                )
            )
    return buttons
