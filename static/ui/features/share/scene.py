"""The dialog that shares a prepared scene."""

from engine import Refusal
from engine.game import Game
from engine.missions.model import Scene
from engine.table.sharing import build_shared_scene

from ...app.actions import action
from ...app.links import Link
from ...app.session import Session
from ...app.task_links import build_scene_link
from ...components.controls import render_action_select, render_button, render_labelled
from ...components.markup import Node, cache_last_call
from ...i18n import N_, _, ngettext
from .dialog import FRAME_HEIGHT_PX, ShareDialog, SharedLink, add_campaign_keys, persist_campaign_id

_HEADING_HEIGHT_PX = 70
_TASK_ROW_HEIGHT_PX = 60  # a row has two tasks
_MAX_HEIGHT_PX = 1200


@cache_last_call
def _build_scene_link(game: Game, scene: Scene) -> tuple[Link, int]:
    """Return the link to `scene`, and the number of tasks in it."""
    shared = build_shared_scene(game, scene)
    return build_scene_link(shared), len(shared.tasks)


@action("share.scene.choose_scene")
def choose_scene(session: Session, mission_id: str, scene_index: int) -> None:
    dialog = session.get_dialog(ShareSceneDialog)
    dialog.mission_id, dialog.scene_index = mission_id, scene_index


@action("share.scene.try_it")
def preview_scene_link(session: Session) -> None:
    link = session.get_dialog(ShareSceneDialog).build_link(session).link.select_keys("scene")
    session.close_all_dialogs()
    session.next_link = str(
        Link((*link.pairs, *session.link.select_keys("campaign", "id", "embed").pairs))
    )


class ShareSceneDialog(ShareDialog):
    title = N_("Share a scene")

    def __init__(self, session: Session, mission_id: str, scene_index: int) -> None:
        persist_campaign_id(session)
        game, progress = session.game, session.game.progress
        if not mission_id and progress and game.current_scene:
            mission_id, scene_index = progress.mission_id, progress.scene_index
        candidate_ids = (*game.unplayed_mission_ids, *game.missions)
        ids_with_scenes = (key for key in candidate_ids if game.missions[key].scenes)
        self.mission_id, self.scene_index = mission_id or next(ids_with_scenes, ""), scene_index

    def _get_scene(self, game: Game) -> Scene:
        mission = game.missions.get(self.mission_id)
        if mission is None or self.scene_index >= len(mission.scenes):
            raise Refusal("missing", "That scene is no longer prepared.")
        return mission.scenes[self.scene_index]

    def build_link(self, session: Session) -> SharedLink:
        scene = self._get_scene(session.game)
        link, task_count = _build_scene_link(session.game, scene)
        row_count = (task_count + 1) // 2
        height = FRAME_HEIGHT_PX + _HEADING_HEIGHT_PX + _TASK_ROW_HEIGHT_PX * row_count
        return SharedLink(add_campaign_keys(session, link), scene.name, min(height, _MAX_HEIGHT_PX))

    def render_controls(self, session: Session) -> Node:
        missions = session.game.missions
        mission_options = [
            (mission.name, choose_scene(mission_id, 0), mission_id == self.mission_id)
            for mission_id, mission in sorted(missions.items())
            if mission.scenes
        ]
        scene_options = [
            (scene.name, choose_scene(self.mission_id, index), index == self.scene_index)
            for index, scene in enumerate(missions[self.mission_id].scenes)
        ]
        return (
            len(mission_options) > 1
            and render_labelled(_("Mission"), render_action_select(mission_options), "grow"),
            render_labelled(_("Scene"), render_action_select(scene_options), "grow"),
            render_button(_("Try it here"), preview_scene_link(), "line"),
        )

    def get_description(self, session: Session) -> str:
        _link, task_count = _build_scene_link(session.game, self._get_scene(session.game))
        return ngettext(
            "It lists the scene's traits and {count} task, each one tap to set up. "
            "It leaves out your notes, the cast and whatever is hidden.",
            "It lists the scene's traits and {count} tasks, each one tap to set up. "
            "It leaves out your notes, the cast and whatever is hidden.",
            task_count,
        )
