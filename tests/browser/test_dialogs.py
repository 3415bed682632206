"""A dialog captures taps and keys, though the page behind it is not made inert."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser.steps import (
    LANDSCAPE,
    enter_dice,
    expect_pools,
    load_sample_crew,
    resize,
    skip_debounce,
    tap,
    tap_test_id,
)

FOCUS_SCOPE = "document.activeElement.closest('dialog, body').localName"


def test_a_tap_outside_closes_the_dialog_and_does_nothing_else(app):
    page = resize(app(), LANDSCAPE)
    tap(page, "+ Die")
    box = skip_debounce(page.get_by_test_id("threat-up")).bounding_box()
    page.mouse.click(box["x"] + 10, box["y"] + 10)
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect_pools(page, 0, 0)


@pytest.mark.parametrize("key", ["Tab", "Shift+Tab"])
def test_the_focus_cycles_inside_the_dialog(app, key):
    page = app()
    tap(page, "+ Die")
    focused_ids = []
    for _ in range(20):
        page.keyboard.press(key)
        focused_ids.append(page.evaluate("document.activeElement.id"))
        # Between two rounds it may visit the browser's own controls.
        assert page.evaluate(
            f"document.activeElement === document.body || {FOCUS_SCOPE} === 'dialog'"
        )
    assert 2 <= focused_ids.count("panel-close") <= 10


def test_a_phones_back_gesture_closes_one_at_a_time(app):
    page = app()
    tap_test_id(page, "crew")
    tap(page, "Quick NPC")
    page.get_by_role("dialog").evaluate("(dialog) => dialog.requestClose()")
    expect(page.get_by_role("dialog", name="Crew")).to_be_visible()


def count_restyled_elements(browser, page, action):
    """Return the most elements that the browser restyles at once during `action`."""
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    action()
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    return max(
        event["args"].get("elementCount", 0)
        for event in events
        if event["name"] == "UpdateLayoutTree"
    )


def test_no_everyday_tap_restyles_the_whole_page(app, browser):
    """A rule that ends in `*` after a `:has()`, or after an attribute of the root, would."""
    page = resize(app(), LANDSCAPE)
    load_sample_crew(page)
    half = page.locator("#app *").count() / 2
    assert count_restyled_elements(browser, page, lambda: tap(page, "+ Die")) < half
    assert count_restyled_elements(browser, page, lambda: tap(page, "Close")) < half
    assert count_restyled_elements(browser, page, lambda: enter_dice(page, "19 19")) < half
    assert count_restyled_elements(browser, page, lambda: tap(page, "Brok")) < half
