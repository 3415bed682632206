"""A task that has been rolled and may still be rerolled, corrected or spent on."""

from functools import lru_cache
from typing import Literal, NamedTuple

from ..codec import stored_as
from ..crew.traits import Trait
from ..dice.result import Result, resolve
from ..dice.task import Task
from ..message import N_, make_plural
from ..refusal import Refusal, check_id, check_range
from ..rules.limits import MAX_DICE, MAX_POOL
from ..types import Actor, Intent, Role, ScoreNames
from .cost import Cost

RerollSource = Literal["talents", "assistants", "determination", "momentum", "gm"]
SettlementKind = Literal["threat", "trait", "impact", "story", "time"]
# Where one point of a roll's Momentum went. "gone" means that it could not be reclaimed.
MomentumDestination = Literal["pool", "overflow", "gone"]


class DeferredRerollCost(NamedTuple):
    """Rerolls whose price or use limit is charged only if they are used."""

    dice: int
    cost: Cost
    use_key: str = ""


@stored_as(deferred_costs="kept_back")
class RerollOffer(NamedTuple):
    """A source of rerolls."""

    source: RerollSource
    dice: int
    ship: int = 0  # How many of `dice` can be ship dice.
    talents: tuple[str, ...] = ()
    deferred_costs: tuple[DeferredRerollCost, ...] = ()  # Their dice are included in `dice`.
    aimed: bool = False  # Some of the rerolls come from Aim.

    @property
    def free_dice(self) -> int:
        return self.dice - sum(deferred.dice for deferred in self.deferred_costs)

    def select_deferred_costs(self, dice: int) -> list[DeferredRerollCost]:
        """Return the deferred costs of rerolling `dice` dice, with the free rerolls used first."""
        shortfall, selected = dice - self.free_dice, []
        for deferred in sorted(
            self.deferred_costs,
            key=lambda deferred: (deferred.dice < shortfall, sum(deferred.cost)),
        ):
            if shortfall > 0:
                selected.append(deferred)
                shortfall -= deferred.dice
        return selected

    def check(self, task: Task, indexes: tuple[int, ...]) -> None:
        """Raise `Refusal` unless this offer can reroll the dice at `indexes` of `Roll.faces`."""
        if len(indexes) > self.dice:
            message = make_plural(
                "Rerolls {count} die at most.",
                "Rerolls {count} dice at most.",
                self.dice,
                most=self.dice,
            )
            raise Refusal("many", message)
        assists = [
            task.assists[index - task.rolled_dice] for index in indexes if index >= task.rolled_dice
        ]
        if self.source == "assistants":
            if len(assists) < len(indexes) or not all(assist.second_try for assist in assists):
                raise Refusal("whose", "Only for the assisting dice that have a second try.")
        elif self.source != "gm" and (
            len(assists) > self.ship or not all(assist.shares_rerolls for assist in assists)
        ):
            raise Refusal("whose", "Cannot reroll that assistant's die.")


INSPIRATION = RerollOffer("determination", MAX_DICE)
MOMENTUM_REROLL = RerollOffer("momentum", 1)
GM_REROLL = RerollOffer("gm", 99)


class Settlement(NamedTuple):
    """How one complication was settled, in enough detail to undo and redo it."""

    way: SettlementKind
    threat: int = 0  # The last change that it made to Threat.
    trait_key: str = ""
    trait: Trait | None = None  # The trait that it created, stored here while it is undone.


@lru_cache(maxsize=8)
def _resolve_faces(task: Task, faces: tuple[int, ...], at_cost: bool) -> Result:
    return resolve(task, faces[: task.rolled_dice], faces[task.rolled_dice :], at_cost=at_cost)


class Roll(NamedTuple):
    """A rolled task, and what has been done with it since."""

    key: str
    task: Task
    faces: tuple[int, ...]  # The leader's faces, followed by the assistants'.
    actor: Actor = Actor()
    title: str = ""
    scores: ScoreNames = ScoreNames()
    help_scores: tuple[ScoreNames, ...] = ()  # One for each of the task's assists.
    role: Role = ""
    track: str = ""  # The id of the extended task that it was rolled for.
    steps: int = 0  # The Difficulty that traits and talents added to a reaction.
    offers: tuple[RerollOffer, ...] = ()  # The offers that have not been used.
    rerolled: tuple[int, ...] = ()
    paid_for_reroll: bool = False  # Momentum was spent on a reroll.
    at_cost: bool = False  # A failure counts as a success at cost.
    banked: tuple[
        MomentumDestination, ...
    ] = ()  # Where each point of Momentum that it ever generated went.
    settled: tuple[Settlement, ...] = ()
    lapsed: tuple[Settlement, ...] = ()  # Settlements of complications that a correction removed.
    final: bool = False
    intent: Intent | None = None
    frame_id: int = 0  # The task of the embedded frame that rolled it, or 0 if there is none.

    @property
    def result(self) -> Result:
        return _resolve_faces(self.task, self.faces, self.at_cost)

    @property
    def open_complications(self) -> int:
        return max(0, self.result.complications - len(self.settled))

    @property
    def can_correct(self) -> bool:
        return bool(self.faces) and not (self.final or self.paid_for_reroll)

    @property
    def sets_difficulty(self) -> bool:
        """Whether this is a reaction whose successes are the active side's Difficulty."""
        return self.role == "reacting" and self.task.rule_set.reaction_sets_difficulty

    @property
    def reroll_offers(self) -> tuple[RerollOffer, ...]:
        """The sources of rerolls that are still available, with the free ones first."""
        if self.final or len(self.rerolled) == len(self.faces):
            return ()
        if self.task.rule_set.reroll_price:
            return (*self.offers, MOMENTUM_REROLL, GM_REROLL)
        usable_offers = (
            offer for offer in self.offers if offer.source != "assistants" or self.second_tries
        )
        return (*usable_offers, GM_REROLL)

    @property
    def second_tries(self) -> tuple[int, ...]:
        """The indexes of the assisting dice that scored nothing and can be rolled again."""
        return tuple(
            index
            for index, die in enumerate(self.result.dice[: len(self.faces)])
            if die.assist
            and die.assist.second_try
            and not die.successes
            and index not in self.rerolled
        )

    def check(self) -> None:
        check_id(self.key)
        _resolve_faces(self.task, self.faces, self.at_cost)
        for index in self.rerolled:
            check_range(N_("A rerolled die"), index, 0, len(self.faces) - 1)
        for offer in self.offers:
            check_range(N_("A reroll's dice"), offer.dice, 1, MAX_POOL)
            check_range(N_("A reroll's ship dice"), offer.ship, 0, offer.dice)
            for deferred in offer.deferred_costs:
                for amount in (deferred.dice, *deferred.cost):
                    check_range(N_("A reroll's price"), amount, 0, MAX_POOL)
        for settlement in self.settled + self.lapsed:
            check_range(N_("A complication's Threat"), settlement.threat, -MAX_POOL, MAX_POOL)
            if settlement.trait is not None:
                check_id(settlement.trait_key)
                settlement.trait.check()


class UnsettledComplications(NamedTuple):
    """The unsettled complications of one roll."""

    actor: Actor
    title: str
    left: int

    @classmethod
    def from_roll(cls, roll: Roll) -> UnsettledComplications | None:
        if roll.open_complications and roll.task.rule_set.has_traits:
            return cls(roll.actor, roll.title, roll.open_complications)
        return None

    def check(self) -> None:
        check_range(N_("Complications left"), self.left, 1, MAX_POOL)
