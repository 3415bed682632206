"""Random mutations of JSON values, and a format 1 backup to apply them to."""

import json
from pathlib import Path

FORMAT_1_BACKUP_PATH = Path(__file__).parents[1] / "fixtures/backup-format-1.json"
UNUSUAL_VALUES = (
    None,
    True,
    -1,
    0,
    1,
    7,
    21,
    10**12,
    1.5,
    "",
    "x",
    "2e",
    "a/b",
    "é" * 600,
    [],
    {},
    [0],
    [[]],
)


def list_slots(value):
    """Yield every (container, key) in a JSON value."""
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from list_slots(item)


def mutate_campaign(rng, campaign):
    part = campaign.get(rng.choice(("game", "game", "undo", "undo", "redo", "redo", "log", "")))
    slots = list(list_slots(part or campaign))
    # Sheets are most of the text, and the least of the risk.
    container, key = rng.choice([slot for slot in slots if "scores" not in slot[0]] or slots)
    value, chance = container[key], rng.random()
    if chance < 0.2:
        del container[key]
    elif chance < 0.45:
        container[key] = json.loads(json.dumps(rng.choice(UNUSUAL_VALUES)))
    elif chance < 0.6 and isinstance(container, list):
        container.insert(rng.randrange(len(container)), json.loads(json.dumps(value)))
    elif type(value) is int:
        container[key] += rng.choice((-20, -3, -1, 1, 3, 20))
    else:
        same_type_values = [
            other[name] for other, name in list_slots(campaign) if type(other[name]) is type(value)
        ]
        container[key] = json.loads(json.dumps(rng.choice(same_type_values)))
