"""Constants and factory functions for writing talent entries."""

from typing import Any

from ...types import Discipline
from ..effects import Effects
from ..model import WHOLE_POOL, Ability, AbilityPrice, AbilityReward, CombatFact, Moment

REROLL = Effects(rerolls=1)
REROLL_POOL = Effects(rerolls=WHOLE_POOL)
FREE_DIE = Effects(free_dice=1)
EASIER = Effects(difficulty=-1)
MUCH_EASIER = Effects(difficulty=-2)
BONUS = Effects(bonus=1)
IMPACT = Effects(impact=1)
FOCUS = Effects(focus=1)
NO_TRAIT = Effects(ignored_traits=1)
NO_COMPLICATION = Effects(ignored_complications=1)

QUESTION = AbilityReward(questions=1)
DETERMINATION = AbilityPrice(determination=1)

COMMAND: tuple[Discipline, ...] = ("command",)
CONN: tuple[Discipline, ...] = ("conn",)
ENGINEERING: tuple[Discipline, ...] = ("engineering",)
SECURITY: tuple[Discipline, ...] = ("security",)
SCIENCE: tuple[Discipline, ...] = ("science",)
MEDICINE: tuple[Discipline, ...] = ("medicine",)
TECHNICAL = ENGINEERING + SCIENCE
REGENERATING: tuple[CombatFact, ...] = ("regenerate-shields",)


def make_toggle(
    story: str, effects: Effects, uses: tuple[Discipline, ...] = (), **fields: Any
) -> Ability:
    """Return an ability that a player switches on in the circumstance `story`."""
    return Ability(effects, disciplines=uses, situational=True, story=story, **fields)


def make_substitution(
    story: str, disciplines: tuple[Discipline, ...], substitute: Discipline, **fields: Any
) -> Ability:
    """Return an optional ability to use `substitute` in place of one of `disciplines`."""
    return make_toggle(story, Effects(), disciplines, use_discipline=substitute, **fields)


def make_waiver(story: str, uses: tuple[Discipline, ...] = (), **fields: Any) -> Ability:
    """Return an optional ability that cancels up to 3 Difficulty that `story` added."""
    return make_toggle(story, EASIER, uses, steps=3, **fields)


def make_trigger(moment: Moment, reward: AbilityReward, story: str = "", **fields: Any) -> Ability:
    """Return an ability that offers `reward` at `moment`."""
    return Ability(moment=moment, reward=reward, story=story, **fields)


def make_immediate_price(momentum: int, **fields: Any) -> AbilityPrice:
    """Return a price whose Momentum may be paid by adding Threat."""
    return AbilityPrice(momentum, immediate=True, **fields)
