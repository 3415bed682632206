"""The numeric description of a task, validated on construction."""

from dataclasses import dataclass

from ..message import N_, Message
from ..refusal import Refusal, check_choice, check_count, check_range
from ..rules.editions import RULE_SETS, RuleSet
from ..rules.limits import (
    MAX_ASSISTANTS,
    MAX_ATTRIBUTE,
    MAX_COMPLICATION_RANGE,
    MAX_DICE,
    MAX_DISCIPLINE,
    MAX_EFFECT,
    MAX_SHIP_DICE,
)
from ..types import RulesId
from .scoring import ROLLOVER_FOCUS_BONUS, Scoring, make_roll_over_scoring, make_roll_under_scoring

BASE_DICE = 2
MAX_EXTRA_DICE = MAX_DICE - BASE_DICE
MAX_BONUS = 30

# The fields that roll-over does not support, each with the only value that it accepts.
_ROLL_UNDER_ONLY = {
    "extra_dice": 0,
    "determination": False,
    "complication_range": 1,
    "assists": (),
    "automatic_successes": 0,
    "double_focus": False,
    "bonus_momentum": 0,
    "bonus_per_critical": 0,
    "bonus_per_difficulty": 0,
    "fewer_dice": 0,
    "set_dice": 0,
    "set_help": (),
    "ignored_complications": 0,
    "doubles_complications": False,
}


def _check_boolean(label: str, value: object) -> None:
    if value not in (True, False):
        raise Refusal(
            "choice",
            "{label} must be True or False, not {value}.",
            label=Message(label),
            value=f"{value!r:.40}",
        )


@dataclass(frozen=True)
class Assist:
    """One assisting die. A ship's scores are its system and department, and it has a focus."""

    attribute: int
    discipline: int
    focus: bool = False
    ship: bool = False
    name: str = ""
    double_focus: bool = False
    wider: int = 0  # Extra complication range, which applies to this die only.
    second_try: bool = False  # The die is rerolled if it scores no success.

    def __post_init__(self) -> None:
        check_range(N_("An assistant's attribute"), self.attribute, 0, MAX_ATTRIBUTE)
        check_range(N_("An assistant's discipline"), self.discipline, 0, MAX_DISCIPLINE)
        _check_boolean(N_("An assistant's focus"), self.focus)
        _check_boolean(N_("An assistant's ship"), self.ship)
        _check_boolean(N_("An assistant's double_focus"), self.double_focus)
        _check_boolean(N_("An assistant's second_try"), self.second_try)
        check_range(N_("An assistant's wider"), self.wider, 0, MAX_COMPLICATION_RANGE)

    @property
    def shares_rerolls(self) -> bool:
        """Whether the leader's rerolls can apply to this die, if a talent extends them to ships."""
        return self.ship and not self.second_try

    def get_scoring(self, complication_range: int) -> Scoring:
        max_critical = self.discipline * (1 + self.double_focus) if self.focus or self.ship else 1
        width = min(complication_range + self.wider, MAX_COMPLICATION_RANGE)
        return make_roll_under_scoring(self.attribute + self.discipline, max_critical, width)


@dataclass(frozen=True)
class Task:
    """The leader's scores and dice, the assists, and the effects of talents."""

    attribute: int
    discipline: int
    difficulty: int
    rules: RulesId = "1e"
    focus: bool = False
    extra_dice: int = 0
    determination: bool = False
    complication_range: int = 1
    assists: tuple[Assist, ...] = ()
    automatic_successes: int = 0
    double_focus: bool = False
    bonus_momentum: int = 0
    bonus_per_critical: int = 0
    bonus_per_difficulty: int = 0
    fewer_dice: int = 0
    set_dice: int = 0  # The number of dice in the pool that talents set to 1.
    set_help: tuple[Assist, ...] = ()  # Assisting dice that are set to 1 instead of being rolled.
    ignored_complications: int = 0  # It applies only to complications on dice.
    doubles_complications: bool = False

    def __post_init__(self) -> None:
        check_choice("rules", self.rules, RULE_SETS)
        rule_set = self.rule_set
        check_range("attribute", self.attribute, 0, MAX_ATTRIBUTE)
        check_range("discipline", self.discipline, 0, MAX_DISCIPLINE)
        check_range(
            "difficulty", self.difficulty, rule_set.difficulties[0], rule_set.difficulties[-1]
        )
        for field in ("focus", "determination", "double_focus"):
            _check_boolean(field, getattr(self, field))
        assists = self.assists
        if not isinstance(assists, tuple | list) or any(
            type(assist) is not Assist for assist in assists
        ):
            raise Refusal("choice", "assists must be a tuple of Assist.")
        object.__setattr__(self, "assists", tuple(assists))
        if rule_set.adds_scores:
            for field, required in _ROLL_UNDER_ONLY.items():
                if getattr(self, field) != required:
                    raise Refusal(
                        "rules",
                        "{field} must be {value} under roll-over.",
                        field=field,
                        value=repr(required),
                    )
        check_range("extra_dice", self.extra_dice, 0, MAX_EXTRA_DICE)
        if self.pool_size > MAX_DICE:
            raise Refusal(
                "range",
                "extra_dice must be at most 2 beside the Determination die: {most} in all.",
                most=MAX_DICE,
            )
        check_range("complication_range", self.complication_range, 1, MAX_COMPLICATION_RANGE)
        for field in ("automatic_successes", "bonus_per_critical", "bonus_per_difficulty"):
            check_range(field, getattr(self, field), 0, MAX_EFFECT)
        check_range("bonus_momentum", self.bonus_momentum, 0, MAX_BONUS)
        if self.fewer_dice or self.set_dice or self.ignored_complications:
            for field in ("fewer_dice", "set_dice", "ignored_complications"):
                check_range(field, getattr(self, field), 0, MAX_DICE)
            check_range(
                N_("The dice left to roll"), self.rolled_dice, min(1, self.needed), MAX_DICE
            )
        assists = (*assists, *self.set_help)
        ship_count = sum(assist.ship for assist in assists)
        check_count(N_("assists"), len(assists) - ship_count, MAX_ASSISTANTS)
        check_count(N_("ship dice among the assists"), ship_count, MAX_SHIP_DICE)

    @property
    def rule_set(self) -> RuleSet:
        return RULE_SETS[self.rules]

    @property
    def target_number(self) -> int:
        return self.attribute + self.discipline

    @property
    def pool_size(self) -> int:
        """The number of the leader's dice, including those that are set to 1."""
        determination_dice = self.determination and self.rule_set.determination_adds_die
        return BASE_DICE + self.extra_dice + determination_dice - self.fewer_dice

    @property
    def set_ones(self) -> int:
        """The number of the leader's dice that are set to 1 instead of being rolled."""
        return self.determination + self.set_dice

    @property
    def rolled_dice(self) -> int:
        return self.pool_size - self.set_ones

    @property
    def bonus_on_success(self) -> int:
        return self.bonus_momentum + self.bonus_per_difficulty * self.difficulty

    @property
    def needed(self) -> int:
        """The number of successes needed to pass."""
        return 1 if self.rule_set.adds_scores else self.difficulty

    @property
    def guaranteed_successes(self) -> int:
        """The leader's successes before any die is rolled."""
        return self.automatic_successes + 2 * self.set_ones

    def get_scoring(self) -> Scoring:
        if self.rule_set.adds_scores:
            return make_roll_over_scoring(
                self.target_number + ROLLOVER_FOCUS_BONUS * self.focus, self.difficulty
            )
        max_critical = self.discipline * (1 + self.double_focus) if self.focus else 1
        return make_roll_under_scoring(self.target_number, max_critical, self.complication_range)
