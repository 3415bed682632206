"""The characters who are present, and their short names."""

from collections.abc import Mapping

from engine.crew.cast import list_cast
from engine.crew.names import compute_short_names
from engine.crew.roster import Member
from engine.draft import TaskFormState
from engine.game import Game

from ..components.markup import cache_last_call


@cache_last_call
def _compute_short_names(
    roster: Mapping[str, Member], member_ids: tuple[str, ...], off_scene_ids: frozenset[str]
) -> dict[str, str]:
    return compute_short_names(
        {member_id: roster[member_id] for member_id in list_cast(roster, member_ids, off_scene_ids)}
    )


def get_present_names(game: Game, task_form: TaskFormState) -> dict[str, str]:
    """Return short names by member id, in cast order, of all in the scene or in `task_form`."""
    drafts = [draft for draft in (task_form.draft, task_form.other_side) if draft is not None]
    roller_ids = {roller.member_id for draft in drafts for roller in (draft.leader, *draft.helpers)}
    return _compute_short_names(
        game.roster, tuple(sorted({*game.in_scene_ids, *roller_ids} - {""})), game.off_scene_ids
    )


class ShortNames(dict[str, str]):
    """Short names by full name, which is what a roll records. Calling it shortens a name."""

    def __call__(self, name: str) -> str:
        return self.get(name, name)


def index_by_full_name(game: Game, names: Mapping[str, str]) -> ShortNames:
    return ShortNames(
        {game.roster[member_id].name: short_name for member_id, short_name in names.items()}
    )
