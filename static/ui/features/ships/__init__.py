"""Ship combat. Only these actions load at start-up; the submodules load on first use."""

from engine.queries.available_actions import AvailableActions

from ...app.actions import action, dialog_action
from ...app.session import Session
from ...components.controls import NO_ACTION, ActionCall
from ...lazy import lazy_imports

with lazy_imports():
    from . import order_editing, pickers
    from . import ship as ships_ship


@action("ships.to_station")
def select_station(session: Session) -> None:
    order_editing.select_default_order(session)


open_ship = dialog_action("ships.open_ship", lambda: ships_ship.ShipPicker)
open_stations = dialog_action("ships.open_stations", lambda: pickers.StationPicker)
open_ship_situation = dialog_action("ships.open_approach", lambda: pickers.ShipSituationPicker)


def get_ship_call(available: AvailableActions, ship_id: str) -> ActionCall:
    """Return the action that opens a ship's card. A player can open only the crew's ships."""
    return open_ship(ship_id) if available.can_use_sheet(ship_id) else NO_ACTION
