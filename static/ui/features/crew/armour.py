"""The armour section of a sheet's form."""

from collections.abc import Iterable

from engine.catalogue.armour import STANDARD_ARMOUR, get_protection, get_standard_armour
from engine.crew.equipment import Armour
from engine.types import RulesId

from ...app.actions import action
from ...app.session import Session
from ...components.controls import ActionCall, render_button, render_section
from ...components.forms import Form, render_checkbox_field, render_number_field, render_text_field
from ...components.markup import Html, h
from ...i18n import N_, _
from ...i18n.gear import get_protection_label
from .rows import FormRow, RowList

ARMOUR_ROWS = RowList("armour")
_CUSTOM_ARMOUR = Armour(N_("Custom armour"), 1)


def _build_row(armour: Armour) -> FormRow:
    return {
        "name": armour.name,
        # An empty field means the standard value in the campaign's edition.
        "protection": None if armour.standard in STANDARD_ARMOUR else armour.protection,
        "worn": armour.worn,
        "standard": armour.standard,
    }


def build_armour_fields(items: Iterable[Armour]) -> dict[str, object]:
    return ARMOUR_ROWS.build_fields(map(_build_row, items))


def _get_default_armour(form: Form, number: int) -> Armour:
    standard = form.get_text(ARMOUR_ROWS.get_field_name(number, "standard"))
    return get_standard_armour(standard) if standard in STANDARD_ARMOUR else _CUSTOM_ARMOUR


def _read_row(form: Form, number: int, rules: RulesId) -> Armour:
    armour, protection_field = (
        _get_default_armour(form, number),
        ARMOUR_ROWS.get_field_name(number, "protection"),
    )
    if form.get_text(protection_field):
        armour = armour._replace(
            protection=form.parse_number(protection_field, get_protection_label(rules)), standard=""
        )
    return armour._replace(
        name=form.get_text(ARMOUR_ROWS.get_field_name(number, "name")) or armour.name,
        worn=bool(form.get_text(ARMOUR_ROWS.get_field_name(number, "worn"))),
    )


def read_armour(form: Form, rules: RulesId) -> tuple[Armour, ...]:
    return tuple(_read_row(form, number, rules) for number in ARMOUR_ROWS.list_numbers(form))


@action("crew.armour.add_armour")
def add_armour(session: Session, form_key: str, standard: str) -> None:
    armour = get_standard_armour(standard) if standard else _CUSTOM_ARMOUR._replace(name="")
    number = ARMOUR_ROWS.add(session.forms, form_key, _build_row(armour))
    if not standard:
        session.focus_target_id = (
            f"f-{session.forms[form_key].get_field_id(ARMOUR_ROWS.get_field_name(number, 'name'))}"
        )


@action("crew.armour.remove_armour")
def remove_armour(session: Session, form_key: str, number: int) -> None:
    ARMOUR_ROWS.remove(session.forms, form_key, number)


def _render_row(form: Form, number: int, rules: RulesId, save: ActionCall) -> Html:
    default = _get_default_armour(form, number)
    name, protection_field, worn = (
        ARMOUR_ROWS.get_field_name(number, part) for part in ("name", "protection", "worn")
    )
    remove = remove_armour(form.key, number)
    label = _("Remove {name}", name=form.get_text(name) or _(default.name))
    return h(
        "div.piece",
        render_text_field(_("Armour"), form, name, save, placeholder=_(default.name)),
        render_number_field(
            _("Rating"), form, protection_field, save, get_protection(default, rules)
        ),
        render_checkbox_field(_("Worn"), form, worn),
        render_button("×", remove, "step", aria_label=label),
        id=f"armour-{number}",
    )


def render_armour_section(form: Form, rules: RulesId, save: ActionCall) -> Html:
    numbers = ARMOUR_ROWS.list_numbers(form)
    owned_ids = {_get_default_armour(form, number).standard for number in numbers}
    standard = [
        render_button(f"+ {_(name)}", add_armour(form.key, key), "chip")
        for key, (name, _protection) in STANDARD_ARMOUR.items()
        if key not in owned_ids
    ]
    return render_section(
        _("Armour"),
        [_render_row(form, number, rules, save) for number in numbers],
        h(
            "div.bar.adds",
            standard,
            render_button(_("+ Custom armour"), add_armour(form.key, ""), "chip"),
        ),
    )
