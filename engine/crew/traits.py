"""Traits of a scene, a character or a ship."""

from typing import Literal, NamedTuple

from ..message import N_
from ..refusal import check_choice, check_length, check_range
from ..rules.limits import MAX_EFFECT, MAX_PHRASE_LENGTH

TraitEffect = Literal["harder", "easier", "wider", "narrower"]
# The change to (Difficulty, complication range) for each point of potency.
TRAIT_EFFECTS: dict[TraitEffect, tuple[int, int]] = {
    "harder": (1, 0),
    "easier": (-1, 0),
    "wider": (0, 1),
    "narrower": (0, -1),
}


class Trait(NamedTuple):
    name: str
    potency: int = 1
    effect: TraitEffect = "harder"
    hidden: bool = False  # Only the GM can see it.
    lasting: bool = False  # It remains when the scene ends.
    is_unnamed: bool = False  # A spend created it, and the buyer may still name it.

    def check(self) -> None:
        check_length(N_("A trait's name"), self.name, MAX_PHRASE_LENGTH, required=True)
        check_range(N_("Potency"), self.potency, 1, MAX_EFFECT)
        check_choice(N_("A trait's effect"), self.effect, TRAIT_EFFECTS)
