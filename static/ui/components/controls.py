"""The controls of every screen. Each carries the `ActionCall` that a tap on it runs."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NewType

from engine import Refusal
from engine.tasks.cost import Cost

from ..i18n import _, ngettext, translate
from ..i18n.terms import format_cost_parts
from .markup import EMPTY_HTML, Attribute, Html, Node, h, join

# A JSON array of an action's id and its arguments.
ActionCall = NewType("ActionCall", str)
# For a button that also shows a value, such as a die, when the seat may not use it.
NO_ACTION = ActionCall("")
# A browser takes about half a second to lay out a text area of this many characters.
MAX_SELECTABLE_LENGTH = 1_000_000


def format_aria_boolean(value: bool) -> str:
    """Return `value` as the value of an ARIA attribute."""
    return "true" if value else "false"


def render_button(label: Node, call: ActionCall, style: str = "", **attributes: Attribute) -> Html:
    if call == NO_ACTION:
        return h(f"button.{style}", label, type="button", disabled=True, **attributes)
    return h(f"button.{style}", label, type="button", data_do=call, **attributes)


def render_dialog_button(
    label: Node, call: ActionCall, style: str = "", **attributes: Attribute
) -> Html:
    """Return a button that opens a dialog."""
    return render_button(label, call, style, aria_haspopup="dialog" if call else None, **attributes)


def render_disclosure(label: Node, call: ActionCall, is_open: bool) -> Html:
    """Return a button that expands or collapses a section."""
    return render_button(label, call, "plain.fold", aria_expanded=format_aria_boolean(is_open))


def render_price(cost: Cost) -> Html:
    parts = [(" ", h(f"span.{pool}", text)) for pool, text in format_cost_parts(cost)]
    return h("span.price", parts or (" ", _("Free")))


def render_option(
    label: str,
    call: ActionCall,
    *,
    note: str = "",
    cost: Cost | None = None,
    refusal: Refusal | str | Literal[False] | None = None,
    on: bool | None = None,
    style: str = "",
) -> Html:
    """Return a button with a price and a note. A `refusal` dims it, and replaces the note."""
    note = translate(refusal.message) if isinstance(refusal, Refusal) else refusal or note
    return render_button(
        (h("b", label), cost is not None and render_price(cost), note and (" ", h("small", note))),
        call,
        f"offer.{style}.blocked" if refusal else f"offer.{style}",
        aria_pressed=None if on is None else format_aria_boolean(on),
    )


def render_options(*choices: Node) -> Html:
    return h("div.offers", choices)


def render_toggle(
    label: Node, call: ActionCall, on: bool, style: str = "", *, is_editable: bool = True
) -> Html:
    """Return an on/off button. Unless it `is_editable`, it is shown only while it is on."""
    if not is_editable:
        return render_toggle(label, NO_ACTION, on, style) if on else EMPTY_HTML
    return render_button(label, call, f"chip.{style}", aria_pressed=format_aria_boolean(on))


def render_step_button(
    sign: str, call: ActionCall, label: str, *, spent: bool = False, **attributes: Attribute
) -> Html:
    """Return a + or − button. `spent` dims it, because the value is at its limit."""
    style = "step.blocked" if spent else "step"
    return render_button(sign, call, style, aria_label=label, data_quick=True, **attributes)


def render_stepper(
    name: str,
    value: Node,
    decrement: ActionCall,
    increment: ActionCall,
    *,
    is_editable: bool = True,
) -> Html:
    if not is_editable:
        return h("span.stepper", value)
    return h(
        "span.stepper",
        render_step_button("−", decrement, _("Lower {name}", name=name)),
        value,
        render_step_button("+", increment, _("Raise {name}", name=name)),
    )


def render_radio(
    group: str, label: Node, call: ActionCall, is_selected: bool, shortcut: str | None = None
) -> Html:
    """Return one radio button of `group`."""
    radio = h(
        "input",
        type="radio",
        name=group,
        data_do=call,
        checked=is_selected,
        aria_keyshortcuts=shortcut,
    )
    return h("label.key", radio, h("span", label))


def render_radio_group(
    name: str, *choices: Node, style: str = "", testid: str | None = None
) -> Html:
    return h(f"div.keys.{style}", choices, role="group", aria_label=name, data_testid=testid)


def render_radio_options(
    name: str, options: Iterable[tuple[str, ActionCall, bool]], style: str = "words"
) -> Html:
    return render_radio_group(
        name,
        [render_radio(name, label, call, is_selected) for label, call, is_selected in options],
        style=style,
    )


def render_action_select(
    options: Iterable[tuple[str, ActionCall, bool]], style: str = "", **attributes: Attribute
) -> Html:
    """Return a select element that runs the call of an option as soon as it is chosen."""
    option_elements = [
        h("option", label, value=call, selected=is_selected) for label, call, is_selected in options
    ]
    return h(f"select.{style}", option_elements, data_chooses=True, **attributes)


def render_labelled(label: str, control: Node, style: str = "") -> Html:
    return h(f"label.field.{style}", h("span", label), control)


def render_checkbox(label: str, on: bool, **attributes: Attribute) -> Html:
    return h("label.check", h("input", type="checkbox", checked=on, **attributes), h("span", label))


def render_copyable_text(label: str, text: str, rows: int = 3) -> Html:
    """Return a read-only text area, from which the user can copy `text`."""
    if len(text) > MAX_SELECTABLE_LENGTH:
        return render_hint(
            ngettext(
                "The text has {count:,} character, too many to show. Save it as a file.",
                "The text has {count:,} characters, too many to show. Save it as a file.",
                len(text),
            )
        )
    # The HTML parser drops a textarea's leading newline, so add one for it to drop.
    return render_labelled(label, h("textarea.code", "\n", text, readonly=True, rows=rows), "wide")


def render_file_button(
    label: str, call: ActionCall, style: str = "", **attributes: Attribute
) -> Html:
    file_input = h("input", type="file", data_files=call, **attributes)
    return h(f"label.file.{style}", file_input, h("span", label))


@lru_cache(maxsize=16)
def render_icon(name: str, meaning: str = "") -> Html:
    """Return an icon that the style sheet draws, with no font. `meaning` is its accessible name."""
    if meaning:
        return h(f"i.icon.{name}", role="img", aria_label=meaning)
    return h(f"i.icon.{name}")


def render_section(title: str, *body: Node) -> Html:
    return h("section", h("h3", title), body)


def render_bar(*controls: Node) -> Html:
    return h("div.bar", controls)


def render_hint(*text: Node) -> Html:
    return h("p.hint", text)


def render_item_text(title: str, *notes: Node) -> Html:
    """Return the title and notes of a list item."""
    return h("div.about", h("b", title), [join(" ", h("small", note)) for note in notes if note])


def render_table(headings: list[str], rows: Iterable[list[str]], marked: str = "") -> Html:
    """Return a table whose first column has row headings. The column `marked` is highlighted."""
    columns = [h("th.on" if name == marked else "th", name, scope="col") for name in headings]
    body = [
        h("tr", h("th", name, scope="row"), [h("td", cell) for cell in cells])
        for name, *cells in rows
    ]
    element = h("table", h("thead", h("tr", columns)), h("tbody", body))
    return h(
        "div.scroll",
        element,
        tabindex=0,
        role="group",
        aria_label=_("Table by {column}", column=headings[0]),
    )
