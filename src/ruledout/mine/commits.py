"""Stream a repository's commits and the texts of their files, with one git process for each."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, NamedTuple

from ruledout.mine.message import Message
from ruledout.repo import git
from ruledout.repo.files import MEGABYTE
from ruledout.repo.root import Repo

MAX_COMMITS = 50_000
_MAX_FILE = MEGABYTE
_MAX_MESSAGE = 10_000  # characters; a squashed branch can have far more
_BLOBS_AT_ONCE = 60  # so that their ids fit the smallest pipe, and asking never waits for git


class Edit(NamedTuple):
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
    message: Message
    edits: list[Edit]


class Blobs:
    """The files of past commits. One that is missing or too large reads as empty."""

    def __init__(self, process: git.Pipes) -> None:
        self._process = process

    def texts(self, blobs: Sequence[str]) -> list[str]:
        """Return the text of each. They are asked for together, as taking turns with git is slow."""
        wanted = [blob for blob in dict.fromkeys(blobs) if blob]
        texts = {"": ""}
        for start in range(0, len(wanted), _BLOBS_AT_ONCE):
            batch = wanted[start : start + _BLOBS_AT_ONCE]
            self._process.stdin.write("".join(f"{blob}\n" for blob in batch).encode())
            self._process.stdin.flush()
            texts |= {blob: self._next_text() for blob in batch}
        return [texts[blob] for blob in blobs]

    def _next_text(self) -> str:
        stdout = self._process.stdout
        size = stdout.readline().rpartition(b" ")[2].strip()
        if not size.isdigit():
            return ""
        data = b""
        for left in range(int(size) + 1, 0, -_MAX_FILE):  # a line break follows it
            data = stdout.read(min(left, _MAX_FILE))
        return data[:-1].decode(errors="replace") if int(size) < _MAX_FILE else ""


@contextmanager
def reading_blobs(repo: Repo) -> Iterator[Blobs]:
    with git.stream(repo, "cat-file", "--batch") as process:
        yield Blobs(process)


def count_commits(repo: Repo, selection: tuple[str, ...]) -> int:
    return int(git.run(repo, "rev-list", "--count", *_walk(selection)))


def read_commits(repo: Repo, selection: tuple[str, ...]) -> Iterator[Commit]:
    """Yield the commits, newest first. Merges are left out: the commits that they bring in say why."""
    shape = ("-z", "--raw", "--no-abbrev", "--no-renames", "--relative", "--encoding=UTF-8")
    with git.stream(repo, "log", *shape, "--format=%H%n%as%n%an%n%B", *_walk(selection)) as process:
        fields = _fields(process.stdout)
        commit = None
        for field in fields:
            if commit and field.startswith((":", "\n:")):
                _, _, before, after, status = field.split()
                edit = Edit(next(fields), "" if status == "A" else before, "" if status == "D" else after)
                commit.edits.append(edit)
            elif field.strip():
                if commit:
                    yield commit
                commit_id, day, author, text = field.lstrip("\n").split("\n", 3)
                commit = Commit(commit_id, day, author, Message(text.strip()[:_MAX_MESSAGE]), [])
        if commit:
            yield commit


def _walk(selection: Iterable[str]) -> tuple[str, ...]:
    return ("--no-merges", f"--max-count={MAX_COMMITS}", *selection, "--")


def _fields(stream: IO[bytes]) -> Iterator[str]:
    """Yield the texts between NULs."""
    pending = b""
    while chunk := stream.read(65536):
        complete, separator, pending = (pending + chunk).rpartition(b"\0")
        if separator:
            yield from complete.decode(errors="replace").split("\0")
