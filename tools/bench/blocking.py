"""The longest time for which the page's main thread is blocked by inputs at the stated limits."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from engine.catalogue.npcs import make_quick_npc
from engine.crew.roster import MAX_ROSTER_SIZE
from engine.missions.model import MAX_CAST, MAX_TASKS, Work

from .campaigns import make_roster
from .largest_inputs import (
    FILES,
    LONGEST_WORK,
    build_challenge,
    build_largest_mission,
    build_storage,
)
from .taps import (
    CLOSE_SELECTOR,
    TIMED_TAP_SCRIPT,
    get_action_selector,
    get_test_id_selector,
    open_page,
)

# An action's name, the longest block in ms, and the time to its result in ms.
type Measurement = tuple[str, float, float]
type Scenario = Callable[[Browser, str], Iterator[Measurement]]

TARGET_MS = 500
TIMEOUT_MS = 120_000
# The longest gap between the ticks of a timer covers script, layout and garbage collection.
START_MONITOR = """() => {
    const start = performance.now();
    let previous = start, longest = 0;
    const tick = () => {
        const now = performance.now();
        longest = Math.max(longest, now - previous);
        previous = now;
    };
    const timer = setInterval(tick, 4);
    window.stopMonitor = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => {
        tick();
        clearInterval(timer);
        done([longest, previous - start]);
    })));
}"""
CONFIRM = get_test_id_selector("import-confirm")


def measure_action(
    page: Page, name: str, action: Callable[[], object], result: str = ""
) -> Measurement:
    """Monitor from before `action` until the frame after the selector `result` matches."""
    page.evaluate(START_MONITOR)
    action()
    if result:
        page.wait_for_function(
            "(selector) => document.querySelector(selector)", arg=result, timeout=TIMEOUT_MS
        )
    longest_ms, total_ms = page.evaluate("stopMonitor()")
    return name, longest_ms, total_ms


def measure_tap(page: Page, name: str, selector: str, result: str = "") -> Measurement:
    return measure_action(page, name, lambda: page.evaluate(TIMED_TAP_SCRIPT, selector), result)


def _import_file(name: str, browser: Browser, url: str) -> Iterator[Measurement]:
    with TemporaryDirectory() as directory, open_page(browser, url, {}) as (page, _):
        # Playwright would decode a buffer on the page's main thread.
        path = Path(directory, name)
        path.write_bytes(FILES[name]())
        page.evaluate(TIMED_TAP_SCRIPT, get_test_id_selector("crew"))
        choose_file = partial(page.set_input_files, get_test_id_selector("import-file"), path)
        yield measure_action(page, f"Read {name}", choose_file, f"{CONFIRM}, p.problem")
        if page.locator(CONFIRM).count():
            yield measure_tap(page, f"Import {name}", CONFIRM)


def _open_challenge(
    task_count: int, work: Work | None, browser: Browser, url: str
) -> Iterator[Measurement]:
    storage = build_storage(make_roster(20), build_challenge(task_count, work))
    name = f"Challenge of {task_count} {'extended' if work else 'plain'} tasks"
    with open_page(browser, url, storage) as (page, _):
        page.get_by_role("button", name="Start Largest").click()
        yield measure_tap(
            page, name, get_action_selector("mission.open_challenge"), "dialog p.total"
        )


def _use_largest_roster(browser: Browser, url: str) -> Iterator[Measurement]:
    with open_page(browser, url, build_storage(make_roster(MAX_ROSTER_SIZE))) as (page, _):
        yield measure_tap(
            page, "Open the full roster", get_test_id_selector("crew"), '[id^="member-"]'
        )
        export = page.locator(get_action_selector("crew.roster.export")).click
        yield measure_action(
            page, "Export the full roster", export, get_action_selector("common.flip", "as-text")
        )


def _use_largest_mission(browser: Browser, url: str) -> Iterator[Measurement]:
    raiders = [make_quick_npc(f"Raider {number}", "minor") for number in range(MAX_CAST)]
    storage = build_storage(make_roster(6) + raiders, build_largest_mission())
    with open_page(browser, url, storage) as (page, _):
        page.evaluate(TIMED_TAP_SCRIPT, get_action_selector("campaigns.open_menu"))
        yield measure_tap(
            page, "List the missions", f"dialog {get_action_selector('preparing.open_missions')}"
        )
        export = page.locator(get_action_selector("preparing.shelf.open_export")).click
        yield measure_action(page, "Export the largest mission", export, "dialog textarea")
        page.evaluate(TIMED_TAP_SCRIPT, CLOSE_SELECTOR)
        edit = f"dialog {get_action_selector('preparing.edit_mission')}"
        yield measure_tap(page, "Edit the largest mission", edit)
        edit = f"dialog {get_action_selector('preparing.edit_scene')}"
        yield measure_tap(page, "Edit the largest scene", edit)
        while page.locator("dialog[open]").count():
            page.evaluate(TIMED_TAP_SCRIPT, CLOSE_SELECTOR)
        start = page.locator("button", has_text="Start Largest").first
        yield measure_action(
            page, "Start the largest scene", start.click, get_test_id_selector("planned-task")
        )
        yield measure_tap(page, "Set up a task in it", get_test_id_selector("planned-task"))
        yield measure_tap(page, "Choose its leader", get_action_selector("cast.view.choose", "m0"))
        yield measure_tap(
            page, "Open the advisor and its forecast", get_action_selector("task.open_advisor")
        )


SCENARIOS: dict[str, Scenario] = {
    "challenge-3": partial(_open_challenge, 3, LONGEST_WORK),
    "challenge-10": partial(_open_challenge, 10, LONGEST_WORK),
    "challenge-50": partial(_open_challenge, MAX_TASKS, None),
    "roster": _use_largest_roster,
    "mission": _use_largest_mission,
    **{name: partial(_import_file, name) for name in FILES},
}


def build_report(browser: Browser, url: str) -> str:
    measurements = [row for scenario in SCENARIOS.values() for row in scenario(browser, url)]
    over_count = sum(longest_ms > TARGET_MS for _, longest_ms, _ in measurements)
    return "\n".join(
        [
            "| Input at the limits | Longest block | Time to the result |",
            "|---|---|---|",
            *(
                f"| {name} | {longest:.0f} ms | {total:.0f} ms |"
                for name, longest, total in measurements
            ),
            "",
            f"{over_count} of {len(measurements)} block the page for more than {TARGET_MS} ms.",
        ]
    )
