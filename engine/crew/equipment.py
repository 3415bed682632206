"""Weapons and armour, as they are stored on a sheet."""

from typing import Literal, NamedTuple, get_args

from ..message import N_
from ..refusal import check_choice, check_count, check_length, check_range
from ..rules.editions import RULE_SETS
from ..rules.limits import MAX_NAME_LENGTH

MAX_DAMAGE = 99
MAX_QUALITIES = 30

WeaponKind = Literal["melee", "ranged", "energy", "torpedo"]
Range = Literal["", "close", "medium", "long"]
QualityName = Literal[
    "accurate",
    "area",
    "calibration",
    "charge",
    "cumbersome",
    "dampening",
    "deadly",
    "debilitating",
    "depleting",
    "devastating",
    "grenade",
    "hidden",
    "high-yield",
    "inaccurate",
    "intense",
    "jamming",
    "knockdown",
    "non-lethal",
    "persistent",
    "piercing",
    "slowing",
    "spread",
    "stun",
    "versatile",
    "vicious",
]
QUALITY_NAMES: tuple[QualityName, ...] = get_args(QualityName)


class Quality(NamedTuple):
    """A weapon quality. In 2e, "stun" and "deadly" are the Injury types that a weapon causes."""

    name: QualityName
    amount: int = 0  # The rating, such as the X of Vicious X, or 0 if it has none.


class Weapon(NamedTuple):
    """A personal or ship weapon."""

    name: str
    standard: str = ""  # A catalogue id. If it is set, the catalogue supplies the statistics.
    kind: WeaponKind = "ranged"
    damage: int = 0  # Challenge dice, severity or flat damage.
    is_total: bool = False  # `damage` already includes Security, Scale and any bonus.
    adds_scale: bool = False
    rules: Literal["", "1e", "2e"] = ""  # The edition of the statistics, or empty if unknown.
    hands: int = 0  # It is 0 for a ship weapon.
    range: Range = ""  # Only ship weapons have a range.
    qualities: tuple[Quality, ...] = ()
    escalation: bool = False  # Bringing it into play costs Threat.

    @property
    def rolls_damage(self) -> bool:
        """Whether `damage` is a number of challenge dice. False if the edition is unknown."""
        return self.rules != "" and RULE_SETS[self.rules].has_challenge_dice

    @property
    def has_flat_damage(self) -> bool:
        """Whether `damage` is a severity or a fixed amount. False if the edition is unknown."""
        return self.rules != "" and not self.rolls_damage

    def has(self, name: QualityName) -> bool:
        return self.rating(name) > 0

    def rating(self, name: QualityName) -> int:
        """Return the rating of the quality: 0 if it is absent, and 1 if it has no rating."""
        for quality_name, amount in self.qualities:
            if quality_name == name:
                return amount or 1
        return 0

    def check(self) -> None:
        check_length(N_("A weapon's name"), self.name, MAX_NAME_LENGTH, required=True)
        check_length(N_("A weapon's id"), self.standard, MAX_NAME_LENGTH)
        check_choice(N_("A weapon's kind"), self.kind, get_args(WeaponKind))
        check_choice(N_("A weapon's range"), self.range, get_args(Range))
        check_choice(N_("A weapon's edition"), self.rules, ("", "1e", "2e"))
        check_range(N_("A weapon's damage"), self.damage, 0, MAX_DAMAGE)
        check_range(N_("A weapon's hands"), self.hands, 0, 2)
        check_count(N_("qualities"), len(self.qualities), MAX_QUALITIES)
        for quality in self.qualities:
            check_choice(N_("A quality"), quality.name, QUALITY_NAMES)
            check_range(N_("A quality's number"), quality.amount, 0, MAX_DAMAGE)


class Armour(NamedTuple):
    """A piece of personal armour."""

    name: str
    protection: int  # The first edition calls it Resistance.
    worn: bool = True
    standard: str = ""  # A catalogue id. If it is set, the catalogue supplies `protection`.

    def check(self) -> None:
        check_length(N_("An armour's name"), self.name, MAX_NAME_LENGTH, required=True)
        check_length(N_("An armour's id"), self.standard, MAX_NAME_LENGTH)
        check_range(N_("Protection"), self.protection, 0, MAX_DAMAGE)
