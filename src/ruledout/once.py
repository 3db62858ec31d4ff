"""Let an object remember the results of work that many callers ask of it."""

from __future__ import annotations

from functools import cached_property

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable
    from typing import Any, TypeVar

    Result = TypeVar("Result")


class DoesWorkOnce:
    def once(self, key: Hashable, work: Callable[[], Result]) -> Result:
        """Do the work the first time that this key is given, and return its result each time."""
        if key not in self._results:
            self._results[key] = work()
        result: Result = self._results[key]
        return result

    @cached_property
    def _results(self) -> dict[Hashable, Any]:
        return {}
