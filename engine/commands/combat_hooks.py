"""The updates that personal and ship combat make as a fight proceeds.

This is the counterpart of `CombatRules` for a `Transaction`, which that layer cannot import.
"""

from functools import cache
from importlib import import_module
from typing import Protocol

from ..combat.protocol import CombatKind, get_action_kind, get_active_kinds
from ..combat.state import CombatActionState, Hit
from ..draft import Action, Draft
from ..game import Game
from ..rules.spends import MomentumSpend
from ..transaction import Transaction
from ..types import Actor


class CombatHooks(Protocol):
    # Called for the kind of the action.

    def begin_action(self, transaction: Transaction, draft: Draft) -> None:
        """Update the fight and the current turn for `draft`, which has just been rolled."""

    def on_attack(self, transaction: Transaction, hit: Hit) -> None:
        """Record an attack, whether or not `hit` lands."""
        return

    def on_result(self, transaction: Transaction, action_state: CombatActionState) -> None:
        """Apply the action's effect if its roll passes, or revert it if the roll no longer does."""

    def improve_hit(
        self, transaction: Transaction, key: MomentumSpend, times: int, actor: Actor
    ) -> None:
        """Apply a `SpendMomentum` to the open hit."""

    # Called for every active kind.

    def on_roll(self, transaction: Transaction, draft: Draft) -> None:
        return

    def on_turn_start(self, transaction: Transaction, member_id: str) -> None: ...

    def on_turn_end(self, transaction: Transaction, member_id: str) -> None: ...

    def on_round_end(self, transaction: Transaction) -> None:
        return

    def on_fight_end(self, transaction: Transaction) -> None:
        return

    def on_scene_end(self, transaction: Transaction) -> None: ...


@cache
def _load_hooks(kind: CombatKind) -> CombatHooks:
    hooks: CombatHooks = import_module(f".{kind}_combat.hooks", __package__).HOOKS
    return hooks


def get_action_hooks(action: Action | None) -> CombatHooks:
    return _load_hooks(get_action_kind(action))


def get_active_hooks(game: Game, draft: Draft | None = None) -> list[CombatHooks]:
    return [_load_hooks(kind) for kind in get_active_kinds(game.ship_states, draft)]
