"""Resolving and editing a weapon's statistics for an edition and a holder."""

from typing import Any

from ..crew.equipment import Quality, QualityName, Weapon, WeaponKind
from ..crew.roster import Member
from ..message import N_
from ..refusal import check_choice
from ..rules.editions import RULE_SETS
from ..types import RulesId
from .figures import compute_system_bonus
from .weapons_table import PERSONAL_WEAPONS, SHIP_WEAPONS, WEAPONS

# fmt: off
_PERSONAL_QUALITIES: dict[str, tuple[QualityName, ...]] = {
    "1e": ("accurate", "area", "charge", "cumbersome", "deadly", "debilitating", "grenade",
           "hidden", "inaccurate", "intense", "knockdown", "non-lethal", "piercing", "vicious"),
    "2e": ("stun", "deadly", "accurate", "area", "charge", "cumbersome", "debilitating",
           "grenade", "hidden", "inaccurate", "intense", "piercing"),
}
_SHIP_QUALITIES: dict[str, tuple[QualityName, ...]] = {
    "1e": ("area", "calibration", "dampening", "devastating", "hidden", "high-yield",
           "persistent", "piercing", "spread", "versatile", "vicious"),
    "2e": ("area", "calibration", "cumbersome", "dampening", "depleting", "devastating", "hidden",
           "high-yield", "intense", "jamming", "persistent", "piercing", "slowing", "spread",
           "versatile"),
}
# fmt: on
_RATED_QUALITIES = {
    "1e": ("hidden", "persistent", "piercing", "versatile", "vicious"),
    "2e": ("hidden", "versatile"),
}


def get_standard_weapon(weapon_id: str) -> Weapon:
    """Return the stored form of a standard weapon, whose statistics follow the edition."""
    return Weapon(
        WEAPONS[check_choice(N_("The weapon"), weapon_id, WEAPONS)].first_edition.name,
        standard=weapon_id,
    )


def list_standard_weapon_ids(holder: Member) -> tuple[str, ...]:
    return tuple(SHIP_WEAPONS if holder.is_ship else PERSONAL_WEAPONS)


def make_blank_weapon(holder: Member, rules: RulesId) -> Weapon:
    """Return the initial state of a new custom weapon."""
    edition = RULE_SETS[rules].equipment_edition
    if holder.is_ship:
        return Weapon("", kind="energy", damage=1, adds_scale=True, rules=edition, range="medium")
    injuries = () if RULE_SETS[rules].has_challenge_dice else (Quality("stun"), Quality("deadly"))
    return Weapon("", damage=3, rules=edition, hands=1, qualities=injuries)


def resolve_weapon(weapon: Weapon, rules: RulesId) -> Weapon:
    """Return `weapon` with the catalogue's statistics, or unchanged if it has no known id."""
    standard = WEAPONS.get(weapon.standard)
    if standard is None:
        return weapon
    statistics = (
        standard.first_edition if RULE_SETS[rules].has_challenge_dice else standard.second_edition
    )
    return statistics._replace(
        name=weapon.name, standard=weapon.standard, escalation=weapon.escalation
    )


def is_for_another_edition(weapon: Weapon, rules: RulesId) -> bool:
    return resolve_weapon(weapon, rules).rules not in ("", RULE_SETS[rules].equipment_edition)


def compute_total_damage(weapon: Weapon, holder: Member, rules: RulesId) -> int:
    """Return the challenge dice in 1e, and the severity or a ship's flat damage in 2e."""
    weapon = resolve_weapon(weapon, rules)
    if weapon.is_total or not holder.scores:
        return weapon.damage
    damage = weapon.damage + (holder.scale if weapon.adds_scale else 0)
    if RULE_SETS[rules].weapons_add_security:
        return damage + holder.score("security")
    return damage + compute_system_bonus(holder.score("weapons")) if holder.is_ship else damage


def list_qualities(holder: Member, rules: RulesId) -> tuple[QualityName, ...]:
    return (_SHIP_QUALITIES if holder.is_ship else _PERSONAL_QUALITIES)[
        RULE_SETS[rules].equipment_edition
    ]


def is_rated_quality(quality: QualityName, rules: RulesId) -> bool:
    return quality in _RATED_QUALITIES[RULE_SETS[rules].equipment_edition]


def customize_weapon(weapon: Weapon, rules: RulesId, **fields: Any) -> Weapon:
    """Return `weapon` with `fields` set. Any change makes it a custom weapon of this edition."""
    original = resolve_weapon(weapon, rules)
    updated = original._replace(**fields)
    return (
        weapon
        if updated == original
        else updated._replace(standard="", rules=RULE_SETS[rules].equipment_edition)
    )


def set_weapon_kind(weapon: Weapon, rules: RulesId, kind: WeaponKind) -> Weapon:
    """Return `weapon` as `kind`. Only energy weapons add Scale, and torpedoes have Long range."""
    if kind == "torpedo":
        return customize_weapon(weapon, rules, kind=kind, adds_scale=False, range="long")
    return customize_weapon(weapon, rules, kind=kind, adds_scale=kind == "energy")


def set_weapon_quality(
    weapon: Weapon, rules: RulesId, name: QualityName, amount: int | None
) -> Weapon:
    """Return `weapon` with the quality rated `amount`, or without it if `amount` is None."""
    amounts = dict(resolve_weapon(weapon, rules).qualities)
    if amount is None:
        amounts.pop(name, None)
    else:
        amounts[name] = amount
    return customize_weapon(
        weapon, rules, qualities=tuple(Quality(*item) for item in amounts.items())
    )
