"""A value that a dialog shows and that may take too long to compute during one render."""

from collections.abc import Callable

from engine.steps import Steps

from .session import Dialog, Session

_SLICE_SECONDS = 0.05


class ViewJob[**Arguments, Result]:
    """Caches the result of `compute` for the latest arguments, which must be immutable.

    A computation is cancelled when the arguments change or `dialog` closes.
    """

    def __init__(self, dialog: Dialog, compute: Callable[Arguments, Steps[Result]]) -> None:
        self._dialog, self._compute = dialog, compute
        self._key: object = None
        self._result: Result | None = None

    def get_result(
        self, session: Session, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result | None:
        """Return the result, or None while it is being computed. The page redraws at the end."""
        if (key := (args, kwargs)) != self._key:
            steps = self._run_until_cancelled(session, key, self._compute(*args, **kwargs))
            self._key, self._result = key, None
            session.platform.run_in_background(steps, _SLICE_SECONDS)
        return self._result

    def _run_until_cancelled(
        self, session: Session, key: object, steps: Steps[Result]
    ) -> Steps[None]:
        while self._key is key and self._dialog in session.dialogs:
            try:
                next(steps)
            except StopIteration as stop:
                self._result = stop.value
                return
            yield
        if self._key is key:
            self._key = None  # so that the next call starts again
