"""Recovering Stress: at the end of a scene, by a 2e rest, and between missions."""

from typing import Literal, NamedTuple

from ..awaiting import check_no_pending_hit
from ..crew.roster import get_active_members
from ..events import Adjusted
from ..game import Game
from ..message import N_
from ..refusal import Refusal, check_choice
from ..rules.editions import check_supported
from ..transaction import Transaction

RestLength = Literal["breather", "break", "sleep"]
# The Stress that each rest removes. None removes all of it.
REST_RECOVERY: dict[RestLength, int | None] = {"breather": 4, "break": 8, "sleep": None}


def can_recover_stress(game: Game, member_id: str) -> bool:
    member = game.get_member(member_id)
    return member.stress > 0 and not member.is_ship and not game.get_condition(member_id).dead


def list_stressed_crew(game: Game) -> list[str]:
    """Return the ids of the players' characters who would recover Stress by resting."""
    return [
        member_id
        for member_id, member in get_active_members(game.roster).items()
        if member.side == "player" and can_recover_stress(game, member_id)
    ]


class TakeRest(NamedTuple):
    """A 2e rest. It removes Stress, and with it Fatigue, but no Injury."""

    length: RestLength
    member_id: str | None = None  # None for all of the players' characters
    kind: Literal["take-rest"] = "take-rest"

    def run(self, transaction: Transaction) -> None:
        game = transaction.game
        check_supported(game.rule_set.personal.has_rests, "rests")
        recovery = REST_RECOVERY[check_choice(N_("The rest"), self.length, REST_RECOVERY)]
        if game.fight is not None:
            raise Refusal("order", "Nobody can rest while rounds are running.")
        check_no_pending_hit(game)
        for member_id in self._get_member_ids(game):
            stress = game.get_member(member_id).stress
            recovered = stress if recovery is None else min(stress, recovery)
            transaction.update_member(member_id, stress=stress - recovered)
            transaction.update_condition(member_id, fatigue="")
            transaction.emit_event(
                Adjusted("stress", -recovered, game.setting.get_actor(member_id), "rest")
            )

    def _get_member_ids(self, game: Game) -> list[str]:
        if self.member_id is None:
            if member_ids := list_stressed_crew(game):
                return member_ids
            raise Refusal("useless", "Nobody in the crew has Stress to recover.")
        if not can_recover_stress(game, self.member_id):
            name = game.get_member(self.member_id).name
            raise Refusal("useless", "{name} has no Stress that a rest can remove.", name=name)
        return [self.member_id]


def clear_character_stress(transaction: Transaction) -> None:
    """Set every character's Stress to 0, whatever marked it, as the end of a 1e scene does."""
    for member_id, member in get_active_members(transaction.game.roster).items():
        if member.stress and not member.is_ship:
            transaction.update_member(member_id, stress=0)


def restore_member(transaction: Transaction, member_id: str) -> None:
    """Remove all Injuries, Fatigue, breaches and Stress. Death and a wreck are permanent."""
    game = transaction.game
    if member_id in game.conditions:
        transaction.update_condition(member_id, injuries=(), defeated=False, fatigue="")
    if (ship_state := game.ship_states.get(member_id)) and not ship_state.wrecked:
        transaction.put_ship_state(
            member_id, ship_state._replace(system_breaches=(), pending_rolls=())
        )
    member = get_active_members(game.roster).get(member_id)
    if member and member.stress:
        transaction.update_member(member_id, stress=0)
        transaction.emit_event(
            Adjusted("stress", -member.stress, game.setting.get_actor(member_id), "rest")
        )


def restore_all_members(transaction: Transaction) -> None:
    game = transaction.game
    injured_ids = (
        member_id
        for member_id, condition in game.conditions.items()
        if condition.injuries or condition.defeated or condition.fatigue
    )
    for member_id in dict.fromkeys((*get_active_members(game.roster), *injured_ids)):
        restore_member(transaction, member_id)
