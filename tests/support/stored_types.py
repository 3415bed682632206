"""The record types at the root of each stored value, and of what devices send each other."""

from engine.commands.registry import AnyCommand
from engine.multiplayer import messages
from engine.multiplayer.seat_registry import SeatRegistry
from engine.storage.backup import CampaignBackup
from engine.storage.campaign import CampaignMetadata
from engine.storage.history import Change, History
from engine.table import sharing
from ui.app.ui_state import SavedForms, SavedTaskForm
from ui.features.table.guest_session import ReconnectState
from ui.features.table.records import Invitation

ROOT_TYPES = {
    "save": History,
    "change": Change,
    "label": CampaignMetadata,
    "backup": CampaignBackup,
    "setup": SavedTaskForm,
    "forms": SavedForms,
    "seats": SeatRegistry,
    "invitation": Invitation,
    "ticket": ReconnectState,
}
WIRE_TYPES = (
    AnyCommand,
    messages.GuestMessage,
    messages.HostMessage,
    messages.ClientState,
    sharing.SharedTask,
    sharing.SharedScene,
)
