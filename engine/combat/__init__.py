"""The rules of combat: rounds, hits, Injuries, breaches and their odds."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..crew.printed import weapon
    from .action_setup import fit_action
    from .personal.damage import hit_person
    from .personal.odds import injury_odds
    from .ship.damage import hit_ship
    from .ship.odds import breach_odds
    from .task_effects import compute_task_effects

__all__ = [
    "breach_odds",
    "compute_task_effects",
    "fit_action",
    "hit_person",
    "hit_ship",
    "injury_odds",
    "weapon",
]

# Every game holds some of this package's records, but most sessions start without a fight.
_MODULE_BY_NAME = {
    "weapon": "..crew.printed",
    "hit_person": ".personal.damage",
    "injury_odds": ".personal.odds",
    "hit_ship": ".ship.damage",
    "breach_odds": ".ship.odds",
    # With these two, this module implements `CombatTaskRules`.
    "compute_task_effects": ".task_effects",
    "fit_action": ".action_setup",
}


def __getattr__(name: str) -> object:
    if name not in _MODULE_BY_NAME:
        raise AttributeError(name)
    value = globals()[name] = getattr(import_module(_MODULE_BY_NAME[name], __name__), name)
    return value
