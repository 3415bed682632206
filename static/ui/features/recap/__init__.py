"""A mission's story, for the players."""

from ...app.actions import dialog_action
from ...lazy import lazy_imports

with lazy_imports():
    from . import dialog


open_recap = dialog_action("recap.open_recap", lambda: dialog.RecapDialog)
