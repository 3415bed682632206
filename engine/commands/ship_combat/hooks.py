"""`CombatHooks` for ships: how rolls, turns, rounds and the end of a scene change their state."""

from ...combat.ship.damage import compute_flat_damage
from ...combat.ship.hits import get_ship_defences
from ...combat.ship.stations import get_ship_id
from ...combat.ship.status import get_fate, get_max_power, get_system_state
from ...combat.state import CombatActionState
from ...crew.ship_state import ShipState
from ...draft import Draft
from ...game import Game
from ...refusal import Refusal
from ...rules.spends import MomentumSpend
from ...transaction import Transaction
from ...types import Actor
from ..combat_hooks import CombatHooks
from .damage import apply_ship_damage, drain_power
from .roll_effects import apply_ship_result, apply_ship_roll, join_battle, take_major_action

# The Power that is lost at the end of each round, by the state of Engines.
_ENGINE_DRAIN = {"damaged": 1, "disabled": 2, "destroyed": 3}


def _get_ship_ids(game: Game) -> list[str]:
    """Return the sorted keys of `game.ship_states` that are still ships on the roster."""
    return sorted(
        ship_id
        for ship_id in game.ship_states
        if ship_id in game.roster and game.roster[ship_id].is_ship
    )


def _advance_round(ship_state: ShipState) -> ShipState:
    """Return `ship_state` for the next round, without the effects that expire in this one."""
    effects = tuple(
        effect._replace(rounds=max(0, effect.rounds - 1))
        for effect in ship_state.ongoing_effects
        if effect.rounds != 1
    )
    return ship_state._replace(
        ongoing_effects=effects, used=(), turns_lost=ship_state.turns_to_lose, turns_to_lose=0
    )


class ShipCombatHooks(CombatHooks):
    def begin_action(self, transaction: Transaction, draft: Draft) -> None:
        join_battle(transaction)
        if draft.role != "reacting" and draft.action is not None:
            take_major_action(transaction, draft.leader.member_id, draft.action.ship)

    def on_result(self, transaction: Transaction, action_state: CombatActionState) -> None:
        apply_ship_result(transaction, action_state)

    def improve_hit(
        self, transaction: Transaction, key: MomentumSpend, times: int, actor: Actor
    ) -> None:
        raise Refusal("order", "A hit on a ship has its own spends, shown with the hit.")

    def on_roll(self, transaction: Transaction, draft: Draft) -> None:
        apply_ship_roll(transaction, draft)

    def on_turn_start(self, transaction: Transaction, member_id: str) -> None:
        """Count down the effects of `member_id`, who also takes an unassigned Brace for Impact."""
        own_ship_id = get_ship_id(transaction.game.setting, member_id)
        for ship_id, ship_state in transaction.game.ship_states.items():
            effects = []
            for effect in ship_state.ongoing_effects:
                if effect.key == "braced" and ship_id == own_ship_id and not effect.member_id:
                    effects.append(effect._replace(member_id=member_id))
                elif effect.member_id != member_id or not effect.turns:
                    effects.append(effect)
                elif effect.turns > 1:
                    effects.append(effect._replace(turns=effect.turns - 1))
            transaction.put_ship_state(ship_id, ship_state._replace(ongoing_effects=tuple(effects)))

    def on_turn_end(self, transaction: Transaction, member_id: str) -> None:
        for ship_id, ship_state in transaction.game.ship_states.items():
            braced = ship_state.find_effect("braced")
            if braced and member_id and braced.member_id == member_id:
                transaction.put_ship_state(ship_id, ship_state.without_effects("braced"))

    def on_round_end(self, transaction: Transaction) -> None:
        """Expire effects, then apply Persistent damage and the drain from damaged Engines."""
        for ship_id in _get_ship_ids(transaction.game):
            context = transaction.game.setting
            ship_state = context.get_ship_state(ship_id)
            transaction.put_ship_state(ship_id, _advance_round(ship_state))
            is_present = ship_id in transaction.game.present_ids
            if not is_present or get_fate(context, ship_id) == "destroyed":
                continue
            for effect in ship_state.ongoing_effects:
                if effect.key == "persistent":
                    defences = get_ship_defences(transaction.game.setting, ship_id)
                    damage = compute_flat_damage(context.rules, effect.amount, *defences)
                    apply_ship_damage(transaction, ship_id, damage, context.get_actor(ship_id))
            power_lost = _ENGINE_DRAIN.get(get_system_state(context, ship_id, "engines"))
            if power_lost and context.rule_set.ship.has_system_damage_tiers:
                drain_power(transaction, ship_id, power_lost)

    def on_fight_end(self, transaction: Transaction) -> None:
        """Clear everything that is counted in rounds."""
        for ship_id, ship_state in transaction.game.ship_states.items():
            cleared = ship_state.without_effects("jammed", "slowed")
            transaction.put_ship_state(
                ship_id, cleared._replace(used=(), turns_lost=0, turns_to_lose=0)
            )

    def on_scene_end(self, transaction: Transaction) -> None:
        """Restore Shields and Power. Breaches remain."""
        context = transaction.game.setting
        for ship_id in _get_ship_ids(transaction.game):
            before = context.get_ship_state(ship_id)
            has_lost_power = (
                context.rule_set.ship.has_system_damage_tiers
                and get_system_state(context, ship_id, "engines") == "destroyed"
            )
            breaches = (entry._replace(impact=False) for entry in before.system_breaches)
            after = ShipState(
                system_breaches=tuple(breaches),
                wrecked=before.wrecked,
                assignments=before.assignments,
                by_system=before.by_system,
                pending_rolls=tuple(
                    roll for roll in before.pending_rolls if roll.purpose == "breach"
                ),
                power_spent=get_max_power(context, ship_id) if has_lost_power else 0,
            )
            transaction.put_ship_state(ship_id, after)


HOOKS = ShipCombatHooks()
