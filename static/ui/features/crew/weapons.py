"""The weapons section of a sheet's form, and the dialog for one weapon."""

import json
from collections.abc import Callable, Iterable

from engine import Refusal
from engine.catalogue import weapons as catalogue
from engine.codec import decode, encode
from engine.crew.equipment import Quality, QualityName, Range, Weapon, WeaponKind
from engine.crew.roster import Member
from engine.rules.editions import RULE_SETS
from engine.types import RulesId

from ...app.actions import action
from ...app.session import Dialog, Session
from ...components.controls import (
    render_action_select,
    render_bar,
    render_button,
    render_checkbox,
    render_dialog_button,
    render_disclosure,
    render_labelled,
    render_option,
    render_options,
    render_radio_options,
    render_section,
    render_toggle,
)
from ...components.forms import Form, render_number_field, render_text_field
from ...components.markup import Html, Node, h, join
from ...i18n import N_, _, translate
from ...i18n.gear import (
    HAND_COUNT_NAMES,
    WEAPON_KIND_LABELS,
    format_quality,
    format_weapon,
    get_damage_label,
)
from ..common import is_section_expanded, toggle_section
from .rows import FormRow, RowList

WEAPON_ROWS = RowList("arms")  # "weapons" is one of a ship's scores
_DEFAULT_NAME = "Custom weapon"
_ALL_WEAPONS_FOLD = "all-weapons"
# These are offered even while the full list is collapsed.
_COMMON_WEAPON_IDS = (
    *("unarmed", "knife", "phaser-1", "phaser-2", "phaser-3", "disruptor-pistol"),
    *("phaser-array", "phaser-bank", "disruptor-cannon", "photon-torpedo", "quantum-torpedo"),
)
_RANGE_LABELS: dict[Range, str] = {"close": N_("Close"), "medium": N_("Medium"), "long": N_("Long")}


def _build_row(weapon: Weapon) -> FormRow:
    """The name and damage are text fields, and the rest is JSON. Empty damage is the standard."""
    damage = None if weapon.standard else weapon.damage
    return {"chosen": json.dumps(encode(weapon)), "name": weapon.name, "damage": damage}


def build_weapon_fields(weapons: Iterable[Weapon]) -> dict[str, object]:
    return WEAPON_ROWS.build_fields(map(_build_row, weapons))


def _read_json_field(form: Form, number: int) -> Weapon:
    return decode(Weapon, json.loads(form.get_text(WEAPON_ROWS.get_field_name(number, "chosen"))))


def _read_with_name(form: Form, number: int) -> Weapon:
    weapon = _read_json_field(form, number)
    name = form.get_text(WEAPON_ROWS.get_field_name(number, "name"))
    return weapon._replace(name=name or weapon.name or _DEFAULT_NAME)


def _read_weapon(form: Form, number: int, rules: RulesId) -> Weapon:
    weapon, damage = _read_with_name(form, number), WEAPON_ROWS.get_field_name(number, "damage")
    if not form.get_text(damage):
        return weapon
    return catalogue.customize_weapon(
        weapon, rules, damage=form.parse_number(damage, N_("A weapon's damage"))
    )


def read_weapons(form: Form, rules: RulesId) -> tuple[Weapon, ...]:
    return tuple(_read_weapon(form, number, rules) for number in WEAPON_ROWS.list_numbers(form))


def _describe_weapon(form: Form, number: int, owner: Member, rules: RulesId) -> str:
    try:
        weapon = _read_weapon(form, number, rules)
        weapon.check()
    except Refusal as refusal:
        return translate(refusal.message)
    return format_weapon(weapon, owner, rules)


class WeaponFormDialog(Dialog):
    """A dialog whose form holds weapons."""

    def get_owner(self, session: Session) -> Member:
        raise NotImplementedError


@action("crew.weapons.add_standard")
def add_standard_weapon(session: Session, form_key: str, standard: str) -> None:
    WEAPON_ROWS.add(session.forms, form_key, _build_row(catalogue.get_standard_weapon(standard)))


@action("crew.weapons.add_custom")
def add_custom_weapon(session: Session) -> None:
    sheet = session.get_dialog(WeaponFormDialog)
    weapon = catalogue.make_blank_weapon(sheet.get_owner(session), session.game.rules)
    number = WEAPON_ROWS.add(session.forms, sheet.form_key, _build_row(weapon))
    edit_weapon.run(session, number)
    field_name = WEAPON_ROWS.get_field_name(number, "name")
    session.focus_target_id = f"f-{session.forms[sheet.form_key].get_field_id(field_name)}"


@action("crew.weapons.edit_weapon")
def edit_weapon(session: Session, number: int) -> None:
    session.open_dialog(WeaponDialog(session.get_dialog(WeaponFormDialog), number))


@action("crew.weapons.done")
def close_weapon(session: Session) -> None:
    session.close_dialog()
    session.scroll_target_id = "add-weapons"


@action("crew.weapons.remove_weapon")
def remove_weapon(session: Session) -> None:
    dialog = session.get_dialog(WeaponDialog)
    WEAPON_ROWS.remove(session.forms, dialog.form_key, dialog.number)
    close_weapon.run(session)


def _update_weapon(session: Session, update: Callable[[Weapon, RulesId], Weapon]) -> None:
    dialog = session.get_dialog(WeaponDialog)
    form = session.forms[dialog.form_key]
    weapon = update(_read_json_field(form, dialog.number), session.game.rules)
    field = form.get_field_id(WEAPON_ROWS.get_field_name(dialog.number, "chosen"))
    session.forms.set_field(field, json.dumps(encode(weapon)))


@action("crew.weapons.set_kind")
def set_kind(session: Session, kind: WeaponKind) -> None:
    _update_weapon(session, lambda weapon, rules: catalogue.set_weapon_kind(weapon, rules, kind))


@action("crew.weapons.set_figure")
def set_property(session: Session, name: str, value: str | int) -> None:
    _update_weapon(
        session, lambda weapon, rules: catalogue.customize_weapon(weapon, rules, **{name: value})
    )


@action("crew.weapons.set_escalation")
def set_escalation(session: Session, is_enabled: bool) -> None:
    _update_weapon(session, lambda weapon, _rules: weapon._replace(escalation=is_enabled))


@action("crew.weapons.set_quality")
def set_quality(session: Session, name: QualityName, amount: int | None) -> None:
    _update_weapon(
        session, lambda weapon, rules: catalogue.set_weapon_quality(weapon, rules, name, amount)
    )


def render_weapons_section(session: Session, form: Form, owner: Member) -> Html:
    rules, shows_all = session.game.rules, is_section_expanded(session, _ALL_WEAPONS_FOLD)
    weapons = {number: _read_with_name(form, number) for number in WEAPON_ROWS.list_numbers(form)}
    buttons = [
        render_option(
            weapon.name, edit_weapon(number), note=_describe_weapon(form, number, owner, rules)
        )
        for number, weapon in weapons.items()
    ]
    owned_ids = {weapon.standard for weapon in weapons.values()}
    standard = [
        render_button(
            f"+ {_(catalogue.get_standard_weapon(key).name)}",
            add_standard_weapon(form.key, key),
            "chip",
        )
        for key in catalogue.list_standard_weapon_ids(owner)
        if key not in owned_ids and (shows_all or key in _COMMON_WEAPON_IDS)
    ]
    return render_section(
        _("Weapons"),
        bool(buttons) and h("div.held", render_options(buttons)),
        h(
            "div.bar.adds",
            standard,
            render_dialog_button(_("+ Custom weapon"), add_custom_weapon(), "chip"),
            render_disclosure(
                _("All standard weapons"), toggle_section(_ALL_WEAPONS_FOLD), shows_all
            ),
            id="add-weapons",
        ),
    )


def _render_handling(weapon: Weapon, owner: Member) -> Html:
    kinds: tuple[WeaponKind, ...] = ("energy", "torpedo") if owner.is_ship else ("melee", "ranged")
    ranges = [
        (_(label), set_property("range", value), value == weapon.range)
        for value, label in _RANGE_LABELS.items()
    ]
    hands = [
        (_(label), set_property("hands", value), value == weapon.hands)
        for value, label in HAND_COUNT_NAMES.items()
    ]
    return h(
        "div.grid.halves",
        render_radio_options(
            _("Kind"),
            [(_(WEAPON_KIND_LABELS[kind]), set_kind(kind), kind == weapon.kind) for kind in kinds],
        ),
        render_radio_options(_("Range"), ranges)
        if owner.is_ship
        else render_radio_options(_("Hands"), hands),
    )


def _render_options(weapon: Weapon, owner: Member, rules: RulesId) -> Node:
    def render_flag(label: str, name: str, is_enabled: bool) -> Html:
        return render_checkbox(
            label, is_enabled, data_do=set_property(name, not is_enabled), id=f"weapon-{name}"
        )

    # Nothing is added to severity, so the printed-total option would have no effect on it.
    has_additions = owner.is_ship or RULE_SETS[rules].weapons_add_security
    return (
        has_additions
        and render_flag(_("Printed total: add nothing to it"), "is_total", weapon.is_total),
        owner.is_ship
        and not weapon.is_total
        and render_flag(_("Add Scale"), "adds_scale", weapon.adds_scale),
        (owner.is_npc or weapon.escalation)
        and render_checkbox(
            _("Escalation"), weapon.escalation, data_do=set_escalation(not weapon.escalation)
        ),
    )


def _render_qualities(weapon: Weapon, owner: Member, rules: RulesId) -> Html:
    current_amounts = dict(weapon.qualities)
    chips, amount_selects = [], []
    # Include the weapon's qualities from another edition, so that they can be removed.
    for name in dict.fromkeys((*catalogue.list_qualities(owner, rules), *current_amounts)):
        label, is_numbered = format_quality(Quality(name)), catalogue.is_rated_quality(name, rules)
        toggled_amount = None if name in current_amounts else 1 if is_numbered else 0
        chips.append(
            render_toggle(label, set_quality(name, toggled_amount), name in current_amounts)
        )
        if name in current_amounts and is_numbered:
            options = [
                (
                    str(value) if value else _("Not set"),
                    set_quality(name, value),
                    value == current_amounts[name],
                )
                for value in sorted({*range(1, 11), current_amounts[name]})
            ]
            amount_selects.append(
                render_labelled(label, render_action_select(options, id=f"amount-{name}"))
            )
    return render_section(
        _("Qualities"), render_bar(chips), bool(amount_selects) and render_bar(amount_selects)
    )


class WeaponDialog(Dialog):
    """Edits one weapon in place in the sheet's form. It has no save action of its own."""

    title = N_("Weapon")

    def __init__(self, sheet: WeaponFormDialog, number: int) -> None:
        self.sheet, self.form_key, self.number = sheet, sheet.form_key, number

    def render(self, session: Session) -> Html:
        form, rules, number = session.forms[self.form_key], session.game.rules, self.number
        owner, weapon = self.sheet.get_owner(session), _read_json_field(form, number)
        weapon = catalogue.resolve_weapon(weapon, rules)
        name, damage = (WEAPON_ROWS.get_field_name(number, part) for part in ("name", "damage"))
        return join(
            h(
                "div.named-figure",
                render_text_field(
                    _("Name"), form, name, close_weapon(), placeholder=weapon.name or _DEFAULT_NAME
                ),
                render_number_field(
                    get_damage_label(owner, rules), form, damage, close_weapon(), weapon.damage
                ),
            ),
            h(
                "p.total",
                h("small", _("In all:"), " "),
                _describe_weapon(form, number, owner, rules),
            ),
            _render_handling(weapon, owner),
            render_bar(_render_options(weapon, owner, rules)),
            _render_qualities(weapon, owner, rules),
            h(
                "div.bar.foot",
                render_button(_("Done"), close_weapon(), "primary"),
                render_button(_("Remove weapon"), remove_weapon(), "line.apart"),
            ),
        )
