"""The sample mission's fight, four against four, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.audit import audit_page
from tests.support.browser.fast_input import double_tap
from tests.support.browser.fight_steps import find_card, tap_cards
from tests.support.browser.steps import (
    LANDSCAPE,
    PORTRAIT,
    SMALL_PHONE,
    close_dialogs,
    enter_dice,
    expect_in_view,
    navigate_to,
    reload,
    resize,
    tap,
    tap_test_id,
)

CREW = ("Adeyo", "Sevrik", "Brok", "Ilun")
ENEMIES = ("Dhessa", "Wrecker 1", "Wrecker 2", "Wrecker 3")


def start_fight(app, rules, size):
    page = resize(app(f"rules={rules}"), LANDSCAPE)
    tap(page, "Try a sample mission")
    tap_test_id(page, "start-mission")
    tap_test_id(page, "end-scene")
    tap_test_id(page, "threat-up", 6)
    tap(page, "Start rounds", "The crew goes first")
    return resize(page, size)


def roll_miss(page, attacker_name, target):
    tap_cards(page, attacker_name, target)
    enter_dice(page, "19 18")


def roll_hit(page, attacker_name, target, rules):
    """Roll a hit, which in the first edition does 5 Stress and an Injury."""
    tap_cards(page, attacker_name, target)
    enter_dice(page, "6 7")
    if rules == "1e":
        dice = int(page.get_by_test_id("roll").inner_text().split()[1])
        enter_dice(page, " ".join("2213333"[:dice]))
    expect(page.get_by_test_id("hit")).to_contain_text(target)


@pytest.mark.parametrize("rules", ["1e", "2e"])
def test_three_rounds_with_an_undo_and_a_reload(app, rules):
    page, defeated_label = (
        start_fight(app, rules, LANDSCAPE),
        "Injured" if rules == "1e" else "Defeated",
    )
    rounds = page.locator("#cast .round")
    for crew_name, enemy_name in zip(CREW, ENEMIES, strict=True):
        roll_miss(page, crew_name, enemy_name)
        expect(rounds).to_contain_text("Round 1 Opposition")
        roll_miss(page, enemy_name, crew_name)
    expect(rounds).to_contain_text("Round 2 Crew")

    roll_hit(page, "Adeyo", "Wrecker 1", rules)
    tap_test_id(page, "settle")
    expect(find_card(page, "Wrecker 1")).to_contain_text(defeated_label)
    tap_test_id(page, "undo")
    expect(find_card(page, "Wrecker 1")).not_to_contain_text(defeated_label)
    reload(page)
    double_tap(page, page.get_by_test_id("settle"))
    expect(page.get_by_test_id("undo")).to_contain_text("Hits Wrecker 1")
    roll_hit(page, "Dhessa", "Brok", rules)
    tap(page, "Avoid it")
    expect(find_card(page, "Brok")).to_contain_text(
        "Stress 5/11" if rules == "1e" else "Stress 4/9"
    )
    roll_hit(page, "Brok", "Wrecker 2", rules)
    tap_test_id(page, "settle")
    roll_miss(page, "Wrecker 3", "Ilun")
    roll_miss(page, "Sevrik", "Dhessa")
    tap_cards(page, "Ilun")
    tap(page, "End turn")
    expect(rounds).to_contain_text("Round 3 Opposition")

    roll_miss(page, "Dhessa", "Adeyo")
    roll_hit(page, "Adeyo", "Dhessa", rules)
    tap(page, "Avoid it")
    roll_miss(page, "Wrecker 3", "Brok")
    for attacker_name, target in (("Brok", "Dhessa"), ("Ilun", "Wrecker 3")):
        roll_hit(page, attacker_name, target, rules)
        tap_test_id(page, "settle")
    expect(rounds).to_contain_text("Round 3 Crew")
    for enemy in ENEMIES:
        expect(find_card(page, enemy)).to_contain_text(defeated_label)


@pytest.mark.parametrize("size", [LANDSCAPE, PORTRAIT, SMALL_PHONE])
def test_every_screen_of_a_fight_passes_the_audit_with_its_controls_in_view(app, size):
    page = start_fight(app, "1e", size)
    tap_cards(page, "Adeyo", "Dhessa")
    groups = (page.get_by_role("group", name=name, exact=True) for name in ("Weapon", "Target"))
    expect_in_view(*groups, page.get_by_test_id("injury-odds"), page.get_by_test_id("roll"))
    violations = audit_page(page)
    for opener in ("Other", "Charge", "Situation", "Round 1"):
        tap(page, opener)
        violations += audit_page(page)
        close_dialogs(page)
    enter_dice(page, "6 7")
    enter_dice(page, "2 2 1 5 3 3")
    expect_in_view(page.get_by_test_id("hit"), page.get_by_test_id("settle"))
    violations += audit_page(page)
    tap_test_id(page, "settle")
    if size == SMALL_PHONE:
        navigate_to(page, "Task")
    tap_cards(page, "Dhessa")
    tap(page, "Injured")
    assert violations + audit_page(page) == []
