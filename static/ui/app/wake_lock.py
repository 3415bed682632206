"""The "Keep the screen awake" setting, and the screen wake lock that implements it."""

from collections.abc import Callable
from contextlib import suppress

from engine.storage.buffered_store import Storage

from ..i18n import N_

type Release = Callable[[], None]
# Asks for a lock, then passes its release function to the callback, or None if it was refused.
type Request = Callable[[Callable[[Release | None], None]], None]

_STORAGE_KEY = "readyroom-wake-lock"
_REFUSED = N_("The browser refused to keep the screen awake. Battery saving may be the cause.")
_UNSUPPORTED = N_(
    "A Home Screen app cannot keep the screen awake before iOS 18.4. "
    "Update iOS, or set Auto-Lock to Never in Settings."
)


class WakeLock:
    def __init__(
        self, storage: Storage, request: Request | None, report_error: Callable[[str], None]
    ) -> None:
        """`request` is None in an iOS Home Screen app, where a lock would have no effect.

        `report_error` receives a message id.
        """
        self._storage, self._request, self._report_error = storage, request, report_error
        self._release: Release | None = None
        self._needs_user_activation = False
        self.is_enabled = request is not None and storage.get(_STORAGE_KEY) is not None

    def set_enabled(self, is_enabled: bool) -> None:
        """Apply and store the user's choice."""
        self.is_enabled, self._needs_user_activation = is_enabled, False
        if is_enabled:
            with suppress(OSError):  # with storage full, the choice lasts until a reload
                self._storage.set(_STORAGE_KEY, "on")
            self._acquire(has_user_activation=True)
        else:
            self._storage.remove(_STORAGE_KEY)
            self._replace_lock(None)

    def restore(self) -> None:
        """Acquire the lock after a reload, or after the browser released it from a hidden page."""
        if self.is_enabled:
            self._acquire(has_user_activation=False)

    def retry_on_tap(self) -> None:
        """WebKit refuses a page's first request unless it is made during a tap."""
        if self._needs_user_activation:
            self._needs_user_activation = False
            self._acquire(has_user_activation=True)

    def _acquire(self, *, has_user_activation: bool) -> None:
        def on_result(release: Release | None) -> None:
            if release is not None:
                self._replace_lock(release)
            if not self.is_enabled:  # switched off before the browser answered
                self._replace_lock(None)
            elif release is None and has_user_activation:
                self._disable(_REFUSED)
            else:
                self._needs_user_activation = release is None

        if self._request is None:
            self._disable(_UNSUPPORTED)
        else:
            self._request(on_result)

    def _replace_lock(self, release: Release | None) -> None:
        if self._release is not None:
            self._release()
        self._release = release

    def _disable(self, reason: str) -> None:
        self.set_enabled(False)
        self._report_error(reason)
