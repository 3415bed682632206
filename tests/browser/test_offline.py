"""The service worker: starting with no network, and going from one version to the next."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support.browser.steps import (
    close_dialogs,
    navigate_to,
    tap,
    tap_test_id,
    wait_until_ready,
)
from tools.browsers import serve_directory
from tools.build import ROOT
from tools.build.__main__ import build
from tools.cli.export import export

FOOTER_TEXT, NEXT_FOOTER_TEXT = "An unofficial fan tool.", "The next unofficial fan tool."
TIMEOUT_MS = 30_000
CHECK_FOR_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    const worker = registration.installing;
    return new Promise((resolve) => worker.onstatechange = () => resolve(worker.state));
}"""


@pytest.fixture
def browser_context_args(browser_context_args):
    return {**browser_context_args, "service_workers": "allow"}


@pytest.fixture(scope="module")
def next_site(tmp_path_factory):
    """A real build of the app with one sentence of its Python changed."""
    app = tmp_path_factory.mktemp("next")
    for directory in ("engine", "static"):
        shutil.copytree(ROOT / directory, app / directory)
    for module in app.glob("static/ui/**/*.py"):
        module.write_bytes(
            module.read_bytes().replace(FOOTER_TEXT.encode(), NEXT_FOOTER_TEXT.encode())
        )
    build(app / "site", app)
    return app / "site"


def expect_offline(page, state):
    expect(page.locator(f'[data-offline="{state}"]').first).to_be_attached(timeout=TIMEOUT_MS)


def expect_in_menu(page, text):
    navigate_to(wait_until_ready(page), "Menu")
    expect(page.get_by_role("dialog")).to_contain_text(text, timeout=TIMEOUT_MS)
    close_dialogs(page)


def install_site(page, address):
    page.goto(address)
    wait_until_ready(page)
    expect_offline(page, "ready")


def clear_http_cache(page):
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def roll_task(page):
    tap_test_id(page, "roll")
    expect(page.get_by_test_id("result")).to_have_attribute("data-successes")


def test_after_one_visit_it_needs_no_server(context, page, site_copy):
    with serve_directory(site_copy.parent) as host:
        install_site(page, f"{host}app/")
        page.get_by_test_id("threat-up").click()
    clear_http_cache(page)
    page.close()

    page = context.new_page()
    install_site(page, f"{host}app/?from=home-screen#difficulty=1")
    expect(page.get_by_test_id("threat")).to_have_text("1")
    roll_task(page)
    page.get_by_test_id("crew").click()  # a screen that is imported on first use
    expect(page.get_by_test_id("import-file")).to_be_attached()
    (cache,) = page.evaluate("caches.keys()")
    assert cache.startswith("readyroom-")
    assert cache.endswith(f"{host}app/")


def test_an_update_waits_until_asked_and_leaves_other_tabs_alone(
    context, page, site_copy, next_site
):
    other = context.new_page()
    with serve_directory(site_copy) as address:
        install_site(page, address)
        install_site(other, address)
        other.evaluate("window.neverReloaded = true")
        export(next_site, site_copy)
        page.reload()
        expect(page.locator('[data-notice="update"]')).to_be_visible(timeout=TIMEOUT_MS)
    expect(page.get_by_text(FOOTER_TEXT)).to_be_attached()

    clear_http_cache(page)
    page.get_by_role("button", name="Update now").click()
    expect(page.get_by_text(NEXT_FOOTER_TEXT)).to_be_attached(timeout=TIMEOUT_MS)
    expect_offline(page, "ready")

    roll_task(other)
    other.get_by_test_id("crew").click()
    expect(other.get_by_test_id("import-file")).to_be_attached()
    other.keyboard.press("Escape")
    expect(other.get_by_text(FOOTER_TEXT)).to_be_attached()
    assert other.evaluate("window.neverReloaded")
    tap(other, "Update now")
    expect(other.get_by_text(NEXT_FOOTER_TEXT)).to_be_attached(timeout=TIMEOUT_MS)


def test_a_broken_update_is_not_installed_and_the_repaired_one_is(page, site_copy, next_site):
    with serve_directory(site_copy) as address:
        install_site(page, address)
        export(next_site, site_copy)
        archive = next(site_copy.glob("assets/python-*.bin"))
        archive.write_bytes(archive.read_bytes()[:-1000])
        assert page.evaluate(CHECK_FOR_UPDATE) == "redundant"

        page.reload()
        wait_until_ready(page)
        expect_offline(page, "ready")
        expect(page.get_by_text(FOOTER_TEXT)).to_be_attached()
        roll_task(page)

        export(next_site, site_copy)
        page.reload()
        expect(page.locator('[data-notice="update"]')).to_be_visible(timeout=TIMEOUT_MS)


def test_a_first_install_that_fails_does_not_claim_to_be_ready(page, site_copy):
    (site_copy / "licences.txt").unlink()
    with serve_directory(site_copy) as address:
        page.goto(address)
        expect_in_menu(page, "Offline use is not available here")
        roll_task(page)


def test_plain_http_plays_and_says_that_offline_needs_https(page, url):
    page.goto(url.replace("127.0.0.1", "tablet.test"))
    expect_in_menu(page, "Offline use needs https")
    roll_task(page)


def test_the_manifest_and_its_icons_load(app):
    page = app()
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    icons = manifest["manifest"]["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    assert all(page.request.get(icon["url"]).ok for icon in icons)
