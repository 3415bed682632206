"""Asks for the name of a trait that a spend or a complication has just created."""

from collections.abc import Callable

from engine.commands.scenes import PutTrait
from engine.tasks.context import get_existing
from engine.turn import Command

from ..app.actions import action
from ..app.session import Session
from ..components.controls import render_bar, render_button, render_checkbox
from ..components.forms import render_text_field
from ..components.markup import Html, h, join
from ..i18n import _
from ..i18n.terms import format_trait_effect
from .task.draft_actions import toggle_trait


class UnnamedTraitIds(list[str]):
    """The ids of the traits to name. Each field stays, through later rolls, until Done."""


def dispatch_and_name_traits(
    session: Session, command: Command, on_success: Callable[[], None] | None = None
) -> None:
    """Dispatch `command`, and show a name field for each trait that it creates."""
    previous_traits = session.game.traits

    def ask_for_names() -> None:
        for trait_id in session.game.traits.keys() - previous_traits.keys():
            if trait_id not in session.get_state(UnnamedTraitIds):
                session.get_state(UnnamedTraitIds).append(trait_id)
            session.forms.initialize(f"name-{trait_id}", {}, _("a new trait"))
            session.close_all_dialogs()
            session.pane, session.scroll_target_id = "result", "naming"
        if on_success is not None:
            on_success()

    session.dispatch(command, ask_for_names)


@action("naming.name_trait")
def name_trait(session: Session, trait_id: str) -> None:
    def finish_naming() -> None:
        session.forms.finish(f"name-{trait_id}")
        if trait_id in session.get_state(UnnamedTraitIds):
            session.get_state(UnnamedTraitIds).remove(trait_id)

    if name := session.forms[f"name-{trait_id}"].get_text("name"):
        trait = get_existing(session.game.traits, trait_id)._replace(name=name)
        session.dispatch(PutTrait(trait_id, trait), finish_naming)
    else:
        finish_naming()


@action("naming.apply_trait")
def apply_trait(session: Session, trait_id: str) -> None:
    pane = session.pane
    toggle_trait.run(session, trait_id)
    session.pane = pane


def _render_name_field(session: Session, trait_id: str) -> Html:
    trait, form = session.game.traits[trait_id], session.forms[f"name-{trait_id}"]
    field = render_text_field(
        _("Name the new trait"), form, "name", name_trait(trait_id), placeholder=trait.name
    )
    label = _("Apply it to the next task: {effect}", effect=format_trait_effect(trait))
    return h(
        "div.part",
        render_bar(field, render_button(_("Done"), name_trait(trait_id), "line")),
        render_checkbox(label, trait_id in session.draft.traits, data_do=apply_trait(trait_id)),
    )


def list_unnamed_traits(session: Session) -> list[str]:
    """Return the ids of the traits to name, including any whose form survived a reload."""
    created_ids = session.get_state(UnnamedTraitIds)
    return [
        trait_id
        for trait_id in session.game.traits
        if trait_id in created_ids or session.forms[f"name-{trait_id}"].edited_values
    ]


def render_trait_name_fields(session: Session) -> Html:
    return join(
        session.game.rule_set.has_traits
        and [_render_name_field(session, trait_id) for trait_id in list_unnamed_traits(session)]
    )
