"""The seats at a table. `rights` defines what each may do, and `visible` what each may see."""

from typing import Literal, NamedTuple


class Seat(NamedTuple):
    role: Literal["gm", "player", "display"]
    member_id: str = ""  # a player's character

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"


GM = Seat("gm")
DISPLAY = Seat("display")
