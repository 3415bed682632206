"""Formatters for planned tasks, challenges and scene titles."""

from engine.missions.model import PlannedTask
from engine.rules.editions import RULE_SETS
from engine.tasks.scene_status import ChallengeStatus
from engine.types import RulesId

from . import N_, _, ngettext
from .numbers import join_with_dots
from .terms import format_score_names

CHALLENGE_OUTCOME_NAMES = {
    "open": N_("Challenge reopened"),
    "won": N_("Challenge complete"),
    "lost": N_("Out of time"),
}


def format_planned_task(task: PlannedTask, rules: RulesId) -> str:
    """Return the scores of `task`, with its ship assist and opposition if `rules` have those."""
    rule_set, opposition = RULE_SETS[rules], task.opposition
    phrases = [format_score_names(task.scores)]
    if task.ship is not None and rule_set.has_help:
        phrases.append(_("ship assists"))
    if opposition is not None and rule_set.has_opposed_tasks:
        name = opposition.name
        phrases.append(_("against {name}", name=name) if name else _("opposed"))
    return join_with_dots(*phrases)


def _format_intervals_left(status: ChallengeStatus) -> str:
    if not status.intervals or status.outcome == "lost":
        return ""
    if status.left > status.intervals:
        return ngettext("{count} interval left", "{count} intervals left", status.left)
    return ngettext(
        "{left} of {count} interval left",
        "{left} of {count} intervals left",
        status.intervals,
        left=status.left,
    )


def format_challenge_status(status: ChallengeStatus) -> str:
    """Return how many key tasks have been passed, and how many intervals are left."""
    key_tasks = ngettext(
        "{passed} of {count} key task",
        "{passed} of {count} key tasks",
        status.key_tasks,
        passed=status.passed,
    )
    return join_with_dots(key_tasks, _format_intervals_left(status))


def format_scene_title(number: int, name: str, *, over: bool) -> str:
    """Return the heading of scene `number`. `over` is whether the mission has ended."""
    if name:
        return join_with_dots(str(number), name)
    return _("Mission ended") if over else _("Scene {number}", number=number)
