"""A campaign's state with its undo history and log, and how a change updates all three."""

from collections.abc import Mapping
from typing import NamedTuple

from ..codec import stored_as
from ..draft import TaskFormState
from ..events import Event, Rolled, SubjectChanged
from ..game import Game
from ..log import LogEntry
from ..refusal import Refusal
from .patch import Patch, apply_patch, diff_games, validate_cells

MAX_UNDO_STEPS = 100
_MAX_REJECTED_STEPS = 20
_TRANSITION_KINDS = ("scene", "mission", "end-mission")
_UNREPEATABLE_KINDS = (*_TRANSITION_KINDS, "correct", "at-cost", "settle", "option")
# Stored keys. A change that depends on their values applies only if they are as its tab saw them.
_SCENE_KEYS = ("scene_key", "traits", "tries")
_RESULT_KEYS = (
    *_SCENE_KEYS,
    "last",
    "reaction",
    "attempt",
    "deed",
    "surplus",
    "receipts",
    "hindrances",
    "left",
)


@stored_as(task_form="setup", is_unconditional="stands")
class Change(NamedTuple):
    """One stored command. Its id is a counter and a tab id, so ids sort alike in every tab."""

    id: str = ""
    parent: str = ""  # the last change that its tab knew of
    time: int = 0
    patch: Patch = []  # noqa: RUF012
    events: tuple[Event, ...] = ()  # if empty, it is neither logged nor an undo step
    task_form: TaskFormState | None = None  # the previous form, if the command changed it
    undoes: str = ""
    redoes: str = ""
    drops_pages: tuple[str, ...] = ()
    is_unconditional: bool = False  # migrated from format 1, which rejected no change as a conflict


@stored_as(task_form="setup")
class UndoStep(NamedTuple):
    id: str
    headline: Event
    patch: Patch
    task_form: TaskFormState | None = None


@stored_as(entry_count="entries")
class LogPage(NamedTuple):
    """Older log entries of one mission, stored under a key of their own."""

    key: str
    mission: int
    entry_count: int


def get_tab_id(change_id: str) -> str:
    return change_id.partition("-")[2]


def _get_guarded_keys(change: Change) -> tuple[str, ...]:
    """Return the stored keys whose concurrent modification makes `change` a conflict."""
    if change.is_unconditional or not change.events:
        return ()
    headline = change.events[0]
    is_new_task = isinstance(headline, Rolled) and headline.roll.role != "active"
    return _SCENE_KEYS if is_new_task or headline.kind in _TRANSITION_KINDS else _RESULT_KEYS


def _normalize_patch(patch: Patch) -> dict[str, Patch]:
    """Ignore the order of cells and those that change nothing, as a migrated patch has."""
    return {path: [old, new] for path, old, new in validate_cells(patch) if old != new}


@stored_as(
    undone_ids="struck", rejected_steps="refused", last_change_ids="seen", change_count="changes"
)
class History(NamedTuple):
    game: Game = Game()
    undo: tuple[UndoStep, ...] = ()
    redo: tuple[UndoStep, ...] = ()
    undone_ids: tuple[str, ...] = ()  # entries that were undone or refused
    rejected_steps: tuple[UndoStep, ...] = ()  # the latest changes that were rejected as conflicts
    pages: tuple[LogPage, ...] = ()
    recent: tuple[LogEntry, ...] = ()  # the log after its pages
    last_change_ids: Mapping[str, str] = {}  # the id of the last included change, by tab id
    head: str = ""
    change_count: int = 0

    def includes(self, change_id: str) -> bool:
        return change_id <= self.last_change_ids.get(get_tab_id(change_id), "")

    def apply_change(self, change: Change, game: Game | None = None) -> History:
        """Return the history with `change` applied. Its author passes the resulting `game`.

        Raises `Refusal` if `change` is damaged or from a newer version.
        """
        seen = {**self.last_change_ids, get_tab_id(change.id): change.id}
        advanced = self._replace(
            last_change_ids=seen, head=change.id, change_count=self.change_count + 1
        )
        if change.undoes or change.redoes:
            return advanced._apply_undo_or_redo(change)
        if change.drops_pages:
            return advanced._replace(
                pages=tuple(page for page in self.pages if page.key not in change.drops_pages)
            )
        patch = change.patch
        if game is None:
            game = self._merge_change(change)
            if game is None:
                return advanced._record_rejection(change)
            if change.parent != self.head:
                patch = diff_games(self.game, game)
        if not change.events:
            return advanced._replace(game=game)
        step = UndoStep(change.id, change.events[0], patch, change.task_form)
        undo = (*self.undo[1 - MAX_UNDO_STEPS :], step)
        return advanced._replace(
            game=game, undo=undo, redo=(), recent=self._append_log_entry(change, game)
        )

    def _merge_change(self, change: Change) -> Game | None:
        """Return the game after `change`, or None if it conflicts with another tab's change."""
        is_duplicate = self._is_duplicate(change)
        if is_duplicate and not change.is_unconditional:
            return None
        try:
            if is_duplicate or not self.includes(change.parent):
                # If its parent is lost, the patch's new values are the best available state.
                return apply_patch(self.game, change.patch, "set")
            return apply_patch(self.game, change.patch, "merge", _get_guarded_keys(change))
        except Refusal as refusal:
            if change.is_unconditional:
                raise Refusal("damaged", refusal.message) from refusal
            if refusal.reason == "clash":
                return None
            raise

    def _is_duplicate(self, change: Change) -> bool:
        """Return whether another tab has just made the same change, which can count only once."""
        if change.parent == self.head or not (self.undo and change.events):
            return False
        headline = change.events[0]
        is_edit = isinstance(headline, SubjectChanged) and headline.operation == "edit"
        is_unrepeatable = is_edit or headline.kind in _UNREPEATABLE_KINDS
        return is_unrepeatable and _normalize_patch(change.patch) == _normalize_patch(
            self.undo[-1].patch
        )

    def _append_log_entry(self, change: Change, game: Game) -> tuple[LogEntry, ...]:
        located_game = self.game if change.events[0].kind == "scene" else game
        entry = LogEntry(
            id=change.id,
            time=change.time,
            events=change.events,
            mission=located_game.mission,
            scene=located_game.scene,
            momentum=game.momentum,
            threat=game.threat,
        )
        return (*self.recent, entry)

    def _record_rejection(self, change: Change) -> History:
        if not change.events:
            return self
        return self._replace(
            recent=self._append_log_entry(change, self.game),
            undone_ids=(*self.undone_ids, change.id),
            rejected_steps=(
                *self.rejected_steps[1 - _MAX_REJECTED_STEPS :],
                UndoStep(change.id, change.events[0], []),
            ),
        )

    def _reassign_mission(self, step: UndoStep, game: Game) -> History:
        """Move the log entries from `step` onwards to the mission of `game`."""
        recent = tuple(
            entry._replace(mission=game.mission) if entry.id >= step.id else entry
            for entry in self.recent
        )
        return self._replace(recent=recent)

    def _apply_undo_or_redo(self, change: Change) -> History:
        source = self.undo if change.undoes else self.redo
        step = next(
            (
                candidate
                for candidate in reversed(source)
                if candidate.id in (change.undoes, change.redoes)
            ),
            None,
        )
        if step is None:  # another tab took the same step at the same moment
            return self
        # Unless `step` is the last one, another tab's later change may depend on it.
        guarded_keys = (
            _RESULT_KEYS if step is not source[-1] and not change.is_unconditional else ()
        )
        try:
            game = apply_patch(
                self.game, step.patch, "revert" if change.undoes else "merge", guarded_keys
            )
        except Refusal as refusal:
            if refusal.reason == "unknown" and not change.is_unconditional:
                raise  # A newer version has applied this step.
            return self  # another tab has just made it impossible
        remaining = tuple(other for other in source if other is not step)
        advanced = self._replace(game=game)
        if game.mission != self.game.mission:
            advanced = advanced._reassign_mission(step, game)
        if change.undoes:
            undone_ids = (*self.undone_ids, step.id)
            return advanced._replace(undo=remaining, redo=(*self.redo, step), undone_ids=undone_ids)
        undone_ids = tuple(other for other in self.undone_ids if other != step.id)
        return advanced._replace(undo=(*self.undo, step), redo=remaining, undone_ids=undone_ids)
