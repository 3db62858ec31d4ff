"""Read git's copies of files one at a time, as a checkout would write them."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from typing import IO

from ruledout.locales.translation import tr
from ruledout.repo import git
from ruledout.repo.files import MEGABYTE
from ruledout.repo.root import Repo

MOST_BYTES_READ = 8 * MEGABYTE
"""The rest of a larger file is left out."""
_REWRITING_ATTRIBUTES = ("filter", "working-tree-encoding")


class FilterError(git.GitError):
    """The program that a checkout would pass the file through has failed."""


class Blobs:
    """Keeps git running between questions. Paths are from the top of the worktree."""

    def __init__(self, top: Repo, running: ExitStack) -> None:
        self._top = top
        self._running = running

    def start(self) -> None:
        """Start git now, and not at the first question. It takes a while to read a large index."""
        _ = self._contents, self._attributes

    def checked_out(self, blob: str, path: str) -> bytes:
        """Return the content after the user's own filter for this path, such as Git LFS or git-crypt."""
        if not self.is_filtered(path):
            return self.stored(blob)
        try:
            with git.stream(self._top, "cat-file", "--filters", f"--path={path}", blob) as pipes:
                return pipes.stdout.read(MOST_BYTES_READ)
        except git.GitError as error:
            raise FilterError(str(error)) from None

    def stored(self, blob: str) -> bytes:
        """Return the content as git keeps it."""
        content = self.find(blob)
        if content is None:
            raise git.GitError(tr("git has no object {blob}. Run `git fetch`, or clone again.", blob=blob))
        return content

    def find(self, name: str) -> bytes | None:
        """Return the content of an object, such as `HEAD:a.txt`, or None if there is no such one."""
        answer = self._ask(self._contents, os.fsencode(name) + b"\n")
        size = answer.readline().rpartition(b" ")[2].strip()
        if not size.isdigit():
            return None
        content = self._read(answer, min(int(size), MOST_BYTES_READ))
        unread = int(size) - len(content) + len(b"\n")
        while unread:
            unread -= len(self._read(answer, min(unread, MEGABYTE)))
        return content

    def is_filtered(self, path: str) -> bool:
        """Tell whether what git keeps of this file differs in kind from what a checkout writes."""
        answer = self._ask(self._attributes, os.fsencode(path) + b"\0")
        values = []
        for _ in _REWRITING_ATTRIBUTES:
            _path, _attribute, value = (self._read_field(answer) for _ in range(3))
            values.append(value)
        return any(value not in (b"unspecified", b"unset") for value in values)

    @cached_property
    def _contents(self) -> git.Pipes:
        return self._running.enter_context(git.stream(self._top, "cat-file", "--batch"))

    @cached_property
    def _attributes(self) -> git.Pipes:
        command = ("check-attr", "-z", "--stdin", *_REWRITING_ATTRIBUTES)
        return self._running.enter_context(git.stream(self._top, *command))

    def _ask(self, pipes: git.Pipes, question: bytes) -> IO[bytes]:
        with suppress(OSError):  # git has ended, which reading will show
            pipes.stdin.write(question)
            pipes.stdin.flush()
        return pipes.stdout

    def _read_field(self, answer: IO[bytes]) -> bytes:
        return b"".join(iter(lambda: self._read(answer, 1), b"\0"))

    def _read(self, answer: IO[bytes], size: int) -> bytes:
        content = answer.read(size)
        if len(content) < size:
            self._running.close()  # raises with git's own words, if it gave any
            raise git.GitError(tr("git ended in the middle of an answer. Run `git fsck`."))
        return content


@contextmanager
def open_blobs(top: Repo) -> Iterator[Blobs]:
    with ExitStack() as running:
        yield Blobs(top, running)
