"""Long computations as generators, so that a caller can interleave them with other work."""

from collections.abc import Generator, Iterable

# Yields after each short unit of work, and returns its result.
type Steps[Result] = Generator[None, None, Result]


def run_to_completion[Result](steps: Steps[Result]) -> Result:
    """Exhaust `steps` and return the generator's return value."""
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            result: Result = stop.value
            return result


def collect_items[Item](items: Iterable[Item]) -> Steps[list[Item]]:
    """`list(items)` with one step per item, for a lazy iterable whose items take work."""
    collected = []
    for item in items:
        collected.append(item)
        yield
    return collected
