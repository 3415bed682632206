"""The cast: the roster members who are shown for the current scene."""

from collections.abc import Collection, Mapping

from ..cache import cache_last_call
from ..types import SIDES
from .roster import Member, get_active_members

SMALL_ROSTER_SIZE = 10


def sort_member_ids(roster: Mapping[str, Member], member_ids: Collection[str]) -> list[str]:
    """Sort by side, then characters before ships, then by id. Play never changes the order."""

    def get_sort_key(member_id: str) -> tuple[int, bool, str]:
        return SIDES.index(roster[member_id].side), roster[member_id].is_ship, member_id

    return sorted(member_ids, key=get_sort_key)


@cache_last_call
def list_permanent_cast(roster: Mapping[str, Member]) -> tuple[str, ...]:
    """Return the ids in every cast: all of a small roster, or else the crew and their ship."""
    if len(roster) <= SMALL_ROSTER_SIZE:
        return tuple(roster)
    player_ids = sorted(
        member_id
        for member_id, member in get_active_members(roster).items()
        if member.side == "player"
    )
    crew_ids = [member_id for member_id in player_ids if roster[member_id].kind == "main"]
    ship_ids = [member_id for member_id in player_ids if roster[member_id].is_ship]
    return (*crew_ids[:SMALL_ROSTER_SIZE], *ship_ids[:1])


def list_cast(
    roster: Mapping[str, Member], in_scene_ids: Collection[str], offstage_ids: Collection[str] = ()
) -> list[str]:
    """Return the sorted ids of the cast. `offstage_ids` are excluded unless in `in_scene_ids`."""
    permanent_ids = (
        member_id for member_id in list_permanent_cast(roster) if member_id not in offstage_ids
    )
    existing_ids = (member_id for member_id in in_scene_ids if member_id in roster)
    return sort_member_ids(roster, {*permanent_ids, *existing_ids})
