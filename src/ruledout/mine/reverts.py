"""Reverts that give a reason, of changes that did not land again."""

import posixpath
import re

from ruledout.mine.candidate import Candidate, gist, reason_score, word_count
from ruledout.mine.commits import Commit, ReadFile
from ruledout.mine.vocabulary import pattern, says
from ruledout.repo import git
from ruledout.repo.root import Repo
from ruledout.repo.work_tree import WorkTree

_REVERTED_ID = re.compile(r"(?i)\breverts? (?:commit )?([0-9a-f]{7,64})\b")
_PROSE_OR_CI = re.compile(r"(?i)(?:^|/)(?:\.github/|docs?/|\.travis|.*\.(?:md|rst|lock|sum)$|.*-lock\.\w+$)")
_MIN_REASON_WORDS = 3
_MIN_TELLING_LINE = 16  # characters; a shorter line may be in any file
_MAX_FILES = 50
_MAX_SCOPE = 3
# Where a subject turns from what was reverted to why.
_REMARK = re.compile(r"(?i)[,:] |[，：]| -+ | (?=because|since|due to|as it|porque|ya que)")


class Reverts:
    """Is shown each commit, newest first."""

    def __init__(self, repo: Repo, read: ReadFile) -> None:
        self._repo, self._read = repo, read
        self._tree = WorkTree(repo, {})
        self._landed_later: set[str] = set()
        self._reverted_later: set[str] = set()
        self._found: list[Candidate] = []

    def see(self, commit: Commit) -> None:
        if not says("revert", commit.subject):
            self._landed_later.add(_same_change(pattern("relanded").sub("", commit.subject)))
            return
        reverted, remark = _parts(commit.subject)
        if says("revert", reverted):  # taking back a revert lands the change again
            self._landed_later.add(_same_change(_parts(reverted)[0]))
        elif commit.id[:7] not in self._reverted_later and _same_change(reverted) not in self._landed_later:
            self._found += filter(None, [self._judge(commit, reverted, remark)])
        self._reverted_later.update(named[:7].lower() for named in _REVERTED_ID.findall(commit.message))

    def candidates(self) -> list[Candidate]:
        return self._found

    def still_holds(self, candidate: Candidate) -> bool:
        """Whether its files are still there, and most of what it took out is still out, under any subject."""
        edits = candidate.commit.edits[:_MAX_FILES]
        taken_out = back = 0
        for edit in edits:
            lines = _telling_lines(self._read(edit.before)) - _telling_lines(self._read(edit.after))
            taken_out += len(lines)
            back += len(lines & _telling_lines(self._tree.read(edit.path)))
        is_all_gone = all(edit.after and not self._tree.has(edit.path) for edit in edits)
        return not is_all_gone and back * 2 <= taken_out

    def _judge(self, commit: Commit, reverted: str, remark: str) -> Candidate | None:
        change = _same_change(reverted)
        # A squashed revert repeats its own subject in the body.
        said = (line for line in commit.body.split("\n") if not (change and change in _same_change(line)))
        reason = "\n".join((remark, *said))
        is_reasoned = word_count(reason) >= _MIN_REASON_WORDS or says("reason", reason)
        if not is_reasoned or says("passing", reason) or says("passing", reverted):
            return None
        paths = [edit.path for edit in commit.edits]
        is_minor = all(map(_PROSE_OR_CI.search, paths)) or says("routine", gist(reverted))
        score = (1.5 + reason_score(reason)) * (0.5 if is_minor else 1)
        return Candidate(
            "revert", commit, score, reverted=self._name(commit, reverted), scope=self._scope(paths)
        )

    def _name(self, commit: Commit, reverted: str) -> str:
        """The subject of the reverted commit, where the revert's own gives only an id or a number."""
        named = _REVERTED_ID.search(commit.message)
        if re.match(r"(?i)(?:back )?to ", reverted):  # "Revert to X" names what stayed, not what was tried
            return commit.subject
        if word_count(re.sub(r"\b[0-9a-f]{7,64}\b|(?i:commit)|\(.*\)", "", reverted)) >= 2:
            return reverted
        if not named and not re.fullmatch(r"#\d+", gist(reverted)):
            return reverted or commit.subject
        where = (named[1],) if named else ("--fixed-strings", f"--grep=({gist(reverted)})", f"{commit.id}^")
        return (
            git.ask(self._repo, "log", "--max-count=1", "--format=%s", "--ignore-missing", *where, "--")
            or commit.subject
        )

    def _scope(self, paths: list[str]) -> tuple[str, ...]:
        present = [
            path for path in paths[:_MAX_FILES] if self._tree.has(path) and not re.search(r"[*?!{\\]", path)
        ]
        if len(present) <= _MAX_SCOPE:
            return tuple(present)
        folder = posixpath.commonpath(present)
        return (f"{folder}/**",) if folder else ()


def _parts(subject: str) -> tuple[str, str]:
    """What the subject says was reverted, and whatever else it says."""
    rest = pattern("revert").sub("", subject, count=1).strip()
    if quoted := re.fullmatch(r'["“](.*)["”]([^"”]*)|["“](.*)', rest):
        return quoted[1] or quoted[3] or "", quoted[2] or ""
    reverted, *remark = _REMARK.split(gist(rest), maxsplit=1)
    return reverted, "".join(remark)


def _same_change(subject: str) -> str:
    """The same text for a subject however it is prefixed, quoted or numbered."""
    unnumbered = re.sub(r'#\d+|["“”]', "", subject).strip()
    return " ".join(re.findall(r"\w+", gist(unnumbered).lower())) or gist(subject)


def _telling_lines(text: str) -> set[str]:
    return {line for line in map(str.strip, text.split("\n")) if len(line) >= _MIN_TELLING_LINE}
