import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser.options import BASELINE_WASM_FLAG, REPORT_VIOLATIONS
from tests.support.browser.steps import wait_until_ready
from tools.browsers import find_system_chromium, serve_directory

# Names that the browser resolves to the test servers: another site, and a plain-http home network.
LOCAL_HOSTS = {"127.0.0.1", "wiki.test", "tablet.test"}

expect.set_options(timeout=10_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    rules = "--host-resolver-rules=MAP *.test 127.0.0.1"
    # Where there is one, the headless shell opens a page for half the work.
    executable = shutil.which("chromium-headless-shell") or find_system_chromium()
    return {
        **browser_type_launch_args,
        "executable_path": executable,
        "args": [rules, BASELINE_WASM_FLAG],
    }


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args):
    return {**browser_context_args, "service_workers": "block", "reduced_motion": "reduce"}


@pytest.fixture(scope="session")
def url(site, tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    (root / "ready room").symlink_to(site)
    with serve_directory(root) as address:
        yield f"{address}ready%20room/"


@pytest.fixture
def site_copy(site, tmp_path):
    """A copy of the site that a test may damage or replace."""
    return shutil.copytree(site, tmp_path / "host" / "app")


@pytest.fixture(scope="session")
def publish_wiki_page(tmp_path_factory):
    """Call it with some HTML to get the address of a wiki page that holds it."""
    root = tmp_path_factory.mktemp("wiki")

    def publish(html, host="127.0.0.1"):
        page = root / f"{len(list(root.iterdir()))}.html"
        page.write_text(f"<!doctype html><title>Wiki</title>{html}")
        return address.replace("127.0.0.1", host) + page.name

    with serve_directory(root) as address:
        yield publish


@pytest.fixture
def watch_context():
    """Call it with a context: any page error, CSP violation or outside request fails the test."""
    problems = []
    watched = []

    def check_request(request):
        address = urlsplit(request.url)
        if address.scheme in {"http", "https"} and address.hostname not in LOCAL_HOSTS:
            problems.append(f"Outside request: {request.url}")

    def check_message(message):
        if message.text.startswith("Traceback"):  # the page catches these, and continues
            problems.append(message.text)

    def add_listeners(context):
        if context not in watched:
            watched.append(context)
            context.add_init_script(REPORT_VIOLATIONS)
            context.on("weberror", lambda event: problems.append(event.error.message))
            context.on("console", check_message)
            context.on("request", check_request)
        return context

    yield add_listeners
    assert not problems, "\n".join(problems)


@pytest.fixture
def context(context, watch_context):
    return watch_context(context)


@pytest.fixture
def app(page, url, watch_context):
    """Call it to open the app, in the test's own page unless given another, and wait for Python."""
    default_page = page

    def open_app(hash="", page=None):
        page = page or default_page
        watch_context(page.context)
        console_messages = []
        page.on("console", lambda message: console_messages.append(message.text))
        page.goto(f"{url}#{hash.removeprefix('#')}" if hash else url)
        page.wait_for_selector(
            "html[data-ready], html[data-boot=failed]", state="attached", timeout=60_000
        )
        assert page.locator("html[data-ready]").count(), "\n".join(console_messages)
        return page

    return open_app


@pytest.fixture
def open_before_python(page, url):
    """Call it to open the page with Python's download blocked. It returns `release`."""

    def open_page(hash="", *, reloading=False):
        blocked_routes = []
        page.route("**/*.wasm", lambda route: blocked_routes.append(route))
        if not reloading:
            page.goto("about:blank")
        with page.expect_request("**/*.wasm"):
            if reloading:
                page.reload()
            else:
                page.goto(url + hash)
        expect(page.locator("#boot")).to_contain_text("Downloading")

        def release():
            for route in blocked_routes:
                route.continue_()
            page.unroute("**/*.wasm")
            wait_until_ready(page)

        return release

    return open_page
