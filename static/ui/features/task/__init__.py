"""The task form: setting up the next task, and rolling it."""

from ...app.actions import action, dialog_action
from ...app.session import Session
from ...lazy import lazy_imports

with lazy_imports():
    from . import advisor, assistants, options, pickers, talents, title_dialog


open_focuses = dialog_action("task.open_focuses", lambda: pickers.FocusPicker)
open_dice = dialog_action("task.open_dice", lambda: pickers.DicePicker)
open_helpers = dialog_action("task.open_help", lambda: assistants.AssistantPicker)
open_assistant = dialog_action("task.open_assistant", lambda: assistants.AssistantDialog)
open_talents = dialog_action("task.open_talents", lambda: talents.TalentPicker)
open_task_options = dialog_action("task.open_more", lambda: options.TaskOptionsDialog)
open_advisor = dialog_action("task.open_advisor", lambda: advisor.AdvisorDialog)


@action("task.open_title")
def open_task_title(session: Session) -> None:
    session.open_dialog(title_dialog.TaskTitleDialog(session))
