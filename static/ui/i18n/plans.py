"""Summaries of a prepared mission and its parts. They include secrets, so they are for the GM."""

from engine.crew.traits import Trait
from engine.missions.model import (
    Appearance,
    Mission,
    Opposition,
    PlannedTask,
    Scene,
    TaskOrder,
    Work,
    get_task_order,
)
from engine.rules.editions import RULE_SETS
from engine.types import RulesId

from . import N_, _, ngettext
from .numbers import join_with_dots
from .terms import format_score_names, format_trait_effect, join_with_and

TASK_ORDER_NAMES: dict[TaskOrder, str] = {
    "any": N_("Any order"),
    "linear": N_("In order"),
    "gated": N_("Gated"),
}
_INLINE_ORDER_NAMES: dict[TaskOrder, str] = {
    "any": N_("any order"),
    "linear": N_("in order"),
    "gated": N_("gated"),
}
_MAX_LISTED_CAST = 3


def format_trait_summary(trait: Trait) -> str:
    return join_with_dots(
        format_trait_effect(trait),
        _("hidden") if trait.hidden else "",
        _("lasting") if trait.lasting else "",
    )


def format_appearance(appearance: Appearance) -> str:
    return f"{appearance.name} ×{appearance.copies}" if appearance.copies > 1 else appearance.name


def _format_opposition(opposition: Opposition) -> str:
    text = _("opposed by {name}", name=opposition.name) if opposition.name else _("opposed")
    return f"{text} ({format_score_names(opposition.scores)})" if any(opposition.scores) else text


def _format_work(work: Work, rules: RulesId) -> str:
    has_magnitude = RULE_SETS[rules].has_challenge_dice
    return join_with_dots(
        _("Work\u00a0{work}", work=work.length),
        _("Resistance\u00a0{resistance}", resistance=work.resistance) if work.resistance else "",
        _("Magnitude\u00a0{magnitude}", magnitude=work.magnitude) if has_magnitude else "",
    )


def format_task_summary(task: PlannedTask, rules: RulesId, gate_titles: list[str]) -> str:
    """Return a summary of `task`, which waits for the key tasks called `gate_titles`."""
    ship = ""
    if task.ship is not None:
        scores = format_score_names(task.ship)
        ship = _("ship: {scores}", scores=scores) if scores else _("ship assists")
    return join_with_dots(
        format_score_names(task.scores),
        _("Difficulty\u00a0{difficulty}", difficulty=task.difficulty),
        ship,
        "" if task.opposition is None else _format_opposition(task.opposition),
        "" if task.work is None else _format_work(task.work, rules),
        _("hidden") if task.hidden else "",
        _("key task") if task.is_key else "",
        _("after {tasks}", tasks=join_with_and(gate_titles)) if gate_titles else "",
    )


def format_challenge_summary(scene: Scene) -> str:
    """Return a summary of the challenge in `scene`, or "" if it has no key tasks."""
    key_task_count = sum(task.is_key for task in scene.tasks)
    if not key_task_count:
        return ""
    intervals = scene.intervals
    return join_with_dots(
        ngettext("{count} key task", "{count} key tasks", key_task_count),
        _(_INLINE_ORDER_NAMES[get_task_order(scene.tasks)]),
        ngettext("{count} interval", "{count} intervals", intervals) if intervals else "",
    )


def _format_task_count(task_count: int) -> str:
    return ngettext("{count} task", "{count} tasks", task_count) if task_count else ""


def format_scene_summary(scene: Scene) -> str:
    challenge = ""
    if any(task.is_key for task in scene.tasks):
        challenge = _("timed challenge") if scene.intervals else _("challenge")
    cast = ", ".join(map(format_appearance, scene.cast[:_MAX_LISTED_CAST]))
    summary = join_with_dots(
        _format_task_count(len(scene.tasks)),
        challenge,
        ngettext("{count} trait", "{count} traits", len(scene.traits)) if scene.traits else "",
        f"{cast}…" if len(scene.cast) > _MAX_LISTED_CAST else cast,
    )
    return summary or (_("Notes only") if scene.notes else _("Empty"))


def format_mission_summary(mission: Mission) -> str:
    return join_with_dots(
        ngettext("{count} scene", "{count} scenes", len(mission.scenes)),
        _format_task_count(sum(len(scene.tasks) for scene in mission.scenes)),
    )
