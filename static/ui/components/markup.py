"""Builds HTML strings. Any text that is not already `Html` is escaped."""

import re
from collections.abc import Iterable
from functools import cache

from engine.cache import cache_last_call as cache_last_call  # for views


class Html(str):
    """A string of markup, which is not escaped again."""

    __slots__ = ()


# Booleans and None render as nothing, so `condition and node` is a valid child.
type Node = str | bool | Iterable[Node] | None
type Attribute = str | int | None
EMPTY_HTML = Html()
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")


def _render_nodes(nodes: Iterable[Node]) -> str:
    text = ""
    for node in nodes:
        if type(node) is Html:
            text += node
        elif type(node) is str:
            text += escape(node)
        elif node and node is not True:
            text += _render_nodes(node)
    return text


def join(*nodes: Node) -> Html:
    return Html(_render_nodes(nodes))


def interpolate(template: str, /, **nodes: Node) -> Html:
    """Return a translated `template` as HTML, with each `{name}` filled from `nodes`."""
    parts = _PLACEHOLDER.split(template)
    return join([nodes[part] if index % 2 else part for index, part in enumerate(parts)])


@cache
def _parse_selector(selector: str) -> tuple[str, str]:
    """Return the start tag without its ">", and the end tag, for `tag.class1.class2`."""
    name, *classes = selector.split(".")
    class_list = " ".join(filter(None, classes))
    start = f'<{name} class="{class_list}"' if class_list else f"<{name}"
    return start, "" if name == "input" else f"</{name}>"


def h(selector: str, /, *children: Node, **attributes: Attribute) -> Html:
    """Return an element, given a `selector` of the form `tag.class1.class2`.

    An underscore in an attribute's name becomes a hyphen. None or False omits the attribute.
    """
    start, end = _parse_selector(selector)
    for name, value in attributes.items():
        if isinstance(value, str):
            start += f' {name.replace("_", "-")}="{escape(value)}"'
        elif value is not None and value is not False:
            start += f" {name.replace('_', '-')}" + ("" if value is True else f'="{value}"')
    return Html(f"{start}>{_render_nodes(children)}{end}")
