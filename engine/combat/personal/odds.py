"""The exact chance that an attack injures, with nothing spent on it."""

from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from ...crew.equipment import Weapon
from ...dice.challenge import CHALLENGE_FACES, MAX_CHALLENGE_DICE
from ...dice.task import Task
from ...message import N_
from ...probability.challenge_dice import add_die, count_outcomes_where
from ...probability.task_odds import odds
from ...refusal import Refusal, check_range
from .damage import (
    HEAVY_DAMAGE,
    check_statistics,
    compute_effective_resistance,
    compute_rolled_damage,
    count_injuries,
)


class CoverDice(NamedTuple):
    """First-edition Cover dice."""

    dice: int = 0
    rerolls_blanks: bool = False  # Set for a prone target.
    counts_effects: bool = False  # Set after Recover.

    @property
    def outcome_counts(self) -> list[int]:
        """The number of outcomes that give each amount of Resistance, indexed by that amount."""
        face_counts = [0, 0, 0]
        for score, effect in CHALLENGE_FACES:
            face_counts[score + (effect if self.counts_effects else 0)] += 1
        if self.rerolls_blanks:
            blanks = face_counts[0]
            face_counts = [
                blanks * blanks,
                *(count * (len(CHALLENGE_FACES) + blanks) for count in face_counts[1:]),
            ]
        outcome_counts = [1]
        for _ in range(self.dice):
            outcome_counts = add_die(outcome_counts, tuple(face_counts))
        return outcome_counts


NO_COVER = CoverDice()


def check_edition(task: Task, weapon: Weapon) -> None:
    """Raise `Refusal` unless `weapon` can be used under the rules of `task`."""
    if not task.rule_set.has_combat:
        raise Refusal("rules", "These rules have no combat.")
    if weapon.rules not in ("", task.rules):
        raise Refusal(
            "rules",
            "{name} has {weapon_rules} figures, not {task_rules}.",
            name=weapon.name,
            weapon_rules=weapon.rules,
            task_rules=task.rules,
        )
    if task.rule_set.has_challenge_dice:
        check_range(N_("A weapon's challenge dice"), weapon.damage, 0, MAX_CHALLENGE_DICE)


@lru_cache(maxsize=64)
def compute_injury_chance(
    weapon: Weapon, resistance: int, stress_left: int, cover: CoverDice = NO_COVER
) -> Fraction:
    """Return the chance that a first-edition hit causes at least one Injury."""

    def causes_injury(cover_resistance: int, total: int, effects: int) -> bool:
        effective_resistance = compute_effective_resistance(
            weapon, resistance + cover_resistance, effects
        )
        return (
            count_injuries(
                compute_rolled_damage(weapon, total, effects) - effective_resistance, stress_left
            )
            > 0
        )

    cover_counts = cover.outcome_counts
    injury_count = sum(
        count * count_outcomes_where(weapon.damage, partial(causes_injury, cover_resistance))
        for cover_resistance, count in enumerate(cover_counts)
    )
    return Fraction(injury_count, len(CHALLENGE_FACES) ** weapon.damage * sum(cover_counts))


def injury_odds(
    task: Task,
    weapon: Weapon,
    resistance: int = 0,
    stress_left: int = HEAVY_DAMAGE,
    *,
    cover: int = 0,
    rerolls: int = 0,
) -> Fraction:
    """Return the chance that `task` passes and the hit causes at least one Injury.

    Every second-edition hit causes one. `cover` is the number of first-edition Cover dice.
    """
    check_edition(task, weapon)
    check_statistics(resistance=resistance, stress_left=stress_left)
    check_range("cover", cover, 0, MAX_CHALLENGE_DICE)
    hit_chance = odds(task, rerolls, complications=False).success
    if not task.rule_set.has_challenge_dice:
        return hit_chance
    return hit_chance * compute_injury_chance(weapon, resistance, stress_left, CoverDice(cover))
