"""The status of a scene's planned tasks, and of the challenge that its key tasks form."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from ..codec import stored_as
from ..missions.model import PlannedTask, Scene
from ..missions.progress import TaskAttempt, get_tasks_by_name
from ..types import RulesId
from .extended import Track
from .planned import find_track_id


@stored_as(task_attempts="tries")
class PlannedTaskStatus(NamedTuple):
    """The progress of one planned task."""

    task: PlannedTask
    done: bool = False
    task_attempts: int = 0
    waits_for: tuple[str | None, ...] = ()  # The key tasks that must pass first.
    track: str = ""  # The id of its track, if it is an extended task that has one.
    party: tuple[str, ...] = ()  # The ids of the members who have led or assisted it.

    @property
    def is_secret(self) -> bool:
        return self.task.hidden and not self.task_attempts


class ChallengeStatus(NamedTuple):
    """The progress of a challenge: its key tasks passed, and its intervals spent."""

    passed: int
    key_tasks: int
    intervals: int = 0  # It is 0 if the challenge is not timed.
    spent: int = 0

    @property
    def left(self) -> int:
        return max(0, self.intervals - self.spent)

    @property
    def outcome(self) -> Literal["open", "won", "lost"]:
        is_complete = self.passed == self.key_tasks
        if self.intervals and self.spent > self.intervals - (not is_complete):
            return "lost"
        return "won" if is_complete else "open"


class SceneTaskStatus(NamedTuple):
    items: Mapping[str, PlannedTaskStatus] = {}  # They are keyed by each task's unique name.
    challenge: ChallengeStatus | None = None

    @property
    def parties(self) -> dict[str, frozenset[str]]:
        """For each key task, the ids of those who have led or assisted it."""
        items = self.items.items()
        return {name: frozenset(status.party) for name, status in items if status.task.is_key}

    def find_task_name(self, planned: str, track: str) -> str:
        """Return the name of the task that a roll counts towards, or "" if there is none.

        A roll on a task's track counts even if it was not set up from that planned task.
        """
        for name, item in self.items.items():
            if item.track == track and (track or name == planned):
                return name
        return ""


def compute_scene_status(
    scene: Scene, scene_attempts: Iterable[TaskAttempt], tracks: Mapping[str, Track], rules: RulesId
) -> SceneTaskStatus:
    """Return the status of the tasks in `scene`, given the attempts that were made in it."""
    tasks, attempts = get_tasks_by_name(scene), list(scene_attempts)
    names, items = list(tasks), {}
    for name, task in tasks.items():
        task_attempts = [attempt for attempt in attempts if attempt.task == name]
        track = find_track_id(tracks, name, rules) if task.work else ""
        done = any(attempt.passed for attempt in task_attempts) or bool(
            track and tracks[track].is_finished
        )
        party = dict.fromkeys(member_id for attempt in task_attempts for member_id in attempt.party)
        items[name] = PlannedTaskStatus(
            task, done, len(task_attempts), track=track, party=tuple(party)
        )
    key_task_names = [name for name, task in tasks.items() if task.is_key]
    for name, item in items.items():
        prerequisites = tuple(
            names[index] for index in item.task.after if not items[names[index]].done
        )
        if prerequisites and not item.done:
            items[name] = item._replace(waits_for=prerequisites)
    if not key_task_names:
        return SceneTaskStatus(items)
    spent = sum(attempt.intervals for attempt in attempts)
    passed = sum(items[name].done for name in key_task_names)
    return SceneTaskStatus(
        items, ChallengeStatus(passed, len(key_task_names), scene.intervals, spent)
    )
