"""Selecting a player's weapon or station when a fight starts, and clearing it afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from engine import Refusal

from ...app.session import Session
from ..cast.view import select_member
from ..combat.attack_editing import cancel_attack


@contextmanager
def _preserve_navigation(session: Session) -> Iterator[None]:
    """Ignore any `Refusal` in the block, and restore the pane, dialogs and scroll target."""
    navigation_state = session.pane, session.dialogs[:], session.scroll_target_id
    with suppress(Refusal):
        yield
    session.pane, session.dialogs, session.scroll_target_id = navigation_state


def select_default_action(session: Session, member_id: str) -> None:
    """Select the default action. Otherwise Roll would use the player's turn on a plain task."""
    draft = session.draft
    if not (draft.action or draft.role or draft.title or draft.track):
        with _preserve_navigation(session):
            select_member.run(session, member_id)


def clear_default_action(session: Session) -> None:
    if session.draft.action is not None:
        with _preserve_navigation(session):
            cancel_attack.run(session)
