"""Converting records to JSON values and back, checked against their annotations.

A field's key in JSON is its attribute name, unless `stored_as` declares another. Keys are
permanent, because users' saves hold them. Attribute names are not.
"""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields
from functools import cache
from types import UnionType
from typing import Any, Literal, NamedTuple, get_args, get_origin

from .lazy_mapping import LazyMapping
from .refusal import Refusal

Decoder = Callable[[Any], Any]
_SCALAR_TYPES = (int, str, bool, type(None))
_FIELDS: dict[type, dict[str, Field]] = {}
_DECLARED_KEYS: dict[type, dict[str, str]] = {}


class Field(NamedTuple):
    name: str  # The attribute's name.
    key: str  # The key in JSON and in patch paths.
    default: Any  # It is MISSING if the field is always stored.


def stored_as[Record](**keys: str) -> Callable[[type[Record]], type[Record]]:
    """Declare the JSON key of each field of a record whose attribute has a different name."""

    def declare_keys(record_type: type[Record]) -> type[Record]:
        _DECLARED_KEYS[record_type] = keys
        return record_type

    return declare_keys


def get_tag(record_type: Any) -> str | None:
    """Return the `kind` that distinguishes an event or a command from the others in its union."""
    kinds = get_args(record_type.__annotations__.get("kind"))
    return kinds[0] if len(kinds) == 1 else None


def get_fields(record_type: Any) -> dict[str, Field]:
    """Return the fields of a named tuple or a dataclass by their JSON keys, in their order."""
    if record_type not in _FIELDS:
        _FIELDS[record_type] = _describe_fields(record_type)
    return _FIELDS[record_type]


def _describe_fields(record_type: Any) -> dict[str, Field]:
    if hasattr(record_type, "_fields"):
        defaults = dict.fromkeys(record_type._fields, MISSING) | record_type._field_defaults
    else:
        defaults = {field.name: field.default for field in fields(record_type)}
    if "kind" in defaults and get_tag(record_type):
        defaults["kind"] = MISSING
    keys = {name: name for name in defaults} | _DECLARED_KEYS.get(record_type, {})
    return {key: Field(name, key, defaults[name]) for name, key in keys.items()}


def get_field(record_type: Any, key: str) -> Field:
    """Return the field stored under `key`. Raises `Refusal` if `record_type` has none."""
    if field := get_fields(record_type).get(key):
        return field
    raise Refusal("unknown", "There is no field called {key}.", key=f"{key!r:.40}")


def encode(value: Any) -> Any:
    """Return `value` as JSON data, without the fields that have their default."""
    value_type: Any = type(value)
    if value_type in _SCALAR_TYPES or value_type is list:
        return value
    if value_type is tuple:
        return [item if type(item) in _SCALAR_TYPES else encode(item) for item in value]
    if value_type is dict or value_type is LazyMapping:
        return {key: encode(item) for key, item in value.items()}
    return {
        key: item if type(item) in _SCALAR_TYPES else encode(item)
        for name, key, default in get_fields(value_type).values()
        if (item := getattr(value, name)) != default
    }


def _check_type(value_type: type, data: Any) -> Any:
    if type(data) is not value_type:
        raise Refusal(
            "damaged",
            "Expected {type}, found {value}.",
            type=value_type.__name__,
            value=f"{data!r:.40}",
        )
    return data


def _look_up_choice(choices: Mapping[str, Any], data: Any) -> Any:
    if _check_type(str, data) not in choices:
        raise Refusal("unknown", "There is nothing called {value}.", value=f"{data!r:.40}")
    return choices[data]


def _make_record_decoder(record_type: Any) -> Decoder:
    record_fields, annotations = get_fields(record_type), record_type.__annotations__
    # Built when a field first occurs, because most records omit most of their fields.
    decoders: dict[str, Decoder] = {}

    def decode_record(data: Any) -> Any:
        values = {}
        for key, item in _check_type(dict, data).items():
            name = (record_fields.get(key) or get_field(record_type, key)).name
            if type(item) is not annotations[name]:
                if name not in decoders:
                    decoders[name] = get_decoder(annotations[name])
                try:
                    item = decoders[name](item)
                except Refusal as refusal:
                    raise Refusal(
                        refusal.reason, "{key}: {cause}", key=key, cause=refusal.message
                    ) from None
            values[name] = item
        try:
            return record_type(**values)
        except TypeError:
            required = (key for key, field in record_fields.items() if field.default is MISSING)
            missing_keys = ", ".join(key for key in required if key not in data)
            raise Refusal("damaged", "It lacks {keys}.", keys=missing_keys) from None

    return decode_record


def _make_union_decoder(members: tuple[Any, ...]) -> Decoder:
    """Return a decoder for an optional type, or for records that are tagged by `kind`."""
    if type(None) in members:
        decode_value = get_decoder(members[0])
        return lambda data: None if data is None else decode_value(data)
    types_by_tag = {str(get_tag(member)): member for member in members}
    return lambda data: get_decoder(
        _look_up_choice(types_by_tag, _check_type(dict, data).get("kind"))
    )(data)


@cache
def get_decoder(value_type: Any) -> Decoder:
    """Return a function that validates and decodes JSON data as `value_type`.

    It raises `Refusal`, with the reason "unknown" for a name that a later version may have added,
    and "damaged" for any other mismatch.
    """
    origin, args = get_origin(value_type), get_args(value_type)
    if value_type in _SCALAR_TYPES or origin is list:
        return lambda data: _check_type(origin or value_type, data)
    if origin is Literal:
        choices = {choice: choice for choice in args}
        return lambda data: _look_up_choice(choices, data)
    if origin is UnionType:
        return _make_union_decoder(args)
    if origin is Mapping:
        _, item_type = args
        decode_item = get_decoder(item_type)
        return lambda data: {
            key: decode_item(item) for key, item in _check_type(dict, data).items()
        }
    if origin is tuple:
        decode_item = get_decoder(args[0])
        return lambda data: tuple(map(decode_item, _check_type(list, data)))
    return _make_record_decoder(value_type)


def decode[Record](record_type: type[Record], data: object) -> Record:
    """Return `data` as a `record_type`. Raises `Refusal` as `get_decoder` describes."""
    decoded: Record = get_decoder(record_type)(data)  # type: ignore[arg-type]
    return decoded
