"""Rerolling and correcting the selected dice."""

from engine import Refusal
from engine.commands.challenges import RerollChallenge
from engine.commands.rerolls import Correct, Reroll, compute_reroll_cost, replace_faces
from engine.dice.challenge import CHALLENGE_FACES, ChallengeDice
from engine.dice.scoring import D20_SIDES
from engine.probability.reroll_advice import compute_reroll_chance
from engine.tasks.roll import RerollOffer, RerollSource
from engine.types import Side

from ...app.actions import action
from ...app.session import Session
from ...components.controls import (
    ActionCall,
    format_aria_boolean,
    render_button,
    render_hint,
    render_icon,
    render_option,
    render_options,
)
from ...components.dice import render_challenge_legend
from ...components.forms import render_select_field, render_text_field
from ...components.markup import Html, Node, h
from ...components.number_parsing import parse_integers
from ...i18n import N_, _
from ...i18n.numbers import format_faces, format_percent, join_with_dots
from ...i18n.terms import get_reroll_name
from ..common import is_section_expanded, toggle_section
from ..task.rolling import render_keypad_keys
from .advice import get_required_successes, make_trial_reroll
from .selection import (
    NEW_FACES_FORM_KEY,
    DiceGroup,
    DiceSelection,
    clear_selection,
    get_selected_indexes,
)


def parse_new_faces(session: Session) -> tuple[int, ...]:
    """Return the faces typed for the selected dice. Raises `Refusal` if one is not a number."""
    return parse_integers(N_("A face"), session.forms[NEW_FACES_FORM_KEY].get_text("faces"))


@action("result.rerolls.reroll")
def reroll_selected_dice(session: Session, source: RerollSource) -> None:
    game, indexes = session.game, get_selected_indexes(session, "task")
    rolled_faces = parse_new_faces(session) or session.platform.roll(len(indexes), D20_SIDES)
    value = game.setting.select_value(
        game.get_last_roll().actor.member_id, session.forms[NEW_FACES_FORM_KEY].get_text("value")
    )
    session.dispatch(
        Reroll(source, indexes, rolled_faces, value), lambda: clear_selection.run(session)
    )


@action("result.rerolls.correct")
def correct_faces(session: Session) -> None:
    indexes, typed_faces = get_selected_indexes(session, "task"), parse_new_faces(session)
    if not typed_faces:
        raise Refusal("count", "Type the right face for each selected die first.")
    corrected_faces = replace_faces(session.game.get_last_roll().faces, indexes, typed_faces)
    session.dispatch(Correct(corrected_faces), lambda: clear_selection.run(session))


@action("result.rerolls.reroll_challenge")
def reroll_challenge(session: Session, group: DiceGroup, payer: Side | None) -> None:
    indexes = get_selected_indexes(session, group)
    rolled_faces = parse_new_faces(session) or session.platform.roll(
        len(indexes), len(CHALLENGE_FACES)
    )
    command = RerollChallenge(indexes, rolled_faces, group == "work", payer or "")
    session.dispatch(command, lambda: clear_selection.run(session))


def _render_face_entry(session: Session, sides: int, on_enter: ActionCall) -> Node:
    form, is_keypad_open = session.forms[NEW_FACES_FORM_KEY], is_section_expanded(session, "keypad")
    keypad_button = render_button(
        render_icon("keypad"),
        toggle_section("keypad"),
        "line.step",
        aria_expanded=format_aria_boolean(is_keypad_open),
        aria_label=_("Keypad"),
    )
    field = render_text_field(_("New faces, if you roll your own"), form, "faces", on_enter)
    return (
        h("div.bar.own-faces", field, keypad_button),
        is_keypad_open and render_keypad_keys(NEW_FACES_FORM_KEY, sides, is_last=False),
    )


def render_selection_card(
    session: Session, title: str, sides: int, on_enter: ActionCall, *choices: Node
) -> Html:
    """Return the card for the selected dice, with a field for new faces above `choices`."""
    return h(
        "section.card.decision",
        h("div.head", h("h2.name", title), render_button(_("Cancel"), clear_selection(), "plain")),
        session.can_type_dice and _render_face_entry(session, sides, on_enter),
        choices,
        aria_label=_("Selected dice"),
    )


def _get_reroll_label(reroll_offer: RerollOffer) -> str:
    if reroll_offer.aimed:
        return _("Reroll: Aim and talents") if reroll_offer.talents else _("Reroll: Aim")
    if reroll_offer.source == "talents":
        return _("Reroll by talent")
    return _("Reroll: {source}", source=get_reroll_name(reroll_offer.source))


def render_selected_d20s(session: Session, indexes: tuple[int, ...]) -> Html:
    """Return the card for the selected d20s.

    Enter runs the highlighted choice: the advised reroll, or else a free one, or a correction.
    """
    game, form = session.game, session.forms[NEW_FACES_FORM_KEY]
    roll, typed_faces = game.get_last_roll(), form.get_text("faces")
    typed_note = typed_faces and _("to {faces}", faces=typed_faces)
    options = session.available.select(
        make_trial_reroll(roll, reroll_offer.source, indexes) for reroll_offer in roll.reroll_offers
    )
    refusals = {option.command.source: option.refusal for option in options}
    legal_sources = [source for source, refusal in refusals.items() if refusal is None]
    advised_source = session.get_state(DiceSelection).advised_source
    preferred_sources: list[RerollSource | None] = [advised_source, "assistants", "talents"]
    default_source = next((each for each in preferred_sources if each in legal_sources), None)
    buttons = [
        render_option(
            _get_reroll_label(reroll_offer),
            reroll_selected_dice(reroll_offer.source),
            note=join_with_dots(", ".join(reroll_offer.talents), typed_note),
            cost=compute_reroll_cost(game, reroll_offer.source, len(indexes)),
            refusal=refusals[reroll_offer.source],
            style="primary" if reroll_offer.source == default_source else "",
        )
        for reroll_offer in roll.reroll_offers
        if reroll_offer.source in refusals
    ]
    if roll.can_correct and session.can_type_dice:
        buttons.append(
            render_option(
                _("Correct a misread face"),
                correct_faces(),
                note=typed_note,
                refusal=None if typed_faces else _("type the right face first"),
                style="primary" if typed_faces and default_source is None else "",
            )
        )
    chance_hint = None
    if (needed := get_required_successes(game, roll)) is not None:
        chance = format_percent(compute_reroll_chance(roll, indexes, needed))
        chance_hint = render_hint(_("A reroll has {chance} to save the task.", chance=chance))
    value_options = []
    if "determination" in legal_sources:
        values = game.setting.get_usable_values(roll.actor.member_id)
        value_options = [(value, value) for value in values]
    return render_selection_card(
        session,
        _("Selected: {faces}", faces=format_faces(tuple(roll.faces[index] for index in indexes))),
        D20_SIDES,
        correct_faces() if default_source is None else reroll_selected_dice(default_source),
        render_options(buttons),
        chance_hint,
        len(value_options) > 1
        and render_select_field(_("Value for Determination"), form, "value", value_options),
    )


def render_selected_challenge_dice(
    session: Session, group: DiceGroup, challenge: ChallengeDice, payers: tuple[Side, ...]
) -> Html:
    """Return the card for the selected challenge dice. The first of `payers` is the default."""
    game, indexes, default_payer = session.game, get_selected_indexes(session, group), payers[0]
    selected_faces = tuple(challenge.faces[index] for index in indexes)
    price = game.rule_set.spends["challenge-reroll"].price
    free_reroll = RerollChallenge(indexes, selected_faces, group == "work", "")
    buttons = [
        render_option(
            _("Reroll"),
            reroll_challenge(group, payer),
            cost=game.compute_spend_cost(payer, price),
            refusal=option.refusal,
            style="primary" if payer == default_payer else "",
        )
        for payer in payers
        if (option := session.available.get(free_reroll._replace(paid_by=payer)))
    ]
    if session.available.is_permitted(free_reroll):
        note = _("from a talent or the GM")
        buttons.append(render_option(_("Free reroll"), reroll_challenge(group, None), note=note))
    return render_selection_card(
        session,
        _("Selected: {faces}", faces=format_faces(selected_faces)),
        len(CHALLENGE_FACES),
        reroll_challenge(group, default_payer),
        render_options(buttons),
        render_challenge_legend(),
    )
