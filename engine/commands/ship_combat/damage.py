"""Applying damage to a ship: Shields, breaches, and the dice that are left to roll."""

from typing import Literal, NamedTuple

from ...combat.abilities import get_active_abilities
from ...combat.personal.injuries import with_injury
from ...combat.rounds import count_turns
from ...combat.ship.damage import SHAKEN_FACES, ShipDamage, get_system_for_face
from ...combat.ship.hits import add_breaches, get_breached_system
from ...combat.ship.stations import get_officer_ids
from ...combat.ship.status import (
    get_current_power,
    get_fate,
    get_shields,
    get_system_state,
    has_short_form,
    with_power,
    with_shields,
)
from ...crew.condition import Injury
from ...crew.ship_state import OngoingEffect, PendingDamageRoll
from ...dice.challenge import CHALLENGE_FACES, ChallengeDice
from ...dice.scoring import D20_SIDES
from ...events import (
    Breached,
    ConditionChanged,
    ShipChanged,
    ShipHitSettled,
    ShipShaken,
    TalentUsed,
)
from ...game import Game
from ...message import N_
from ...refusal import Refusal, check_choice, check_range
from ...talents.model import CombatFact
from ...tasks.roll import UnsettledComplications
from ...transaction import Transaction
from ...types import Actor, ShakenEffect, System, SystemName
from ..scene_updates import add_unsettled_complications

IMPACT_DRAIN = 2


def add_complication(transaction: Transaction, ship_id: str) -> None:
    """Give the ship a complication to settle."""
    add_unsettled_complications(
        transaction,
        {
            transaction.make_id(): UnsettledComplications(
                transaction.game.setting.get_actor(ship_id), "", 1
            )
        },
    )


def change_power(transaction: Transaction, ship_id: str, change: int) -> None:
    """Add `change` to the ship's Power, clamped to its range."""
    context = transaction.game.setting
    before = get_current_power(context, ship_id)
    transaction.put_ship_state(ship_id, with_power(context, ship_id, change))
    if difference := get_current_power(transaction.game.setting, ship_id) - before:
        transaction.emit_event(ShipChanged(context.get_actor(ship_id), "power", difference))


def queue_power_refund(
    transaction: Transaction, ship_id: str, points: int, cause: CombatFact, score: System
) -> None:
    """Queue the dice by which a talent can refund `points` of Power, if the ship has one.

    There is one die for a warp, and otherwise one for each point.
    """
    context = transaction.game.setting
    for ability in (
        get_active_abilities(context, ship_id, "keep-power", [cause])[:1] if points else ()
    ):
        target_number = (
            0 if context.rule_set.has_challenge_dice else context.get_member(ship_id).score(score)
        )
        amounts = [points] if cause == "warp" else [1] * points
        dice = (
            PendingDamageRoll("power", amount, target_number=target_number) for amount in amounts
        )
        transaction.put_ship_state(
            ship_id, context.get_ship_state(ship_id).with_pending_rolls(*dice)
        )
        transaction.emit_event(TalentUsed(ability.talent.name, context.get_actor(ship_id)))


def drain_power(
    transaction: Transaction, ship_id: str, points: int, cause: CombatFact = "drained"
) -> None:
    """Remove `points` of Power. In the first edition, any excess causes a complication."""
    available = get_current_power(transaction.game.setting, ship_id)
    change_power(transaction, ship_id, -points)
    queue_power_refund(transaction, ship_id, min(points, available), cause, "structure")
    if points > available and transaction.game.rule_set.has_power:
        add_complication(transaction, ship_id)


def apply_breaches(
    transaction: Transaction,
    ship_id: str,
    system: SystemName,
    pending: PendingDamageRoll,
    face: int = 0,
) -> None:
    """Apply the breaches in `pending` to `system`, which is empty for the short form."""
    context = transaction.game.setting
    system = system and get_breached_system(context, ship_id, system)
    destroys_ship = not context.rule_set.ship.has_system_damage_tiers and bool(
        get_fate(context, ship_id)
    )
    ship_state = add_breaches(
        context.get_ship_state(ship_id), system, pending.amount, devastating=pending.devastating
    )
    if context.rule_set.ship.has_system_damage_tiers and system:
        ship_state = ship_state.with_breaches(ship_state.get_breaches(system)._replace(impact=True))
        if system == "structure" and get_officer_ids(context, ship_id):
            ship_state = ship_state._replace(
                pending_rolls=(PendingDamageRoll("casualty"), *ship_state.pending_rolls)
            )
    elif context.rule_set.ship.has_system_damage_tiers:
        ship_state = ship_state._replace(turns_to_lose=1)
    transaction.put_ship_state(
        ship_id, ship_state._replace(wrecked=ship_state.wrecked or destroys_ship)
    )
    updated_context = transaction.game.setting
    fate = (
        get_fate(updated_context, ship_id)
        if get_fate(updated_context, ship_id) != get_fate(context, ship_id)
        else ""
    )
    state = get_system_state(updated_context, ship_id, system)
    transaction.emit_event(
        Breached(updated_context.get_actor(ship_id), system, pending.amount, state, fate, face)
    )
    if (
        context.rule_set.ship.has_system_damage_tiers
        and system in ("", "engines")
        and not get_fate(updated_context, ship_id)
    ):
        drain_power(transaction, ship_id, IMPACT_DRAIN)


def _brace_for_impact(transaction: Transaction, ship_id: str) -> None:
    game = transaction.game
    ship_state, fight = game.setting.get_ship_state(ship_id), game.fight
    if fight is None or not game.get_member(ship_id).crew:
        ship_state = ship_state.with_effect(OngoingEffect("braced"))
    elif fight.acted_ids.count(ship_id) < count_turns(game.setting, ship_id):
        ship_state = ship_state._replace(turns_lost=ship_state.turns_lost + 1)
    else:
        ship_state = ship_state._replace(turns_to_lose=ship_state.turns_to_lose + 1)
    transaction.put_ship_state(ship_id, ship_state)


def apply_shaken(
    transaction: Transaction, ship_id: str, result: ShakenEffect, face: int = 0
) -> None:
    """Apply the Shaken `result`. `face` is the die that selected it, or 0."""
    context = transaction.game.setting
    transaction.emit_event(
        ShipShaken(
            context.get_actor(ship_id), check_choice(N_("The result"), result, SHAKEN_FACES), face
        )
    )
    if result == "brace":
        _brace_for_impact(transaction, ship_id)
    elif result == "casualties":
        add_complication(transaction, ship_id)
    else:
        transaction.put_ship_state(
            ship_id, context.get_ship_state(ship_id).with_effect(OngoingEffect("losing-power"))
        )
        drain_power(transaction, ship_id, 1, "shaken")


def apply_ship_damage(
    transaction: Transaction,
    ship_id: str,
    damage: ShipDamage,
    attacker: Actor,
    weapon: str = "",
    *,
    aimed_at: SystemName = "",
    devastating: bool = False,
) -> None:
    """Apply `damage` from `attacker`. An empty `weapon` means Persistent damage."""
    context, through = (
        transaction.game.setting,
        sum(strike.through for strike in damage.strikes),
    )
    ship_state = with_shields(context, ship_id, damage.shields - get_shields(context, ship_id))
    transaction.put_ship_state(
        ship_id,
        ship_state.without_effects("modulated")
        if through and context.rule_set.ship.damage_ends_modulation
        else ship_state,
    )
    transaction.emit_event(
        ShipHitSettled(
            attacker,
            context.get_actor(ship_id),
            weapon,
            through,
            damage.shields,
            damage.breaches,
            damage.shaken,
        )
    )
    for strike in damage.strikes:
        pending = [PendingDamageRoll("shaken")] if strike.shaken else []
        if (
            strike.shaken
            and context.get_member(ship_id).is_npc
            and context.get_member(ship_id).side != "player"
        ):
            apply_shaken(transaction, ship_id, "brace")
            pending = []
        breaches = PendingDamageRoll("breach", len(strike.breaches), devastating)
        if breaches.amount and has_short_form(context, ship_id):
            apply_breaches(transaction, ship_id, "", breaches)
        elif breaches.amount and aimed_at and strike.cause == "hit":
            apply_breaches(transaction, ship_id, aimed_at, breaches)
        elif breaches.amount:
            pending.append(breaches)
        transaction.put_ship_state(
            ship_id, transaction.game.setting.get_ship_state(ship_id).with_pending_rolls(*pending)
        )


def get_next_pending_roll(game: Game, ship_id: str) -> PendingDamageRoll | None:
    return (
        next(iter(game.setting.get_ship_state(ship_id).pending_rolls), None)
        if ship_id in game.roster
        else None
    )


def get_die_sides(game: Game, ship_id: str, pending: PendingDamageRoll) -> int:
    """Return the sides of the die for `pending`, without the faces that mean "roll again"."""
    if pending.purpose == "shaken":
        return max(faces[-1] for faces in SHAKEN_FACES.values())
    if pending.purpose == "victim":
        return max(1, len(get_officer_ids(game.setting, ship_id)))
    return (
        D20_SIDES if pending.purpose == "breach" or pending.target_number else len(CHALLENGE_FACES)
    )


def _injure_officer(transaction: Transaction, ship_id: str, index: int) -> None:
    game = transaction.game
    victim_ids = get_officer_ids(game.setting, ship_id)[index : index + 1]
    if not victim_ids:
        transaction.emit_event(ShipChanged(game.setting.get_actor(ship_id), "victim"))
    for member_id in victim_ids:
        condition = with_injury(
            game.get_condition(member_id),
            Injury(lethal=True),
            game.get_member(member_id),
            game.rules,
        )
        actor, is_in_scene = game.setting.get_actor(member_id), member_id in game.in_scene_ids
        transaction.put_condition(member_id, condition)
        transaction.emit_event(
            ShipChanged(game.setting.get_actor(ship_id), "victim", name=actor.name)
        )
        transaction.emit_event(
            ConditionChanged(actor, "dead" if condition.dead else "dying", is_in_scene=is_in_scene)
        )


def _resolve_pending_roll(
    transaction: Transaction, ship_id: str, face: int, *, rolled: bool
) -> None:
    game, pending = transaction.game, get_next_pending_roll(transaction.game, ship_id)
    if pending is None:
        raise Refusal("order", "That ship has no damage left to roll for.")
    if pending.purpose == "shaken" and get_die_sides(game, ship_id, pending) < face <= D20_SIDES:
        raise Refusal("again", "On a {face}, roll again.", face=face)
    check_range(N_("The face"), face, 1, get_die_sides(game, ship_id, pending))
    actor, logged_face = game.setting.get_actor(ship_id), face if rolled else 0
    ship_state = game.setting.get_ship_state(ship_id)
    ship_state = ship_state._replace(pending_rolls=ship_state.pending_rolls[1:])
    transaction.put_ship_state(ship_id, ship_state)
    if pending.purpose == "breach":
        apply_breaches(transaction, ship_id, get_system_for_face(face), pending, logged_face)
    elif pending.purpose == "shaken":
        apply_shaken(
            transaction,
            ship_id,
            next(key for key, faces in SHAKEN_FACES.items() if face in faces),
            logged_face,
        )
    elif pending.purpose == "victim":
        _injure_officer(transaction, ship_id, face - 1)
    else:
        is_triggered = (
            face <= pending.target_number
            if pending.target_number
            else ChallengeDice((face,)).effects > 0
        )
        transaction.emit_event(
            ShipChanged(
                actor, "casualty" if pending.purpose == "casualty" else "kept", int(is_triggered)
            )
        )
        if is_triggered and pending.purpose == "casualty":
            transaction.put_ship_state(
                ship_id,
                ship_state._replace(
                    pending_rolls=(PendingDamageRoll("victim"), *ship_state.pending_rolls)
                ),
            )
        elif is_triggered:
            change_power(transaction, ship_id, pending.amount)


class SettleDamage(NamedTuple):
    """Resolve the ship's pending damage rolls in order, one for each of `faces`."""

    ship: str
    faces: tuple[int, ...]
    rolled: bool = True  # If False, each face stands for a result that was chosen.
    kind: Literal["settle-damage"] = "settle-damage"

    def run(self, transaction: Transaction) -> None:
        if not self.faces:
            raise Refusal("count", "Give the face of a die.", needed=1)
        for face in self.faces:
            _resolve_pending_roll(transaction, self.ship, face, rolled=self.rolled)
