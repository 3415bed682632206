"""A GM and six players over WebRTC on loopback: seating time, and a roll's latency and size."""

import subprocess
import sys
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page, sync_playwright

from engine.importing import roster_csv
from engine.sample import SAMPLE_CREW
from tools import loopback
from tools.bench.taps import TapTimer, TapTiming
from tools.browsers import serve_directory
from tools.build import ROOT

RUNS, PLAYER_COUNT = 20, 6
_ROLL_COUNT = 30
_TIMEOUT_MS = 120_000

# The pages share the machine's clock. After a Tab, the guard lets the next tap through.
_PAGE_HELPERS = """{
    window.clock = () => performance.timeOrigin + performance.now();
    window.byId = (id) => [...document.querySelectorAll(`[data-testid="${id}"]`)];
    window.press = (control) => {
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Tab", bubbles: true }));
        control.click();
    };
    window.waitUntil = (predicate) => new Promise((done, fail) => {
        const watcher = new MutationObserver(() => {
            if (!predicate()) return;
            watcher.disconnect();
            done(clock());
        });
        watcher.observe(document, { subtree: true, childList: true, characterData: true });
        setTimeout(fail, 60_000, "waitUntil timed out after 60 s");
    });
    const send = RTCDataChannel.prototype.send;
    RTCDataChannel.prototype.send = function (data) {
        top.sent?.set(this, (top.sent.get(this) ?? 0) + (data.byteLength ?? data.length));
        return send.call(this, data);
    };
}"""
_JOIN = """([index, startTime]) => {
    waitUntil(() => byId("seat").length).then(() => press(byId("seat")[index]));
    window.seated = waitUntil(() => byId("momentum").length).catch(() => Infinity);
    setTimeout(() => press(byId("join")[0]), startTime - clock());
}"""
_WATCH = """(name) => {
    window.sent = new Map();
    window.shown = waitUntil(() => byId("result")[0].textContent.includes(name));
}"""
_ROLL = """() => { const start = clock(); press(byId("roll")[0]); return start; }"""


def _press(page: Page, selector: str) -> None:
    page.locator(selector).evaluate("(control) => press(control)")


def _open_page(page: Page, address: str) -> None:
    page.goto("about:blank")
    page.goto(address)
    page.wait_for_selector("html[data-ready]", state="attached")


def _get_player_name(index: int) -> str:
    return f"Officer{index}"


def _open_table(gm: Page, address: str) -> None:
    crew = [
        SAMPLE_CREW[n % 4]._replace(name=_get_player_name(n), short_name="")
        for n in range(PLAYER_COUNT)
    ]
    _open_page(gm, address)
    _press(gm, "[data-testid=crew]")
    sheets = roster_csv([*crew, *SAMPLE_CREW[4:]]).encode()
    gm.get_by_test_id("import-file").set_input_files(
        {"name": "crew.csv", "mimeType": "text/csv", "buffer": sheets}
    )
    for control in ("[data-testid=import-confirm]", "#panel-close", "[data-testid=menu]"):
        _press(gm, control)
    _press(gm, "[data-testid=open-table]")


def _time_seating(gm: Page, players: list[Page]) -> float:
    """Return the milliseconds from all players tapping Join until the last one is seated."""
    _press(gm, "[data-do*='dialog.replace']")
    link = gm.get_by_test_id("invite-link").input_value()
    if "relay=" not in link:
        raise RuntimeError("The invitation names no relay.")
    for page in players:
        _open_page(page, link)
    start: float = gm.evaluate("clock()") + 500
    for index, page in enumerate(players):
        page.evaluate(_JOIN, [index, start])
    return max(float(page.evaluate("seated")) for page in players) - start


def _time_roll(gm: Page, players: list[Page], index: int) -> tuple[list[float], int]:
    """Return each device's milliseconds until it shows a roll, and the most bytes sent to one."""
    for page in (gm, *players):
        page.evaluate(_WATCH, _get_player_name(index))
    start = players[index].evaluate(_ROLL)
    gm.wait_for_timeout(300)  # polling the pages would slow them
    times = [page.evaluate("shown") - start for page in (gm, *players)]
    return times, gm.evaluate("Math.max(...sent.values())")


def _time_gm_taps(gm: Page) -> list[TapTiming]:
    timer = TapTimer(gm)
    for control in ("roll", "threat-up", "undo") * _ROLL_COUNT:
        timer.tap(f"[data-testid={control}]", "GM")
        gm.wait_for_timeout(300)  # the phones have drawn it, and no longer use the CPU
    return timer.times["GM"]


def _measure(site: Path, run_count: int) -> str:
    with (
        sync_playwright() as playwright,
        serve_directory(site) as url,
        loopback.run_relay() as relay,
        loopback.launch_chromium(playwright) as browser,
    ):
        pages = []
        for size in ((1024, 768), *[(360, 740)] * PLAYER_COUNT):
            context = loopback.create_device_context(browser, *size)
            context.set_default_timeout(_TIMEOUT_MS)
            context.add_init_script(_PAGE_HELPERS)
            pages.append(context.new_page())
        gm, *players = pages
        _open_table(gm, f"{url}#relay={relay}")
        seatings = [_time_seating(gm, players) for _ in range(run_count)]
        gm.keyboard.press("Escape")
        gm.keyboard.press("Escape")
        # Each device's first rolls load code.
        rolls = [
            _time_roll(gm, players, n % PLAYER_COUNT) for n in range(PLAYER_COUNT + _ROLL_COUNT)
        ][PLAYER_COUNT:]
        taps = [timing.total_ms for timing in _time_gm_taps(gm)]
    last, first = ([select(times) for times, _ in rolls] for select in (max, min))
    on_time_count, sizes = sum(time <= 5000 for time in seatings), [size for _, size in rolls]
    rows = [
        ("A player's roll is on every device", "50 ms", f"{median(last):.0f} ms",
         f"{quantiles(last, n=20)[-1]:.0f} ms at the 95th percentile"),
        ("… and on the first", "", f"{median(first):.0f} ms", ""),
        ("The GM's Roll, Threat +1 or Undo", "16 ms", f"{median(taps):.0f} ms",
         f"{quantiles(taps, n=20)[-1]:.0f} ms at the 95th percentile"),
        ("Six players are all seated", "5 s in every run", f"{median(seatings) / 1000:.1f} s",
         f"{max(seatings) / 1000:.1f} s; {on_time_count} runs of {run_count} in time"),
        ("A roll sends to each device", "under 2 KB", f"{median(sizes):.0f} B", f"{max(sizes)} B"),
    ]  # fmt: skip
    lines = [f"| {' | '.join(row)} |" for row in rows]
    note = "All seven devices share this machine's cores. The bytes include any heartbeat."
    return "\n".join(["| | Target | Median | Worst |", "|---" * 4 + "|", *lines, "", note])


def build_report(site: Path, run_count: int) -> str:
    if reason := loopback.find_missing_requirement():
        return f"Not measured. {reason}"
    command = loopback.build_isolated_command(
        [sys.executable, "-m", __name__, str(site.resolve()), str(run_count)]
    )
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


if __name__ == "__main__":
    print(_measure(Path(sys.argv[1]), int(sys.argv[2])), end="")
