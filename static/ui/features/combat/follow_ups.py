"""The spends and damage rerolls that are available after a roll in personal combat."""

from collections.abc import Iterator
from contextlib import suppress

from engine import Refusal
from engine.combat.personal.modifiers import get_patient_id
from engine.commands.hit_updates import require_rolled_hit
from engine.commands.hits import RerollDamage, is_damage_reroll_free
from engine.commands.personal_combat.conditions import (
    FollowUp,
    PressTheAttack,
    get_after_hit_talent_uses,
)
from engine.commands.personal_combat.hits import Counterattack, get_counterattacks
from engine.dice.challenge import CHALLENGE_FACES
from engine.events import Aided
from engine.queries.available_actions import AvailableActions
from engine.queries.combat_actions import list_turn_spends
from engine.rules.spends import FIGHT_SPENDS

from ...app.actions import action
from ...app.session import Session
from ...components.controls import render_option, render_options
from ...components.dice import NameShortener, render_challenge_legend
from ...components.markup import Html, Node, h, join
from ...i18n import _
from ...i18n.fights import describe_aid, format_lethality
from ...i18n.numbers import format_faces, join_with_dots
from ...i18n.terms import get_spend_name
from ..result.rerolls import parse_new_faces, render_selection_card
from ..result.selection import DiceGroup, clear_selection, get_selected_indexes
from ..spends.buttons import render_action_button, render_spend_button

_MAX_COUNTERATTACKS = 3


@action("combat.aftermath.counterattack")
def counterattack(session: Session, weapon: str, lethal: bool) -> None:
    session.dispatch(Counterattack(weapon, lethal))


@action("combat.aftermath.follow_up")
def follow_up(session: Session) -> None:
    session.dispatch(FollowUp())


@action("combat.aftermath.press")
def press_attack(session: Session, key: str, member_id: str) -> None:
    session.dispatch(PressTheAttack(key, member_id))


@action("combat.aftermath.reroll_damage")
def reroll_damage(session: Session, dice: DiceGroup, paid: bool) -> None:
    indexes = get_selected_indexes(session, dice)
    rolled_faces = parse_new_faces(session) or session.platform.roll(
        len(indexes), len(CHALLENGE_FACES)
    )
    session.dispatch(
        RerollDamage(indexes, rolled_faces, dice == "cover", paid),
        lambda: clear_selection.run(session),
    )


def render_damage_reroll_tools(session: Session, dice: DiceGroup) -> Html:
    """Return the reroll controls for the selected damage or Cover dice."""
    game, hit = session.game, require_rolled_hit(session.game)
    indexes = get_selected_indexes(session, dice)
    is_cover = dice == "cover"
    pool = hit.cover_dice if is_cover else hit.dice
    current_faces = tuple(pool.faces[index] for index in indexes)
    is_paid = dice == "damage" and not is_damage_reroll_free(game, hit)
    paid_reroll = session.available.get(RerollDamage(indexes, current_faces)) if is_paid else None
    paid_offer = paid_reroll and render_option(
        _("Reroll"),
        reroll_damage(dice, True),
        cost=game.compute_spend_cost(
            hit.attacker.side, game.rule_set.spends["challenge-reroll"].price
        ),
        refusal=paid_reroll.refusal,
        style="primary",
    )
    note = _("for the prone, or by the GM's leave") if is_cover else _("from a talent or the GM")
    free_reroll = RerollDamage(indexes, current_faces, cover=is_cover, paid=False)
    free_offer = session.available.is_permitted(free_reroll) and render_option(
        _("Free reroll"), reroll_damage(dice, False), note=note
    )
    heading = _("Selected: {faces}", faces=format_faces(current_faces))
    choices = join(render_options(paid_offer, free_offer), render_challenge_legend())
    return render_selection_card(
        session, heading, len(CHALLENGE_FACES), reroll_damage(dice, is_paid), choices
    )


def _render_follow_up_offers(
    available: AvailableActions, shorten_name: NameShortener
) -> Iterator[Html]:
    game = available.game
    for command in get_counterattacks(game)[:_MAX_COUNTERATTACKS]:
        defender = shorten_name(game.reaction.actor.name) if game.reaction else ""
        note = join_with_dots(
            defender, command.weapon, format_lethality(command.lethal, game.rules)
        )
        yield render_action_button(
            available.get(command),
            _("Counterattack"),
            counterattack(command.weapon, command.lethal),
            note,
        )
    with suppress(Refusal):
        key, side = FollowUp().get_spend_key(game), game.get_last_roll().actor.side
        cost = game.compute_spend_cost(side, FIGHT_SPENDS[key].price)
        if option := available.get(FollowUp()):
            yield render_option(
                get_spend_name(key, game.rules), follow_up(), cost=cost, refusal=option.refusal
            )
    for talent_use in get_after_hit_talent_uses(game):
        ability, name = (
            talent_use.get_ability(game),
            shorten_name(game.get_member(talent_use.member_id).name),
        )
        if ability.rule.effect == "protect-ally":
            note = _("+1 Difficulty for the next attack on {name}", name=name)
        else:
            note = _("+1 Difficulty for the next attack by {name}", name=name)
        yield render_action_button(
            available.get(talent_use),
            ability.talent.name,
            press_attack(talent_use.key, talent_use.member_id),
            note,
        )


def render_follow_ups(available: AvailableActions, shorten_name: NameShortener) -> Node:
    """Return the outcome of any aid that the last roll gave, and the available spends."""
    game = available.game
    action_state = game.combat_action
    spend_offers = list(filter(None, _render_follow_up_offers(available, shorten_name)))
    for spend in list_turn_spends(available):
        member_id = spend.command.member_id or ""
        name = shorten_name(game.get_member(member_id).name)
        if spend.refusal is not None:
            continue
        if spend.command.key == "initiative":
            spend_offers.append(
                render_spend_button(spend, _("an ally of {name} goes next", name=name))
            )
        elif not game.get_condition(member_id).is_incapacitated:
            note = "" if game.reaction is None else _("for {name}", name=name)
            spend_offers.append(render_spend_button(spend, note))
    aid_text = None
    if action_state is not None and action_state.condition_before is not None:
        member_id = get_patient_id(action_state.action, action_state.actor.member_id)
        if member_id in game.roster:
            aid_text = describe_aid(
                Aided(action_state.action.key, game.setting.get_actor(member_id)),
                game.rules,
                shorten_name,
            )
    return aid_text and h("p.total", aid_text), bool(spend_offers) and h(
        "div.offers.list", spend_offers
    )
