"""A typed value class for the hook path, where importing `dataclasses` or `typing` costs too much.

Subclass it as a keyword-only dataclass. Defaults are shared class attributes, so keep them immutable.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self, dataclass_transform

    @dataclass_transform(kw_only_default=True)
    class Struct:
        def but(self, **changes: Any) -> Self: ...

else:
    from types import SimpleNamespace

    class Struct(SimpleNamespace):
        def but(self, **changes):
            """A copy with some fields changed."""
            return type(self)(**{**vars(self), **changes})
