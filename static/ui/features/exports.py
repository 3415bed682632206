"""Saves a file or copies text. A frame may block both, so the text can also be selected."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, final

from engine import Refusal
from engine.storage.repository import make_link_name

from ..app.actions import action
from ..app.platform import SaveResult
from ..app.session import Dialog, Session
from ..components.controls import (
    render_bar,
    render_button,
    render_copyable_text,
    render_disclosure,
    render_hint,
)
from ..components.markup import Html, Node, h
from ..i18n import N_, _
from .common import ExpandedSections, is_section_expanded, toggle_section

# By file extension. Android appends ".txt" to a name that does not match its media type.
_MEDIA_TYPES = {
    "csv": "text/csv",
    "html": "text/html",
    "json": "application/json",
    "md": "text/markdown",
    "txt": "text/plain",
}
_STATUS_TEXTS: dict[SaveResult | None, str] = {
    None: N_("Choose Save to Files to keep {name}."),
    "started": N_("{name} is on its way. No download?"),
    "shared": N_("{name} was saved or sent."),
    "cancelled": N_("{name} was not saved."),
    "failed": N_("{name} was not saved."),
}


@final
class Export:
    """A file offered to the user. `result` is None while the share sheet is open."""

    def __init__(self, name: str, text: str, on_saved: Callable[[], None]) -> None:
        self.name, self.text, self._on_saved = name, text, on_saved
        self.result: SaveResult | None = None

    @property
    def status_text(self) -> str:
        return _(_STATUS_TEXTS[self.result], name=self.name)

    def save(self, session: Session) -> None:
        def on_result(result: SaveResult) -> None:
            self.result = result
            if result in ("started", "shared"):
                self._on_saved()
            elif result == "failed":
                session.error_text = _("The share sheet did not open. Try again, or copy the text.")

        self.result, extension = None, self.name.rpartition(".")[2]
        session.get_state(LatestExport).export = self
        # Without a byte order mark, Excel reads a CSV file in the local code page.
        content = f"\ufeff{self.text}" if extension == "csv" else self.text
        session.platform.download(self.name, _MEDIA_TYPES[extension], content, on_result)


class LatestExport:
    export: Export | None = None


@action("exports.retry_export")
def retry_export(session: Session) -> None:
    """The share sheet opens only soon after a tap, and a long backup can take longer to build."""
    if export := session.get_state(LatestExport).export:
        export.save(session)


def export_file(
    session: Session, name: str, text: str, on_saved: Callable[[], None] = lambda: None
) -> Export:
    """Offer `text` as a file. `on_saved` is not called if the save is cancelled or fails."""
    export = Export(
        f"readyroom-{make_link_name(session.campaign.name)[:40]}-{name}", text, on_saved
    )
    export.save(session)
    if session.platform.framed:
        session.get_state(ExpandedSections).add("as-text")
    else:
        session.get_state(ExpandedSections).discard("as-text")
    return export


def render_export_status(session: Session, export: Export | None) -> Node:
    if export is None:
        return None
    shows_text = is_section_expanded(session, "as-text")
    return (
        render_bar(
            render_hint(export.status_text),
            export.result in ("cancelled", "failed")
            and render_button(_("Save the file"), retry_export(), "primary"),
            render_disclosure(_("Show it as text"), toggle_section("as-text"), shows_text),
        ),
        shows_text
        and render_copyable_text(_("Select and copy {name}", name=export.name), export.text, 6),
    )


class CopyResult(NamedTuple):
    name: str = ""
    text: str = ""
    status: str = ""


class CopyDialog(Dialog):
    """A dialog with texts to copy, by name. The status of a copy shows until its text changes."""

    last_copy = CopyResult()

    def get_texts(self, session: Session) -> Mapping[str, str]:
        raise NotImplementedError

    def render_copy_button(
        self, label: Node, name: str, text: str, style: str = "line"
    ) -> tuple[Html, Html]:
        """Return a button that copies the text called `name`, and its status line."""
        last_copy = self.last_copy
        status = last_copy.status if (last_copy.name, last_copy.text) == (name, text) else ""
        return render_button(label, copy_text(name), style), h(
            "p.hint.copied", status, role="status"
        )


@action("exports.copy")
def copy_text(session: Session, name: str) -> None:
    dialog = session.dialogs[-1] if session.dialogs else None
    if not isinstance(dialog, CopyDialog) or name not in (texts := dialog.get_texts(session)):
        raise Refusal("order", "That dialog has closed.")

    def on_done(is_copied: bool) -> None:
        status = (
            _("Copied.") if is_copied else _("Copying is blocked here: select the text instead.")
        )
        dialog.last_copy = CopyResult(name, texts[name], status)
        if not is_copied:
            session.get_state(ExpandedSections).add("as-text")

    session.platform.copy(texts[name], on_done)
