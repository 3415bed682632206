"""Derived figures, and the damage of weapons."""

import pytest

from engine import Refusal
from engine.catalogue.armour import get_standard_armour
from engine.catalogue.figures import (
    DerivedStats,
    check_stress,
    compute_default_stats,
    compute_system_bonus,
    figures,
)
from engine.catalogue.weapons import (
    compute_total_damage,
    customize_weapon,
    get_standard_weapon,
    is_for_another_edition,
    is_rated_quality,
    list_qualities,
    list_standard_weapon_ids,
    resolve_weapon,
    set_weapon_kind,
    set_weapon_quality,
)
from engine.commands.crew import PutMembers
from engine.crew.equipment import Armour, Quality, Weapon
from engine.crew.roster import Member
from engine.turn import apply

GUARD = Member("Guard", (8, 8, 9, 8, 8, 8, 2, 2, 2, 3, 2, 2), "npc")  # Fitness 9, Security 3


def make_ship(scale=5, structure=10, engines=9, weapons=11, security=3):
    scores = (1, 1, engines, 1, structure, weapons, 1, 1, 1, security, 1, 1)
    return Member("Ship", scores, "ship", scale=scale)


@pytest.mark.parametrize(
    ("rules", "starship", "defences", "damage"),
    [
        ("1e", make_ship(), DerivedStats(shields=13, resistance=5, power=9), [9, 6]),
        ("2e", make_ship(), DerivedStats(shields=18, resistance=5), [9, 6]),
        ("2e", make_ship(4, 6, 8, 7, 2), DerivedStats(shields=12, resistance=2), [6, 4]),
    ],
)
def test_a_ships_figures_and_the_damage_of_a_bank_and_a_photon(rules, starship, defences, damage):
    arms = map(get_standard_weapon, ("phaser-bank", "photon-torpedo"))
    assert figures(starship, rules) == defences
    assert [compute_total_damage(weapon, starship, rules) for weapon in arms] == damage


def test_the_bonus_steps_at_each_odd_score_from_seven():
    assert [compute_system_bonus(number) for number in (0, 6, 7, 8, 9, 10, 11, 12, 13, 20)] == [
        *(0, 0, 1, 1, 2, 2, 3, 3, 4, 4)
    ]


def test_a_small_craft_is_halved_in_the_first_edition_alone():
    shuttle = make_ship()._replace(small_craft=True)
    assert figures(shuttle, "1e") == DerivedStats(shields=6, resistance=5, power=5)
    assert figures(shuttle, "2e") == figures(make_ship(), "2e")


@pytest.mark.parametrize(("tier", "threat"), [("", 0), ("minor", 0), ("notable", 3), ("major", 8)])
def test_personal_threat_follows_the_tier_in_the_second_edition(tier, threat):
    npc = GUARD._replace(tier=tier, values=("A", "B"))
    assert figures(npc, "2e").personal_threat == threat
    assert figures(npc, "1e").personal_threat == 0


def test_the_best_armour_that_is_worn_counts():
    field = get_standard_armour("force-field")
    armoured = GUARD._replace(armour=(Armour("Hide", 2), field, Armour("Spare", 9, worn=False)))
    assert [figures(armoured, rules).protection for rules in ("1e", "2e")] == [4, 3]


def test_an_override_stands_even_at_zero():
    npc = GUARD._replace(tier="major", armour=(Armour("Hide", 2),), protection=0, personal_threat=0)
    assert figures(npc, "2e") == DerivedStats()
    assert compute_default_stats(npc, "2e") == DerivedStats(protection=2, personal_threat=6)
    hulk = make_ship()._replace(max_shields=0, resistance=7, max_power=2)
    assert figures(hulk, "1e") == DerivedStats(resistance=7, power=2)
    assert figures(hulk, "2e") == DerivedStats(resistance=7)


def test_stress_cannot_be_raised_past_the_maximum_but_may_stay_there(table):
    hurt = GUARD._replace(stress=50)
    with pytest.raises(Refusal, match="12 at most, not 50"):
        check_stress(hurt, "1e")
    check_stress(hurt, "1e", before=50)
    game = table(roster={"guard": hurt}).game
    game.check()
    with pytest.raises(Refusal, match="Guard: Stress taken can be 12 at most, not 50"):
        apply(game, PutMembers({"another": hurt}))
    after, _ = apply(game, PutMembers({"guard": hurt._replace(name="Sentry")}))
    assert after.roster["guard"].name == "Sentry"
    assert after.roster["guard"].stress == 50


def test_security_adds_to_a_personal_weapon_in_the_first_edition_unless_it_is_printed():
    phaser, printed = get_standard_weapon("phaser-3"), Weapon("Arc pistol", damage=6, is_total=True)
    assert [compute_total_damage(phaser, GUARD, rules) for rules in ("1e", "2e")] == [7, 5]
    assert compute_total_damage(printed, GUARD, "1e") == 6
    assert compute_total_damage(printed._replace(adds_scale=True), make_ship(), "2e") == 6


def test_a_ships_weapon_has_the_qualities_of_its_type_and_its_mount():
    lance = resolve_weapon(get_standard_weapon("polaron-lance"), "2e")
    assert lance.range == "long"
    assert lance.damage == 3
    assert [quality.name for quality in lance.qualities] == ["intense", "piercing", "cumbersome"]
    assert resolve_weapon(lance, "1e").qualities == (Quality("piercing", 2),)


@pytest.mark.parametrize("holder", [GUARD, make_ship()])
@pytest.mark.parametrize("rules", ["1e", "2e"])
def test_every_standard_weapon_could_be_typed_in_its_edition(holder, rules):
    for key in list_standard_weapon_ids(holder):
        weapon = resolve_weapon(get_standard_weapon(key), rules)
        weapon.check()
        for name, amount in weapon.qualities:
            assert name in list_qualities(holder, rules), key
            assert not amount or is_rated_quality(name, rules), key


def test_a_standard_weapon_becomes_custom_only_when_a_figure_changes():
    phaser = get_standard_weapon("phaser-2")
    assert customize_weapon(phaser, "1e", damage=3) == phaser
    tuned = set_weapon_quality(set_weapon_quality(phaser, "1e", "charge", None), "1e", "vicious", 2)
    assert tuned.standard == ""
    assert tuned.damage == 3
    assert tuned.qualities == (Quality("vicious", 2),)
    assert [is_for_another_edition(weapon, "2e") for weapon in (phaser, tuned)] == [False, True]


def test_a_torpedo_takes_nothing_from_scale():
    assert (
        compute_total_damage(
            set_weapon_kind(get_standard_weapon("phaser-bank"), "1e", "torpedo"), make_ship(), "1e"
        )
        == 4
    )
