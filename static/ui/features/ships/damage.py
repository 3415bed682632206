"""The prompts for a ship's pending damage rolls, and the talents that act on its damage."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.combat.ship.damage import SHAKEN_FACES, SYSTEM_FACES
from engine.combat.ship.stations import get_officer_ids
from engine.commands.ship_combat.damage import SettleDamage, get_next_pending_roll
from engine.commands.ship_combat.hits import roll_pending_dice
from engine.commands.ship_combat.orders import UseShipTalent, get_ship_talent_uses
from engine.crew.ship_state import PendingDamageRoll
from engine.game import Game
from engine.queries.available_actions import AvailableActions
from engine.types import SystemName

from ...app.actions import action
from ...app.session import Session
from ...components.controls import render_option
from ...components.dice import NameShortener
from ...components.markup import Html, Node, h, interpolate
from ...i18n import _, ngettext
from ...i18n.numbers import join_with_dots
from ...i18n.ships import SHAKEN_RESULT_NAMES, SHAKEN_RESULT_NOTES, get_system_name
from ...i18n.talents import format_combat_effect
from ..spends.buttons import render_action_button
from ..task.scores import get_score_label

_EFFECT_FACE, _BLANK_FACE = 5, 3  # faces of a challenge die


class _DamageOutcome(NamedTuple):
    """A result of a damage roll that the user can pick instead of rolling."""

    label: str
    note: str
    face: int  # A die face that gives this result.


@action("ships.damage.roll_for_damage")
def roll_for_damage(session: Session, ship_id: str) -> None:
    session.dispatch(
        SettleDamage(ship_id, roll_pending_dice(session.game, ship_id, session.platform.roll))
    )


@action("ships.damage.pick_for_damage")
def pick_for_damage(session: Session, ship_id: str, face: int) -> None:
    session.dispatch(SettleDamage(ship_id, (face,), rolled=False))


@action("ships.damage.use_ship_talent")
def use_ship_talent(
    session: Session, member_id: str, key: str, system: SystemName, by_threat: bool
) -> None:
    session.dispatch(UseShipTalent(member_id, key, system, by_threat))


def _format_face_range(faces: range) -> str:
    return f"{faces[0]}–{faces[-1]}" if len(faces) > 1 else str(faces[0])


def _describe_pending_roll(
    game: Game, ship_id: str, pending_roll: PendingDamageRoll, shorten_name: NameShortener
) -> tuple[str, list[_DamageOutcome]]:
    """Return the prompt for `pending_roll`, and its possible outcomes."""
    if pending_roll.purpose == "breach":
        prompt = ngettext(
            "{count} breach. Roll a d20 for the system.",
            "{count} breaches. Roll a d20 for the system.",
            pending_roll.amount,
        )
        return prompt, [
            _DamageOutcome(get_score_label(system), _format_face_range(faces), faces[0])
            for system, faces in SYSTEM_FACES.items()
        ]
    if pending_roll.purpose == "shaken":
        return _("Shaken. The captain picks, or rolls a d20."), [
            _DamageOutcome(
                _(SHAKEN_RESULT_NAMES[result]),
                join_with_dots(_format_face_range(faces), _(SHAKEN_RESULT_NOTES[result])),
                faces[0],
            )
            for result, faces in SHAKEN_FACES.items()
        ]
    if pending_roll.purpose == "victim":
        officer_ids = get_officer_ids(game.setting, ship_id)
        names = [shorten_name(game.get_member(member_id).name) for member_id in officer_ids]
        return _("Who takes a lethal Injury?"), [
            _DamageOutcome(name, "", face) for face, name in enumerate(names or [_("Nobody")], 1)
        ]
    if pending_roll.purpose == "casualty":
        return _("The Structure is hit. Roll a challenge die."), [
            _DamageOutcome(_("An Effect"), _("someone is hurt"), _EFFECT_FACE),
            _DamageOutcome(_("No Effect"), "", _BLANK_FACE),
        ]
    if pending_roll.target_number:
        return _("The Power may hold. Roll a d20."), [
            _DamageOutcome(
                _("It holds"), _("{number} or under", number=pending_roll.target_number), 1
            ),
            _DamageOutcome(_("It is lost"), "", 20),
        ]
    return _("{amount} Power may hold. Roll a challenge die.", amount=pending_roll.amount), [
        _DamageOutcome(_("An Effect"), _("it holds"), _EFFECT_FACE),
        _DamageOutcome(_("No Effect"), _("it is lost"), _BLANK_FACE),
    ]


def render_pending_roll(
    available: AvailableActions, ship_id: str, shorten_name: NameShortener
) -> Node:
    """Return the prompt for the next pending damage roll of `ship_id`, if the seat may make it."""
    game = available.game
    pending_roll = get_next_pending_roll(game, ship_id)
    if pending_roll is None or not available.is_permitted(SettleDamage(ship_id, ())):
        return None
    prompt, outcomes = _describe_pending_roll(game, ship_id, pending_roll, shorten_name)
    ship_name = h("b", shorten_name(game.get_member(ship_id).name))
    return h(
        "div.part.damage",
        h("p", interpolate(_("{ship}: {prompt}"), ship=ship_name, prompt=prompt)),
        h(
            "div.offers.list" if pending_roll.purpose == "shaken" else "div.offers",
            render_option(_("Roll for it"), roll_for_damage(ship_id), style="primary"),
            [
                render_option(name, pick_for_damage(ship_id, face), note=note)
                for name, note, face in outcomes
            ],
        ),
    )


def render_ship_talent_offers(available: AvailableActions, ship_id: str) -> Iterator[Html]:
    game = available.game
    for command in get_ship_talent_uses(game, ship_id):
        option = available.get_first_legal(command, command._replace(by_threat=True))
        if option is None:
            continue
        talent_use = option.command
        ability = talent_use.get_ability(game)
        label, note = ability.talent.name, format_combat_effect(ability.rule)
        if talent_use.system:  # The talent is offered once for each system.
            effect = format_combat_effect(ability.rule._replace(story=""))
            label = _(
                "{system}: {effect}", system=get_system_name(talent_use.system), effect=effect
            )
            note = ability.talent.name
        call = use_ship_talent(
            talent_use.member_id, talent_use.key, talent_use.system, talent_use.by_threat
        )
        yield render_action_button(option, label, call, note)
