"""Drops the second tap of an accidental double tap."""

from math import dist
from typing import NamedTuple

DOUBLE_TAP_WINDOW_MS = 350
# How far a finger drifts between two taps. The centre of the next control is further away.
DOUBLE_TAP_RADIUS_PX = 24


class Tap(NamedTuple):
    time: float  # in milliseconds
    point: tuple[float, float] | None  # None for a key press
    call: str  # the control's `ActionCall`; empty for a link or a file input
    is_repeatable: bool = False  # the control is meant to be tapped repeatedly, like + and −


def _get_encoded_action_id(tap: Tap) -> str:
    return tap.call.partition(",")[0]


def _is_double_tap(first: Tap, second: Tap) -> bool:
    if not 0 <= second.time - first.time < DOUBLE_TAP_WINDOW_MS:
        return False
    if first.is_repeatable and _get_encoded_action_id(first) == _get_encoded_action_id(second):
        return False
    if first.point and second.point and dist(first.point, second.point) <= DOUBLE_TAP_RADIUS_PX:
        return True
    return bool(second.call) and second.call == first.call


class TapDebouncer:
    """Drops a tap that closely follows another, on the same control or at the same position."""

    def __init__(self) -> None:
        self._last_tap: Tap | None = None

    def accept_tap(self, tap: Tap) -> bool:
        """Return whether `tap` counts, and record it if so."""
        if self._last_tap is not None and _is_double_tap(self._last_tap, tap):
            return False
        self._last_tap = tap
        return True

    def reset(self) -> None:
        """Forget the last tap. After typing or moving the focus, the next tap is deliberate."""
        self._last_tap = None
