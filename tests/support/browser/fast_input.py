"""Double taps and held keys. Each event carries its own time, so load cannot stretch a gap."""

import time

import pytest

from tests.support.browser.steps import skip_debounce

GAP_SECONDS = 0.135
_RECORD_CLICKS = """() => {
    window.clicks = [];
    window.recordClick ??= (event) => {
        // A click on a label is passed on to its control.
        if (event.isTrusted && event.timeStamp !== clicks.at(-1)) clicks.push(event.timeStamp);
    };
    addEventListener("click", recordClick, true);
}"""


def _send_click(devtools, point, timestamp, count):
    for kind in ("mousePressed", "mouseReleased"):
        event = {"type": kind, "button": "left", "clickCount": count, "timestamp": timestamp}
        devtools.send("Input.dispatchMouseEvent", event | point)


def _send_touch(devtools, point, timestamp, count):
    moved_point = {axis: coordinate + 3 * (count - 1) for axis, coordinate in point.items()}
    for kind, points, lead_seconds in (("touchStart", [moved_point], 0.04), ("touchEnd", [], 0)):
        event = {"type": kind, "touchPoints": points, "timestamp": timestamp - lead_seconds}
        devtools.send("Input.dispatchTouchEvent", event)


def double_tap(page, target, by="mouse"):
    """Tap twice at the current position of `target`, whatever the first tap moves there."""
    skip_debounce(target).click(trial=True)
    box = target.bounding_box()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    devtools, start = page.context.new_cdp_session(page), time.time() - GAP_SECONDS
    page.evaluate(_RECORD_CLICKS)
    for count in (1, 2):
        (_send_click if by == "mouse" else _send_touch)(
            devtools, point, start + GAP_SECONDS * (count - 1), count
        )
        page.wait_for_function("(count) => clicks.length >= count", arg=count)
    first, second = page.evaluate("clicks")
    assert second - first == pytest.approx(1000 * GAP_SECONDS, abs=15)
    devtools.detach()


def hold_enter(page, target):
    """Hold Enter on `target`, so that it repeats for longer than a double tap lasts."""
    skip_debounce(target).focus()
    devtools, start = page.context.new_cdp_session(page), time.time() - 2
    key = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 13}
    for repeat_index in range(4):
        down = {
            "type": "keyDown",
            "text": "\r",
            "autoRepeat": repeat_index > 0,
            "timestamp": start + repeat_index / 2,
        }
        devtools.send("Input.dispatchKeyEvent", key | down)
    devtools.send("Input.dispatchKeyEvent", key | {"type": "keyUp"})
    devtools.detach()
