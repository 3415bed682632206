"""Every key, choice and default that format 2 stored keeps its meaning."""

import json
from collections.abc import Mapping
from dataclasses import MISSING
from typing import Literal, get_args, get_origin

import pytest

from engine.codec import get_fields, get_tag
from tests.support.frozen import FORMAT_2_DIRECTORY, assert_contains, encode_with_defaults
from tests.support.stored_types import ROOT_TYPES

SCHEMA = json.loads((FORMAT_2_DIRECTORY / "schema.json").read_text())
SCALAR_TYPES = {"int": int, "str": str, "bool": bool, "json": list}


def assert_record_accepts(record_type, frozen_fields, path, visited):
    fields = get_fields(record_type)
    for key, frozen_field in frozen_fields.items():
        assert key in fields, f"{path} no longer has the stored key {key!r}"
        field_type = record_type.__annotations__[fields[key].name]
        assert_type_accepts(field_type, frozen_field["type"], f"{path}.{key}", visited)
        if "default" in frozen_field:
            default = encode_with_defaults(fields[key].default)
            assert_contains(default, frozen_field["default"], f"The default of {path}.{key}")
    for key in fields.keys() - frozen_fields.keys():
        assert fields[key].default is not MISSING, f"The new key {path}.{key} needs a default"


def assert_type_accepts(current_type, frozen_type, path, visited):
    """Assert that `current_type` can hold every value of `frozen_type`."""
    origin, arguments = get_origin(current_type), get_args(current_type)
    match frozen_type:
        case str():
            assert (origin or current_type) is SCALAR_TYPES[frozen_type], path
        case {"choices": choices}:
            assert origin is Literal, path
            assert set(choices) <= set(arguments), path
        case {"optional": inner_type}:
            assert type(None) in arguments, path
            assert_type_accepts(arguments[0], inner_type, path, visited)
        case {"array": item_type}:
            assert origin is tuple, path
            assert_type_accepts(arguments[0], item_type, f"{path}[]", visited)
        case {"mapping": item_type}:
            assert origin is Mapping, path
            assert_type_accepts(arguments[1], item_type, f"{path}[]", visited)
        case {"tagged": frozen_members}:
            members = {get_tag(member): member for member in arguments}
            for tag, member_type in frozen_members.items():
                assert tag in members, f"{path} no longer has the kind {tag!r}"
                assert_type_accepts(members[tag], member_type, f"{path}<{tag}>", visited)
        case {"record": name} if (name, current_type) not in visited:
            visited.add((name, current_type))
            assert_record_accepts(current_type, SCHEMA["records"][name], path, visited)


@pytest.mark.parametrize("root", SCHEMA["roots"])
def test_current_records_accept_the_format_2_schema(root):
    assert_type_accepts(ROOT_TYPES[root], SCHEMA["roots"][root], root, set())
