"""Creates links to a task, a prepared scene or a character, and opens a pasted link."""

from ...app.actions import action
from ...app.session import Session
from ...lazy import lazy_imports

with lazy_imports():
    from . import character, pasted_link, scene, task


@action("share.open_share")
def share_task(session: Session) -> None:
    session.open_dialog(task.ShareTaskDialog(session))


@action("share.share_scene")
def share_scene(session: Session, mission_id: str, scene_index: int) -> None:
    """If `mission_id` is empty, select the current scene, or else the first prepared one."""
    session.open_dialog(scene.ShareSceneDialog(session, mission_id, scene_index))


@action("share.share_character")
def share_character(session: Session, member_id: str) -> None:
    """If `member_id` is empty, select the task's leader, or else the roster's first member."""
    session.open_dialog(character.ShareCharacterDialog(member_id or session.draft.leader.member_id))


@action("share.open_link")
def open_link_dialog(session: Session) -> None:
    session.open_dialog(pasted_link.OpenLinkDialog())
    session.focus_target_id = f"f-{pasted_link.LINK_FIELD_ID}"
