"""The weapons that a character can use, and their statistics in one attack."""

from ...catalogue.weapons import compute_total_damage, get_standard_weapon, resolve_weapon
from ...crew.equipment import Quality, QualityName, Weapon
from ...crew.roster import Member
from ...dice.challenge import MAX_CHALLENGE_DICE
from ...draft import Action, Charge, Roller
from ...rules.limits import MAX_NAME_LENGTH
from ...talents.model import CombatFact, NaturalWeapon
from ...tasks.context import TaskContext
from ..abilities import get_active_abilities, get_matching_abilities, sum_ability_amounts

GRENADE_COUNT = 3
_CHARGE_RATINGS: dict[str, dict[Charge, int]] = {
    "1e": {"area": 0, "intense": 0, "piercing": 2, "vicious": 1},
    "2e": {"area": 0, "intense": 0, "piercing": 0},
}
_TALENT_QUALITIES: tuple[QualityName, ...] = ("vicious", "intense", "piercing", "deadly")


def is_unarmed(weapon: Weapon) -> bool:
    return weapon.standard == "unarmed" or weapon.name.casefold().startswith("unarmed")


def _make_natural_weapon(holder: Member, name: str, natural: NaturalWeapon, rating: int) -> Weapon:
    best_score = max(map(holder.score, ("security", *natural.adds)))
    # Security is subtracted because it is added to every weapon later.
    damage = rating + best_score - holder.score("security")
    qualities = tuple(map(Quality, natural.qualities))
    return Weapon(name[:MAX_NAME_LENGTH], kind=natural.kind, damage=damage, qualities=qualities)


def get_weapons(context: TaskContext, member_id: str) -> list[Weapon]:
    """Return the weapons of `member_id`, always with an unarmed strike for a person.

    The last one used is first, or else a ranged one.
    """
    member, condition = context.roster.get(member_id), context.get_condition(member_id)
    weapons = list(member.weapons) if member else [get_standard_weapon("phaser-2")]
    if member is None or not member.is_ship:
        names = {weapon.name.casefold() for weapon in weapons}
        for _, talent, rule in get_matching_abilities(context, member_id):
            if rule.weapon is not None and talent.name.casefold() not in names:
                weapons.append(
                    _make_natural_weapon(
                        context.get_member(member_id), talent.name, rule.weapon, rule.amount
                    )
                )
        if not any(map(is_unarmed, weapons)):
            weapons.append(get_standard_weapon("unarmed"))

    def get_sort_key(weapon: Weapon) -> tuple[bool, ...]:
        if condition.disarmed:
            return (not is_unarmed(weapon),)
        is_last_resort = is_unarmed(weapon) or weapon.escalation
        return weapon.name != condition.weapon, is_last_resort, weapon.kind == "melee"

    return sorted((resolve_weapon(weapon, context.rules) for weapon in weapons), key=get_sort_key)


def get_charge_options(context: TaskContext, weapon: Weapon) -> tuple[Charge, ...]:
    """Return the qualities that Charge can give `weapon`."""
    if not weapon.has("charge"):
        return ()
    return tuple(_CHARGE_RATINGS[context.rule_set.equipment_edition])


def get_attack_facts(action: Action) -> set[CombatFact]:
    """Return the facts about `action` that abilities can depend on."""
    weapon = action.weapon
    candidates: dict[CombatFact, bool] = {
        "melee": action.key in ("melee", "parry"),
        "ranged": action.key == "ranged",
        "unarmed": weapon is not None and is_unarmed(weapon),
        "aimed": action.aim,
        "lethal": action.lethal,
        "non-lethal": not action.lethal,
        "cover": action.key == "ranged" and action.cover > 0,
    }
    return {fact for fact, applies in candidates.items() if applies}


def with_quality(weapon: Weapon, name: QualityName, rating: int) -> Weapon:
    """Return `weapon` with the quality `name`. A `rating` is added to its existing one."""
    others = tuple(quality for quality in weapon.qualities if quality.name != name)
    return weapon._replace(
        qualities=(*others, Quality(name, rating and weapon.rating(name) + rating))
    )


def get_effective_weapon(context: TaskContext, roller: Roller, action: Action) -> Weapon:
    """Return the weapon of `action` with its total damage and the qualities added to it."""
    rule_set, holder = context.rule_set, context.roster.get(roller.member_id)
    weapon = resolve_weapon(action.weapon or get_standard_weapon("unarmed"), context.rules)
    if holder is not None:
        damage = compute_total_damage(weapon, holder, context.rules)
    elif rule_set.has_challenge_dice and not weapon.is_total:
        damage = weapon.damage + (roller.discipline or 0)
    else:
        damage = weapon.damage
    facts = get_attack_facts(action)
    damage += sum_ability_amounts(context, roller.member_id, "damage", facts, action.talents)
    if action.charge in get_charge_options(context, weapon) and action.charge:
        weapon = with_quality(
            weapon, action.charge, _CHARGE_RATINGS[rule_set.equipment_edition][action.charge]
        )
        if action.charge == "area" and not rule_set.has_challenge_dice:
            damage -= 1
    for ability in get_matching_abilities(context, roller.member_id, facts):
        for name in _TALENT_QUALITIES:
            if ability.rule.effect == name and (
                not ability.rule.asks or ability.key in action.talents
            ):
                weapon = with_quality(weapon, name, ability.rule.amount if name == "vicious" else 0)
    if rule_set.has_challenge_dice:
        damage = min(damage, MAX_CHALLENGE_DICE)
    return weapon._replace(
        damage=max(0, damage), is_total=True, rules=rule_set.equipment_edition, standard=""
    )


def get_lethal_options(context: TaskContext, roller: Roller, action: Action) -> tuple[bool, ...]:
    """Return the values that `action.lethal` can have, the default first."""
    weapon = get_effective_weapon(context, roller, action)
    if context.rule_set.has_challenge_dice or weapon.has("stun") == weapon.has("deadly"):
        return False, True
    return (weapon.has("deadly"),)


def get_weapon_threat(context: TaskContext, member_id: str, action: Action) -> int:
    """Return the Threat for lethal intent, a first escalation and a natural weapon."""
    weapon = action.weapon
    threat = int(action.lethal and not get_active_abilities(context, member_id, "free-deadly"))
    if weapon is not None:
        threat += (
            weapon.escalation and weapon.name not in context.get_condition(member_id).used_weapons
        )
        abilities = get_active_abilities(context, member_id, "weapon")
        threat += sum(
            ability.rule.price.threat for ability in abilities if ability.talent.name == weapon.name
        )
    return threat
