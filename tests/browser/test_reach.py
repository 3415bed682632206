"""What is in view at each size, and how many taps a task takes."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.audit import audit_page
from tests.support.browser.crews import import_long_named_crew
from tests.support.browser.steps import (
    LANDSCAPE,
    PHONE,
    PHONE_LANDSCAPE,
    PORTRAIT,
    SMALL_PHONE,
    buy_die,
    enter_dice,
    expect_in_view,
    fill_storage_quota,
    find_control,
    find_notice,
    follow_link,
    navigate_to,
    read_result,
    read_success_chance,
    resize,
    select_die,
    tap,
    tap_keypad,
    tap_test_id,
)

SIZES = [LANDSCAPE, PORTRAIT, PHONE, SMALL_PHONE]
GROUPS = ("attributes", "disciplines", "difficulty")
IDS_AT_ANY_SIZE = ("momentum", "threat", "roll", "own-dice", "crew", "menu", *GROUPS)
IDS_ON_A_TABLET = (
    "momentum-up",
    "momentum-down",
    "threat-up",
    "threat-down",
    "undo",
    "end-scene",
    "odds",
    "result",
)


def expect_ids_in_view(page, *test_ids):
    expect_in_view(*map(page.get_by_test_id, test_ids))


def expect_the_task_in_view(page, size):
    expect_ids_in_view(page, *GROUPS, "roll", "odds", "momentum", "threat", "undo")
    if size in (LANDSCAPE, PORTRAIT):
        assert (
            page.locator("#form").evaluate("(form) => form.scrollHeight - form.clientHeight") <= 0
        )


@pytest.mark.parametrize("size", [*SIZES, (1440, 900)], ids=str)
def test_the_public_ids_on_a_first_visit(app, page, size):
    app(page=resize(page, size))
    expect(page.get_by_role("region", name="Welcome")).to_contain_text("Star Trek Adventures")
    expect_ids_in_view(page, *IDS_AT_ANY_SIZE)
    if size == LANDSCAPE:
        expect_ids_in_view(page, *IDS_ON_A_TABLET)
    assert 0 < read_success_chance(page) < 1
    enter_dice(page, "1 20")
    assert read_result(page) == (True, 2, 1, 1)
    expect_ids_in_view(page, "momentum", "threat", "undo")
    expect_in_view(page.locator(".verdict"), page.locator(".dice"))
    tap_test_id(page, "undo")
    expect_ids_in_view(page, "redo", *IDS_AT_ANY_SIZE)
    assert audit_page(page) == []


def test_ids_are_unique_but_for_the_cast_and_the_roster(app):
    page = import_long_named_crew(resize(app(), LANDSCAPE))
    tap(page, "Okonkwo", "+ Help", "Someone with no sheet")
    list_test_ids = "(all) => all.map((element) => element.dataset.testid)"
    test_ids = page.locator("[data-testid]").evaluate_all(list_test_ids)
    assert {test_id for test_id in test_ids if test_ids.count(test_id) > 1} == {"cast"}
    expect(page.get_by_test_id("cast")).to_have_count(7)
    navigate_to(page, "Crew")
    expect(page.get_by_test_id("roster-entry")).to_have_count(7)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_task_is_wholly_in_view_with_a_real_crew(app, page, size):
    import_long_named_crew(app(page=resize(page, size)))
    for name in ("Featherstonehaugh", "T'Vessa"):
        tap(page, name, "Reason", "Science")
        expect_the_task_in_view(page, size)
        expect_ids_in_view(page, "determination")
    tap(page, "Focus", "Subspace Field Theory", "+ Help", "Sensors")
    buy_die(page, "+1 Threat")
    expect_the_task_in_view(page, size)
    follow_link(page, "rules=2e")
    expect_in_view(find_notice(page, "rules"))
    expect_the_task_in_view(page, size)
    tap(page, "Dismiss")
    fill_storage_quota(page)
    tap_test_id(page, "threat-up")
    expect_in_view(find_notice(page, "unsaved"))
    expect_the_task_in_view(page, size)
    enter_dice(page, "1 20 7 9")
    expect_in_view(find_notice(page, "unsaved"), page.locator(".verdict"), page.locator(".dice"))
    navigate_to(page, "Menu")
    find_control(page, "Share task").scroll_into_view_if_needed()
    expect_in_view(find_notice(page, "unsaved"))


@pytest.mark.parametrize("size", [LANDSCAPE, SMALL_PHONE], ids=str)
def test_a_task_takes_three_six_or_seven_taps(app, page, size):
    import_long_named_crew(app(page=resize(page, size)))
    tap(page, "Okonkwo")

    def expect_tap_count(expected_count, *names, expected_text):
        page.evaluate("() => { window.taps = 0; window.onpointerdown = () => { taps++ } }")
        tap(page, *names)
        tap_test_id(page, "roll")
        expect(page.locator(".verdict")).to_contain_text(expected_text)
        assert page.evaluate("taps") == expected_count

    expect_tap_count(3, "Presence", "Command", expected_text="Okonkwo · Presence + Command")
    person = "T'Vessa", "Reason", "Science"
    expect_tap_count(
        6, *person, "Focus", "Sensor Operations", expected_text="T'Vessa · Reason + Science"
    )
    ship = "+ Help", "Engines"
    person = "Quill", "Control", "Engineering"
    expect_tap_count(6, *person, *ship, expected_text="ship's Engines + Engineering")
    expect_tap_count(
        7,
        "Thelev",
        "Daring",
        "Security",
        "+ Help",
        "Conn",
        "Weapons",
        expected_text="Weapons + Conn",
    )


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_stress_is_marked_from_the_cast_in_two_taps(app, page, size):
    import_long_named_crew(app(page=resize(page, size)))
    cast = page.get_by_test_id("cast")
    order = cast.locator(".name").all_inner_texts()
    tap(page, "Thelev", "Raise Stress")
    expect(cast.filter(has_text="Thelev")).to_contain_text("Stress 1/")
    if size == LANDSCAPE:
        tap(page, "Stress: Quill")
        tap(page, "4", exact=True)
        expect(cast.filter(has_text="Quill")).to_contain_text("Stress 4/")
    assert cast.locator(".name").all_inner_texts() == order


@pytest.mark.parametrize("size", [PHONE_LANDSCAPE, SMALL_PHONE], ids=str)
def test_the_keypad_and_a_correction_on_a_phone(app, page, size):
    import_long_named_crew(app(page=resize(page, size)))
    keypad = page.get_by_role("group", name="Keypad")
    tap(page, "Okonkwo", "Keypad")
    expect_in_view(keypad)
    expect_ids_in_view(page, "momentum", "threat", "undo", "own-dice")
    tap_keypad(page, "19", "18")
    expect_in_view(page.locator(".verdict"), page.locator(".dice"))
    select_die(page, 0)
    expect_in_view(keypad, page.get_by_label("New faces"), page.locator(".face").first)
    assert audit_page(page) == []
    tap_keypad(page, "1")
    tap(page, "Correct a misread face")
    assert read_result(page) == (True, 2, 1, 0)
    expect_in_view(page.locator(".verdict"))
