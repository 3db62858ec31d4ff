"""Tell which paths a record governs.

A pattern starts at the root, except a lone wildcard name such as `*.sql`, which holds at any depth unless
it starts with `/`. A folder covers what is under it, `**` crosses folders, `{a,b}` is a choice, and a leading
`!` excludes. Brackets are plain text too, for `app/[id]/page.tsx`. Matching never backtracks, so
no pattern can stall a hook.
"""

from __future__ import annotations

import os
from functools import lru_cache

from ruledout.locales.translation import tr
from ruledout.text.braces import choices_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Sequence

    from ruledout.repo.root import Repo


def normalise(pattern: str) -> str:
    """Return the pattern as it is stored. Raises ValueError for one that leaves the repository."""
    sign = "!" if pattern.startswith("!") else ""
    typed = pattern.removeprefix("!").strip().replace("\\", "/")
    typed = typed.replace("\t", "/t").replace("\n", "/n")  # what YAML makes of a check's "src\tests"
    parts = [part for part in typed.split("/") if part not in ("", ".")]
    if ".." in parts:
        raise ValueError(
            tr("`{pattern}` leads outside the repository. Write it from the root", pattern=pattern)
        )
    path = "/".join(parts) or "**"
    is_tied_to_the_root = typed.startswith("/") and _is_at_any_depth(path) and path != "**"
    return f"{sign}/{path}" if is_tied_to_the_root else sign + path


def from_root(repo: Repo, start: str, pattern: str) -> str:
    """Rewrite a typed pattern from the root. One that is absolute or starts with a dot means what a shell would."""
    sign, path = ("!", pattern[1:]) if pattern.startswith("!") else ("", pattern)
    is_located = os.path.isabs(path) or path.replace("\\", "/").partition("/")[0] in (".", "..")
    located = repo.relative(os.path.join(start, path)) if is_located else None
    if located and _is_at_any_depth(located) and located != "**":  # `./*.sql` means this folder alone
        located = f"/{located}"
    return pattern if located is None else sign + (located or "**")


def covers(scope: Sequence[str], path: str) -> bool:
    """Tell whether the file, or all of the folder, is in scope. An empty scope is the whole repository."""
    return _in_scope(tuple(scope), path, or_below=False)


def overlaps(scope: Sequence[str], folder: str) -> bool:
    """Tell whether anything at or under the folder could be in scope."""
    return _in_scope(tuple(scope), folder, or_below=True)


def fixed_folders(scope: Sequence[str]) -> set[str]:
    """Return the wildcard-free start of each pattern. All that is in scope lies at or under one of them."""
    return {folder for folder, _ in landmarks(scope)}


def landmarks(scope: Sequence[str]) -> set[tuple[str, str]]:
    """Return each pattern's wildcard-free start, and a piece of text that every path that it covers has."""
    found = set()
    for segments in included_segments(scope):
        first_wild = next((i for i, segment in enumerate(segments) if _is_wild(segment)), len(segments))
        pieces = map(_longest_piece, segments[first_wild:])
        found.add(("/".join(segments[:first_wild]), max(pieces, key=len, default="")))
    return found


def included_segments(scope: Sequence[str]) -> list[list[str]]:
    """Return the segments of each pattern that is no exclusion, once for each choice in its braces."""
    return [segments for pattern in _included(scope) for segments in _choices(pattern)]


def excluded_segments(scope: Sequence[str]) -> list[list[str]]:
    """Return the same for each exclusion."""
    return [segments for pattern in scope if pattern.startswith("!") for segments in _choices(pattern[1:])]


def readings(segment: str) -> list[str]:
    """Return the `fnmatch` patterns that a segment stands for, besides its own text. Brackets give it two."""
    if not _is_wild(segment):
        return []
    return [segment, segment.replace("[", "[[]")] if "[" in segment else [segment]


def matching_names(names: Collection[str], segment: str) -> set[str]:
    """Return the names of files or folders that one segment of a pattern matches."""
    if not _is_wild(segment):
        return {segment} if segment in names else set()
    piece = _longest_piece(segment)
    return {name for name in names if piece in name and _name_matches(name, segment)}


def ancestors(path: str) -> list[str]:
    """Return the root (""), each folder on the way down, and the path itself."""
    parts = path.split("/") if path else []
    return ["/".join(parts[:depth]) for depth in range(len(parts) + 1)]


def _included(scope: Sequence[str]) -> list[str]:
    return [pattern for pattern in scope if not pattern.startswith("!")] or ["**"]


@lru_cache(maxsize=1024)  # many rules share a scope
def _in_scope(scope: tuple[str, ...], path: str, *, or_below: bool) -> bool:
    if not scope:
        return True
    parts = path.split("/") if path else []
    excluded = (pattern[1:] for pattern in scope if pattern.startswith("!"))
    return any(
        _walk(segments, parts, or_below) for pattern in _included(scope) for segments in _choices(pattern)
    ) and not any(_walk(segments, parts, False) for pattern in excluded for segments in _choices(pattern))


def _walk(segments: list[str], parts: list[str], or_below: bool) -> bool:
    reached = {0}  # how many parts of the path the segments so far can account for
    for segment in segments:
        if or_below and len(parts) in reached:
            return True
        if segment == "**":
            reached = set(range(min(reached), len(parts) + 1))
        else:
            reached = {i + 1 for i in reached if i < len(parts) and _name_matches(parts[i], segment)}
        if not reached:
            return False
    return True


def _name_matches(name: str, segment: str) -> bool:
    if name == segment or not _is_wild(segment):
        return name == segment
    if segment == "*" or _longest_piece(segment) not in name:  # these need no regex
        return segment == "*"
    from fnmatch import fnmatchcase

    return any(fnmatchcase(name, reading) for reading in readings(segment))


@lru_cache(maxsize=4096)
def _longest_piece(segment: str) -> str:
    """Return the longest text that every name which the segment matches has."""
    return max(segment.partition("[")[0].replace("?", "*").split("*"), key=len)


def _is_wild(segment: str) -> bool:
    return "*" in segment or "?" in segment


@lru_cache(maxsize=65536)
def _choices(pattern: str) -> list[list[str]]:
    """Return the segments of each path that the pattern's braces stand for."""
    found = []
    for text in choices_in(pattern):
        if _is_at_any_depth(text):
            found.append(["**", text])
        else:
            found.append(text.strip("/").split("/"))
    return found


def _is_at_any_depth(pattern: str) -> bool:
    return "/" not in pattern and _is_wild(pattern)
