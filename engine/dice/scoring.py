"""How one d20 is scored. Both task resolution and the odds use this module."""

from functools import lru_cache
from typing import NamedTuple

D20_SIDES = 20
ROLLOVER_FOCUS_BONUS = 2
_FACE_STOP = D20_SIDES + 1  # The exclusive end of a range that includes the highest face.


class Scoring(NamedTuple):
    """The faces that are a success, a critical or a complication for one roller."""

    hits: range
    criticals: range
    complications: range
    face_bonus: int | None = None  # The number added to each face in roll-over, otherwise None.

    def score_face(self, face: int) -> tuple[int, bool]:
        """Return the successes that `face` scores, and whether it is a complication."""
        return (face in self.hits) + (face in self.criticals), face in self.complications

    def without_complications(self) -> Scoring:
        return self._replace(complications=range(_FACE_STOP, _FACE_STOP))

    def get_bands(self) -> list[tuple[int, bool, int]]:
        """Return (successes, is_complication, face_count) for each run of equivalent faces."""
        hits, criticals, complications, _ = self
        boundaries = {hits.start, hits.stop, criticals.stop, complications.start, _FACE_STOP}
        bands, start = [], 1
        for stop in sorted(boundaries):
            if stop > start:
                bands.append((*self.score_face(start), stop - start))
                start = stop
        return bands


@lru_cache(maxsize=1024)
def make_roll_under_scoring(
    target_number: int, max_critical: int, complication_range: int
) -> Scoring:
    """Return the scoring of the published rules, in which a 1 always scores two successes."""
    max_hit = min(target_number, D20_SIDES) or 1
    max_critical = min(max_critical, max_hit) or 1
    return Scoring(
        hits=range(1, max_hit + 1),
        criticals=range(1, max_critical + 1),
        complications=range(_FACE_STOP - complication_range, _FACE_STOP),
    )


def make_roll_over_scoring(face_bonus: int, difficulty_number: int) -> Scoring:
    """Return the scoring in which a face plus `face_bonus` must reach `difficulty_number`."""
    min_hit = min(max(1, difficulty_number - face_bonus), _FACE_STOP)
    return Scoring(
        hits=range(min_hit, _FACE_STOP),
        criticals=range(1, 1),
        complications=range(D20_SIDES, _FACE_STOP),
        face_bonus=face_bonus,
    )
