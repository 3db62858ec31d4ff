"""Stream a repository's commits and the texts of their files, with one git process for each."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import IO

from ruledout.mine.vocabulary import says
from ruledout.repo import git
from ruledout.repo.files import MEGABYTE
from ruledout.repo.root import Repo

MAX_COMMITS = 50_000
_MAX_FILE = MEGABYTE
_MAX_MESSAGE = 10_000  # characters; a squashed branch can have far more
_MAX_LINE = 1000

ReadFile = Callable[[str], str]
"""The text of a blob, named as git names one. Empty if it is missing or too large."""


@dataclass(frozen=True)
class Edit:
    path: str
    before: str
    """A blob's id; empty for a new file."""
    after: str
    """Empty for a deleted file."""


@dataclass(frozen=True)
class Commit:
    id: str
    day: str
    author: str
    message: str
    edits: list[Edit]

    @cached_property
    def subject(self) -> str:
        return self.message.partition("\n")[0].strip()

    @cached_property
    def body(self) -> str:
        """Without trailers and the other lines that tools add."""
        uncommented = re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", self.message.partition("\n")[2])  # PR templates
        lines = (line.rstrip() for line in uncommented.split("\n"))
        kept = (line for line in lines if len(line) <= _MAX_LINE and not says("boilerplate", line.strip()))
        return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip()

    @property
    def text(self) -> str:
        return f"{self.subject}\n\n{self.body}".strip()


def count_commits(repo: Repo, selection: tuple[str, ...]) -> int:
    return int(git.run(repo, "rev-list", "--count", *_walk(selection)))


def read_commits(repo: Repo, selection: tuple[str, ...]) -> Iterator[Commit]:
    """Newest first. Merges are left out: the commits that they bring in say why."""
    shape = ("-z", "--raw", "--no-abbrev", "--no-renames", "--relative", "--encoding=UTF-8")
    with git.stream(repo, "log", *shape, "--format=%H%n%as%n%an%n%B", *_walk(selection)) as process:
        fields = _fields(process.stdout)
        commit = None
        for field in fields:
            if commit and field.startswith((":", "\n:")):
                before, after = (blob if blob.strip("0") else "" for blob in field.split()[2:4])
                commit.edits.append(Edit(next(fields), before, after))
            elif field.strip():
                yield from filter(None, [commit])
                commit_id, day, author, message = field.lstrip("\n").split("\n", 3)
                commit = Commit(commit_id, day, author, message.strip()[:_MAX_MESSAGE], [])
        yield from filter(None, [commit])


@contextmanager
def reading_files(repo: Repo) -> Iterator[ReadFile]:
    with git.stream(repo, "cat-file", "--batch") as process:

        def read(name: str) -> str:
            if not name or "\n" in name:
                return ""
            process.stdin.write(f"{name}\n".encode())
            process.stdin.flush()
            size = process.stdout.readline().rpartition(b" ")[2].strip()
            if not size.isdigit():
                return ""
            data = b""
            for left in range(int(size) + 1, 0, -_MAX_FILE):
                data = process.stdout.read(min(left, _MAX_FILE))
            return data[:-1].decode(errors="replace") if int(size) < _MAX_FILE else ""

        yield read


def _walk(selection: tuple[str, ...]) -> tuple[str, ...]:
    return ("--no-merges", f"--max-count={MAX_COMMITS}", *selection, "--")


def _fields(stream: IO[bytes]) -> Iterator[str]:
    pending = b""
    while chunk := stream.read(65536):
        *complete, pending = (pending + chunk).split(b"\0")
        yield from (field.decode(errors="replace") for field in complete)
