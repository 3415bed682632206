"""Playing without a pointer."""

from playwright.sync_api import expect

from tests.support.browser.steps import (
    enter_dice,
    expect_pools,
    find_radio,
    load_sample_crew,
    read_result,
    select_die,
    skip_debounce,
    tap,
)


def test_a_task_by_keyboard_alone_is_announced(app):
    page = app()
    page.get_by_role("radio", name="9", exact=True).focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#odds")).to_contain_text("Target 14")
    for _ in range(20):
        if page.evaluate("document.activeElement.dataset.testid") != "own-dice":
            page.keyboard.press("Tab")
    page.keyboard.type("1 14\n")
    expect(page.locator("#news")).to_contain_text("Pass, 3 successes, 2 Momentum")
    expect(page.get_by_test_id("own-dice")).to_be_focused()
    page.get_by_test_id("crew").press("Enter")
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("crew")).to_be_focused()


def press_keys(page, *keys):
    for key in keys:
        skip_debounce(page.locator("body"))
        page.keyboard.press(key)


def test_shortcuts_set_up_roll_and_undo_a_task(app):
    page = app()
    load_sample_crew(page)
    press_keys(page, "p", "p", "Shift+P", "a", "a", "Shift+A", "s", "3")
    expect(page.locator("#leader")).to_contain_text("Sevrik")
    for group, name in (("Attribute", "Daring"), ("Discipline", "Conn"), ("Difficulty", 3)):
        expect(find_radio(page, group, name)).to_be_checked()
    press_keys(page, "d")
    page.keyboard.type("1 1\n")
    assert read_result(page) == (True, 4, 1, 0)
    press_keys(page, "Escape", "Control+z")
    expect_pools(page, 0)
    press_keys(page, "Control+Shift+Z")
    expect_pools(page, 1)
    press_keys(page, "u", "r")
    expect(page.get_by_test_id("result")).to_have_attribute("data-successes")


def test_the_pools_shortcuts_take_quick_presses(app):
    page = app()
    for key in ("m", "m", "m", "Shift+M", "t", "t", "t", "Shift+T", "u", "u", "Shift+U"):
        page.keyboard.press(key)
    expect_pools(page, 2, 3)


def test_shortcuts_open_dialogs_and_are_off_there_and_in_a_field(app):
    page = app()
    load_sample_crew(page)
    titles = ("Focus", "More dice", "Help", "Crew", "Log", "Keyboard")
    for key, title in zip("fbhcl?", titles, strict=True):
        press_keys(page, key, "t")
        expect(page.get_by_role("dialog", name=title)).to_be_visible()
        press_keys(page, "Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)
    press_keys(page, "d", "t", "r")
    expect(page.get_by_test_id("own-dice")).to_have_value("tr")
    expect_pools(page, 0, 0)


def test_no_shortcut_reaches_a_task_that_is_out_of_sight(app):
    page = app("difficulty=1")
    enter_dice(page, "7 19")
    select_die(page, 1)
    press_keys(page, "4", "r")
    tap(page, "Cancel")
    expect(page.locator(".face")).to_have_text(["7", "19"])
    expect(find_radio(page, "Difficulty", 1)).to_be_checked()


def test_the_key_after_escape_counts_though_the_browser_has_yet_to_report_the_closing(app):
    page = app()
    page.evaluate("addEventListener('close', (event) => event.stopPropagation(), true)")
    press_keys(page, "c", "Escape", "l")
    expect(page.get_by_role("dialog", name="Log")).to_be_visible()
