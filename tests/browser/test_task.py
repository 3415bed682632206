import pytest
from playwright.sync_api import expect

from tests.support.browser.steps import (
    buy_die,
    check_radio,
    close_dialogs,
    enter_dice,
    expect_pools,
    expect_rules,
    get_active_scope,
    read_local_storage,
    read_result,
    reload,
    reroll,
    select_die,
    set_rules,
    tap,
    tap_keypad,
    tap_test_id,
)


def test_a_1e_task_through_payment_reroll_undo_and_reload(app):
    page = app()
    tap_test_id(page, "momentum-up", 3)
    check_radio(page, "Attribute", 10)
    check_radio(page, "Discipline", 4)
    check_radio(page, "Difficulty", 3)
    tap(page, "+ Focus")
    buy_die(page, "1 Momentum")
    buy_die(page, "+2 Threat")
    expect(page.get_by_test_id("roll")).to_contain_text("1 Momentum, +2 Threat")
    expect_pools(page, 3, 0)
    enter_dice(page, "4 15, 19 20")
    assert read_result(page) == (False, 2, 0, 1)
    expect_pools(page, 2, 2)
    expect(page.get_by_test_id("roll")).to_contain_text("Roll 2d20")

    reroll(page, 3, "Reroll: Determination", 2)
    assert read_result(page) == (True, 4, 1, 0)
    expect(page.get_by_test_id("determination")).to_have_text("0")
    reload(page)
    expect_pools(page, 3, 2)
    expect(page.get_by_test_id("undo")).to_contain_text("Undo: Reroll")
    tap_test_id(page, "undo", 2)
    expect_pools(page, 3, 0)
    expect(page.locator("#latest s")).to_have_count(2)
    reload(page)
    tap_test_id(page, "redo")
    assert read_result(page) == (False, 2, 0, 1)
    expect(page.get_by_test_id("determination")).to_have_text("1")


def test_a_2e_task_with_a_set_die_and_a_paid_assistant(app):
    page = app("rules=2e&attribute=10&discipline=3&difficulty=3")
    tap_test_id(page, "momentum-up")
    tap(page, "+ Die", "Set a die to 1")
    close_dialogs(page)
    for helper in ("Someone", "Someone", "A ship"):
        tap(page, "+ Help", f"{helper} with no sheet", "Done")
    expect(page.get_by_test_id("roll")).to_contain_text("Roll 1d20 1 Momentum, 1 Determination")
    expect(page.locator("#chips .chip.on")).to_have_count(4)  # the set die, and three who help
    enter_dice(page, "15 19 19 3")
    assert read_result(page) == (True, 4, 1, 0)
    expect(page.locator(".die")).to_contain_text(
        ["over 13", "Assistant 1", "Assistant 2", "Ship", "set to 1"]
    )
    expect_pools(page, 1, 0)
    reroll(page, 0, "Reroll: GM", 20)
    tap(page, "Swap for Threat")
    reload(page)
    expect_pools(page, 1, 2)
    tap_test_id(page, "undo", 3)
    expect_pools(page, 1, 0)
    expect(page.get_by_test_id("determination")).to_have_text("1")


def test_a_rollover_task_with_a_paid_reroll(app):
    page = app("attribute=10&discipline=3&difficulty=3")
    set_rules(page, "Roll-over")
    expect(page.locator("#odds")).to_contain_text("Cannot fail")
    for absent in ("Threat", "Determination", "+ Die", "+ Help"):
        expect(page.get_by_text(absent)).to_have_count(0)
    enter_dice(page, "7 12")
    assert read_result(page) == (True, 2, 1, 0)
    page.get_by_label("Other Difficulty Number").select_option(label="25")
    enter_dice(page, "7 11")
    reroll(page, 0, "Reroll: Momentum", 20)
    assert read_result(page) == (True, 1, 0, 1)
    reload(page)
    expect_pools(page, 0)
    tap_test_id(page, "undo")
    expect_pools(page, 1)


def test_the_apps_dice_are_scored_as_shown(app):
    page = app("attribute=10&discipline=3&difficulty=1")
    seen = set()
    for _ in range(12):
        tap_test_id(page, "roll")
        faces = [int(face) for face in page.locator(".face").all_inner_texts()]
        assert len(faces) == 2
        assert read_result(page)[1] == sum((face <= 13) + (face == 1) for face in faces)
        seen.update(faces)
    assert len(seen) > 4
    assert seen <= set(range(1, 21))


def test_overflow_is_shown_and_spent_first(app):
    page = app()
    tap_test_id(page, "momentum-up", 5)
    enter_dice(page, "1 1")
    expect(page.get_by_text("2 extra Momentum: spend now or lose")).to_be_visible()
    tap(page, "Ask the GM")
    expect(page.get_by_text("1 extra Momentum")).to_be_visible()
    expect_pools(page, 6)
    expect(page.get_by_test_id("result")).to_contain_text("Final. Undo reopens it.")


def test_a_result_is_corrected_by_its_own_controls_and_not_by_the_draft(app):
    page = app("attribute=10&discipline=3&difficulty=1")
    enter_dice(page, "5 9")
    check_radio(page, "Difficulty", 4)
    assert read_result(page) == (True, 2, 1, 0)
    tap(page, "Raise the result's Difficulty")
    expect_pools(page, 0)
    select_die(page, 0)
    page.get_by_label("New faces").fill("1")
    tap(page, "Correct a misread")
    assert read_result(page) == (True, 3, 1, 0)
    expect_pools(page, 1)


def test_the_keypad_resolves_on_the_last_die(app):
    page = app()
    tap(page, "Keypad")
    tap_keypad(page, "20", "Take back", "1", "12")
    assert read_result(page) == (True, 3, 2, 0)


def test_difficulty_0_passes_without_dice(app):
    page = app("difficulty=0")
    tap(page, "Pass without rolling")
    assert read_result(page) == (True, 0, 0, 0)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("7 21", "1 to 20, not 21"),
        ("7", "needs 2 dice, not 1"),
        ("7 x", "whole number"),
        ("7.5 3", "whole number"),
    ],
)
def test_bad_dice_are_refused_beside_the_field(app, typed, message):
    page = app()
    enter_dice(page, typed)
    expect(page.locator("#go").get_by_role("alert")).to_contain_text(message)
    expect(page.get_by_test_id("own-dice")).to_have_value(typed)
    assert not [key for key in read_local_storage(page) if ":change:" in key]


def test_bad_purchases_are_refused_beside_their_buttons(app):
    page = app()
    tap(page, "+ Die", "Buy a die 1 Momentum")
    expect(get_active_scope(page).get_by_role("alert")).to_have_text(
        "Needs 1 Momentum; there is none."
    )
    close_dialogs(page)
    for price in (1, 2, 3):
        buy_die(page, f"+{price} Threat")
    tap(page, "+ Die", "Buy a die")
    expect(get_active_scope(page).get_by_role("alert")).to_contain_text("at most 5 dice")
    expect(page.get_by_test_id("roll")).to_contain_text("Roll 5d20")


def test_a_link_fills_the_task_in_on_load_and_on_change(app):
    page = app("rules=2e&attribute=Reason&discipline=3&difficulty=2&range=2&title=Reroute+power")
    expect(page.get_by_role("heading", name="Reroute power")).to_be_visible()
    expect(page.locator("#odds")).to_contain_text("Pick your Reason score")
    check_radio(page, "Attribute", 11)

    page.evaluate("location.hash = 'attribute=99&difficulty=5'")
    expect(page.get_by_role("alert")).to_contain_text(
        "attribute must be a whole number from 0 to 20"
    )
    expect(page.get_by_role("heading", name="Reroute power")).to_be_visible()
    enter_dice(page, "14 19")
    assert read_result(page) == (False, 1, 0, 1)

    page.evaluate("location.hash = 'rules=1e&attribute=8&discipline=1'")
    expect(page.locator("#odds")).to_contain_text("Target 9")
    expect_rules(page, "2nd edition")
    tap(page, "Switch to 1st edition")
    expect_rules(page, "1st edition")


def test_a_reload_keeps_what_was_set_up_since_the_link(app, context):
    page = app("attribute=10&discipline=3")
    buy_die(page, "+1 Threat")
    reload(page)
    expect(page.get_by_test_id("roll")).to_contain_text("Roll 3d20")
    new_tab = app("attribute=10&discipline=3", context.new_page())
    expect(new_tab.get_by_test_id("roll")).to_contain_text("Roll 2d20")
