"""Converts a shared task or scene to a link, and back."""

from typing import NamedTuple

from engine import Refusal
from engine.crew.talents import NO_EFFECTS, Effects
from engine.crew.traits import Trait
from engine.draft import Roller
from engine.missions.model import MAX_TASKS
from engine.refusal import check_choice, check_count, check_length, check_range
from engine.rules.limits import MAX_ATTRIBUTE, MAX_DISCIPLINE, MAX_NAME_LENGTH, MAX_TRAITS
from engine.table.sharing import SharedScene, SharedTask, TaskCircumstances, TaskKind
from engine.types import DISCIPLINES, SYSTEMS

from ..components.number_parsing import parse_integer, parse_integers, split_words
from ..i18n import N_, _
from ..i18n.terms import get_term_name
from .links import TASK_KEYS, Link
from .packing import pack_record, unpack_record


def build_task_link(task: SharedTask) -> Link:
    draft, circumstances = task
    leader = draft.leader
    ship = circumstances.ship or Roller(attribute=None)
    has_numbers = ship.attribute is not None and ship.discipline is not None
    ship_talents = (
        f"{name.replace('_', '-')}.{amount}"
        for name, amount in circumstances.ship_talents._asdict().items()
        if amount
    )
    pairs = (
        ("attribute", leader.attribute_name or str(leader.attribute)),
        ("discipline", leader.discipline_name or str(leader.discipline)),
        ("difficulty", str(draft.difficulty)),
        ("range", str(draft.complication_range) if draft.complication_range > 1 else ""),
        ("title", draft.title),
        *(("trait", name) for name in circumstances.traits),
        ("track", circumstances.track),
        ("system", ship.attribute_name),
        ("department", ship.discipline_name),
        ("ship", f"{ship.attribute} {ship.discipline}" if has_numbers else ""),
        ("ship-talents", " ".join(ship_talents)),
    )
    return Link(tuple((key, value) for key, value in pairs if value))


def _parse_ship(link: Link) -> Roller | None:
    system = check_choice("system", link.get("system").lower(), ("", *SYSTEMS))
    department = check_choice("department", link.get("department").lower(), ("", *DISCIPLINES))
    if not (system or link.get("ship")):
        return None
    if not department and link.get("discipline").lower() in DISCIPLINES:
        department = link.get("discipline").lower()
    ship = Roller("", None, None, system, department, ship=True)  # type: ignore[arg-type]
    if not link.get("ship"):
        return ship
    numbers = parse_integers("ship", link.get("ship"))
    if len(numbers) != 2:
        raise Refusal("count", "ship must be two numbers: its system and its department.")
    system_score, department_score = numbers
    check_range(N_("The ship's system"), system_score, 0, MAX_ATTRIBUTE)
    check_range(N_("The ship's department"), department_score, 0, MAX_DISCIPLINE)
    return ship._replace(attribute=system_score, discipline=department_score)


def _parse_ship_talents(link: Link) -> Effects:
    effects = NO_EFFECTS
    for word in split_words(link.get("ship-talents").lower()):
        name, _separator, amount = word.partition(".")
        if (field := name.replace("-", "_")) not in Effects._fields:
            raise Refusal("choice", "ship-talents has no effect called “{name}”.", name=name[:40])
        effects = effects._replace(**{field: parse_integer(name, amount)})
    effects.check()
    return effects


def parse_circumstances(link: Link) -> TaskCircumstances:
    traits = tuple(name for _key, name in link.select_keys("trait").pairs)
    check_count(N_("traits"), len(traits), MAX_TRAITS)
    return TaskCircumstances(
        traits, link.get("track"), _parse_ship(link), _parse_ship_talents(link)
    )


class LinkedTask(NamedTuple):
    keys: str  # the fragment of a link to this task
    form: TaskKind = "plain"

    @property
    def link(self) -> Link:
        return Link.parse(self.keys).select_keys(*TASK_KEYS)


class LinkedScene(NamedTuple):
    name: str
    traits: tuple[Trait, ...] = ()
    tasks: tuple[LinkedTask, ...] = ()


def build_scene_link(scene: SharedScene) -> Link:
    tasks = tuple(LinkedTask(str(build_task_link(task)), form) for task, form in scene.tasks)
    return Link((("scene", pack_record("scene", LinkedScene(scene.name, scene.traits, tasks))),))


def parse_scene(link: Link) -> LinkedScene:
    """Return the scene that `link` carries. Raises `Refusal` if it is invalid."""
    scene = unpack_record("scene", LinkedScene, link.get("scene"))
    check_length(N_("A scene's name"), scene.name, MAX_NAME_LENGTH, required=True)
    check_count(N_("traits in a scene"), len(scene.traits), MAX_TRAITS)
    check_count(N_("tasks in a scene"), len(scene.tasks), MAX_TASKS)
    for trait in scene.traits:
        trait.check()
    return scene


def format_linked_task(link: Link, *, is_non_breaking: bool = False) -> str:
    """Return a summary of the task in `link`, which must be valid.

    With `is_non_breaking`, a line cannot break between "Difficulty" and its number.
    """
    scores = (link.get("attribute").lower(), link.get("discipline").lower())
    score_names = [get_term_name(score) if score.isalpha() else score for score in scores if score]
    template = (
        N_("Difficulty\u00a0{difficulty}") if is_non_breaking else N_("Difficulty {difficulty}")
    )
    has_ship_assist = bool(link.get("system") or link.get("ship"))
    phrases = (
        " + ".join(score_names),
        _(template, difficulty=link.get("difficulty") or 1),
        _("the ship helps") if has_ship_assist else "",
    )
    return ", ".join(filter(None, phrases))
