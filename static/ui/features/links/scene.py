"""Lists the tasks of a scene from a link, with a button to set up each."""

from engine import Refusal
from engine.draft import Draft

from ...app.actions import action
from ...app.links import Link
from ...app.session import Session
from ...app.task_links import LinkedScene, LinkedTask, format_linked_task, parse_scene
from ...components.controls import format_aria_boolean, render_button, render_hint
from ...components.markup import Html, cache_last_call, h
from ...i18n import N_, _
from ...i18n.numbers import join_with_dots
from ...i18n.terms import format_trait_effect
from ..common import SceneTaskKeys
from .task_draft import build_linked_draft, load_draft

_TASK_TYPE_LABELS = {
    "plain": "",
    "opposed": N_("opposed by the GM"),
    "extended": N_("extended task"),
}


@action("links.scene.set_up")
def set_up_linked_task(session: Session, task_index: int) -> None:
    tasks = parse_scene(session.link).tasks if session.link.get("scene") else ()
    if task_index >= len(tasks):
        raise Refusal("missing", "That task belonged to another link.")
    link = Link((*session.link.select_keys("rules").pairs, *tasks[task_index].link.pairs))
    load_draft(session, build_linked_draft(session.game, link, session.draft))
    session.get_state(SceneTaskKeys)[:] = tasks[task_index].link.pairs


@action("links.scene.put_away")
def close_linked_scene(session: Session) -> None:
    session.next_link = str(session.link.select_keys("campaign", "id"))


def _render_task_button(index: int, task: LinkedTask, selected_title: str) -> Html:
    link = task.link
    title = link.get("title")
    summary = join_with_dots(
        format_linked_task(link, is_non_breaking=True), _(_TASK_TYPE_LABELS[task.form])
    )
    return render_button(
        (h("b", title), " ", h("small", summary)),
        set_up_linked_task(index),
        "offer",
        aria_pressed=format_aria_boolean(title == selected_title),
        data_testid="planned-task",
    )


@cache_last_call
def _render_scene_card(scene: LinkedScene, selected_title: str, *, is_framed: bool) -> Html:
    tasks = [
        _render_task_button(index, task, selected_title) for index, task in enumerate(scene.tasks)
    ]
    traits = join_with_dots(
        *(f"{trait.name} ({format_trait_effect(trait)})" for trait in scene.traits)
    )
    close_button = render_button(
        "×", close_linked_scene(), "step", aria_label=_("Put the linked scene away")
    )
    return h(
        "section.linked-scene",
        h("div.head", h("h2.name", scene.name), not is_framed and close_button),
        traits and render_hint(traits),
        h("div.offers", tasks) if tasks else render_hint(_("This scene has no tasks to show.")),
        aria_label=_("Scene from the link"),
    )


def show_linked_scene(session: Session, link: Link, *, is_resuming: bool) -> None:
    scene, rules = parse_scene(link), link.select_keys("rules").pairs
    for task in scene.tasks:  # validate every task now, and not when it is tapped
        build_linked_draft(session.game, Link((*rules, *task.link.pairs)), Draft())
    session.link_view = lambda: _render_scene_card(
        scene, session.draft.title, is_framed=link.layout == "embed"
    )
    if link.layout == "full" and not is_resuming:
        session.pane = "scene"
