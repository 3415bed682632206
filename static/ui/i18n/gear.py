"""Formatters for weapons and derived figures, in the terms of each edition."""

from engine.catalogue.figures import figures, has_personal_threat
from engine.catalogue.weapons import compute_total_damage, is_for_another_edition, resolve_weapon
from engine.crew.equipment import Quality, QualityName, Range, Weapon, WeaponKind
from engine.crew.roster import Member
from engine.rules.editions import RULE_SETS
from engine.types import RulesId

from . import N_, _, ngettext, pgettext
from .numbers import join_with_dots
from .terms import join_with_or

QUALITY_LABELS: dict[QualityName, str] = {
    "accurate": N_("Accurate"),
    "area": N_("Area"),
    "calibration": N_("Calibration"),
    "charge": N_("Charge"),
    "cumbersome": N_("Cumbersome"),
    "dampening": N_("Dampening"),
    "deadly": N_("Deadly"),
    "debilitating": N_("Debilitating"),
    "depleting": N_("Depleting"),
    "devastating": N_("Devastating"),
    "grenade": N_("Grenade"),
    "hidden": N_("Hidden"),
    "high-yield": N_("High Yield"),
    "inaccurate": N_("Inaccurate"),
    "intense": N_("Intense"),
    "jamming": N_("Jamming"),
    "knockdown": N_("Knockdown"),
    "non-lethal": N_("Non-lethal"),
    "persistent": N_("Persistent"),
    "piercing": N_("Piercing"),
    "slowing": N_("Slowing"),
    "spread": N_("Spread"),
    "stun": N_("Stun"),
    "versatile": N_("Versatile"),
    "vicious": N_("Vicious"),
}
WEAPON_KIND_LABELS: dict[WeaponKind, str] = {
    "melee": N_("Melee"),
    "ranged": N_("Ranged"),
    "energy": N_("Energy"),
    "torpedo": N_("Torpedo"),
}
HAND_COUNT_NAMES = {1: N_("One hand"), 2: N_("Two hands")}
_INJURY_QUALITIES: tuple[QualityName, ...] = ("stun", "deadly")


def format_range(weapon_range: Range) -> str:
    """Return the name of `weapon_range`, or "" for a weapon that has none."""
    match weapon_range:
        case "close":
            return pgettext("range", "Close")
        case "medium":
            return pgettext("range", "Medium")
        case "long":
            return pgettext("range", "Long")
    return ""


def get_protection_label(rules: RulesId) -> str:
    return _("Resistance") if RULE_SETS[rules].has_challenge_dice else _("Protection")


def get_damage_label(holder: Member, rules: RulesId) -> str:
    if RULE_SETS[rules].has_challenge_dice:
        return _("Challenge dice")
    return _("Damage") if holder.is_ship else _("Severity")


def format_quality(quality: Quality) -> str:
    name = _(QUALITY_LABELS[quality.name])
    return f"{name}\u00a0{quality.amount}" if quality.amount else name


def format_weapon(weapon: Weapon, holder: Member | None, rules: RulesId) -> str:
    """Return the figures of `weapon`. Its damage includes the bonus of `holder`, if given."""
    weapon = resolve_weapon(weapon, rules)
    total = weapon.damage if holder is None else compute_total_damage(weapon, holder, rules)
    qualities = {quality.name: format_quality(quality) for quality in weapon.qualities}
    if RULE_SETS[rules].has_challenge_dice:
        damage = ngettext("{count} challenge die", "{count} challenge dice", total)
    elif holder is not None and holder.is_ship:
        damage = _("Damage {damage}", damage=total)
    elif injuries := [qualities.pop(name) for name in _INJURY_QUALITIES if name in qualities]:
        damage = f"{'/'.join(injuries)} {total}"
    else:
        damage = _("Severity {severity}", severity=total)
    if weapon.kind == "energy" and {"area", "spread"} <= qualities.keys():
        qualities["area"] = join_with_or([qualities["area"], qualities.pop("spread")])
    warning = ""
    if is_for_another_edition(weapon, rules):
        warning = _("{edition} figures: check them", edition=weapon.rules)
    return join_with_dots(
        damage,
        format_range(weapon.range) or _(WEAPON_KIND_LABELS[weapon.kind]),
        _("Two hands") if weapon.hands == 2 else "",
        ", ".join(qualities.values()),
        _("Escalation") if weapon.escalation else "",
        warning,
    )


def format_figures(member: Member, rules: RulesId) -> str:
    """Return the derived figures of `member`, except for Stress, which is shown as a track."""
    maximum = figures(member, rules)
    if member.is_ship:
        return join_with_dots(
            _("Shields {shields}", shields=maximum.shields),
            _("Resistance {resistance}", resistance=maximum.resistance),
            _("Power {power}", power=maximum.power) if RULE_SETS[rules].has_power else "",
        )
    threat = _("Personal Threat {threat}", threat=maximum.personal_threat)
    return join_with_dots(
        f"{get_protection_label(rules)} {maximum.protection}" if maximum.protection else "",
        threat if has_personal_threat(member, rules) else "",
    )
