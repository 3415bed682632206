"""Short descriptions of what each station's action does."""

from engine.types import ActionKey, RulesId

from . import N_, _

_NOTES: dict[ActionKey, str] = {
    "rally": N_("earns Momentum"),
    "damage-report": N_("the next repair is 1 easier"),
    "evasive-action": N_("the helm opposes attacks, and its own are 1 harder"),
    "attack-pattern": N_("the helm assists attacks, and the ship is 1 easier to hit"),
    "plot-course": N_("the helm's next task is easier"),
    "ram": N_("both ships take a hit"),
    "impulse": N_("move"),
    "warp": N_("move far, or leave"),
    "break-free": N_("of the tractor beam"),
    "targeting-solution": N_("the next attack rerolls a die, or picks the system"),
    "calibrate-weapons": N_("the next attack does +1 damage"),
    "modulate-shields": N_("+2 Resistance"),
    "defensive-fire": N_("tactical opposes attacks, and may hit back"),
    "tractor-beam": N_("holds a ship within Close range"),
    "cloak": N_("hidden, with no Shields, until it fires"),
    "scan-for-weakness": N_("the next attack on it does +2 damage or is Piercing"),
    "sensor-sweep": N_("for information"),
    "reveal": N_("a hidden ship can be attacked, at +2"),
    "calibrate-sensors": N_("the next Sensors task rerolls a die"),
    "regenerate-shields": N_("regain the officer's Engineering in Shields"),
    "damage-control": N_("patches a breach"),
    "power-management": N_("+1 Power"),
    "regain-power": N_("Reserve Power comes back"),
    "reroute-power": N_("that system's next die shows 1, and complications double"),
    "restore": N_("ends a system's impact"),
}
# These replace the entries of _NOTES in one edition.
_EDITION_NOTES: dict[RulesId, dict[ActionKey, str]] = {
    "1e": {
        "evasive-action": N_("attacks on and by the ship are 1 harder"),
        "attack-pattern": N_("the ship's attacks are 1 easier"),
        "impulse": N_("move to Long range"),
        "warp": N_("move, for 1 Power a zone"),
        "modulate-shields": N_("+1 Resistance until damage gets through"),
        "scan-for-weakness": N_("the next attack on it has Piercing 2"),
        "regenerate-shields": N_("+2 Shields"),
        "damage-control": N_("lifts a system's penalty"),
    },
}
_IMPROVEMENT_LABELS: dict[ActionKey, str] = {
    "regenerate-shields": N_("+{amount} Shields"),
    "power-management": N_("+{amount} Power"),
    "modulate-shields": N_("+{amount} Resistance"),
    "plot-course": N_("{amount} easier still"),
}


def get_order_note(key: ActionKey, rules: RulesId) -> str:
    """Return the description of the action `key`, or "" if it has none."""
    return _(_EDITION_NOTES.get(rules, {}).get(key) or _NOTES.get(key, ""))


def format_order_improvement(key: ActionKey, amount: int) -> str:
    """Return the label of the spend that improves the action `key` by `amount`."""
    return _(_IMPROVEMENT_LABELS[key], amount=amount)
