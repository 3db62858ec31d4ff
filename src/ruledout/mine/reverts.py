"""Find the reverts that give a reason, of changes that did not land again.

A subject does not tell its own direction: in "revert workers to 2", 2 is what stayed. So a change is called
tried only when the revert quotes it or its commit is found.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace

from ruledout.mine.candidate import Candidate
from ruledout.mine.commits import Blobs, Commit, Edit
from ruledout.mine.message import gist, reason_score, same_change, word_count
from ruledout.mine.revert_message import RevertMessage, is_revert
from ruledout.mine.vocabulary import pattern, says
from ruledout.repo.root import Repo
from ruledout.repo.work_tree import WorkTree

_PROSE_OR_CI = re.compile(r"(?i)(?:^|/)(?:\.github/|docs?/|\.travis|.*\.(?:md|rst|lock|sum)$|.*-lock\.\w+$)")
_MIN_REASON_WORDS = 3
_MIN_TELLING_LINE = 16  # characters; a shorter line may be in any file
_MAX_QUOTED_LINE = 200
_MAX_FILES = 50
_MAX_SCOPE = 3


@dataclass
class _Revert:
    candidate: Candidate
    message: RevertMessage
    undone: list[str] = field(default_factory=list)
    """The subjects of older commits whose edits it takes back exactly."""
    named: list[str] = field(default_factory=list)
    """The subjects of older commits that its message names."""

    def tried(self) -> str:
        """Return the subject of the change that it took back, or "" if that is not sure."""
        if self.message.quoted:
            return self.message.quoted
        originals = self.undone
        if not originals and self.message.is_whole:
            originals = self.named
        changes = {same_change(subject) for subject in originals}
        if len(changes) != 1:
            return ""
        return self.message.topic if same_change(self.message.topic) in changes else originals[0]


class Reverts:
    """Collects reverts as it is shown each commit, newest first."""

    def __init__(self, repo: Repo, blobs: Blobs) -> None:
        self._blobs = blobs
        self._tree = WorkTree(repo, {})
        self._landed_later: set[str] = set()
        self._reverted_later: set[str] = set()
        self._found: list[_Revert] = []
        self._seeking_name: dict[str, list[_Revert]] = defaultdict(list)
        self._seeking_edits: dict[Hashable, list[_Revert]] = defaultdict(list)

    def see(self, commit: Commit) -> None:
        self._match_with_later_reverts(commit)
        subject = commit.message.subject
        if not is_revert(subject):
            self._landed_later.add(same_change(pattern("relanded").sub("", subject)))
            return
        message = RevertMessage(commit.message)
        if message.relanded:
            self._landed_later.add(same_change(message.relanded))
        elif self._stood(commit, message) and (candidate := self._judge(commit, message)):
            self._seek_original(_Revert(candidate, message))
        self._reverted_later.update(message.ids)

    def candidates(self) -> Iterator[Candidate]:
        """Yield one for each change, though several branches may have reverted it."""
        seen = set()
        for revert in self._found:
            tried = revert.tried()
            # Taking back a revert lands the change again.
            if is_revert(tried) or (tried and tried in seen):
                continue
            seen.add(tried)
            says_what_it_was = word_count(gist(tried)) >= 2 or bool(revert.message.quoted)
            if says_what_it_was:
                yield replace(revert.candidate, reverted=tried)
            else:
                yield replace(revert.candidate, changed_line=self._changed_line(revert.candidate.commit))

    def still_holds(self, candidate: Candidate) -> bool:
        """Tell whether its files are there and still mostly as it left them, whatever later subjects say."""
        edits = candidate.commit.edits[:_MAX_FILES]
        if all(edit.after and not self._tree.has(edit.path) for edit in edits):
            return False
        taken_out, put_back, today = set(), set(), set()
        for edit in edits:
            before, after = map(_lines, self._blobs.texts([edit.before, edit.after]))
            taken_out |= {(edit.path, line) for line in _most_telling(before - after)}
            put_back |= {(edit.path, line) for line in _most_telling(after - before)}
            today |= {(edit.path, line) for line in _lines(self._tree.read(edit.path))}
        is_still_out = len(taken_out & today) * 2 <= len(taken_out)
        is_still_back = len(put_back & today) * 2 >= len(put_back)
        # "Revert to 1.2" and "tried and reverted: bump to 1.3" are both false once the code is at 2.0.
        is_about_what_stayed = not candidate.reverted or says("routine", gist(candidate.reverted))
        if is_about_what_stayed or not taken_out:
            return is_still_out and is_still_back
        return is_still_out

    def _stood(self, commit: Commit, message: RevertMessage) -> bool:
        was_taken_back = commit.id[:7] in self._reverted_later
        return not was_taken_back and self._landed_later.isdisjoint(message.subjects)

    def _seek_original(self, revert: _Revert) -> None:
        self._found.append(revert)
        for name in revert.message.names:
            self._seeking_name[name].append(revert)
        if edits := revert.candidate.commit.edits:
            opposite = tuple(Edit(edit.path, edit.after, edit.before) for edit in edits)
            self._seeking_edits[opposite].append(revert)

    def _match_with_later_reverts(self, commit: Commit) -> None:
        subject = commit.message.subject
        for revert in self._seeking_edits.pop(tuple(commit.edits), ()):
            revert.undone.append(subject)
        for name in (commit.id[:7], same_change(subject), *re.findall(r"\((#\d+)\)$", subject)):
            for revert in self._seeking_name.pop(name, ()):
                revert.named.append(subject)

    def _judge(self, commit: Commit, message: RevertMessage) -> Candidate | None:
        reason = f"{message.remark}\n{message.explanation}"
        is_reasoned = word_count(reason) >= _MIN_REASON_WORDS or says("reason", reason)
        if not is_reasoned or says("passing", reason) or says("passing", message.topic):
            return None
        paths = [edit.path for edit in commit.edits]
        score = 1.5 + reason_score(reason)
        if all(map(_PROSE_OR_CI.search, paths)) or says("routine", gist(message.topic)):
            score /= 2
        return Candidate("revert", commit, message.explanation, score, self._scope(paths))

    def _changed_line(self, commit: Commit) -> tuple[str, str] | None:
        if len(commit.edits) != 1:
            return None
        before, after = map(_lines, self._blobs.texts([commit.edits[0].before, commit.edits[0].after]))
        if len(before - after) != 1 or len(after - before) != 1:
            return None
        (taken_out,), (put_back,) = before - after, after - before
        is_quotable = all(len(line) <= _MAX_QUOTED_LINE and "`" not in line for line in (taken_out, put_back))
        return (taken_out, put_back) if is_quotable else None

    def _scope(self, paths: list[str]) -> tuple[str, ...]:
        literal = (path for path in paths[:_MAX_FILES] if not re.search(r"[*?!{\\]", path))
        present = [path for path in literal if self._tree.has(path)]
        if len(present) <= _MAX_SCOPE:
            return tuple(present)
        folder = posixpath.commonpath(present)
        return (f"{folder}/**",) if folder else ()


def _lines(text: str) -> set[str]:
    return {line.strip() for line in text.split("\n")} - {""}


def _most_telling(lines: set[str]) -> set[str]:
    return {line for line in lines if len(line) >= _MIN_TELLING_LINE} or lines
