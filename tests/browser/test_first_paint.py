"""What the page shows of a campaign before Python has started."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser.steps import (
    buy_die,
    check_radio,
    create_campaign,
    expect_pools,
    find_control,
    find_radio,
    load_sample_crew,
    read_local_storage,
    read_result,
    reload,
    set_rules,
    tap,
    tap_test_id,
)

SNAPSHOT_KEY = "readyroom2:_first:glance"


@pytest.fixture
def played_page(app):
    """A campaign in the second edition, with a task set up."""
    page = app()
    set_rules(page, "2nd edition")
    load_sample_crew(page)
    tap_test_id(page, "threat-up", 2)
    tap(page, "Brok", "Daring", "Engineering")
    check_radio(page, "Difficulty", 3)
    buy_die(page, "+1 Threat")
    return page


def expect_campaign_hidden(page):
    for locator in (page.get_by_text("Brok"), page.get_by_test_id("threat")):
        expect(locator.filter(visible=True)).to_have_count(0)


@pytest.mark.parametrize("reloading", [True, False])
def test_the_first_paint_is_the_users_own_and_an_early_roll_rolls_it(
    played_page, open_before_python, reloading
):
    page, release = played_page, open_before_python(reloading=reloading)
    expect(page.get_by_test_id("cast")).to_contain_text(["Adeyo", "Sevrik", "Brok"])
    expect(find_radio(page, "Department", "Engineering")).to_be_checked()
    expect(find_radio(page, "Difficulty", 3)).to_be_checked()
    expect(find_control(page, "Roll 3d20")).to_be_visible()
    expect_pools(page, 0, 2)
    page.get_by_test_id("roll").click()
    release()
    expect(page.locator(".verdict")).to_contain_text("Brok · Daring + Engineering")
    expect(page.locator(".verdict")).to_contain_text("against 3")
    expect(page.locator(".die")).to_have_count(3)
    expect_pools(page, read_result(page)[2], 3)


def test_a_link_to_the_campaign_shows_it_but_not_a_task_that_the_link_replaces(
    app, open_before_python
):
    page = app("campaign=USS+Aurora!")
    tap_test_id(page, "threat-up", 2)
    open_before_python("#campaign=uss%20aurora&embed=1&difficulty=4")
    expect(page.get_by_test_id("threat")).to_be_visible()
    expect_pools(page, 0, 2)
    expect(page.locator("html")).to_have_attribute("data-layout", "embed")
    expect(page.get_by_test_id("difficulty")).to_be_hidden()


def test_the_first_paint_is_never_another_campaign_or_the_gms_screen_on_a_display(
    played_page, open_before_python
):
    for link in ("#campaign=Aurora", "#id=abc123", "#view=table"):
        open_before_python(link)
        expect_campaign_hidden(played_page)
        assert "Brok" not in played_page.content()


def test_the_first_paint_is_this_tabs_campaign_whatever_another_has_opened(
    app, played_page, context, open_before_python
):
    other = app(page=context.new_page())
    create_campaign(other, "Aurora")
    reload(other)
    open_before_python(reloading=True)
    expect(played_page.locator("#title")).to_contain_text("My campaign")
    expect(find_control(played_page, "Roll 3d20")).to_be_visible()


def test_a_damaged_snapshot_is_ignored(played_page, url, open_before_python):
    page = played_page
    page.goto(f"{url}icons/icon.svg")
    text = read_local_storage(page)[SNAPSHOT_KEY]
    snapshot = json.loads(text)
    for damaged in (
        text[:-9],
        "null",
        json.dumps(snapshot | {"html": 7}),
        json.dumps(snapshot | {"build": "another"}),
        json.dumps(snapshot | {"html": snapshot["html"][: len(snapshot["html"]) // 2]}),
    ):
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [SNAPSHOT_KEY, damaged])
        release = open_before_python()
        expect_campaign_hidden(page)
    release()
    expect_pools(page, 0, 2)
    expect(find_control(page, "Roll 3d20")).to_be_visible()
