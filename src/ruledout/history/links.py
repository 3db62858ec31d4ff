"""Link commits to the records behind them: by trailer, by being added there, or by evidence."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from ruledout.cache import citations, queries
from ruledout.errors import RuledoutError
from ruledout.history import commit_log
from ruledout.history.commit_log import Logged
from ruledout.memory.memory import Memory
from ruledout.memory.visibility import for_agent, without_hidden_titles
from ruledout.records.record import stem
from ruledout.repo.files import read_text
from ruledout.struct import Struct

_MOST_ADDED_AT_ONCE = 20
"""More is an import, or the edge of a shallow clone, and explains none of the commit's lines."""


class Link(Struct):
    id: str
    title: str
    state: str
    file: str
    linked_by: tuple[str, ...]
    """One or more of `trailer`, `added` and `evidence`."""


class Commit(Struct):
    commit: str
    date: str
    author: str
    subject: str
    records: list[Link]


def commits_named(memory: Memory, hashes: Iterable[str], merged_by: Mapping[str, str]) -> list[Commit]:
    """Read and link these commits. `merged_by` gives the pull request of one whose message names none."""
    return [
        linked(memory, each.but(pull_request=each.pull_request or merged_by.get(each.commit)))
        for each in commit_log.read(memory, hashes)
    ]


def linked(memory: Memory, logged: Logged) -> Commit:
    rows = {
        "trailer": _rows_named(memory, logged.trailers),
        "added": _rows_added(memory, logged.added),
        "evidence": _rows_citing(memory, logged.commit, logged.pull_request),
    }
    return Commit(
        commit=logged.commit,
        date=logged.date,
        author=logged.author,
        subject=logged.subject,
        records=_links(memory, rows),
    )


def linked_to(memory: Memory, commits: Iterable[Logged], record_files: set[str]) -> Iterator[Commit]:
    """Give the commits linked to one of the records. Only those that share a name with one are looked up."""
    names: set[str] = set()
    for file in record_files:
        for row in queries.in_file(memory.db, file):
            own = (queries.heading_at(memory.db, row)[0], stem(file), file)
            names.update(map(str.lower, own), citations.keys_of_row(memory.db, row))
    for each in commits:
        named = (*each.trailers, *map(stem, each.added), *citations.keys_of(each.commit, each.pull_request))
        if not names.isdisjoint(map(str.lower, named)):
            commit = linked(memory, each)
            if any(link.file in record_files for link in commit.records):
                yield commit


def in_sight(memory: Memory, commits: list[Commit]) -> list[Commit]:
    """Return the commits as an agent may see them, without the records that are hidden from it."""
    if not commits:
        return []
    # Together, since each call goes through every hidden title. No title holds a blank line.
    subjects = without_hidden_titles(memory, "\n\n".join(commit.subject for commit in commits)).split("\n\n")
    return [
        commit.but(subject=subject, records=_links_in_sight(memory, commit.records))
        for commit, subject in zip(commits, subjects, strict=True)
    ]


def commit_json(commit: Commit) -> dict[str, object]:
    return {**vars(commit), "records": [vars(link) for link in commit.records]}


def _links_in_sight(memory: Memory, links: list[Link]) -> list[Link]:
    shown = (link for link in links if link.state == "live" or _has_live_successor(memory, link))
    return [link.but(title=for_agent(memory, link.title)) for link in shown]


def _has_live_successor(memory: Memory, link: Link) -> bool:
    record = memory.in_file(link.file) if link.state == "superseded" else None
    return bool(record and memory.successor_in_force(record))


def _rows_named(memory: Memory, ids: list[str]) -> list[int]:
    return [row for name in ids for row in queries.named_in_trailer(memory.db, name)]


def _rows_added(memory: Memory, paths: list[str]) -> list[int]:
    rows = []
    for path in paths:
        # By name too, since the record may have moved to a subfolder since.
        named = queries.rows_by_file(memory.db, stem(path))
        if path in named:
            rows.append(named[path])
        elif len(named) == 1 and any(path.startswith(f"{folder}/") for folder in memory.folders()):
            rows += named.values()
        if len(rows) > _MOST_ADDED_AT_ONCE:
            return []
    return rows


def _rows_citing(memory: Memory, commit: str, pull_request: str | None) -> list[int]:
    rows = citations.citing_commit(memory.db, commit)
    if pull_request:
        rows += citations.citing_pull_request(memory.db, pull_request, _own_projects(memory.repo.common_dir))
    return rows


@lru_cache
def _own_projects(common_dir: str) -> set[str]:
    """Return `owner/name` of each remote, read from the file to save a call to git."""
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
    links = []
    for row, linked_by in ways.items():
        record_id, title, state, file = queries.heading_at(memory.db, row)
        links.append(Link(id=record_id, title=title, state=state, file=file, linked_by=tuple(linked_by)))
    return links
