"""The adapter through which a shared table changes the GM's campaign."""

from itertools import islice

from ..draft import TaskFormState
from ..events import Event
from ..game import Game
from ..log import LogEntry
from ..tasks.form_state import reset_after_roll
from .campaign import Campaign


class LocalCampaignStore:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    @property
    def name(self) -> str:
        return self._campaign.name

    @property
    def game(self) -> Game:
        return self._campaign.game

    @property
    def head(self) -> str:
        history = self._campaign.history
        return f"{history.head} {history.change_count}"

    @property
    def next_undo(self) -> str:
        steps = self._campaign.history.undo
        return steps[-1].id if steps else ""

    def get_log(self, max_entries: int) -> list[LogEntry]:
        return list(islice(self._campaign.journal.log(), max_entries))[::-1]

    def commit(
        self, game: Game, events: tuple[Event, ...], prompted_form: TaskFormState | None = None
    ) -> None:
        """Store a guest's command. The GM's task form changes only if it is `prompted_form`."""
        campaign = self._campaign
        campaign.check_writable()
        if prompted_form is None or prompted_form != campaign.task_form:
            campaign.commit(game, events)
            return
        campaign.commit(game, events, prompted_form)
        campaign.requested_form = reset_after_roll(prompted_form)

    def undo(self) -> None:
        campaign = self._campaign
        current_form, steps = campaign.requested_form, campaign.history.undo
        prompted_form = steps[-1].task_form if steps else None
        campaign.undo()
        # Keep the GM's form if they have begun to set up another task.
        if prompted_form is not None and current_form != reset_after_roll(prompted_form):
            campaign.requested_form = current_form
