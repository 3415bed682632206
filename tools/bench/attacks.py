"""First-edition attacks for the odds' benchmark, and icepool's answers to them."""

import random
from fractions import Fraction
from typing import Any, NamedTuple

import icepool

from engine import Task
from engine.combat import breach_odds, injury_odds, weapon
from engine.crew.equipment import Weapon

_CHALLENGE_DIE = [(1, 0), (2, 0), (0, 0), (0, 0), (1, 1), (1, 1)]


class AttackCase(NamedTuple):
    task: Task
    weapon: Weapon
    resistance: int
    remaining: int  # Stress or Shields


def make_random_attack(rng: random.Random) -> AttackCase:
    task = Task(rng.randint(7, 12), rng.randint(1, 5), rng.randint(1, 3), focus=rng.random() < 0.5)
    effects = rng.choice(("", " Vicious 1", " Piercing 2", " Vicious 1 Piercing 1"))
    if rng.random() < 0.5:
        line = f"Gun (Ranged, {rng.randint(2, 9)}A{effects})"
    else:
        line = f"Cannon (Energy, {rng.randint(5, 12)}A{effects}{rng.choice(('', ' Spread'))})"
    return AttackCase(task, weapon(line, "1e"), rng.randint(0, 6), rng.randint(0, 14))


def compute_attack_odds_with_engine(attack: AttackCase) -> Fraction:
    compute_odds = injury_odds if attack.weapon.kind == "ranged" else breach_odds
    return compute_odds(*attack)


def compute_harm_odds_with_icepool(attack: AttackCase) -> Fraction:
    """Return the chance that a hit injures or breaches, independently of the engine's code."""
    _, attack_weapon, resistance, remaining = attack
    vicious, piercing, spreads = (
        attack_weapon.rating("vicious"),
        attack_weapon.rating("piercing"),
        attack_weapon.has("spread"),
    )

    def causes_harm(total: int, effects: int) -> bool:
        damage, effective_resistance = (
            total + vicious * effects,
            max(0, resistance - piercing * effects),
        )
        hits, pool = [damage], remaining
        if spreads and effects:
            hits.append((damage + 1) // 2 + effects - 1)
        for hit in hits:
            net_damage = max(0, hit - effective_resistance)
            if net_damage >= 5 or 0 < net_damage >= pool:
                return True
            pool -= net_damage
        return False

    die: Any = icepool.Die([icepool.Vector(face) for face in _CHALLENGE_DIE])
    chance: Fraction = (attack_weapon.damage @ die).map(causes_harm, star=True).probability(True)
    return chance
