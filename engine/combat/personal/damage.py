"""The damage of a hit on a person."""

from collections.abc import Sequence
from typing import NamedTuple

from ...crew.equipment import Weapon
from ...crew.roster import MAX_FIGURE
from ...dice.challenge import ChallengeDice
from ...refusal import Refusal, check_range
from ...tasks.extended import PIERCE_AMOUNT

HEAVY_DAMAGE = 5  # This much damage in one first-edition hit causes an Injury or a breach.


class PersonalDamage(NamedTuple):
    through: int  # The Stress inflicted or, in the second edition, the Injury's severity.
    stress_left: int
    injuries: int
    damage: int = 0
    resistance: int = 0  # After Piercing and Penetration.
    effects: int = 0


def check_statistics(**figures: int) -> None:
    for name, figure in figures.items():
        check_range(name, figure, 0, MAX_FIGURE)


def make_damage_dice(weapon: Weapon, faces: Sequence[int]) -> ChallengeDice:
    """Return `faces` as dice. Raises `Refusal` if their count contradicts a printed weapon.

    For any other weapon the count is unknown, because it includes the holder's Security.
    """
    dice = ChallengeDice(tuple(faces))
    dice.check()
    if weapon.is_total and len(faces) != weapon.damage:
        raise Refusal(
            "count",
            "{name} rolls {needed} challenge dice, not {given}.",
            name=weapon.name,
            needed=weapon.damage,
            given=len(faces),
        )
    return dice


def compute_rolled_damage(weapon: Weapon, total: int, effects: int) -> int:
    return total + weapon.rating("vicious") * effects


def compute_effective_resistance(
    weapon: Weapon, resistance: int, effects: int, penetration: int = 0
) -> int:
    """Return the first-edition Resistance that remains after Piercing and Penetration."""
    return max(0, resistance - weapon.rating("piercing") * effects - PIERCE_AMOUNT * penetration)


def count_injuries(damage: int, stress_left: int) -> int:
    """Return the first-edition Injuries from `damage` to a target with `stress_left`."""
    return int(damage >= HEAVY_DAMAGE) + int(damage > 0 and damage >= stress_left)


def uses_dice(weapon: Weapon, faces: Sequence[int]) -> bool:
    """Return whether `weapon` rolls damage. One of unknown edition does if `faces` are given."""
    if weapon.has_flat_damage and faces:
        raise Refusal(
            "count", "{name} rolls no damage in the second edition.", name=weapon.name, needed=0
        )
    return weapon.rolls_damage or bool(faces)


def hit_person(
    weapon: Weapon,
    faces: Sequence[int] = (),
    resistance: int = 0,
    stress_left: int = 0,
    *,
    bought: int = 0,
    penetration: int = 0,
    halved: bool = False,
) -> PersonalDamage:
    """Return the result of one hit, before any Injury is avoided.

    `resistance` is Protection in the second edition. `bought` is added damage or severity. `halved`
    is set for a second target.
    """
    check_statistics(resistance=resistance, stress_left=stress_left, penetration=penetration)
    check_range("bought", bought, -MAX_FIGURE, MAX_FIGURE)
    if not uses_dice(weapon, faces):
        severity = weapon.damage + bought
        protection = 0 if weapon.has("piercing") else resistance
        return PersonalDamage(max(1, severity - protection), stress_left, 1, severity, protection)
    dice = make_damage_dice(weapon, faces)
    damage = compute_rolled_damage(weapon, dice.total, dice.effects) + bought
    if halved:
        damage //= 2
    effective_resistance = compute_effective_resistance(
        weapon, resistance, dice.effects, penetration
    )
    through = max(0, damage - effective_resistance)
    injuries = count_injuries(through, stress_left)
    return PersonalDamage(
        through, max(0, stress_left - through), injuries, damage, effective_resistance, dice.effects
    )
