"""The dialog that adds or edits a trait of the scene."""

from engine.commands.scenes import PutTrait, RemoveTrait
from engine.crew.traits import TRAIT_EFFECTS, Trait
from engine.refusal import check_choice
from engine.tasks.context import get_existing

from ...app.actions import action
from ...app.session import Dialog, Session
from ...components.controls import render_bar, render_button
from ...components.forms import (
    render_checkbox_field,
    render_number_field,
    render_select_field,
    render_text_field,
)
from ...components.markup import Html, join
from ...i18n import N_, _
from ..common import render_form_buttons

_EFFECT_OPTIONS = (
    ("harder", N_("Harder")),
    ("easier", N_("Easier")),
    ("wider", N_("More prone to complications")),
    ("narrower", N_("Less prone to complications")),
)


@action("scene.traits.save")
def save_trait(session: Session) -> None:
    dialog = session.get_dialog(TraitDialog)
    form = session.forms[dialog.form_key]
    typed_trait = Trait(
        name=form.get_text("name"),
        potency=form.parse_number("potency", N_("Potency"), 1),
        effect=check_choice(N_("The effect"), form.get_text("effect"), TRAIT_EFFECTS),
        hidden=bool(form.get_text("hidden")),
        lasting=bool(form.get_text("lasting")),
    )
    existing_trait = session.game.traits.get(dialog.trait_id)
    edits = {name: value for name, value in typed_trait._asdict().items() if form.is_edited(name)}
    session.dispatch_if(
        existing_trait is None or bool(edits),
        PutTrait(
            dialog.trait_id or session.generate_id(),
            (existing_trait or typed_trait)._replace(**edits),
        ),
        lambda: session.finish_dialog(form.key),
    )


@action("scene.traits.remove")
def remove_trait(session: Session, trait_id: str) -> None:
    def on_success() -> None:
        session.forms.discard(f"trait-{trait_id}")
        session.dialogs = [
            dialog for dialog in session.dialogs if not isinstance(dialog, TraitDialog)
        ]

    session.dispatch(RemoveTrait(trait_id), on_success)


class TraitDialog(Dialog):
    title = N_("Trait")
    is_picker = True

    def __init__(self, session: Session, trait_id: str, reopen: str) -> None:
        self.trait_id, self.form_key = trait_id, f"trait-{trait_id}"
        if not session.forms[self.form_key].edited_values:
            trait = get_existing(session.game.traits, trait_id) if trait_id else Trait("")
            session.forms.initialize(
                self.form_key, trait._asdict(), trait.name or _("a new trait"), reopen
            )
        session.focus_target_id = "" if trait_id else f"f-{self.form_key}/name"

    def render(self, session: Session) -> Html:
        form = session.forms[self.form_key]
        effects = [(effect, _(label)) for effect, label in _EFFECT_OPTIONS]
        return join(
            render_bar(render_text_field(_("Name"), form, "name", save_trait())),
            render_bar(
                render_select_field(_("Makes a task"), form, "effect", effects),
                render_number_field(_("Potency"), form, "potency", save_trait(), 1),
            ),
            render_checkbox_field(_("Outlasts the scene"), form, "lasting"),
            render_checkbox_field(_("Hidden from the players"), form, "hidden"),
            render_form_buttons(
                form,
                save_trait(),
                self.trait_id in session.game.traits
                and render_button(_("Remove"), remove_trait(self.trait_id), "line.apart"),
                label=_("Save") if self.trait_id else _("Add trait"),
            ),
        )
