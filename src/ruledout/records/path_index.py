"""Tell quickly whether a scope covers any of a great many paths.

A pattern is followed through the tree of folders, one segment at a time, so that its cost depends on what it
matches and not on the size of the repository. `scopes.covers` has the last word on each path.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ruledout.records import scopes

_ROOT = ""


class PathIndex:
    def __init__(self, paths: Iterable[str]) -> None:
        self.paths = sorted(set(paths))
        self._answers: dict[tuple[str, ...], bool] = {}
        self._by_folder: dict[str, dict[str, str]] = defaultdict(dict)
        """Folder -> the name of each file or folder in it -> its path."""
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in self.paths:
            self._add(path)

    def has_match(self, scope: Sequence[str]) -> bool:
        """Tell whether the scope covers one of the paths."""
        key = tuple(scope)
        if key not in self._answers:
            self._answers[key] = any(self.matches(scope))
        return self._answers[key]

    def matches(self, scope: Sequence[str]) -> Iterator[str]:
        """Yield the paths that the scope covers. One that two of its patterns cover comes twice."""
        for segments in scopes.included_segments(scope):
            for place in self._places(segments):
                yield from (path for path in self._at_or_under(place) if scopes.covers(scope, path))

    def _add(self, path: str) -> None:
        """Index the path, and each folder above it that is new."""
        while path:
            folder, _, name = path.rpartition("/")
            if name in self._by_folder[folder]:
                return
            self._by_folder[folder][name] = path
            self._by_name[name].append(path)
            path = folder

    def _places(self, segments: list[str]) -> set[str]:
        """Return the files and folders that a pattern's segments lead to."""
        reached, at_any_depth = {_ROOT}, False
        for segment in segments:
            if segment == "**":
                at_any_depth = True
            elif at_any_depth:
                reached, at_any_depth = self._descendants(reached, segment), False
            else:
                reached = self._children(reached, segment)
            if not reached:
                break
        return reached

    def _children(self, folders: set[str], segment: str) -> set[str]:
        listings = [self._by_folder[folder] for folder in folders if folder in self._by_folder]
        names = scopes.matching_names(set().union(*listings), segment)
        return {listing[name] for listing in listings for name in listing.keys() & names}

    def _descendants(self, folders: set[str], segment: str) -> set[str]:
        named = (
            path for name in scopes.matching_names(self._by_name, segment) for path in self._by_name[name]
        )
        if _ROOT in folders:
            return set(named)
        return {path for path in named if _is_under(path, folders)}

    def _at_or_under(self, place: str) -> Iterator[str]:
        exact = bisect_left(self.paths, place)
        if self.paths[exact : exact + 1] == [place]:
            yield place
        prefix = f"{place}/" if place else _ROOT
        start, end = bisect_left(self.paths, prefix), bisect_left(self.paths, f"{prefix}\U0010ffff")
        yield from map(self.paths.__getitem__, range(start, end))


def _is_under(path: str, folders: set[str]) -> bool:
    while path:
        path = path.rpartition("/")[0]
        if path in folders:
            return True
    return False
