"""Rank the records that a branch only touches by what its diff holds, as the hook ranks those of an edit."""

from collections.abc import Sequence, Set
from functools import cache

from ruledout.cache.record_cues import cues_of
from ruledout.check.result import Entry
from ruledout.repo.change import Change
from ruledout.search import code
from ruledout.struct import Struct
from ruledout.text.code_words import code_words

_MOST_FILES = 300
_MOST_CHARACTERS = 50_000
_SOME_BEARING = 0.5
"""One ordinary word of the title on a changed line is a little more than this."""


class _Text(Struct):
    """What one file's change holds."""

    lines: str = ""
    """Those added and those removed."""
    changed: Set[str] = frozenset()
    """Their words, and its path's."""
    unchanged: Set[str] = frozenset()
    is_read: bool = True


_UNREAD = _Text(is_read=False)


def with_bearings(entries: list[Entry], changes: Sequence[Change]) -> list[Entry]:
    """Return the entries with their bearings. Only those with no finding can be remote."""
    covered = {path for entry in entries if _is_open(entry) for path in entry.files}
    wanted = (change for change in changes if not covered.isdisjoint((change.path, change.moved_from)))
    by_path: dict[str | None, _Text] = {}
    for number, change in enumerate(wanted):
        text = _text_of(change) if number < _MOST_FILES else _UNREAD
        by_path[change.moved_from] = by_path[change.path] = text

    @cache
    def diff_of(files: tuple[str, ...]) -> _Diff:
        return _Diff([by_path[path] for path in files])

    return [_weighed(entry, diff_of(entry.files)) if _is_open(entry) else entry for entry in entries]


def _is_open(entry: Entry) -> bool:
    return entry.verdict in ("touched", "review")


def _text_of(listed: Change) -> _Text:
    path_words = code_words(listed.path)
    if not code.is_written_by_hand(listed.path):
        return _Text(changed=path_words)
    change = listed.loaded()
    before, after = change.before, change.after
    lines = f"{code.lines_only_in(after, before)}\n{code.lines_only_in(before, after)}"
    if change.unreadable or len(lines) > _MOST_CHARACTERS:
        return _UNREAD.but(changed=path_words)
    unchanged = code_words((after or "")[: code.FILE_START])
    return _Text(lines=lines, changed=path_words | code_words(lines), unchanged=unchanged)


class _Diff:
    """The changes in one scope."""

    def __init__(self, files: list[_Text]) -> None:
        self._files = [file for file in files if file is not _UNREAD]
        self.changed = set().union(*(file.changed for file in self._files))
        self.unchanged = set().union(*(file.unchanged for file in self._files))
        self.is_whole = all(file.is_read for file in files)

    def plainly_concerns(self, cues: dict[str, float]) -> bool:
        present = {word: cues[word] for word in cues.keys() & self.changed}
        return bool(present) and any(
            code.plainest_line({word: present[word] for word in present.keys() & file.changed}, file.lines)
            for file in self._files
        )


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
