"""A mission's statistics, computed from its log."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal

from .. import events
from ..types import Actor

SummaryColumn = Literal["tasks", "passes", "earned", "by_hand", "spent", "lost"]
SummaryRows = dict[Actor, Counter[SummaryColumn]]
GROUP = Actor()


def compute_unspent_momentum(rows: SummaryRows) -> int:
    return sum(row["earned"] + row["by_hand"] - row["spent"] - row["lost"] for row in rows.values())


def _merge_rows(rows: SummaryRows, latest_names: Mapping[str, str]) -> SummaryRows:
    """Merge the rows of one roster id. Format 1 recorded no ids, so its rows merge by name."""
    ids_by_name = {actor.name: actor.member_id for actor in rows if actor.member_id}
    names = {actor.member_id: actor.name for actor in rows if actor.member_id} | dict(latest_names)
    merged: SummaryRows = {}
    for actor, row in rows.items():
        member_id = actor.member_id or ids_by_name.get(actor.name, "")
        key = Actor(names.get(member_id, actor.name), actor.side, member_id)
        merged.setdefault(key, Counter()).update(row)
    return merged


def summarise_events(mission_events: Iterable[events.Event], *, ended: bool = False) -> SummaryRows:
    """Return the tasks and Momentum of each character. If `ended`, unspent Momentum is lost.

    An opposed task counts once, for its active side. A character has one row per side, under the
    name of their latest roll.
    """
    rows: SummaryRows = defaultdict(Counter)
    latest_names: dict[str, str] = {}  # by roster id

    def add_amount(actor: Actor, column: SummaryColumn, amount: int) -> None:
        if amount:
            rows[actor][column] += amount

    for event in mission_events:
        if isinstance(event, events.Rolled) and event.actor.member_id:
            latest_names[event.actor.member_id] = event.actor.name
        match event:
            case events.Rolled() if event.roll.role != "reacting":
                add_amount(event.actor, "tasks", 1)
                add_amount(event.actor, "passes", int(event.roll.success))
            case events.Rerolled() | events.Corrected() | events.SucceededAtCost():
                add_amount(
                    event.actor, "passes", 0 if event.roll.role == "reacting" else event.passes
                )
            case events.Earned(pool="momentum"):
                add_amount(event.actor, "earned", event.amount)
            case events.Adjusted(pool="momentum"):
                add_amount(GROUP, "by_hand", event.amount)
            case events.Spent(pool="momentum"):
                add_amount(event.actor, "spent", event.amount)
            case events.Lost(pool="momentum"):
                add_amount(event.actor, "lost", event.amount)
            case events.MissionStarted():
                add_amount(GROUP, "lost", compute_unspent_momentum(rows))
    if ended:
        add_amount(GROUP, "lost", compute_unspent_momentum(rows))
    return _merge_rows(rows, latest_names)
