"""Fills in the task form from a link."""

from engine.draft import Draft, TaskFormState
from engine.game import Game

from ...app.links import CIRCUMSTANCE_KEYS, Link
from ...app.session import Session
from ...lazy import lazy_imports

with lazy_imports():
    from engine.table import sharing

    from ...app import task_links


def build_linked_draft(game: Game, link: Link, previous_draft: Draft) -> Draft:
    """Return the draft that `link` sets up, or `previous_draft` itself if it has no task."""
    draft = link.apply_to_draft(previous_draft, game.rules)
    if draft is previous_draft or not (
        game.current_scene or link.select_keys(*CIRCUMSTANCE_KEYS).pairs
    ):
        return draft
    return sharing.apply_circumstances(game, draft, task_links.parse_circumstances(link))


def load_draft(session: Session, draft: Draft) -> None:
    linked_draft = draft if session.link.layout == "embed" else None
    session.campaign.task_form = TaskFormState(
        draft, scene_id=session.game.scene_id, linked=linked_draft
    )
    session.pane = "task"
