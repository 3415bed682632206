"""Start-up on a return visit: warm caches, a new browser process, timed from navigation."""

import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Page, Playwright

from tools.bench.baselines import build_floor, build_static, build_stock
from tools.bench.campaigns import build_played_storage
from tools.browsers import find_system_chromium, serve_directory

RECORD_READY_TIME = """window.readyAt = new Promise((resolve, reject) => {
    setTimeout(reject, 120_000, "The page did not start");
    new MutationObserver(() => resolve(performance.now()))
        .observe(document, { subtree: true, attributeFilter: ["data-ready"] });
})"""
FIRST_PAINT = """new Promise((resolve) => new PerformanceObserver((list) =>
    list.getEntriesByName("first-contentful-paint").forEach((entry) => resolve(entry.startTime))
).observe({ type: "paint", buffered: true }))"""


class StartupTiming(NamedTuple):
    paint: float
    ready: float


@dataclass(frozen=True)
class StartupCase:
    """One page in one browser profile. An `installed` page comes from its service worker."""

    name: str
    url: str
    profile: Path
    storage: Mapping[str, str] = field(default_factory=dict)
    installed: bool = False
    has_python: bool = True


@contextmanager
def open_case(playwright: Playwright, case: StartupCase, throttle: int = 1) -> Iterator[Page]:
    with playwright.chromium.launch_persistent_context(
        case.profile,
        executable_path=find_system_chromium(),
        service_workers="allow" if case.installed else "block",
    ) as context:
        page = context.pages[0]
        page.add_init_script(RECORD_READY_TIME)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": throttle})
        page.wait_for_timeout(700)  # the browser's own start-up is not the page's
        page.goto(case.url, wait_until="commit")
        page.evaluate("readyAt")
        yield page


def warm_caches(playwright: Playwright, case: StartupCase) -> None:
    with open_case(playwright, case) as page:
        page.evaluate("(saved) => void Object.assign(localStorage, saved)", dict(case.storage))
        if case.installed:
            page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    # Chromium caches compiled code in the background, once a page has done a little work.
    for _ in range(2 if case.has_python else 0):
        with open_case(playwright, case) as page:
            for roll in page.get_by_test_id("roll").all():
                roll.click()
                page.keyboard.press("Tab")  # or the next tap could count as half a double tap
                page.get_by_test_id("undo").click()
            page.wait_for_timeout(4000)


def _time_return_visit(playwright: Playwright, case: StartupCase, throttle: int) -> StartupTiming:
    with open_case(playwright, case, throttle) as page:
        return StartupTiming(page.evaluate(FIRST_PAINT), page.evaluate("readyAt"))


def _time_private_visit(playwright: Playwright, case: StartupCase) -> StartupTiming:
    """Time the second visit in a private window, which caches files but no compiled code."""
    with playwright.chromium.launch(executable_path=find_system_chromium()) as browser:
        context = browser.new_context(service_workers="block")
        context.add_init_script(RECORD_READY_TIME)
        for _ in range(2):
            with context.new_page() as page:
                page.wait_for_timeout(700)
                page.goto(case.url, wait_until="commit")
                ready = page.evaluate("readyAt")
                timing = StartupTiming(page.evaluate(FIRST_PAINT), ready)
        return timing


def _measure_rows(
    visit_kind: str,
    cases: list[StartupCase],
    run_count: int,
    time_case: Callable[[StartupCase], StartupTiming],
) -> Iterator[str]:
    """Yield a table row for each of `cases`, whose first two must be the stock and floor pages.

    The runs are interleaved, so that the machine's load affects all cases equally.
    """
    timings_by_case = zip(
        *([time_case(case) for case in cases] for _ in range(run_count)), strict=True
    )
    medians = [
        StartupTiming(*map(median, zip(*timings, strict=True))) for timings in timings_by_case
    ]
    stock, floor, *_ = medians
    for case, (paint, ready) in zip(cases, medians, strict=True):
        ratios = f"{stock.ready / ready:.1f}× | {ready / floor.ready - 1:+.0%}"
        python_cells = f"{ready:.0f} ms | {ratios}" if case.has_python else "– | – | –"
        yield f"| {case.name} | {visit_kind} | {paint:.0f} ms | {python_cells} |"


def build_report(playwright: Playwright, site: Path, run_count: int) -> str:
    with tempfile.TemporaryDirectory() as directory, serve_directory(Path(directory)) as base_url:
        root, app_url = Path(directory), f"{base_url}app/"
        build_stock(root / "stock")
        build_floor(root / "floor", site)
        build_static(root / "static", site)
        shutil.copytree(site, root / "app")
        cases = [
            StartupCase("Stock PyScript, no app", f"{base_url}stock/", root / "1"),
            StartupCase("Floor: bare Pyodide, importing the app", f"{base_url}floor/", root / "2"),
            StartupCase("Ready Room, empty campaign", app_url, root / "3"),
            StartupCase("Ready Room, large campaign", app_url, root / "4", build_played_storage()),
            StartupCase(
                "Ready Room, empty, from its offline copy", app_url, root / "5", installed=True
            ),
            StartupCase(
                "Our first screen, with no script",
                f"{base_url}static/",
                root / "6",
                has_python=False,
            ),
        ]
        for case in cases:
            warm_caches(playwright, case)
        header = "| Page | Visit | First screen | Python ready | Against stock | Over the floor |"
        lines = [
            header,
            "|---" * 6 + "|",
            *_measure_rows(
                "return", cases, run_count, lambda case: _time_return_visit(playwright, case, 1)
            ),
            *_measure_rows(
                "private", cases[:3], run_count, lambda case: _time_private_visit(playwright, case)
            ),
            *_measure_rows(
                "4× slower",
                cases[:4],
                run_count,
                lambda case: _time_return_visit(playwright, case, 4),
            ),
        ]
        return "\n".join([*lines, "", f"Medians of {run_count} starts."])
