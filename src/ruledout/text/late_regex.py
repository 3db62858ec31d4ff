"""Compile a module's regular expression when it is first used.

Most commands import far more than they use, and importing `re` itself is an eighth of a hook's run.
"""

TYPE_CHECKING = False


class _LatePattern:
    def __init__(self, expression: str, flags: int = 0) -> None:
        self._arguments = expression, flags

    def __getattr__(self, name: str) -> object:
        import re

        found = vars(self)[name] = getattr(re.compile(*self._arguments), name)
        return found


if TYPE_CHECKING:
    import re

    late = re.compile
else:
    late = _LatePattern
