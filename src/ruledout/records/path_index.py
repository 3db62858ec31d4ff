"""Tell quickly whether a scope covers any of a great many paths."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from ruledout.records import scopes


class PathIndex:
    def __init__(self, paths: Iterable[str]) -> None:
        self.paths = sorted(set(paths))
        self._answers: dict[tuple[str, ...], bool] = {}

    def has_match(self, scope: Sequence[str]) -> bool:
        """Tell whether the scope covers one of the paths."""
        key = tuple(scope)
        if key not in self._answers:
            self._answers[key] = any(scopes.covers(scope, path) for path in self._candidates(scope))
        return self._answers[key]

    def _candidates(self, scope: Sequence[str]) -> Iterable[str]:
        for folder, piece in scopes.landmarks(scope):
            start, end = bisect_left(self.paths, folder), bisect_left(self.paths, folder + "\U0010ffff")
            yield from (path for path in self.paths[start:end] if piece in path)
