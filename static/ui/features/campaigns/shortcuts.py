"""The dialog that lists the keyboard shortcuts."""

from ...app.session import Dialog, Session
from ...components.markup import Html, h
from ...i18n import N_, _

_SHORTCUTS = (
    (N_("R"), N_("Roll")),
    (N_("D"), N_("Type your own dice; Escape leaves the field")),
    (N_("P, A, S"), N_("The next person, attribute or second score; with Shift, the one before")),
    (N_("0 to 5"), N_("Difficulty")),
    (N_("F, B, H"), N_("Focus, buy a die, help")),
    (N_("M, T"), N_("Momentum or Threat up; with Shift, down")),
    (N_("U or Ctrl+Z"), N_("Undo; with Shift, Redo")),
    (N_("C, L"), N_("Crew, Log")),
    ("?", N_("This list")),
)


class ShortcutsDialog(Dialog):
    title = N_("Keyboard")
    is_picker = True

    def render(self, session: Session) -> Html:
        rows = [(h("dt", _(keys)), h("dd", _(description))) for keys, description in _SHORTCUTS]
        return h("dl.shortcuts", rows)
