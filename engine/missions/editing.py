"""Editing and copying a prepared mission."""

import re
from collections.abc import Collection, Mapping
from itertools import count

from ..crew.roster import Member
from ..refusal import Refusal
from ..rules.limits import MAX_NAME_LENGTH
from .binding import get_sheet_ids
from .model import Mission, Scene

_COPY_SUFFIX = re.compile(r" \(copy(?: [0-9]+)?\)$")


def find_mission_by_name(name: str, missions: Mapping[str, Mission]) -> str:
    """Return the id of the mission called `name`, ignoring case and spacing, or ""."""
    words = name.casefold().split()
    return next(
        (key for key in sorted(missions) if missions[key].name.casefold().split() == words), ""
    )


def check_mission_name(name: str, missions: Mapping[str, Mission], own_id: str = "") -> None:
    """Raise `Refusal` if a mission other than `own_id` is called `name`."""
    if find_mission_by_name(name, missions) not in ("", own_id):
        raise Refusal("again", "There is a mission called {name} already.", name=name)


def make_name_unique(mission: Mission, missions: Mapping[str, Mission]) -> Mission:
    """Return `mission`, with " (copy N)" appended if one of `missions` has its name."""
    if not find_mission_by_name(mission.name, missions):
        return mission
    base_name = _COPY_SUFFIX.sub("", mission.name)
    suffixes = (" (copy)" if number == 1 else f" (copy {number})" for number in count(1))
    names = (base_name[: MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix for suffix in suffixes)
    return mission._replace(
        name=next(name for name in names if not find_mission_by_name(name, missions))
    )


def find_scene_index(mission: Mission, name: str, occurrence: int) -> int | None:
    """Return the index of the scene called `name` that has `occurrence` namesakes before it."""
    indexes = [index for index, scene in enumerate(mission.scenes) if scene.name == name]
    return indexes[occurrence] if 0 <= occurrence < len(indexes) else None


def _get_contents(scene: Scene) -> tuple[object, ...]:
    return scene.notes, scene.traits, scene.cast, scene.tasks


def find_renamed_scene(
    mission: Mission, original: Scene, sibling_names: Collection[str]
) -> int | None:
    """Return the index of the scene that most resembles `original`, which has been renamed.

    `sibling_names` are the names that the other scenes had. Those scenes are not candidates.
    """
    match_counts: dict[int, int] = {}
    for index, scene in enumerate(mission.scenes):
        pairs = zip(_get_contents(scene), _get_contents(original), strict=True)
        equal_parts = [part for part, original_part in pairs if part == original_part]
        is_similar = any(equal_parts) or _get_contents(scene) == _get_contents(original)
        if is_similar and scene.name not in sibling_names:
            match_counts[index] = len(equal_parts)
    return max(match_counts, key=match_counts.__getitem__, default=None)


def count_earlier_namesakes(mission: Mission, index: int) -> int:
    return sum(scene.name == mission.scenes[index].name for scene in mission.scenes[:index])


def replace_scene(mission: Mission, index: int | None, scene: Scene | None) -> Mission:
    """Replace the scene at `index`: append if `index` is None, and remove if `scene` is None."""
    scenes = list(mission.scenes)
    start = len(scenes) if index is None else index
    scenes[start : start + 1] = [] if scene is None else [scene]
    return mission._replace(scenes=tuple(scenes))


def reorder_scene(mission: Mission, index: int, offset: int) -> Mission:
    scenes = list(mission.scenes)
    if not 0 <= index + offset < len(scenes):
        if offset < 0:
            raise Refusal("same", "{name} is the first scene already.", name=scenes[index].name)
        raise Refusal("same", "{name} is the last scene already.", name=scenes[index].name)
    scenes.insert(index + offset, scenes.pop(index))
    return mission._replace(scenes=tuple(scenes))


def find_unbound_names(mission: Mission, roster: Mapping[str, Member]) -> list[str]:
    sheet_ids = get_sheet_ids(mission, roster)
    return [name for name in mission.names if name not in sheet_ids]


def get_mission_sheets(mission: Mission, roster: Mapping[str, Member]) -> list[Member]:
    """Return one sheet for each name in `mission`, without the numbered copies of a squad."""
    return [roster[key] for key in dict.fromkeys(get_sheet_ids(mission, roster).values())]
