"""The state of a fight: its rounds, and the action of the last roll with its hits."""

from typing import Literal, NamedTuple

from ..codec import stored_as
from ..crew.condition import MAX_COVER, UNHURT, Condition
from ..crew.equipment import Weapon
from ..crew.roster import MAX_FIGURE, MAX_ROSTER_SIZE
from ..crew.ship_state import ShipState
from ..dice.challenge import MAX_CHALLENGE_DICE, ChallengeDice
from ..draft import Action
from ..message import N_
from ..refusal import Refusal, check_count, check_range
from ..rules.limits import MAX_POOL
from ..types import Actor

Team = Literal["player", "hostile"]  # Allies act with the players.


@stored_as(ship_id="ship")
class ShipStateChange(NamedTuple):
    """A ship's state before and after an order or the end of a round."""

    ship_id: str
    before: ShipState
    after: ShipState


@stored_as(
    actor_id="acting",
    task_count="tasks",
    acted_ids="acted",
    free_initiative_ids="kept_free",
    ship_changes="shifts",
)
class RoundEnd(NamedTuple):
    """What the end of the previous round changed, so that its last turn can be resumed."""

    roll_key: str = ""  # The key of `Game.last`. A later roll discards this record.
    # The previous round's values of the `Fight` fields with these names.
    actor_id: str = ""
    task_count: int = 0
    acted_ids: tuple[str, ...] = ()
    free_initiative_ids: tuple[str, ...] = ()
    # The conditions of the member who had the last turn.
    condition_before: Condition = UNHURT
    condition_after: Condition = UNHURT
    ship_changes: tuple[ShipStateChange, ...] = ()
    complication_keys: tuple[str, ...] = ()  # The keys added to `Game.unsettled`.

    def check(self) -> None:
        self.condition_before.check()
        check_count(N_("ships"), len(self.ship_changes), MAX_ROSTER_SIZE)
        for change in self.ship_changes:
            change.before.check()


@stored_as(
    actor_id="acting",
    task_count="tasks",
    acted_ids="acted",
    initiative_holder="kept_by",
    directed_id="directed",
    has_personal_combat="in_person",
    free_initiative_ids="kept_free",
)
class Fight(NamedTuple):
    """The progress of a fight through its rounds."""

    round: int = 1
    next_team: Team = "player"
    actor_id: str = ""
    task_count: int = 0  # The number rolled in this turn.
    has_extra_task: bool = False  # A second task has been bought and not yet rolled.
    acted_ids: tuple[str, ...] = ()  # One member id for each turn begun in this round.
    initiative_holder: Literal["", Team] = (
        ""  # The team that kept the initiative, until an opponent acts.
    )
    directed_id: str = ""  # The id of an ally whose next task is part of the current turn.
    is_battle: bool = False  # NPC ships take turns.
    has_personal_combat: bool = False  # A personal attack or defence has been rolled.
    free_initiative_ids: tuple[
        str, ...
    ] = ()  # Whose talents kept the initiative for free in this round.
    round_end: RoundEnd | None = None  # Set until the first turn or roll of this round.

    @property
    def at_last_turn(self) -> Fight:
        """The fight as of the most recent turn, which may be the previous round's last."""
        if self.round_end is None:
            return self
        return self._replace(
            round=self.round - 1,
            actor_id=self.round_end.actor_id,
            task_count=self.round_end.task_count,
            acted_ids=self.round_end.acted_ids,
            free_initiative_ids=self.round_end.free_initiative_ids,
            round_end=None,
        )

    @property
    def current_actor_id(self) -> str:
        """The id of the member who can make a task without beginning a turn, or an empty string."""
        return self.directed_id or (
            self.actor_id if not self.task_count or self.has_extra_task else ""
        )

    def check(self) -> None:
        check_range(N_("The round"), self.round, 1 if self.round_end is None else 2, MAX_POOL)
        if self.round_end is not None:
            self.round_end.check()


@stored_as(
    roll_key="roll",
    extra_damage="bought",
    is_halved="halved",
    devastating_count="devastating",
    power_drained="drained",
    persistent_rounds="persists",
    is_recoil="recoil",
)
class Hit(NamedTuple):
    """A hit that lands if the roll with the key `roll` succeeds."""

    roll_key: str
    attacker: Actor
    weapon: Weapon  # With its total damage and added qualities.
    action: Action
    dice: ChallengeDice = ChallengeDice()
    cover_dice: ChallengeDice = ChallengeDice()
    extra_damage: int = 0  # The damage or severity bought, less what complications removed.
    penetration: int = 0
    is_halved: bool = False  # Set for a second target.
    disarms: bool = False
    stays_up: bool = False  # The target has paid to resist Knockdown.
    # These apply only to a hit on a ship.
    devastating_count: int = 0  # The number of Devastating Attacks.
    power_drained: int = 0
    persistent_rounds: int = 0  # The duration of Persistent damage, in rounds.
    is_recoil: bool = False  # Set for the hit on the ramming ship.

    @property
    def is_on_ship(self) -> bool:
        return bool(self.action.ship)

    @property
    def target_id(self) -> str:
        return self.action.target or ""

    @property
    def cover(self) -> int:
        return self.action.cover if self.action.key == "ranged" else 0

    @property
    def pending_dice_count(self) -> int:
        """The number of damage dice and Cover dice that are left to roll."""
        if not self.weapon.rolls_damage:
            return 0
        return self.weapon.damage + self.cover - len(self.dice.faces + self.cover_dice.faces)

    def with_dice(self, faces: tuple[int, ...]) -> Hit:
        """Return the hit with `faces`: the damage dice first, and then the target's Cover dice."""
        if len(faces) != self.pending_dice_count or not faces:
            raise Refusal(
                "count",
                "This hit needs {needed} challenge dice, not {given}.",
                needed=self.pending_dice_count,
                given=len(faces),
            )
        damage_count = self.weapon.damage - len(self.dice.faces)
        dice = self.dice._replace(faces=self.dice.faces + faces[:damage_count])
        return self._replace(dice=dice, cover_dice=ChallengeDice(faces[damage_count:]))

    def check(self) -> None:
        self.weapon._replace(damage=0).check()
        max_damage = MAX_CHALLENGE_DICE if self.weapon.rolls_damage else MAX_FIGURE
        check_range(N_("A hit's damage"), self.weapon.damage, 0, max_damage)
        check_range(N_("Cover"), self.action.cover, 0, MAX_COVER)
        check_range(N_("The target's Resistance"), self.action.resistance, 0, MAX_FIGURE)
        check_range(N_("The damage bought"), self.extra_damage, -MAX_FIGURE, MAX_FIGURE)
        for amount in (
            self.penetration,
            self.devastating_count,
            self.power_drained,
            self.persistent_rounds,
        ):
            check_range(N_("What is bought for a hit"), amount, 0, MAX_FIGURE)
        has_dice = self.weapon.rolls_damage
        check_count(N_("damage dice"), len(self.dice.faces), self.weapon.damage if has_dice else 0)
        check_count(N_("Cover dice"), len(self.cover_dice.faces), self.cover if has_dice else 0)
        self.dice.check()
        self.cover_dice.check()


@stored_as(targeted_ids="struck", ship_change="shift", condition_before="before")
class CombatActionState(NamedTuple):
    """The action that the last roll was for."""

    action: Action
    actor: Actor
    hits: tuple[Hit, ...] = ()  # Those left to settle, in order.
    targeted_ids: tuple[str, ...] = ()  # Every target so far, settled or not.
    defence: Action | None = None
    condition_before: Condition | None = (
        None  # The patient's previous condition, while the aid is applied.
    )
    ship_change: ShipStateChange | None = None  # Set while the order's effect is applied.

    def check(self) -> None:
        check_count(N_("targets"), len(self.hits), MAX_ROSTER_SIZE)
        for hit in self.hits:
            hit.check()
        if self.condition_before is not None:
            self.condition_before.check()
        if self.ship_change is not None:
            self.ship_change.before.check()
