"""The rules, odds and campaign state of Ready Room. The engine reads no clock and rolls no dice."""

from typing import TYPE_CHECKING

from .dice.result import Die, Result, resolve
from .dice.task import Assist, Task
from .probability.task_odds import Odds, odds
from .refusal import Refusal

if TYPE_CHECKING:
    from .crew.talents import Talent

__all__ = ["Assist", "Die", "Odds", "Refusal", "Result", "Task", "odds", "resolve", "talent"]


def talent(name: str) -> Talent | None:
    """Return the catalogue's talent, role benefit or species ability for `name`, or None."""
    from .catalogue.talents import find_talent

    return find_talent(name)
