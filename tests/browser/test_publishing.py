"""Recaps and links, where the browser has a part in them."""

from playwright.sync_api import expect

from tests.support.browser.audit import audit_page
from tests.support.browser.steps import (
    download,
    enter_dice,
    fill_fields,
    navigate_to,
    skip_debounce,
    tap,
)


def test_following_the_link_that_is_open_already_refills_the_task(app):
    page = app("difficulty=3&title=Scan")
    difficulty_radio = page.get_by_test_id("difficulty").get_by_role("radio", name="3", exact=True)
    page.keyboard.press("1")
    expect(difficulty_radio).not_to_be_checked()
    page.evaluate("location.assign(location.href)")
    expect(difficulty_radio).to_be_checked()


def test_a_recap_is_copied_and_its_page_stands_alone(app, context):
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    page = app("title=Scan+<b>the</b>+hull")
    enter_dice(page, "2 3")
    navigate_to(page, "Log")
    tap(page, "Players' recap", "Copy")
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert "**Scan &lt;b&gt;the" in page.evaluate("navigator.clipboard.readText()")
    assert audit_page(page) == []
    tap(page, "HTML page")
    expect(page.get_by_text("Copied.")).to_have_count(0)
    reader, requests = context.new_page(), []
    reader.on("request", requests.append)
    reader.set_content(download(page, "Download"))
    expect(reader.get_by_role("main")).to_contain_text("Scan <b>the</b> hull. The crew succeeded.")
    assert requests == []


def test_a_scene_and_a_character_are_pasted_into_another_browser(app, browser):
    gm, links = app(), []
    tap(gm, "Try a sample mission")
    for share_label in ("Share a scene", "Share a character"):
        navigate_to(gm, "Menu")
        tap(gm, share_label)
        links.append(gm.locator(".beside textarea").input_value())
        assert audit_page(gm) == []
    player = app(page=browser.new_context(service_workers="block").new_page())
    for link in reversed(links):
        navigate_to(player, "Menu")
        tap(player, "Open a link")
        fill_fields(player, **{"Paste the link": link})
        player.keyboard.press("Enter")
        if "character=" in link:
            assert audit_page(player) == []
            tap(player, "Import 1 entry")
    skip_debounce(player.get_by_test_id("planned-task").first).click()
    expect(player.get_by_test_id("planned-task").first).to_have_attribute("aria-pressed", "true")
    assert audit_page(player) == []
    player.context.close()
