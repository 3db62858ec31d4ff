"""Find the live records that are about something which has left the repository.

History must show that it was there, so a path that is an example, or still to come, never counts. This runs git,
and so is not for a hook.
"""

import os
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from ruledout.ecosystems.languages import language_of
from ruledout.history.removals import Removals
from ruledout.locales.translation import phrase, tr
from ruledout.memory.memory import Memory
from ruledout.records import scopes
from ruledout.records.path_index import PathIndex
from ruledout.records.record import RECORD_ENDINGS, Record
from ruledout.repo import git
from ruledout.rules.all_kinds import checks_of
from ruledout.struct import Struct
from ruledout.text.paths import PATH, fixed_part
from ruledout.text.sentences import sentences

_LINKED_PATH = re.compile(r"https?://\S+?/(?:blob|tree)/[^/\s]+/([\w./-]+)")
# A record that has something removed or moved is borne out when that is gone.
_LEAVING = re.compile(
    r"(?i)\b(?:remov|delet|drop|mov(?:e|ing)|renam|replac|migrat|deprecat|retir|merg|consolidat|split|extract"
    r"|legacy|old\b|former|previous|reintroduc|recreat|bring back|no longer|instead of|elimin|borr|reempla)"
)
_SMALLEST_MODULE = 5
"""In files. A smaller folder that shares a word with a title is a coincidence."""
_MOST_READ = 100_000
_MOST_SHOWN = 3

_SCOPE = phrase("its scope {paths} has matched no file since {day}")
_NAMED = phrase("it names {paths}, gone since {day}")
_TITLED = phrase("its title names the folder {paths}, gone since {day}")


class Departure(Struct):
    record: Record
    paths: tuple[str, ...]
    day: str
    """On which the last of them left."""
    sentence: str

    def in_words(self) -> str:
        shown = [*self.paths[:_MOST_SHOWN], *(["…"] if self.paths[_MOST_SHOWN:] else [])]
        return tr(self.sentence, paths=", ".join(shown), day=self.day)


def departures(memory: Memory) -> list[Departure]:
    """Return them, longest gone first. A record that was renewed since is left out."""
    if not memory.repo.git_dir or not memory.count("live"):
        return []
    finder = _Finder(memory)
    found = filter(None, map(finder.departure_of, memory.records("live")))
    return sorted(found, key=lambda each: (each.day, each.record.file))


class _Finder:
    def __init__(self, memory: Memory) -> None:
        self._repo, self._today = memory.repo, memory.today
        self._files = PathIndex(git.list_files(memory.repo))

    def departure_of(self, record: Record) -> Departure | None:
        for sentence, find in ((_SCOPE, self._of_scope), (_NAMED, self._named), (_TITLED, self._in_title)):
            days = {path: min(day, self._today) for path, day in find(record)}
            if days and max(days.values()) > (record.renewed_on or "") and not self._are_ignored(days):
                return Departure(record=record, paths=tuple(days), day=max(days.values()), sentence=sentence)
        return None

    def _of_scope(self, record: Record) -> Iterator[tuple[str, str]]:
        for pattern in record.scope:
            if not pattern.startswith("!") and not self._files.has_match([pattern]):
                days = [self._removals.day_of[file] for file in self._removals.files.matches([pattern])]
                if days and not _keeps_out(record, pattern):
                    yield pattern, max(days)

    def _named(self, record: Record) -> list[tuple[str, str]]:
        """Return the named paths that are gone, if most are. A long record may name one in passing."""
        paths = _paths_in(record)
        here = [path for path in paths if self._is_here(path)]
        gone = [
            (path, self._removals.day_of[path])
            for path, is_meant_to_stay in paths.items()
            if is_meant_to_stay and path not in here and self._left_after(record, path)
        ]
        if len(gone) <= len(here) or _LEAVING.search(record.title):
            return []
        is_aside = record.origin == "adr" and gone[0][0] not in f"{record.title} {record.decision}"
        is_one_file = len(gone) == 1 and gone[0][0] in self._removals.files.paths
        return [] if is_aside and is_one_file else gone

    def _in_title(self, record: Record) -> Iterator[tuple[str, str]]:
        """Find a module that the title names. Only for a record that no expiry will ever bring up."""
        if record.origin == "ruledout" or _LEAVING.search(record.title):
            return
        for word in dict.fromkeys(re.findall(r"\w[\w-]+\w", record.title.lower())):
            if word not in self._all_paths:
                folders = [each for each in self._modules.get(word, ()) if self._left_after(record, each)]
                if folders and not self._is_in_code(word):
                    folder = max(folders, key=self._code_lost.__getitem__)
                    yield folder, self._removals.day_of[folder]

    def _left_after(self, record: Record, path: str) -> bool:
        """A record that was written when the path was gone already tells of the past."""
        day = self._removals.day_of.get(path)
        written = record.created or self._removals.added_on.get(record.file, self._today)
        return day is not None and day >= written and not _keeps_out(record, path)

    def _is_here(self, path: str) -> bool:
        """Tell whether it is where it was, or has only moved."""
        if path in self._places or os.path.lexists(self._repo.path(path)):
            return True
        is_known = path.rpartition("/")[2] in self._names
        return is_known and (f"/{path.lower()}/" in self._all_paths or path in self._removals.day_of)

    def _is_in_code(self, word: str) -> bool:
        files = git.ask(self._repo, "grep", "-I", "-i", "-l", "-z", "-F", "-e", word).split("\0")
        return any(map(_is_code, files))

    def _are_ignored(self, paths: dict[str, str]) -> bool:
        """Tell whether they only stopped being committed, as built files do."""
        examples = [re.sub(r"[*?]+", "x", path) for path in paths]
        try:
            ignored = git.ignored(self._repo, [*examples, *(f"{path}/x" for path in examples)])
        except git.GitError:  # git will not look past a symbolic link, so there is no telling
            return True
        return all(path in ignored or f"{path}/x" in ignored for path in examples)

    @cached_property
    def _removals(self) -> Removals:
        return Removals(self._repo)

    @cached_property
    def _code_lost(self) -> Counter[str]:
        """Folder -> how many of the deleted files under it were code."""
        files = filter(_is_code, self._removals.files.paths)
        return Counter(folder for file in files for folder in scopes.ancestors(file)[1:-1])

    @cached_property
    def _modules(self) -> dict[str, list[str]]:
        """The folders that lost much code, by their name."""
        by_name: dict[str, list[str]] = {}
        for folder, number in self._code_lost.items():
            if number >= _SMALLEST_MODULE:
                by_name.setdefault(folder.rpartition("/")[2].lower(), []).append(folder)
        return by_name

    @cached_property
    def _places(self) -> set[str]:
        return {place for file in self._files.paths for place in scopes.ancestors(file)}

    @cached_property
    def _names(self) -> set[str]:
        return {place.rpartition("/")[2] for place in self._places}

    @cached_property
    def _all_paths(self) -> str:
        """Those of all but documents, which outlive what they describe."""
        return "\n".join(f"/{path.lower()}/" for path in self._files.paths if not _is_a_document(path))


def _paths_in(record: Record) -> dict[str, bool]:
    """Return what may be a path in the record, and whether it is never spoken of as leaving."""
    paths: dict[str, bool] = {}
    text = f"{record.title}\n{record.body[:_MOST_READ]}"
    for line in (line for line in text.split("\n") if "/" in line or "`" in line):
        for sentence in sentences(line):
            written = (found[1].rstrip(".") for found in PATH.finditer(sentence))
            named = [path for path in written if "/" in path or ("." in path and f"`{path}`" in sentence)]
            for path in map(fixed_part, (*named, *_LINKED_PATH.findall(sentence))):
                if ".." not in path and not _is_a_document(path):
                    paths[path] = paths.get(path, True) and not _LEAVING.search(sentence)
    return paths


def _is_code(path: str) -> bool:
    return language_of(path) not in ("", "json")


def _is_a_document(path: str) -> bool:
    return path.lower().endswith((*RECORD_ENDINGS, ".png", ".svg", ".jpg", ".jpeg", ".gif", ".pdf"))


def _keeps_out(record: Record, path: str) -> bool:
    """Tell whether the record is there to keep the path from coming back."""
    banned = (rule.globs for rule in checks_of(record) if rule.kind in ("create", "commit"))
    return any(path in globs or scopes.overlaps(globs, fixed_part(path)) for globs in banned)
