"""Serialized commands with one invalid value."""

from engine.codec import get_fields

EDGE_VALUES = [
    *(-1, 0, 1, 21, 10**30, 1.5, True, None),
    *("", " ", "é/", "x" * 600, "ship", "raider", "a", "hostile", "active", "rollover", "threat"),
    *([], [0], [-1], [1] * 40, [None], [{}], {}, {"": {}}, {"kind": []}),
]


def encode_with_defaults(value):
    """As `encode`, but with the fields that have their default too."""
    if hasattr(value, "_fields"):
        return {
            key: encode_with_defaults(part)
            for key, part in zip(get_fields(type(value)), value, strict=True)
        }
    if isinstance(value, dict):
        return {key: encode_with_defaults(part) for key, part in value.items()}
    return list(map(encode_with_defaults, value)) if isinstance(value, tuple) else value


def mutate_random_value(rng, data):
    if not isinstance(data, dict | list) or not data or rng.random() < 0.05:
        return rng.choice(
            [value for value in EDGE_VALUES if type(value) is type(data) or rng.random() < 0.1]
            or EDGE_VALUES
        )
    key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
    changed = data.copy()
    changed[key] = mutate_random_value(rng, data[key])
    return changed
