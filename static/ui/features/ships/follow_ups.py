"""The results of a station's task, and the spends and damage rolls that follow it."""

from collections.abc import Container, Iterator, Sequence

from engine import events
from engine.combat.ship.modifiers import get_order
from engine.combat.ship.stations import get_ship_id
from engine.commands.ship_combat.hits import ReturnFire, get_return_fire_options
from engine.commands.ship_combat.orders import ImproveOrder, get_applied_order
from engine.game import Game
from engine.log import LogEntry
from engine.queries.available_actions import AvailableActions

from ...app.actions import action
from ...app.session import Session
from ...components.dice import NameShortener
from ...components.markup import Html, cache_last_call, h, join
from ...i18n import _
from ...i18n.orders import format_order_improvement
from ...i18n.ships import describe_ship_event
from ..spends.buttons import render_action_button
from .damage import render_pending_roll, render_ship_talent_offers

_MAX_LISTED_EVENTS = 6


@action("ships.aftermath.improve_order")
def improve_order(session: Session) -> None:
    session.dispatch(ImproveOrder())


@action("ships.aftermath.fire_back")
def fire_back(session: Session, weapon_name: str) -> None:
    session.dispatch(ReturnFire(weapon_name))


def list_ship_events_since_roll(
    recent: Sequence[LogEntry], undone_ids: Container[str]
) -> tuple[events.ShipEvent, ...]:
    """Return the ship events since the last roll, oldest first, without that roll's own costs."""
    ship_events: list[events.ShipEvent] = []
    for entry in reversed(recent):
        if entry.id in undone_ids:
            continue
        is_roll = isinstance(entry.events[0], events.Rolled)
        ship_events[:0] = (
            event
            for event in entry.events
            if isinstance(event, events.ShipEvent)
            and not (is_roll and isinstance(event, events.ShipChanged))
        )
        if is_roll:
            break
    return tuple(ship_events[-_MAX_LISTED_EVENTS:])


def _render_follow_up_offers(available: AvailableActions) -> Iterator[Html]:
    game = available.game
    for command in get_return_fire_options(game):
        yield render_action_button(
            available.get(command), _("Return fire"), fire_back(command.weapon), command.weapon
        )
    order_state = get_applied_order(game)
    if order_state is not None and (
        amount := get_order(game.setting, order_state.action).purchase_amount
    ):
        yield render_action_button(
            available.get(ImproveOrder()),
            format_order_improvement(order_state.action.key, amount),
            improve_order(),
        )
    member_id = game.get_last_roll().actor.member_id
    ship_ids = [
        get_ship_id(game.setting, member_id),
        *(game.combat_action.targeted_ids if game.combat_action else ()),
    ]
    for ship_id in dict.fromkeys(ship_ids):
        if ship_id in game.roster and game.get_member(ship_id).is_ship:
            yield from render_ship_talent_offers(available, ship_id)


def _render_event(game: Game, event: events.ShipEvent, shorten_name: NameShortener) -> Html:
    text = describe_ship_event(event, game.rules, shorten_name)
    if face := getattr(event, "face", 0):
        text = _("{event} (rolled {face})", event=text, face=face)
    roller_id = game.get_last_roll().actor.member_id
    is_by_another = isinstance(event, events.OrderCarriedOut) and event.actor.member_id != roller_id
    if is_by_another or isinstance(event, events.ShipChanged):
        text = _("{name}: {effect}", name=shorten_name(event.actor.name), effect=text)
    is_harmful = isinstance(event, events.Breached | events.ShipShaken)
    return h("li.complication" if is_harmful else "li", text)


@cache_last_call
def render_ship_follow_ups(
    available: AvailableActions,
    shorten_name: NameShortener,
    ship_events: tuple[events.ShipEvent, ...],
) -> Html:
    """Return the list of `ship_events`, the pending damage rolls and the available spends."""
    game = available.game
    items = [_render_event(game, event, shorten_name) for event in ship_events]
    spend_offers = list(filter(None, _render_follow_up_offers(available)))
    return join(
        bool(items) and h("ul.hit-effects", items, data_testid="befallen"),
        [render_pending_roll(available, ship_id, shorten_name) for ship_id in game.ship_states],
        bool(spend_offers) and h("div.offers.list", spend_offers),
    )
