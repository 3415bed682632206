"""A ship's weapons, their statistics in one attack, and the abilities that affect them."""

from collections.abc import Collection, Iterable

from ...catalogue.weapons import compute_total_damage, get_standard_weapon, resolve_weapon
from ...crew.equipment import Quality, QualityName, Weapon
from ...crew.roster import MAX_FIGURE
from ...dice.challenge import MAX_CHALLENGE_DICE
from ...draft import Action
from ...talents.model import NO_PRICE, CombatEffect, CombatFact
from ...tasks.context import TaskContext
from ..abilities import CombatAbility, get_matching_abilities
from ..personal.weapons import with_quality
from .status import get_effects_for_task, get_resistance, get_scale

MAX_EXTRA_POWER = 2
RAM = "Ram"
_RAM_QUALITIES: dict[str, tuple[Quality, ...]] = {
    "1e": (Quality("spread"), Quality("vicious", 1), Quality("devastating")),
    "2e": (Quality("piercing"), Quality("intense")),
}


def get_ship_weapons(context: TaskContext, ship_id: str) -> list[Weapon]:
    """Return the weapons on the ship's sheet, or phasers and torpedoes if it lists none."""
    weapons = [
        resolve_weapon(weapon, context.rules) for weapon in context.get_member(ship_id).weapons
    ]
    if weapons:
        return weapons
    default_keys = ("phaser-bank", "photon-torpedo")
    return [resolve_weapon(get_standard_weapon(key), context.rules) for key in default_keys]


def is_torpedo(weapon: Weapon | None) -> bool:
    return weapon is not None and weapon.kind == "torpedo"


def can_fire_salvo(context: TaskContext, weapon: Weapon) -> bool:
    return is_torpedo(weapon) and not (
        context.rule_set.ship.cumbersome_prevents_salvo and weapon.has("cumbersome")
    )


def has_two_patterns(context: TaskContext, action: Action) -> bool:
    """Return whether the attacker chooses between Area and Spread."""
    weapon = action.weapon
    is_array = weapon is not None and weapon.has("area") and weapon.has("spread")
    return is_array or (action.salvo and context.rule_set.ship.salvo_has_patterns)


def get_ship_facts(context: TaskContext, member_id: str, action: Action) -> set[CombatFact]:
    """Return the facts about `action` that abilities can depend on."""
    facts: set[CombatFact] = {"ships", action.key}
    if action.key == "fire":
        facts.add("torpedo" if is_torpedo(action.weapon) else "energy")
        facts.update(action.tags)
    for effect in get_effects_for_task(context, action.ship, member_id):
        if effect.key == "rerouted" and effect.system == "weapons":
            facts.add("weapons-boosted")
    return facts


def get_ship_abilities(
    context: TaskContext, holder_ids: Iterable[str], facts: Collection[CombatFact]
) -> list[CombatAbility]:
    """Return the abilities that match `facts`. One with no condition is for personal combat."""
    return [
        ability
        for member_id in dict.fromkeys(holder_ids)
        for ability in get_matching_abilities(context, member_id, facts)
        if ability.rule.when
    ]


def sum_free_amounts(
    context: TaskContext,
    holder_ids: Iterable[str],
    effect: CombatEffect,
    facts: Collection[CombatFact],
) -> int:
    """Return the total amount of the abilities with `effect` that have no price or limit."""
    return sum(
        ability.rule.amount
        for ability in get_ship_abilities(context, holder_ids, facts)
        if ability.rule.effect == effect and ability.rule.price == NO_PRICE and not ability.rule.per
    )


def get_optional_abilities(
    context: TaskContext, member_id: str, action: Action
) -> list[CombatAbility]:
    """Return the optional abilities that the user can enable for `action`."""
    abilities = get_ship_abilities(
        context, (action.ship, member_id), get_ship_facts(context, member_id, action)
    )
    return [ability for ability in abilities if ability.rule.asks]


def _with_total_damage(context: TaskContext, weapon: Weapon, damage: int) -> Weapon:
    rule_set = context.rule_set
    damage = min(damage, MAX_CHALLENGE_DICE if rule_set.has_challenge_dice else MAX_FIGURE)
    return weapon._replace(
        damage=max(0, damage), is_total=True, rules=rule_set.equipment_edition, standard=""
    )


def make_ram_weapon(context: TaskContext, damage: int) -> Weapon:
    return _with_total_damage(
        context,
        Weapon(RAM, range="close", qualities=_RAM_QUALITIES[context.rule_set.equipment_edition]),
        damage,
    )


def _with_pattern(context: TaskContext, weapon: Weapon, action: Action) -> Weapon:
    if has_two_patterns(context, action):
        chosen: QualityName = "area" if action.area else "spread"
        others = (quality for quality in weapon.qualities if quality.name not in ("area", "spread"))
        return weapon._replace(qualities=(*others, Quality(chosen)))
    return with_quality(weapon, "spread", 0) if action.salvo else weapon


def get_effective_ship_weapon(context: TaskContext, member_id: str, action: Action) -> Weapon:
    """Return the weapon of `action` with everything that options, effects and abilities add."""
    capabilities = context.rule_set.ship
    if action.key == "ram" or action.weapon is None:
        ram_bonus = 2 if capabilities.has_fixed_ramming_bonus else (action.zones or 0) // 2
        return make_ram_weapon(context, get_scale(context, action.ship) + ram_bonus)
    weapon = _with_pattern(context, resolve_weapon(action.weapon, context.rules), action)
    facts = get_ship_facts(context, member_id, action)
    damage = compute_total_damage(action.weapon, context.get_member(action.ship), context.rules)
    damage += action.salvo + action.power
    damage += sum_free_amounts(context, (action.ship, member_id), "damage", facts)
    for ability in get_optional_abilities(context, member_id, action):
        if ability.rule.effect == "piercing" and ability.key in action.talents:
            weapon = with_quality(weapon, "piercing", 0)
    for effect in get_effects_for_task(context, action.ship, member_id):
        if effect.key == "calibrated-weapons":
            damage += effect.amount
        elif effect.key == "weakness" and effect.target_id == action.target:
            # The second edition gives a choice, and one of the two is always at least as good.
            is_armoured = get_resistance(context, effect.target_id) > effect.amount
            if capabilities.has_rated_piercing or (is_armoured and not weapon.has("piercing")):
                weapon = with_quality(
                    weapon, "piercing", effect.amount if capabilities.has_rated_piercing else 0
                )
            else:
                damage += effect.amount
    return _with_total_damage(context, weapon, damage)
