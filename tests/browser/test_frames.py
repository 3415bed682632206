"""The page inside a wiki."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.steps import (
    enter_dice,
    expect_in_view,
    fill_storage_quota,
    find_notice,
    navigate_to,
    wait_until_ready,
)
from tools.browsers import find_system_chromium


def format_iframe(url, attributes=""):
    return f'<iframe src="{url}#embed=1" width="420" height="620" {attributes}></iframe>'


def wait_for_frame(page, index=0):
    return wait_until_ready(page.frame_locator("iframe").nth(index))


def add_threat_and_roll(frame):
    frame.get_by_test_id("threat-up").click()
    expect(frame.get_by_test_id("threat")).to_have_text("1")
    frame.get_by_test_id("roll").click()
    expect(frame.get_by_test_id("result")).to_have_attribute("data-successes")


@pytest.fixture
def launch_profile(browser_type, browser_type_launch_args, tmp_path, watch_context):
    """Call it for a page in a browser whose third-party storage is partitioned, or else denied."""
    contexts = []

    def launch(*, partitioned):
        # The last --disable-features wins over Playwright's own, which turns partitioning off.
        features = "" if partitioned else "ThirdPartyStoragePartitioning"
        arguments = [*browser_type_launch_args["args"], f"--disable-features={features}"]
        if not partitioned:
            arguments.append("--test-third-party-cookie-phaseout")
        options = {**browser_type_launch_args, "args": arguments}
        options["executable_path"] = (
            find_system_chromium()
        )  # the headless shell blocks no third party
        contexts.append(watch_context(browser_type.launch_persistent_context(tmp_path, **options)))
        return contexts[-1].new_page()

    yield launch
    for context in contexts:
        context.close()


def test_a_same_site_frame_shares_the_pools_of_the_full_page(app, page, url, publish_wiki_page):
    page.goto(publish_wiki_page(format_iframe(url)))
    add_threat_and_roll(wait_for_frame(page))
    expect(app().get_by_test_id("threat")).to_have_text("1")


def test_a_cross_site_frame_keeps_pools_of_its_own(app, launch_profile, url, publish_wiki_page):
    page = launch_profile(partitioned=True)
    page.goto(publish_wiki_page(format_iframe(url), host="wiki.test"))
    add_threat_and_roll(wait_for_frame(page))
    page.reload()
    expect(wait_for_frame(page).get_by_test_id("threat")).to_have_text("1")
    expect(wait_for_frame(page).locator('[data-notice="memory"]')).to_have_count(0)
    expect(app(page=page).get_by_test_id("threat")).to_have_text("0")


def test_a_frame_that_is_denied_storage_plays_in_memory(launch_profile, url, publish_wiki_page):
    page = launch_profile(partitioned=False)
    page.goto(publish_wiki_page(format_iframe(url), host="wiki.test"))
    add_threat_and_roll(wait_for_frame(page))
    expect(wait_for_frame(page).locator('[data-notice="memory"]')).to_be_visible()


def test_a_sandboxed_frame_plays_in_memory(browser, watch_context, url, publish_wiki_page):
    # Playwright's way of blocking service workers is itself an error in a sandbox.
    with watch_context(browser.new_context()) as context:
        page = context.new_page()
        page.goto(
            publish_wiki_page(format_iframe(url, 'sandbox="allow-scripts"'), host="wiki.test")
        )
        add_threat_and_roll(wait_for_frame(page))
        expect(wait_for_frame(page).locator('[data-notice="memory"]')).to_be_visible()


def test_a_link_to_the_page_for_sandboxes_leads_to_the_ordinary_one(page, url):
    page.goto(f"{url}sandboxed.html#difficulty=3", wait_until="commit")
    expect(page).to_have_url(f"{url}#difficulty=3")


def test_the_indexeddb_polyfill_is_loaded_only_where_needed(app):
    loaded = app().evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert [name for name in loaded if "/pyscript-" in name]
    assert not [name for name in loaded if "/indexeddb-" in name]


def test_frames_on_one_page_share_their_pools(page, url, publish_wiki_page):
    page.goto(publish_wiki_page(format_iframe(url) * 2))
    first, second = wait_for_frame(page, 0), wait_for_frame(page, 1)
    first.get_by_test_id("threat-up").click()
    expect(second.get_by_test_id("threat")).to_have_text("1")
    second.get_by_test_id("threat-up").click()
    expect(first.get_by_test_id("threat")).to_have_text("2")


def test_embed_js_fits_each_frame_to_its_own_content(page, url, publish_wiki_page):
    unrelated_frame = '<iframe srcdoc="A map" height="99"></iframe>'
    page.goto(
        publish_wiki_page(
            f'<script src="{url}embed.js"></script>{format_iframe(url)}{unrelated_frame}'
        )
    )
    body = wait_for_frame(page).locator("body")

    def expect_fit():
        height = body.evaluate("(body) => Math.ceil(body.getBoundingClientRect().height)")
        expect(page.locator("iframe").first).to_have_css("height", f"{height}px")
        return height

    before = expect_fit()
    body.evaluate("(body) => { body.style.paddingBottom = '300px' }")
    assert expect_fit() > before
    body.evaluate("(body) => { body.style.paddingBottom = '' }")
    assert expect_fit() == before
    expect(page.locator("iframe").last).to_have_css("height", "99px")


POST_HEIGHT = """(_, height) => {
    parent.postMessage({ type: "readyroom:height", height }, "*");
    parent.postMessage("asked", "*");
}"""


def request_height(page, frame, height):
    page.evaluate("""() => { window.asked = new Promise((resolve) =>
        addEventListener("message", ({ data }) => data === "asked" && resolve())) }""")
    frame.locator("html").evaluate(POST_HEIGHT, height)
    page.evaluate("asked")


def test_embed_js_keeps_a_frame_within_bounds(page, url, publish_wiki_page):
    page.goto(publish_wiki_page(f'<script src="{url}embed.js"></script>{format_iframe(url)}'))
    frame = wait_for_frame(page)
    for requested, expected in ((10**7, 2000), (-5, 150), ("900", 150), (None, 150), (700, 700)):
        request_height(page, frame, requested)
        expect(page.locator("iframe")).to_have_css("height", f"{expected}px")


def test_embed_js_leaves_other_frames_alone(browser, url, publish_wiki_page):
    page = browser.new_page()  # blocking service workers is an error in a sandbox
    other, sibling_url = publish_wiki_page("<p>A map"), f"{url}../"
    frames = [f'src="{other}"', f'src="{other}" sandbox="allow-scripts"', 'srcdoc="A map"']
    frames.append(f'src="{sibling_url}"')
    html = "".join(f'<iframe {frame} height="99"></iframe>' for frame in frames)
    page.goto(publish_wiki_page(f'<script src="{url}embed.js"></script>{html}'))
    for frame in page.locator("iframe").all():
        request_height(page, frame.content_frame, 700)
        expect(frame).to_have_css("height", "99px")
    page.close()


def test_the_embed_names_its_campaign_and_shows_its_log(page, url, publish_wiki_page):
    page.goto(
        publish_wiki_page(format_iframe(url).replace("embed=1", "embed=1&campaign=USS+Aurora"))
    )
    frame = wait_for_frame(page)
    expect_in_view(frame.locator("#title").get_by_text("USS Aurora"))
    add_threat_and_roll(frame)
    navigate_to(frame, "Log")
    expect_in_view(frame.get_by_role("dialog").get_by_text("Threat +1").last)


def test_not_saved_stays_in_view_in_a_scrolled_frame(page, url, publish_wiki_page):
    page.goto(publish_wiki_page(format_iframe(url).replace('height="620"', 'height="360"')))
    frame = wait_for_frame(page)
    add_threat_and_roll(frame)
    fill_storage_quota(frame)
    enter_dice(frame, "1 20")
    frame.locator("html").evaluate("(root) => { root.scrollTop = root.scrollHeight }")
    assert frame.locator("html").evaluate("(root) => root.scrollTop") > 100
    expect_in_view(find_notice(frame, "unsaved"), frame.get_by_test_id("threat"))


def test_a_frame_starts_python_only_when_it_comes_into_view(page, url, publish_wiki_page):
    wasm_requests = []
    page.on(
        "request", lambda request: request.url.endswith(".wasm") and wasm_requests.append(request)
    )
    page.goto(
        publish_wiki_page(
            f'{format_iframe(url)}<div style="height: 3000px"></div>{format_iframe(url)}',
            "wiki.test",
        )
    )
    wait_for_frame(page, 0)
    assert len(wasm_requests) == 1
    page.locator("iframe").last.scroll_into_view_if_needed()
    add_threat_and_roll(wait_for_frame(page, 1))
    assert len(wasm_requests) == 2


def test_each_frames_result_shows_under_its_own_title(page, url, publish_wiki_page):
    frames = (
        format_iframe(url).replace("embed=1", f"embed=1&title={title}")
        for title in ("Scan", "Hail")
    )
    page.goto(publish_wiki_page("".join(frames)))
    scan, hail = wait_for_frame(page, 0), wait_for_frame(page, 1)
    add_threat_and_roll(scan)
    expect(hail.get_by_test_id("threat")).to_have_text("1")
    hail.get_by_test_id("roll").click()
    expect(hail.get_by_test_id("result")).to_contain_text("Hail")
    expect(scan.get_by_test_id("result")).not_to_have_attribute("data-successes")
