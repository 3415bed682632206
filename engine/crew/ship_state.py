"""A ship's combat state. It is separate from its sheet, which can be shared."""

from typing import Literal, NamedTuple

from ..codec import stored_as
from ..message import N_
from ..refusal import check_count, check_range
from ..types import ShipFate, Station, SystemName
from .roster import MAX_FIGURE

MAX_BREACHES = 99  # For each system.
MAX_ONGOING_EFFECTS = 100
OngoingEffectKey = Literal[
    "evasive-action",
    "defensive-fire",
    "attack-pattern",
    "modulated",
    "course",
    "calibrated-weapons",
    "targeting-solution",
    "calibrated-sensors",
    "weakness",
    "report",
    "rerouted",
    "under-way",
    "at-warp",
    "cloaked",
    # These come from talents.
    "steadied",  # Evasive Action does not make its attacks harder.
    "elusive",
    "automated",  # The next task aboard takes nobody's turn.
    # These come from opponents.
    "held",
    "found",
    "jammed",
    "slowed",
    "persistent",
    "braced",
    "losing-power",
]


@stored_as(member_id="who", target_id="target")
class OngoingEffect(NamedTuple):
    """An effect that applies to a later task, or lasts for some turns or rounds."""

    key: OngoingEffectKey
    member_id: str = ""  # The officer who caused it.
    turns: int = 0  # It ends when that officer has begun this many more turns.
    rounds: int = 0  # It ends when this many rounds have ended.
    amount: int = 0
    target_id: str = ""  # The id of the other ship.
    system: SystemName = ""


class SystemBreaches(NamedTuple):
    """The breaches in one system or, in the first edition's short form, in the whole ship."""

    system: SystemName
    breaches: int = 0
    patched: int = 0
    impact: bool = False  # First edition only. The Restore action clears it.
    devastating: bool = False
    on_backups: bool = False  # First edition only. A disabled system counts as damaged.

    @property
    def unpatched(self) -> int:
        return self.breaches - self.patched


@stored_as(purpose="what", target_number="under")
class PendingDamageRoll(NamedTuple):
    """A die that damage has left to roll. It blocks no command."""

    purpose: Literal["breach", "shaken", "casualty", "victim", "power"]
    amount: int = 1
    devastating: bool = False
    target_number: int = 0  # The highest d20 face that keeps the Power, or 0 for a challenge die.


@stored_as(member_id="who")
class StationAssignment(NamedTuple):
    station: Station
    member_id: str


class Observation(NamedTuple):
    """What the players can tell about a ship whose breaches and shields are hidden from them."""

    fate: ShipFate = ""
    are_shields_down: bool = False


@stored_as(
    system_breaches="harms",
    assignments="posts",
    ongoing_effects="lasting",
    pending_rolls="owed",
    regain_attempts="regain_tries",
    target_id="target",
)
class ShipState(NamedTuple):
    system_breaches: tuple[SystemBreaches, ...] = ()
    wrecked: bool = False
    assignments: tuple[StationAssignment, ...] = ()  # Only those made by hand.
    by_system: bool = False  # A first-edition NPC ship does not use the short form.
    pending_rolls: tuple[PendingDamageRoll, ...] = ()
    # The remaining fields are reset when the scene ends.
    shields_lost: int = 0
    lowered: bool = False
    power_spent: int = 0  # In the second edition, nonzero means that Reserve Power is spent.
    regain_attempts: int = 0
    target_id: str = ""  # The id of the ship that it targeted last.
    ongoing_effects: tuple[OngoingEffect, ...] = ()
    used: tuple[str, ...] = ()  # The stations, systems and abilities used in this round.
    turns_lost: int = 0  # In this round.
    turns_to_lose: int = 0  # In the next round.
    observation: Observation | None = None  # Only in a player's copy of the game.

    @property
    def breaches(self) -> int:
        return sum(entry.breaches for entry in self.system_breaches)

    def get_breaches(self, system: SystemName) -> SystemBreaches:
        """Return the breaches in `system`, which may be none."""
        entries = (entry for entry in self.system_breaches if entry.system == system)
        return next(entries, SystemBreaches(system))

    def with_breaches(self, entry: SystemBreaches) -> ShipState:
        others = [other for other in self.system_breaches if other.system != entry.system]
        return self._replace(
            system_breaches=tuple(sorted([*others, entry] if entry.breaches else others))
        )

    def find_effect(self, key: OngoingEffectKey) -> OngoingEffect | None:
        return next((effect for effect in self.ongoing_effects if effect.key == key), None)

    def with_effect(self, effect: OngoingEffect) -> ShipState:
        """Return the state with `effect` replacing any equivalent one. Persistent damage stacks."""
        identity = (effect.key, effect.target_id, effect.system)
        others = (
            other
            for other in self.ongoing_effects
            if (other.key, other.target_id, other.system) != identity or other.key == "persistent"
        )
        return self._replace(ongoing_effects=(*others, effect)[-MAX_ONGOING_EFFECTS:])

    def without_effects(self, *keys: OngoingEffectKey) -> ShipState:
        return self._replace(
            ongoing_effects=tuple(
                effect for effect in self.ongoing_effects if effect.key not in keys
            )
        )

    def with_pending_rolls(self, *rolls: PendingDamageRoll) -> ShipState:
        return self._replace(pending_rolls=(*self.pending_rolls, *rolls)[-MAX_ONGOING_EFFECTS:])

    def check(self) -> None:
        for entry in self.system_breaches:
            check_range(N_("A system's breaches"), entry.breaches, 1, MAX_BREACHES)
            check_range(N_("The breaches patched"), entry.patched, 0, entry.breaches)
        check_count(N_("lasting effects"), len(self.ongoing_effects), MAX_ONGOING_EFFECTS)
        check_count(N_("dice owed"), len(self.pending_rolls), MAX_ONGOING_EFFECTS)
        for number in (
            self.shields_lost,
            self.power_spent,
            self.regain_attempts,
            self.turns_lost,
            self.turns_to_lose,
            *(
                value
                for effect in self.ongoing_effects
                for value in (effect.turns, effect.rounds, effect.amount)
            ),
            *(value for roll in self.pending_rolls for value in (roll.amount, roll.target_number)),
        ):
            check_range(N_("A ship's figure"), number, 0, MAX_FIGURE)


UNDAMAGED = ShipState()
