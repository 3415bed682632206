"""The scores and Difficulty of each personal combat action, by edition."""

from typing import NamedTuple

from ...types import ActionKey, RulesId, ScoreNames


class ActionRule(NamedTuple):
    scores: ScoreNames
    difficulty: int
    aids: bool = False  # Its target is an ally.


_FIGHTING, _SHOOTING = ScoreNames("daring", "security"), ScoreNames("control", "security")
_FIRST_AID = ScoreNames("daring", "medicine")
_BOTH_EDITIONS: dict[ActionKey, ActionRule] = {
    "melee": ActionRule(_FIGHTING, 1),
    "ranged": ActionRule(_SHOOTING, 2),
    "parry": ActionRule(_FIGHTING, 1),
    "guard": ActionRule(ScoreNames("insight", "security"), 0, aids=True),
    "heal": ActionRule(ScoreNames("control", "medicine"), 2, aids=True),
}
ACTIONS: dict[RulesId, dict[ActionKey, ActionRule]] = {
    "1e": {
        **_BOTH_EDITIONS,
        "recover": ActionRule(ScoreNames("fitness", "command"), 2),
        "first-aid": ActionRule(_FIRST_AID, 1, aids=True),
    },
    "2e": {
        **_BOTH_EDITIONS,
        "duck": ActionRule(_SHOOTING, 0),
        "first-aid": ActionRule(_FIRST_AID, 2, aids=True),
        "treat": ActionRule(_FIRST_AID, 1, aids=True),
    },
    "rollover": {},
}
