"""The exact chance that an attack breaches, and the Shields that it takes, with nothing spent."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ...crew.equipment import Weapon
from ...dice.challenge import CHALLENGE_FACES
from ...dice.task import Task
from ...draft import TaskFormState
from ...probability.challenge_dice import count_outcomes_where, iterate_outcomes
from ...probability.task_odds import odds
from ...probability.task_preview import TaskPreview
from ...refusal import check_range
from ...tasks.context import TaskContext
from ...tasks.form_state import select_role
from ...types import SHIP_ATTACKS
from ..action_setup import get_attacker_draft, with_action
from ..personal.damage import check_statistics, compute_effective_resistance, compute_rolled_damage
from ..personal.odds import check_edition
from .damage import ShipDamage, Strike, compute_first_edition_strikes, hit_ship
from .hits import ShipDefences, get_ship_defences
from .weapons import get_effective_ship_weapon, get_ship_weapons


class ShipAttackOdds(NamedTuple):
    hit: Fraction
    breach: Fraction
    shields_lost: Fraction  # The mean, including misses.

    def with_hit_chance(self, chance: Fraction) -> ShipAttackOdds:
        return ShipAttackOdds(chance, chance * self.breach, chance * self.shields_lost)


def _get_strikes(
    weapon: Weapon, target: ShipDefences, total: int, effects: int
) -> Sequence[Strike]:
    damage = compute_rolled_damage(weapon, total, effects)
    resistance = compute_effective_resistance(weapon, target.resistance, effects)
    return compute_first_edition_strikes(weapon, damage, effects, resistance, target.shields)


def _get_flat_hit(weapon: Weapon, target: ShipDefences) -> ShipDamage:
    resistance, shields, maximum, landing_shakes = target
    return hit_ship(weapon, (), resistance, shields, maximum, landing_shakes=landing_shakes)


def _compute_breach_chance(weapon: Weapon, target: ShipDefences) -> Fraction:
    def causes_breach(total: int, effects: int) -> bool:
        strikes = _get_strikes(weapon, target, total, effects)
        return bool(strikes[0].breaches or strikes[-1].breaches)

    if not weapon.rolls_damage:
        return Fraction(_get_flat_hit(weapon, target).breaches > 0)
    return Fraction(
        count_outcomes_where(weapon.damage, causes_breach), len(CHALLENGE_FACES) ** weapon.damage
    )


def _compute_mean_shields_left(weapon: Weapon, target: ShipDefences) -> Fraction:
    if not weapon.rolls_damage:
        return Fraction(_get_flat_hit(weapon, target).shields)
    weighted_sum = sum(
        outcome_count * _get_strikes(weapon, target, total, effects)[-1].shields
        for total, effects, outcome_count in iterate_outcomes(weapon.damage)
    )
    return Fraction(weighted_sum, len(CHALLENGE_FACES) ** weapon.damage)


@lru_cache(maxsize=64)
def compute_odds_given_hit(weapon: Weapon, target: ShipDefences) -> ShipAttackOdds:
    """Return the odds for an attack that is certain to hit."""
    lost = target.shields - _compute_mean_shields_left(weapon, target)
    return ShipAttackOdds(Fraction(1), _compute_breach_chance(weapon, target), lost)


def breach_odds(
    task: Task,
    weapon: Weapon,
    resistance: int = 0,
    shields: int = 0,
    max_shields: int | None = None,
    *,
    rerolls: int = 0,
) -> Fraction:
    """Return the chance that `task` passes and the hit causes at least one breach."""
    check_edition(task, weapon)
    maximum = shields if max_shields is None else max_shields
    check_statistics(resistance=resistance, max_shields=maximum)
    check_range("shields", shields, 0, maximum)
    weapon, target = (
        weapon._replace(rules=task.rule_set.equipment_edition),
        ShipDefences(resistance, shields, maximum),
    )
    return _compute_breach_chance(weapon, target) * odds(task, rerolls, complications=False).success


def compute_ship_attack_odds(preview: TaskPreview) -> ShipAttackOdds | None:
    """Return the odds, or None if `preview` is no valid attack or its target is redacted."""
    context, draft, chance = preview.context, preview.draft, preview.chance
    if chance is None or draft.action is None or draft.action.key not in SHIP_ATTACKS:
        return None
    if not context.has_figures_of(draft.action.target or ""):
        return None
    weapon = get_effective_ship_weapon(context, draft.leader.member_id, draft.action)
    return compute_odds_given_hit(
        weapon, get_ship_defences(context, draft.action.target or "")
    ).with_hit_chance(chance)


def compare_weapons(
    context: TaskContext, form: TaskFormState, weapons: Iterable[Weapon] = ()
) -> list[tuple[Weapon, ShipAttackOdds | None]]:
    """Return the odds of the attack in `form` with each of `weapons`, by default the ship's."""
    action, results = get_attacker_draft(form).action, []
    if action is None or action.key != "fire":
        return []
    for weapon in weapons or get_ship_weapons(context, action.ship):
        weapon_form = with_action(context, form, action._replace(weapon=weapon))
        results.append(
            (
                weapon,
                compute_ship_attack_odds(
                    TaskPreview.from_form_state(context, select_role(weapon_form, "active"))
                ),
            )
        )
    return results
