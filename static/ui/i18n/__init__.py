"""Translation through gettext, and the formatters for events, refusals and numbers.

With no catalogue installed, each message is its own English id and `gettext` is never imported.
"""

from typing import TYPE_CHECKING

from engine.message import N_ as N_
from engine.message import Message, Parameter

if TYPE_CHECKING:
    from gettext import NullTranslations

_catalogue: NullTranslations | None = None


def install_catalogue(catalogue: NullTranslations | None) -> None:
    """Translate with `catalogue` from now on. Call it before the first render, which is cached."""
    global _catalogue
    _catalogue = catalogue


def _get_template(message: Message) -> str:
    if message.plural_id:
        return _get_plural_template(message.id, message.plural_id, message.count)
    return _(message.id)


def _get_plural_template(singular: str, plural: str, count: int) -> str:
    if _catalogue is None:
        return singular if count == 1 else plural
    return _catalogue.ngettext(singular, plural, count)


def _fill_template(template: str, parameters: dict[str, Parameter]) -> str:
    for name, value in parameters.items():
        if isinstance(value, Message):
            parameters[name] = translate(value)
    return template.format_map(parameters)


def translate(message: Message) -> str:
    """Return the text of a message that the engine made, such as `Refusal.message`."""
    return message.format(_get_template)


def _(message_id: str, /, **parameters: Parameter) -> str:
    """Return the translation of `message_id`, with any `{name}` in it filled from `parameters`."""
    template = _catalogue.gettext(message_id) if _catalogue and message_id else message_id
    return _fill_template(template, parameters) if parameters else template


def pgettext(context: str, message_id: str, /, **parameters: Parameter) -> str:
    """Like `_`, for a short message whose English has several meanings."""
    template = _catalogue.pgettext(context, message_id) if _catalogue else message_id
    return _fill_template(template, parameters) if parameters else template


def ngettext(singular: str, plural: str, count: int, /, **parameters: Parameter) -> str:
    """Like `_`, in the form for `count`, which the templates call `{count}`."""
    parameters["count"] = count
    return _fill_template(_get_plural_template(singular, plural, count), parameters)
