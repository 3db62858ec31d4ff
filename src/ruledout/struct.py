"""Typed values for the hook's path, where importing `dataclasses` or `typing` costs too much.

mypy sees a keyword-only dataclass and the real `Literal`. At run time they are the small stand-ins below.
"""

__all__ = ["Literal", "Struct", "get_args"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal, Self, dataclass_transform, get_args

    @dataclass_transform(kw_only_default=True)
    class Struct:
        def but(self, **changes: Any) -> Self: ...

else:
    from types import GenericAlias, SimpleNamespace

    class Struct(SimpleNamespace):
        """A value with named fields. Defaults are shared class attributes, so keep them immutable."""

        _names = frozenset()

        def __init_subclass__(cls):
            cls._names = cls._names.union(cls.__annotations__)

        def __init__(self, **fields):
            if not self._names.issuperset(fields):
                raise TypeError(f"{type(self).__name__} has no field {min(fields.keys() - self._names)!r}")
            self.__dict__.update(fields)

        def but(self, **changes):
            """Return a copy with some fields changed."""
            copy = type(self)(**changes)
            copy.__dict__.update(self.__dict__ | changes)
            return copy

    class Literal:
        __class_getitem__ = classmethod(GenericAlias)

    def get_args(literal):
        return literal.__args__
