"""Read commits together with the records behind them: by trailer, by being added there, or by evidence."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from ruledout.errors import RuledoutError
from ruledout.light import Struct
from ruledout.recall import citations
from ruledout.recall.agent_text import for_agent, without_hidden_titles
from ruledout.recall.memory import Memory
from ruledout.records.record import stem
from ruledout.repo import git
from ruledout.repo.files import read_text
from ruledout.repo.text import one_line

TRAILER = "Decision"
_MOST_ADDED_AT_ONCE = 20
"""More is an import, or the edge of a shallow clone, and explains none of the commit's lines."""
_LOG = (
    *("log", "-z", "--format=%x00%H%n%as%n%an%n%s%n%b", "--encoding=UTF-8", "--name-status", "--relative"),
    *("--root", "--no-follow", "--find-renames=100%"),  # exact renames need no file to be read
)
# A squash merge indents or bullets the messages that it joins.
_TRAILER_LINE = re.compile(rf"^[ \t*>-]*{TRAILER}[ \t]*:(.*)", re.IGNORECASE | re.MULTILINE)
# As GitHub squashes and merges, then Bitbucket, Azure DevOps and GitLab.
_PULL_REQUEST = re.compile(
    r"\A(?:.*\((?:pull request )?[#!](\d+)\)$|Merge pull request #(\d+)|Merged PR (\d+))"
    r"|^See merge request \S*!(\d+)",
    re.MULTILINE,
)


class Link(Struct):
    id: str
    title: str
    state: str
    file: str
    linked_by: tuple[str, ...]
    """Of `trailer`, `added` and `evidence`."""


class Commit(Struct):
    commit: str
    date: str
    author: str
    subject: str
    records: list[Link]


def trailer_ids(message: str) -> list[str]:
    values = (value.strip() for line in _TRAILER_LINE.findall(message) for value in line.split(","))
    return [
        name for value in values if value for name in dict.fromkeys((value, value.split()[0].rstrip(".")))
    ]


def pull_request_of(message: str) -> str | None:
    found = _PULL_REQUEST.search(message)
    return found and found[found.lastindex or 0]


def commits_touching(memory: Memory, paths: list[str], limit: int) -> list[Commit]:
    return _read(memory, [f"--max-count={limit}", "--full-diff", "--", *(path or "." for path in paths)])


def latest_commits(memory: Memory, limit: int) -> list[Commit]:
    return _read(memory, [f"--max-count={limit}", *_only_record_files(memory)])


def commits_named(memory: Memory, hashes: Iterable[str], merged_by: Mapping[str, str]) -> list[Commit]:
    """`merged_by` gives the pull request of a commit whose own message does not name it."""
    listed = "".join(f"{commit}\n" for commit in hashes)
    arguments = ["--no-walk", "--ignore-missing", "--stdin", *_only_record_files(memory)]
    return _read(memory, arguments, listed, merged_by) if listed else []


def in_sight(memory: Memory, commit: Commit) -> Commit:
    """The commit as an agent may see it."""
    return commit.but(
        subject=without_hidden_titles(memory, commit.subject),
        records=[
            link.but(title=for_agent(memory, link.title))
            for link in commit.records
            if link.state == "live" or _has_live_successor(memory, link)
        ],
    )


def commit_json(commit: Commit) -> dict[str, object]:
    return {**vars(commit), "records": [vars(link) for link in commit.records]}


def _has_live_successor(memory: Memory, link: Link) -> bool:
    record = memory.in_file(link.file) if link.state == "superseded" else None
    return bool(record and memory.successor_in_force(record))


def _only_record_files(memory: Memory) -> list[str]:
    """Every commit, but only what it did in the folders of records."""
    folders = (folder for folder in memory.folders() if memory.repo.relative(folder) is not None)
    return ["--sparse", "--full-history", "--", *(folder or "." for folder in folders)]


def _read(
    memory: Memory, arguments: list[str], stdin: str = "", merged_by: Mapping[str, str] | None = None
) -> list[Commit]:
    if not memory.repo.git_dir:
        return []
    try:
        log = git.run_bytes(memory.repo, *_LOG, *arguments, stdin=stdin.encode()).decode(errors="replace")
    except git.GitError:  # before the first commit
        return []
    commits = []
    for entry in filter(None, log.strip("\0").split("\0\0")):
        header, *changes = entry.split("\0")
        commit, date, author, message = header.split("\n", 3)
        pull_request = pull_request_of(message) or (merged_by or {}).get(commit)
        rows = {
            "trailer": _rows_named(memory, trailer_ids(message)),
            "added": _rows_added(memory, changes),
            "evidence": _rows_citing(memory, commit, pull_request),
        }
        subject = one_line(message.partition("\n")[0])
        commits.append(
            Commit(
                commit=commit,
                date=date,
                author=one_line(author),
                subject=subject,
                records=_links(memory, rows),
            )
        )
    return commits


def _rows_named(memory: Memory, ids: list[str]) -> list[int]:
    query = "SELECT row FROM records WHERE id = ?1 OR id = lower(?1) OR stem = ?1 OR file = ?1"
    return [row for name in ids for (row,) in memory.db.execute(query, (name,))]


def _rows_added(memory: Memory, changes: list[str]) -> list[int]:
    rows = []
    for path in _added_paths(changes):
        # By name too, since the record may have moved to a subfolder since.
        named = dict(memory.db.execute("SELECT file, row FROM records WHERE stem = ?", (stem(path),)))
        if path in named:
            rows.append(named[path])
        elif len(named) == 1 and any(path.startswith(f"{folder}/") for folder in memory.folders()):
            rows += named.values()
        if len(rows) > _MOST_ADDED_AT_ONCE:
            return []
    return rows


def _added_paths(changes: list[str]) -> Iterator[str]:
    fields = iter(changes)
    for status in map(str.strip, fields):
        path = next(fields, "")
        if status.startswith("R"):
            next(fields, "")
        elif status == "A" and path.lower().endswith(".md"):
            yield path


def _rows_citing(memory: Memory, commit: str, pull_request: str | None) -> list[int]:
    rows = citations.citing_commit(memory.db, commit)
    if pull_request:
        rows += citations.citing_pull_request(memory.db, pull_request, _own_projects(memory.repo.common_dir))
    return rows


@lru_cache
def _own_projects(common_dir: str) -> set[str]:
    """`owner/name` of each remote, read from the file to save a call to git."""
    try:
        settings = read_text(os.path.join(common_dir, "config")).lower()
    except RuledoutError:
        return set()
    return set(re.findall(r"(?m)^\s*url\s*=\s*(?:\w+://[^/]+/|[^:\s]+:)(\S+?)(?:\.git)?/?\s*$", settings))


def _links(memory: Memory, rows_by_way: Mapping[str, list[int]]) -> list[Link]:
    ways: dict[int, dict[str, None]] = {}
    for way, rows in rows_by_way.items():
        for row in rows:
            ways.setdefault(row, {})[way] = None
    query = "SELECT id, title, state, file FROM records WHERE row = ?"
    return [
        Link(id=record_id, title=title, state=state, file=file, linked_by=tuple(linked_by))
        for row, linked_by in ways.items()
        for record_id, title, state, file in memory.db.execute(query, (row,))
    ]
