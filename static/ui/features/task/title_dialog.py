"""The dialog that gives the next task a title."""

from engine.refusal import check_length
from engine.rules.limits import MAX_PHRASE_LENGTH

from ...app.actions import action
from ...app.session import Dialog, Session
from ...components.controls import render_bar
from ...components.forms import render_text_field
from ...components.markup import Html, join
from ...i18n import N_, _
from ..common import render_form_buttons
from .draft_actions import clear_title


@action("task.titling.title_task")
def save_title(session: Session) -> None:
    title = session.forms[TaskTitleDialog.form_key].get_text("title")
    check_length(N_("The title"), title, MAX_PHRASE_LENGTH)
    session.draft = session.draft._replace(title=title)
    if not title:
        clear_title.run(session)
    session.forms.finish(TaskTitleDialog.form_key)
    session.close_all_dialogs()


class TaskTitleDialog(Dialog):
    title = N_("Title this task")
    is_picker = True
    form_key = "task-title"

    def __init__(self, session: Session) -> None:
        session.forms.initialize(self.form_key, {"title": session.draft.title})
        session.focus_target_id = f"f-{self.form_key}/title"

    def render(self, session: Session) -> Html:
        form = session.forms[self.form_key]
        return join(
            render_bar(render_text_field(_("What it is for"), form, "title", save_title())),
            render_form_buttons(form, save_title()),
        )
