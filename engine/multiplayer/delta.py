"""The difference between two records, as a JSON list of `[path, value]` changes.

A change with no value, `[path]`, removes a key from a mapping.
"""

from collections.abc import Iterator, Mapping
from types import UnionType
from typing import Any, get_args, get_origin

from ..codec import encode, get_decoder, get_field, get_fields
from ..refusal import Refusal

Delta = list[Any]


def _get_id(record: object) -> object:
    """Return the value that `record` stores under "key", or `None` if it has no such field."""
    field = get_fields(type(record)).get("key")
    return None if field is None else getattr(record, field.name)


def _iterate_changes(old: Any, new: Any, path: list[str]) -> Iterator[Delta]:
    if isinstance(new, dict) and isinstance(old, dict):
        yield from ([[*path, key]] for key in old if key not in new)
        for key, item in new.items():
            if key not in old:
                yield [[*path, key], encode(item)]
            elif old[key] is not item and old[key] != item:
                yield from _iterate_changes(old[key], item, [*path, key])
    # A record with a different id is unrelated to `old`, so it is shorter to send it whole.
    elif type(old) is type(new) and hasattr(new, "_fields") and _get_id(old) == _get_id(new):
        for field_key, old_value, new_value in zip(get_fields(type(new)), old, new, strict=True):
            if old_value is not new_value and old_value != new_value:
                yield from _iterate_changes(old_value, new_value, [*path, field_key])
    else:
        yield [path, encode(new)]


def compute_delta[Record: tuple[Any, ...]](old: Record, new: Record) -> Delta:
    """Return the delta that turns `old` into `new`."""
    return list(_iterate_changes(old, new, []))


def _apply_change(value_type: Any, value: Any, path: list[str], operands: Delta) -> Any:
    """Return `value` with the change at `path` applied. `operands` is `[new_value]` or `[]`."""
    if not path:
        return get_decoder(value_type)(operands[0])
    key, *remaining_path = path
    if get_origin(value_type) is UnionType:
        value_type = get_args(value_type)[0]
    if get_origin(value_type) is Mapping:
        if not (remaining_path or operands):
            return {item_key: item for item_key, item in value.items() if item_key != key}
        return {
            **value,
            key: _apply_change(get_args(value_type)[1], value.get(key), remaining_path, operands),
        }
    name = get_field(type(value), key).name
    field_type = type(value).__annotations__[name]
    return value._replace(
        **{name: _apply_change(field_type, getattr(value, name), remaining_path, operands)}
    )


def apply_delta[Record: tuple[Any, ...]](record: Record, delta: Delta) -> Record:
    """Return `record` with `delta` applied. Raises `Refusal` if `delta` does not match it."""
    try:
        for path, *operands in delta:
            record = _apply_change(type(record), record, path, operands)
    except Refusal:
        raise
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise Refusal("damaged", "A change does not match the record that it is for.") from error
    return record
