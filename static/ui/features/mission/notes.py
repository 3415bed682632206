"""The dialogs that add a note to the log, and that title an earlier roll."""

from engine import Refusal
from engine.commands.notes import Note, TitleRoll
from engine.events import Rolled, RollTitled

from ...app.actions import action
from ...app.session import Dialog, Session
from ...components.controls import render_action_select, render_bar, render_hint, render_labelled
from ...components.forms import render_checkbox_field, render_text_field
from ...components.markup import Html, join
from ...i18n import N_, _
from ...i18n.events import format_event_summary
from ..common import render_form_buttons
from . import open_note, open_roll_title

_MAX_LISTED_ROLLS = 40


@action("mission.notes.add_note")
def add_note(session: Session) -> None:
    form = session.forms[NoteDialog.form_key]
    session.dispatch(
        Note(form.get_text("text"), bool(form.get_text("hidden"))),
        lambda: session.finish_dialog(form.key),
    )


class NoteDialog(Dialog):
    title = N_("Note")
    is_picker = True
    form_key = "note"

    def __init__(self, session: Session) -> None:
        session.forms.initialize(self.form_key, {}, _("a note"), open_note())
        session.focus_target_id = f"f-{self.form_key}/text"

    def render(self, session: Session) -> Html:
        form = session.forms[self.form_key]
        return join(
            render_bar(render_text_field(_("What happened"), form, "text", add_note())),
            render_checkbox_field(_("For the GM only"), form, "hidden"),
            render_hint(
                _("It goes into the log and, unless it is for the GM, into the players' recap.")
            ),
            render_form_buttons(form, add_note(), label=_("Add the note")),
        )


def _find_recent_rolls(session: Session) -> dict[str, Rolled]:
    """Return this mission's latest rolls by id, newest first, with their current titles."""
    rolls: dict[str, Rolled] = {}
    titles: dict[str, str] = {}
    for entry in session.campaign.journal.log(session.game.mission):
        for event in () if entry.is_undone else reversed(entry.events):
            if isinstance(event, RollTitled):
                titles.setdefault(event.roll_key, event.title)
            elif isinstance(event, Rolled) and event.key:
                rolls.setdefault(
                    event.key, event._replace(title=titles.get(event.key, event.title))
                )
        if len(rolls) >= _MAX_LISTED_ROLLS:
            break
    return rolls


@action("mission.notes.title_roll")
def title_roll(session: Session) -> None:
    dialog = session.get_dialog(RollTitleDialog)
    form = session.forms[dialog.form_key]
    if dialog.roll_id not in _find_recent_rolls(session):
        raise Refusal("missing", "That roll has been undone.")
    session.dispatch_if(
        form.is_edited("title"),
        TitleRoll(dialog.roll_id, form.get_text("title")),
        lambda: session.finish_dialog(form.key),
    )


class RollTitleDialog(Dialog):
    title = N_("Title a roll")
    is_picker = True

    def __init__(self, session: Session, roll_id: str) -> None:
        self.rolls = _find_recent_rolls(session)
        self.roll_id = roll_id or next(iter(self.rolls), "")
        if self.roll_id not in self.rolls:
            raise Refusal("order", "There is no roll to title in this mission's log.")
        self.form_key = f"title-{self.roll_id}"
        initial_values = {"title": self.rolls[self.roll_id].title}
        session.forms.initialize(
            self.form_key, initial_values, _("a roll's title"), open_roll_title(self.roll_id)
        )
        session.focus_target_id = f"f-{self.form_key}/title"

    def render(self, session: Session) -> Html:
        form, rules = session.forms[self.form_key], session.game.rules
        rolls = [
            (format_event_summary(event, rules, str), open_roll_title(key), key == self.roll_id)
            for key, event in self.rolls.items()
        ]
        return join(
            render_labelled(_("Which roll"), render_action_select(rolls)),
            render_bar(render_text_field(_("What it was for"), form, "title", title_roll())),
            render_form_buttons(form, title_roll()),
        )
