"""A single-entry cache for functions whose arguments cannot be hashed."""

from collections.abc import Callable


def cache_last_call[**Args, Result](function: Callable[Args, Result]) -> Callable[Args, Result]:
    """Reuse the last result while the arguments, which must be immutable, stay equal."""
    last_arguments: object = None
    last_result: Result

    def call_cached(*args: Args.args, **kwargs: Args.kwargs) -> Result:
        nonlocal last_arguments, last_result
        if last_arguments != (args, kwargs):
            last_result, last_arguments = function(*args, **kwargs), (args, kwargs)
        return last_result

    return call_cached
