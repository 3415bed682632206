"""Data from other versions: what release 1.0.0 left in a browser, and a newer format."""

from playwright.sync_api import expect

from tests.support.browser.steps import (
    close_dialogs,
    expect_pools,
    find_control,
    find_notice,
    navigate_to,
    open_with_storage,
    read_local_storage,
    read_result,
    reload,
    tap,
    tap_test_id,
    wait_until_ready,
)
from tests.support.frozen import load_format1_fixture

FORMAT_1_PAGE = load_format1_fixture("page")


def test_a_format_1_campaign_opens_whole(app, page, url):
    open_with_storage(app, page, url, FORMAT_1_PAGE["one_campaign"])
    expect_pools(page, 3, 3)
    assert read_result(page) == (True, 4, 3, 0)
    expect(page.locator(".verdict")).to_contain_text("Brok")
    expect(find_control(page, "Ion storm")).to_be_visible()
    navigate_to(page, "Crew")
    expect(page.get_by_test_id("roster-entry")).to_have_count(6)
    navigate_to(page, "Log")
    expect(page.locator("ol.log li")).to_have_count(4)
    expect(page.locator("ol.log")).to_contain_text("Threat +3")  # three taps, as one line
    close_dialogs(page)
    tap_test_id(page, "undo", 3)
    reload(page)
    expect_pools(page, 0, 2)


def test_format_1_links_still_work(app, page, context, url):
    page.goto(f"{url}icons/icon.svg")
    page.evaluate("(items) => Object.assign(localStorage, items)", FORMAT_1_PAGE["two_campaigns"])
    for link, threat in (
        ("view=table", 3),
        ("campaign=main&attribute=reason&discipline=science&difficulty=2", 3),
        ("campaign=uss-aurora&embed=1", 5),
        ("campaign=USS+Aurora&view=table", 5),
    ):
        with app(link, context.new_page()) as tab:
            expect(tab.get_by_test_id("threat")).to_have_text(str(threat))
            expect(tab.get_by_role("alert")).to_have_count(0)


def test_a_format_1_carry_link_restores(app):
    page = app(FORMAT_1_PAGE["carry_fragment"])
    tap(page, "Restore 1 campaign")
    reload(page)
    expect_pools(page, 0, 3)


def test_newer_data_stops_a_tabs_writes_and_offers_the_update(app, context, url):
    page = app()
    tap_test_id(page, "threat-up")
    newer = context.new_page()
    newer.goto(f"{url}icons/icon.svg")
    newer.evaluate("localStorage.setItem('readyroom3:_first:label', '{}')")
    expect(find_notice(page, "newer")).to_be_visible()
    before = read_local_storage(page)
    tap_test_id(page, "threat-up")
    tap_test_id(page, "roll")
    expect_pools(page, 0, 1)
    with page.expect_event("load"):
        tap(page, "Update now")
    expect(find_notice(wait_until_ready(page), "newer")).to_be_visible()
    assert read_local_storage(page) == before
