"""Deterministic measures of work, for tests that must not depend on a clock."""

import sys
from itertools import count


def count_calls(function, *arguments):
    """The number of call and return events, in Python and in C, while `function` runs."""
    events = count()
    sys.setprofile(lambda *_: next(events))
    try:
        function(*arguments)
    finally:
        sys.setprofile(None)
    return next(events)
