"""Loading frozen storage fixtures, and comparing current records with them."""

import json
import lzma
from dataclasses import is_dataclass
from functools import cache
from pathlib import Path

from engine.codec import get_fields

FORMAT_1_DIRECTORY = Path(__file__).parents[1] / "migrations" / "fixtures" / "format1"
FORMAT_2_DIRECTORY = Path(__file__).parents[1] / "fixtures" / "format2"
EVENINGS = ("1e-fight", "1e-battle", "2e-fight", "2e-battle")
FORMAT_2_FIXTURES = (*EVENINGS, "random-play")


@cache
def _read_fixture(directory, name):
    return json.loads(lzma.decompress((directory / f"{name}.json.xz").read_bytes()))


def load_format1_fixture(name):
    return _read_fixture(FORMAT_1_DIRECTORY, name)


def load_fixture(name):
    return _read_fixture(FORMAT_2_DIRECTORY, name)


def encode_with_defaults(value):
    """Return `value` as JSON data that includes the fields that have their default."""
    if hasattr(value, "_fields") or is_dataclass(value):
        value = {key: getattr(value, field.name) for key, field in get_fields(type(value)).items()}
    if hasattr(value, "items"):
        return {key: encode_with_defaults(item) for key, item in value.items()}
    return list(map(encode_with_defaults, value)) if isinstance(value, tuple | list) else value


def assert_contains(actual, expected, path):
    """Assert that every value in `expected` is in `actual`, whose records may have more keys."""
    if isinstance(expected, dict):
        assert isinstance(actual, dict), f"{path} is {actual!r}, expected an object"
        for key, item in expected.items():
            assert key in actual, f"{path} lacks the key {key!r}"
            assert_contains(actual[key], item, f"{path}.{key}")
    elif isinstance(expected, list):
        assert len(actual) == len(expected), f"{path} has the wrong length"
        for index, item in enumerate(expected):
            assert_contains(actual[index], item, f"{path}[{index}]")
    else:
        assert actual == expected, f"{path} is {actual!r}, expected {expected!r}"
