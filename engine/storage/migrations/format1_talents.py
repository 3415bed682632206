"""Talents as format 1 stored them: one set of effects, one condition, and twelve presets.

Do not change the presets. The migration compares a talent with them to detect a user's edits.
"""

import re
from typing import Literal, NamedTuple

from ...talents.effects import NO_EFFECTS, Effects
from ...talents.model import Ability
from ...types import DISCIPLINES, DisciplineName, Payment, System


class Format1Talent(NamedTuple):
    name: str
    effects: Effects = NO_EFFECTS
    effects_2e: Effects | None = None
    discipline: DisciplineName = ""
    bought_with: Literal["", Payment] = ""
    systems: tuple[System, ...] = ()
    assisting: bool = False
    situational: bool = False

    def abilities(self, *, second_edition: bool) -> tuple[Ability, ...]:
        effects = self.effects
        if second_edition and self.effects_2e is not None:
            effects = self.effects_2e
        ability = Ability(
            effects,
            part="assisting" if self.assisting else "leading",
            disciplines=(self.discipline,) if self.discipline else (),
            systems=self.systems,
            bought_with=self.bought_with,
            situational=self.situational,
        )
        return () if effects == NO_EFFECTS else (ability,)


_REROLL = Effects(rerolls=1)
_FREE_DIE = Format1Talent("", Effects(free_dice=1), situational=True)
_PRESETS = {
    "advancedsensorsuites": Format1Talent(
        "", NO_EFFECTS, Effects(ship_dice=1), systems=("sensors",)
    ),
    "advisor": Format1Talent("", _REROLL, discipline="command", assisting=True),
    "augmentedability": Format1Talent(
        "", Effects(successes=1, complication_range=2), situational=True
    ),
    "bold": Format1Talent("", _REROLL, bought_with="threat"),
    "cautious": Format1Talent("", _REROLL, bought_with="momentum"),
    "computerexpertise": _FREE_DIE,
    "dedicatedfocus": Format1Talent(
        "", Effects(bonus_per_critical=1), Effects(double_focus=1), situational=True
    ),
    "iknowmyship": _FREE_DIE,
    "juryrig": Format1Talent(
        "", Effects(difficulty=-2), discipline="engineering", situational=True
    ),
    "packtactics": Format1Talent("", Effects(bonus=1), assisting=True, situational=True),
    "technicalexpertise": Format1Talent(
        "", Effects(rerolls=1, ship_reroll=1), systems=("computers", "sensors")
    ),
    "testingatheory": _FREE_DIE,
}


def get_format_1_preset(name: str) -> Format1Talent:
    """Return the preset that format 1 applied to a talent called `name`."""
    base_name, *qualifiers = re.split(r"[:(\[]|\s[-\u2013\u2014]\s", name, maxsplit=1)
    preset_key = re.sub(r"[\W_]", "", base_name.casefold())
    words = re.findall(r"\w+", name.casefold())
    disciplines = (candidate for word in words for candidate in DISCIPLINES if candidate == word)
    discipline: DisciplineName = next(disciplines, "")
    preset = _PRESETS.get(preset_key)
    if preset is None and not qualifiers:
        preset = _PRESETS.get(preset_key.removesuffix(discipline))
    if preset is None:
        return Format1Talent(name)
    if preset.bought_with:
        return preset._replace(name=name, discipline=discipline, situational=not discipline)
    return preset._replace(name=name)
