"""The effects that a talent can have on a task."""

from typing import NamedTuple

from ..message import N_
from ..refusal import check_range
from ..rules.limits import MAX_EFFECT


class Effects(NamedTuple):
    """Every field is an integer, and flags are 0 or 1, so that effects can be summed."""

    rerolls: int = 0
    ship_reroll: int = 0  # A reroll can apply to the ship's die.
    free_dice: int = 0
    successes: int = 0
    double_focus: int = 0  # Faces up to twice the discipline are criticals.
    bonus: int = 0  # Bonus Momentum.
    bonus_per_critical: int = 0
    difficulty: int = 0
    complication_range: int = 0
    ship_dice: int = 0
    focus: int = 0  # The leader counts as having a focus.
    lends: int = 0  # The leader may use the holder's discipline.
    passes: int = 0  # The task succeeds without a roll.
    fewer_dice: int = 0
    set_dice: int = 0  # The number of the leader's dice that are set to 1.
    set_help: int = 0  # The holder's assisting die is set to 1.
    set_ship: int = 0  # The ship's die is set to 1.
    second_try: int = 0  # The holder's assisting die is rerolled if it scores no success.
    second_tries: int = 0  # Like `second_try`, for every assistant.
    ship_double_focus: int = 0
    ship_range: int = 0  # Extra complication range for the ship's dice only.
    ignored_complications: int = 0
    ignored_traits: int = 0
    # These apply to extended tasks.
    impact: int = 0
    ignores_resistance: int = 0
    progression: int = 0
    scrutinize: int = 0

    @property
    def extended_task_effects(self) -> tuple[int, ...]:
        return self.impact, self.ignores_resistance, self.progression, self.scrutinize

    def check(self) -> None:
        for field, value in zip(self._fields, self, strict=True):
            check_range(_LABELS[field], value, *EFFECT_LIMITS[field])


_LABELS = {
    "rerolls": N_("Rerolls"),
    "ship_reroll": N_("Ship reroll"),
    "free_dice": N_("Free dice"),
    "successes": N_("Successes"),
    "double_focus": N_("Double focus"),
    "bonus": N_("Bonus"),
    "bonus_per_critical": N_("Bonus per critical"),
    "difficulty": N_("Difficulty"),
    "complication_range": N_("Complication range"),
    "ship_dice": N_("Ship dice"),
    "focus": N_("Focus"),
    "lends": N_("Lends"),
    "passes": N_("Passes"),
    "fewer_dice": N_("Fewer dice"),
    "set_dice": N_("Set dice"),
    "set_help": N_("Set help"),
    "set_ship": N_("Set ship"),
    "second_try": N_("Second try"),
    "second_tries": N_("Second tries"),
    "ship_double_focus": N_("Ship double focus"),
    "ship_range": N_("Ship range"),
    "ignored_complications": N_("Ignored complications"),
    "ignored_traits": N_("Ignored traits"),
    "impact": N_("Impact"),
    "ignores_resistance": N_("Ignores resistance"),
    "progression": N_("Progression"),
    "scrutinize": N_("Scrutinize"),
}
# The inclusive (minimum, maximum) of each field.
EFFECT_LIMITS = {
    **dict.fromkeys(Effects._fields, (0, 1)),
    **dict.fromkeys(("rerolls", "successes", "bonus", "bonus_per_critical"), (0, MAX_EFFECT)),
    **dict.fromkeys(("impact", "progression", "scrutinize"), (0, MAX_EFFECT)),
    "free_dice": (0, 3),
    "difficulty": (-MAX_EFFECT, MAX_EFFECT),
    "complication_range": (-4, 4),
    "ship_range": (0, 4),
}
NO_EFFECTS = Effects()
