"""The base class of the app's named tuples in the page, shipped as `_records`. See slimming.py."""

from collections import _tuplegetter  # type: ignore[attr-defined]
from collections.abc import Iterable
from typing import Any, ClassVar, Self

_tuple_new = tuple.__new__


class Record(tuple[Any, ...]):
    """The interface of `NamedTuple`, derived from the signature of the subclass's `__new__`."""

    __slots__ = ()
    _fields: ClassVar[tuple[str, ...]]
    _field_defaults: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        code, defaults = cls.__new__.__code__, cls.__new__.__defaults__ or ()
        fields = code.co_varnames[1 : code.co_argcount]
        cls._fields = cls.__match_args__ = fields  # type: ignore[attr-defined,misc]
        cls._field_defaults = dict(
            zip(fields[len(fields) - len(defaults) :], defaults, strict=True)
        )
        for index, name in enumerate(fields):
            setattr(cls, name, _tuplegetter(index, None))

    @classmethod
    def _make(cls, values: Iterable[Any]) -> Self:
        return cls(*values)

    def _replace(self, /, **changes: Any) -> Self:
        record = _tuple_new(type(self), map(changes.pop, self._fields, self))  # noqa: B912
        if changes:
            raise TypeError(f"Got unexpected field names: {list(changes)!r}")
        return record

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self._asdict().items())
        return f"{type(self).__name__}({arguments})"
