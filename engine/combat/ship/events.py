"""The events of ship combat."""

from typing import Literal, NamedTuple

from ...codec import stored_as
from ...crew.ship_state import OngoingEffectKey
from ...types import ActionKey, Actor, ShakenEffect, ShipFate, Station, SystemName, SystemState


class ShipHitSettled(NamedTuple):
    actor: Actor
    target: Actor
    weapon: str  # Empty for Persistent damage.
    through: int | None  # This and `shields` are None if they are redacted.
    shields: int | None
    breaches: int = 0
    shaken: bool = False
    kind: Literal["ship-struck"] = "ship-struck"


class Breached(NamedTuple):
    actor: Actor  # The ship.
    system: SystemName
    breaches: int
    state: Literal["", SystemState] = ""  # Empty if it is redacted.
    fate: ShipFate = ""  # Set only if these breaches caused it.
    face: int = 0
    kind: Literal["breach"] = "breach"


class ShipShaken(NamedTuple):
    actor: Actor
    result: ShakenEffect
    face: int = 0
    kind: Literal["jolt"] = "jolt"


@stored_as(is_applied="stands")
class OrderCarriedOut(NamedTuple):
    """A station's action has been carried out."""

    actor: Actor
    ship: Actor
    action: ActionKey
    system: SystemName = ""
    gain: int | None = None  # The Shields or Power regained, or 1 if the shields were raised.
    is_applied: bool = True  # False if a reroll or a correction has reverted the order.
    kind: Literal["order"] = "order"


# fmt: off
ShipChange = Literal[
    "shields", "power", "resistance", "breaches", "patched", "lowered", "wrecked", "by_system",
    "impact", "refit", "effect", "post", "casualty", "victim", "kept",
]
# fmt: on


@stored_as(change="what")
class ShipChanged(NamedTuple):
    actor: Actor
    change: ShipChange
    amount: int = 0  # The difference, or 1 if a switch was turned on.
    system: SystemName = ""
    effect: Literal["", OngoingEffectKey] = ""  # The effect that ended.
    station: Literal["", Station] = ""
    name: str = ""  # The officer who takes the station or is injured.
    kind: Literal["ship"] = "ship"


ShipEvent = ShipHitSettled | Breached | ShipShaken | OrderCarriedOut | ShipChanged
