"""The state that each audience sees. It is redacted first, and only then diffed."""

from collections.abc import Sequence
from typing import Literal

from ..commands.round_boundary import with_overdue_round_ended
from ..crew.cast import sort_member_ids
from ..crew.roster import get_active_members
from ..game import Game
from ..log import LogEntry
from ..table.disclosure import Disclosure
from ..table.public_log import filter_log
from ..table.redacted_game import build_redacted_game
from ..table.seats import DISPLAY
from ..table.visible import build_view
from .delta import Delta, compute_delta
from .messages import ClientState, SeatOption
from .seat_registry import SeatRegistry, is_playable

Audience = Literal["", "player", "display"]  # empty for a guest with no seat
_MAX_REVISIONS = 100


def build_client_state(
    audience: Audience, name: str, game: Game, log: Sequence[LogEntry], registry: SeatRegistry
) -> ClientState:
    """Return what `audience` may see of the campaign called `name`."""
    if not audience:
        taken_ids = registry.seated_member_ids
        member_ids = get_active_members(game.roster)
        playable_ids = sort_member_ids(
            game.roster, [key for key in member_ids if is_playable(game, key)]
        )
        return ClientState(
            name,
            {
                member_id: SeatOption(game.roster[member_id].name, member_id in taken_ids)
                for member_id in playable_ids
            },
        )
    game = with_overdue_round_ended(game)
    disclosure = Disclosure(game, DISPLAY, log)
    if audience == "display":
        return ClientState(name, view=build_view(disclosure))
    return ClientState(
        name=name,
        own_dice=registry.own_dice,
        game=build_redacted_game(disclosure, registry.seated_member_ids),
        log={entry.id: entry for entry in filter_log(disclosure)},
        offers={
            record.member_id: record.offer for record in registry.guests.values() if record.offer
        },
    )


class RevisionHistory:
    """The recent states of one audience, by revision id."""

    def __init__(self, prefix: str) -> None:
        self._prefix, self._revision_count = prefix, 0
        self.states: dict[str, ClientState] = {}
        self.latest = ""
        self._deltas_by_base: dict[str, Delta] = {}

    def add(self, state: ClientState) -> None:
        """Store `state` as a new revision, unless it equals the latest."""
        if state != self.states.get(self.latest):
            self._revision_count += 1
            self.latest, self._deltas_by_base = f"{self._prefix}{self._revision_count}", {}
            self.states[self.latest] = state
            if len(self.states) > _MAX_REVISIONS:
                del self.states[next(iter(self.states))]

    def get_delta_since(self, base: str) -> tuple[str, Delta]:
        """Return a base revision and the changes from it to the latest.

        The base is `base` if that is still stored, and otherwise "", which stands for an empty
        state.
        """
        base = base if base in self.states else ""
        if base not in self._deltas_by_base:
            self._deltas_by_base[base] = compute_delta(
                self.states.get(base, ClientState()), self.states[self.latest]
            )
        return base, self._deltas_by_base[base]
