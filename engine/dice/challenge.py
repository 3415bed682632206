"""Challenge dice: the six-sided dice of the first edition."""

from typing import NamedTuple

from ..message import N_
from ..refusal import check_count, check_range

# The (score, Effect count) of each face from 1 to 6.
CHALLENGE_FACES = ((1, 0), (2, 0), (0, 0), (0, 0), (1, 1), (1, 1))
_SCORES, _EFFECT_COUNTS = zip(*CHALLENGE_FACES, strict=True)
MAX_CHALLENGE_DICE = 30


class ChallengeDice(NamedTuple):
    """A roll of challenge dice."""

    faces: tuple[int, ...] = ()
    rerolled: tuple[int, ...] = ()  # Indexes into `faces`.

    @property
    def total(self) -> int:
        return sum(_SCORES[face - 1] for face in self.faces)

    @property
    def effects(self) -> int:
        return sum(_EFFECT_COUNTS[face - 1] for face in self.faces)

    def check(self) -> None:
        check_count(N_("challenge dice"), len(self.faces), MAX_CHALLENGE_DICE)
        for face in self.faces:
            check_range(N_("A challenge die's face"), face, 1, len(CHALLENGE_FACES))
