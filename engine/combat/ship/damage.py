"""The damage of a hit on a ship."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ...crew.equipment import Weapon
from ...crew.roster import MAX_FIGURE
from ...dice.scoring import D20_SIDES
from ...refusal import check_range
from ...rules.editions import RULE_SETS
from ...types import RulesId, ShakenEffect, System
from ..personal.damage import (
    HEAVY_DAMAGE,
    check_statistics,
    compute_effective_resistance,
    compute_rolled_damage,
    make_damage_dice,
    uses_dice,
)

# The faces of a d20 that select each result.
SYSTEM_FACES: dict[System, range] = {
    "communications": range(1, 2),
    "computers": range(2, 3),
    "engines": range(3, 7),
    "sensors": range(7, 10),
    "structure": range(10, 18),
    "weapons": range(18, 21),
}
SHAKEN_FACES: dict[ShakenEffect, range] = {
    "brace": range(1, 7),
    "losing-power": range(7, 13),
    "casualties": range(13, 19),
}
StrikeCause = Literal["hit", "spread", "devastating"]
BreachCause = Literal["telling", "both-marks", "shields-gone", "no-shields", "high-yield"]


class Strike(NamedTuple):
    """One of the separate hits that an attack causes. Its breaches are all in one system."""

    cause: StrikeCause
    damage: int
    resistance: int  # After Piercing and Penetration.
    through: int
    shields: int  # After this strike.
    breaches: tuple[BreachCause, ...]
    shaken: Literal["", "half", "quarter"] = ""


class ShipDamage(NamedTuple):
    shields: int
    breaches: int
    shaken: bool
    strikes: tuple[Strike, ...]
    effects: int = 0


def get_system_for_face(face: int) -> System:
    check_range("A d20's face", face, 1, D20_SIDES)
    return next(system for system, faces in SYSTEM_FACES.items() if face in faces)


def halve_rounding_up(damage: int) -> int:
    return (damage + 1) // 2


def _get_breach_causes(
    weapon: Weapon, through: int, shields: int, *causes: BreachCause
) -> tuple[BreachCause, ...]:
    if through > 0 and through >= shields:
        causes = (*causes, "shields-gone" if shields else "no-shields")
    return (*causes, "high-yield") if causes and weapon.has("high-yield") else causes


def compute_first_edition_strikes(
    weapon: Weapon, damage: int, effects: int, resistance: int, shields: int, devastating: int = 0
) -> list[Strike]:
    """Return the strikes of one attack. `resistance` is the value after Piercing."""
    damages: list[tuple[StrikeCause, int]] = [("hit", damage)]
    if effects and weapon.has("spread"):
        damages.append(("spread", halve_rounding_up(damage) + effects - 1))
    damages += [("devastating", halve_rounding_up(damage))] * devastating
    strikes = []
    for cause, amount in damages:
        through = max(0, amount - resistance)
        causes: tuple[BreachCause, ...] = ("telling",) if through >= HEAVY_DAMAGE else ()
        breaches = _get_breach_causes(weapon, through, shields, *causes)
        shields = max(0, shields - through)
        strikes.append(Strike(cause, amount, resistance, through, shields, breaches))
    return strikes


def compute_second_edition_strikes(
    weapon: Weapon,
    damage: int,
    resistance: int,
    shields: int,
    max_shields: int,
    devastating: int = 0,
    *,
    landing_shakes: bool = False,
) -> list[Strike]:
    def crosses_threshold(before: int, after: int, divisor: int) -> bool:
        """Return whether Shields fall below `max_shields / divisor`, or to it if so ruled."""
        high, low = before * divisor - landing_shakes, after * divisor - landing_shakes
        return before > 0 and low < max_shields <= high and not weapon.has("depleting")

    first_through = max(1, damage - resistance)
    damages: list[tuple[StrikeCause, int, int]] = [("hit", damage, resistance)]
    damages += [("devastating", halve_rounding_up(first_through), 0)] * devastating
    strikes = []
    for cause, amount, stopped in damages:
        through = max(1, amount - stopped)
        after = max(0, shields - through)
        crosses_half, crosses_quarter = (
            crosses_threshold(shields, after, 2),
            crosses_threshold(shields, after, 4),
        )
        causes: tuple[BreachCause, ...] = (
            ("both-marks",) if crosses_half and crosses_quarter else ()
        )
        breaches = _get_breach_causes(weapon, through, shields, *causes)
        strike = Strike(cause, amount, stopped, through, after, breaches)
        strikes.append(
            strike._replace(shaken="half" if crosses_half else "quarter" if crosses_quarter else "")
        )
        shields = after
    return strikes


def _combine_strikes(strikes: list[Strike], effects: int = 0) -> ShipDamage:
    breaches = sum(len(strike.breaches) for strike in strikes)
    shaken = any(strike.shaken for strike in strikes)
    return ShipDamage(strikes[-1].shields, breaches, shaken, tuple(strikes), effects)


def hit_ship(
    weapon: Weapon,
    faces: Sequence[int] = (),
    resistance: int = 0,
    shields: int = 0,
    max_shields: int | None = None,
    *,
    bought: int = 0,
    penetration: int = 0,
    devastating: int = 0,
    landing_shakes: bool = False,
) -> ShipDamage:
    """Return the result of one attack. If `max_shields` is None, `shields` are at their maximum.

    `bought` is added damage, and `devastating` is the number of Devastating Attacks.
    """
    maximum = shields if max_shields is None else max_shields
    check_statistics(resistance=resistance, max_shields=maximum, shields=shields)
    check_statistics(penetration=penetration, devastating=devastating)
    check_range("shields", shields, 0, maximum)
    check_range("bought", bought, -MAX_FIGURE, MAX_FIGURE)
    effects = 0
    if uses_dice(weapon, faces):
        dice = make_damage_dice(weapon, faces)
        effects = dice.effects
        damage = compute_rolled_damage(weapon, dice.total, effects) + bought
        effective_resistance = compute_effective_resistance(
            weapon, resistance, effects, penetration
        )
        strikes = compute_first_edition_strikes(
            weapon, damage, effects, effective_resistance, shields, devastating
        )
    else:
        strikes = compute_second_edition_strikes(
            weapon,
            weapon.damage + bought,
            0 if weapon.has("piercing") else resistance,
            shields,
            maximum,
            devastating,
            landing_shakes=landing_shakes,
        )
    return _combine_strikes(strikes, effects)


def compute_flat_damage(
    rules: RulesId,
    damage: int,
    resistance: int,
    shields: int,
    max_shields: int,
    landing_shakes: bool,
) -> ShipDamage:
    """Return the result of `damage` that has no weapon and no dice."""
    weapon = Weapon("", damage=damage, rules="2e")
    if RULE_SETS[rules].ship.heavy_damage_breaches:
        return _combine_strikes(
            compute_first_edition_strikes(weapon, damage, 0, resistance, shields)
        )
    return hit_ship(weapon, (), resistance, shields, max_shields, landing_shakes=landing_shakes)


def without_one_breach(hit: ShipDamage) -> ShipDamage:
    """Return `hit` with one breach fewer."""
    strikes = list(hit.strikes)
    index = next(index for index, strike in enumerate(strikes) if strike.breaches)
    strikes[index] = strikes[index]._replace(breaches=strikes[index].breaches[:-1])
    return _combine_strikes(strikes, hit.effects)
