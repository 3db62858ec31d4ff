"""Rank the records that a branch only touches by what its diff holds, as the hook ranks those of an edit."""

from collections.abc import Sequence
from functools import cache, cached_property

from ruledout.cache.record_cues import cues_of
from ruledout.check.result import Entry
from ruledout.repo.change import Change
from ruledout.search import code
from ruledout.text.code_words import code_words

_MOST_FILES = 300
_MOST_CHARACTERS = 100_000
_SOME_BEARING = 0.5
"""One ordinary word of the title on a changed line is a little more than this."""


def with_bearings(entries: list[Entry], changes: Sequence[Change]) -> list[Entry]:
    """Return the entries with their bearings. Only those with no finding can be remote."""
    by_path = {path: _Text(change) for change in changes for path in (change.moved_from, change.path) if path}

    @cache
    def diff_of(files: tuple[str, ...]) -> _Diff:
        return _Diff([by_path[path] for path in files])

    return [
        _weighed(entry, diff_of(entry.files)) if entry.verdict in ("touched", "review") else entry
        for entry in entries
    ]


class _Text:
    """One changed file, which is read once and only if a record covers it."""

    def __init__(self, change: Change) -> None:
        self._change = change
        self.path = change.path

    @cached_property
    def changed_and_whole(self) -> tuple[str, str] | None:
        """Its added and removed lines, and its new text. None if they cannot all be known."""
        if not code.is_written_by_hand(self.path):
            return "", ""
        change = self._change.loaded()
        added, removed = (
            code.lines_only_in(change.after, change.before),
            code.lines_only_in(change.before, change.after),
        )
        if change.unreadable or len(added) + len(removed) > _MOST_CHARACTERS:
            return None
        return f"{added}\n{removed}", (change.after or "")[:_MOST_CHARACTERS]

    @cached_property
    def words(self) -> tuple[set[str], set[str]]:
        changed, whole = self.changed_and_whole or ("", "")
        return code_words(f"{self.path}\n{changed}"), code_words(whole)


class _Diff:
    """The changes in one scope."""

    def __init__(self, files: list[_Text]) -> None:
        self.files = files[:_MOST_FILES]
        self.changed = set().union(*(file.words[0] for file in self.files))
        self.unchanged = set().union(*(file.words[1] for file in self.files))
        self.is_whole = len(files) <= _MOST_FILES and all(file.changed_and_whole for file in files)

    def plainly_concerns(self, cues: dict[str, float]) -> bool:
        present = {word: cues[word] for word in cues.keys() & self.changed}
        texts = (file.changed_and_whole for file in self.files if not file.words[0].isdisjoint(present))
        return any(code.plainest_line(present, text[0]) for text in texts if text)


def _weighed(entry: Entry, diff: _Diff) -> Entry:
    """Call a record remote only where its words could have shown otherwise."""
    record, cues = entry.record, cues_of(entry.record)
    if not record.scope:  # every change touches it
        is_remote = not diff.plainly_concerns(cues)
    else:
        could_show = (
            diff.is_whole
            and code.bearing(cues, set(cues), set()) >= _SOME_BEARING
            and _is_latin(record.title)
        )
        is_for_that_file = not set(record.scope).isdisjoint(entry.files)
        is_remote = (
            could_show and not is_for_that_file and code.bearing(cues, diff.changed, set()) < _SOME_BEARING
        )
    return entry.but(bearing=code.bearing(cues, diff.changed, diff.unchanged), is_remote=is_remote)


def _is_latin(title: str) -> bool:
    """Tell whether a title is in the script of code, so that a diff could share its words."""
    return 2 * sum(map(str.isascii, title)) > len(title)
