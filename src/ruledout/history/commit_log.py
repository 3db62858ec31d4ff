"""Read what commits say about records: their trailers, their pull request, and the files that they add."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from ruledout.cache.database import cache_path
from ruledout.errors import RuledoutError
from ruledout.memory.memory import Memory
from ruledout.records.folders import is_record_name
from ruledout.repo import git
from ruledout.repo.files import read_text, write_text
from ruledout.repo.state import fingerprint, worktree_dir
from ruledout.struct import Struct
from ruledout.text.plain import one_line

TRAILER = "Decision"
_MOST_FILES_NOTED = 100
_MOST_REMEMBERED = 600
_LOG = (
    *("log", "-z", "--format=%x00%H%n%as%n%an%n%s%n%b", "--encoding=UTF-8", "--name-status", "--relative"),
    *("--root", "--no-follow", "--find-renames=100%"),  # exact renames need no file to be read
    # Only the commits that are named, and all of those.
    *("--no-walk", "--ignore-missing", "--stdin", "--sparse", "--full-history"),
)
# A squash merge indents or bullets the messages that it joins.
_TRAILER_LINE = rf"(?im)^[ \t*>-]*{TRAILER}[ \t]*:(.*)"
# As GitHub squashes and merges, then Bitbucket, Azure DevOps and GitLab.
_PULL_REQUEST = (
    r"(?m)\A(?:.*\((?:pull request )?[#!](\d+)\)$|Merge pull request #(\d+)|Merged PR (\d+))"
    r"|^See merge request \S*!(\d+)"
)


class Logged(Struct):
    """One commit, as far as it bears on records."""

    commit: str
    date: str
    author: str
    subject: str
    trailers: list[str]
    pull_request: str | None
    added: list[str]
    """New files that may be records, in the folders of records."""


def trailer_ids(message: str) -> list[str]:
    """Return what the `Decision:` trailers name: each value, and its first word in case a remark follows."""
    names: list[str] = []
    for line in re.findall(_TRAILER_LINE, message):
        for value in filter(None, map(str.strip, line.split(","))):
            first_word = value.split()[0].rstrip(".")
            names += dict.fromkeys((value, first_word))
    return names


def pull_request_of(message: str) -> str | None:
    found = re.search(_PULL_REQUEST, message)
    return found[found.lastindex or 0] if found else None


def latest(memory: Memory, limit: int, paths: Sequence[str] = ()) -> list[str]:
    """Return the last commits' hashes, newest first. With `paths`, only of those that touch one."""
    pathspecs = (path or "." for path in paths)
    try:
        return git.run(memory.repo, "rev-list", f"--max-count={limit}", "HEAD", "--", *pathspecs).split()
    except git.GitError:
        if git.has_commits(memory.repo):
            raise
        return []


def read(memory: Memory, hashes: Iterable[str]) -> list[Logged]:
    """Read the commits with these hashes, which may be short. One that names no commit is left out."""
    listed = "".join(f"{commit}\n" for commit in hashes)
    if not listed or not memory.repo.git_dir:
        return []
    folders = (folder or "." for folder in memory.folders() if memory.repo.relative(folder) is not None)
    log = git.run_bytes(memory.repo, *_LOG, "--", *folders, stdin=listed.encode())
    return [_parse(entry) for entry in log.decode(errors="replace").strip("\0").split("\0\0") if entry]


def read_cached(memory: Memory, hashes: Sequence[str]) -> dict[str, Logged]:
    """Read commits by their full hashes, asking git only once for each, since comparing a large store is slow."""
    if not hashes:
        return {}
    path, basis = os.path.join(worktree_dir(memory.repo), "commits.json"), _basis(memory)
    known: dict[str, Logged] = {}
    with suppress(RuledoutError, ValueError, LookupError, TypeError):  # missing, damaged, or on another basis
        known = {fields["commit"]: Logged(**fields) for fields in json.loads(read_text(path))[basis]}
    new = {each.commit: each for each in read(memory, set(hashes) - known.keys())}
    known |= new
    wanted = {commit: known[commit] for commit in hashes if commit in known}
    if new:
        kept = islice((wanted | known).values(), _MOST_REMEMBERED)
        with suppress(RuledoutError):  # a read-only clone
            write_text(path, json.dumps({basis: [vars(each) for each in kept]}))
    return wanted


def _basis(memory: Memory) -> str:
    """Sum up all else that a reading depends on. At a shallow clone's edge, every file seems to be added."""
    edge = ""
    with suppress(RuledoutError):
        edge = read_text(os.path.join(memory.repo.common_dir or "", "shallow"))
    return fingerprint(f"{cache_path(memory.repo)}{memory.folders()}{edge}")


def _parse(entry: str) -> Logged:
    header, *changes = entry.split("\0")
    commit, date, author, message = header.split("\n", 3)
    return Logged(
        commit=commit,
        date=date,
        author=one_line(author),
        subject=one_line(message.partition("\n")[0]),
        trailers=trailer_ids(message),
        pull_request=pull_request_of(message),
        added=list(islice(_added_paths(changes), _MOST_FILES_NOTED)),
    )


def _added_paths(changes: list[str]) -> Iterator[str]:
    fields = iter(changes)
    for status in map(str.strip, fields):
        path = next(fields, "")
        if status.startswith("R"):
            next(fields, "")
        elif status == "A" and is_record_name(path):
            yield path
