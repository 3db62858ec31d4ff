"""Open any host's transcript by its content, stream what is new in it, and find a repository's."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from itertools import islice
from typing import BinaryIO

import msgspec

from ruledout.errors import RuledoutError
from ruledout.hosts.registry import hosts_with_transcripts, reader_of, wiring_of
from ruledout.hosts.transcript import MAX_LINE_BYTES, SIGNPOST, Message, Opening, Provider, Row, parse_row
from ruledout.locales.translation import tr
from ruledout.repo import git
from ruledout.repo.files import BOM, MEGABYTE, why_unreadable
from ruledout.repo.root import Repo, find_repo, real_path
from ruledout.repo.state import fingerprint

READERS = {host: reader_of(host) for host in hosts_with_transcripts()}
_MAX_DOCUMENT_BYTES = 64 * MEGABYTE
_LINES_TO_RECOGNISE = 2000
_TAIL_BYTES = 512


class Bookmark(msgspec.Struct):
    offset: int = 0
    tail: str = ""
    """A fingerprint of the bytes before `offset`, which differs once the file has been rewritten."""
    context: dict[str, int] = {}
    """Where the lines start that hold the user's last words, the agent's, and the last signpost."""


class Transcript:
    def __init__(self, path: str) -> None:
        self.path = os.path.realpath(path)
        self.long_lines = 0
        """How many lines the last reading skipped for their size."""
        self._line_start = 0
        self.host, self.opening = self._recognise()
        self.saved_at = os.path.getmtime(self.path)

    def messages(self, bookmark: Bookmark) -> Iterator[Message]:
        """Yield the last words before the bookmark, then all after it. Moves the bookmark as it goes."""
        if self.opening.is_subagent:
            return
        reader = READERS[self.host]
        rewound = self._rewound(bookmark)
        self.long_lines = 0
        rows = (row for position, row in enumerate(self._rows(bookmark)) if position not in rewound)
        for message in reader.messages(rows):
            if message is SIGNPOST:
                bookmark.context["signpost"] = self._line_start
            elif message.text:
                bookmark.context["user" if message.by_user else "agent"] = self._line_start
            if message.text or message.edited:
                yield message.but(is_earlier=self._line_start < bookmark.offset)

    def provider(self) -> Provider:
        """Return who held the conversation. Raises ModelError if the agent's settings cannot be read."""
        reader = READERS[self.host]
        if reader.provider is None:
            return Provider(is_the_vendor=True)
        marks = [mark.encode() for mark in reader.provider_marks]
        with self._open() as file:
            lines = (line for line in self._lines(file) if any(mark in line for mark in marks))
            return reader.provider(map(parse_row, lines), self.opening)

    def _rewound(self, bookmark: Bookmark) -> set[int]:
        """Return the positions of the rows that the user took back. Where none is new, that is not worth a search."""
        taken_back = READERS[self.host].taken_back
        if not taken_back or self._ends_at(bookmark):
            return set()
        return taken_back(self._rows(deepcopy(bookmark)), self.path)

    def _ends_at(self, bookmark: Bookmark) -> bool:
        with self._open() as file:
            return _tail(file, bookmark.offset) == bookmark.tail and not file.read(1)

    def _recognise(self) -> tuple[str, Opening]:
        with self._open() as file:
            for line in islice(self._lines(file), _LINES_TO_RECOGNISE):
                row = parse_row(line)
                for host, reader in reversed(READERS.items()):  # VS Code's rows would pass for Copilot's
                    if opening := reader.opening(row):
                        return host, opening
        raise RuledoutError(
            tr(
                "{path}: holds no conversation of an agent that ruledout knows ({agents}). "
                "Give the JSON Lines file as the agent saved it, in UTF-8.",
                path=self.path,
                agents=", ".join(wiring_of(host).title for host in READERS),
            )
        )

    def _rows(self, bookmark: Bookmark) -> Iterator[Row]:
        fetch = READERS[self.host].fetch
        with io.BytesIO(fetch(self.opening)) if fetch and self.opening.kept_in else self._open() as file:
            if _tail(file, bookmark.offset) != bookmark.tail:
                bookmark.offset, bookmark.context = 0, {}
            for start in sorted({start for start in bookmark.context.values() if start < bookmark.offset}):
                file.seek(start)
                yield from map(parse_row, islice(self._lines(file), 1))
            file.seek(bookmark.offset)
            for line in self._lines(file):
                yield parse_row(line)
                if not line.endswith(b"\n"):  # perhaps half written, so it is read again next time
                    break
                bookmark.offset = file.tell()
            bookmark.tail = _tail(file, bookmark.offset)

    def _lines(self, file: BinaryIO) -> Iterator[bytes]:
        """Yield each line, but of one over the limit only its line end. An indented document is one line."""
        while True:
            self._line_start = file.tell()
            line = file.readline(MAX_LINE_BYTES)
            if not line:
                return
            if not self._line_start and line.removeprefix(BOM.encode()).strip() == b"{":
                yield line + self._rest_of_the_document(file)
                return
            if len(line) == MAX_LINE_BYTES:
                self.long_lines += 1
                while line and not line.endswith(b"\n"):
                    line = file.readline(MEGABYTE)
                line = line[-1:]
            yield line

    def _rest_of_the_document(self, file: BinaryIO) -> bytes:
        """Leave off its last line end, so that no bookmark passes it: the whole is rewritten as it grows."""
        if os.path.getsize(self.path) > _MAX_DOCUMENT_BYTES:
            raise RuledoutError(
                tr(
                    "{path}: is one JSON document, larger than the limit of {limit} MB, so it is not read.",
                    path=self.path,
                    limit=_MAX_DOCUMENT_BYTES // MEGABYTE,
                )
            )
        return file.read().rstrip()

    @contextmanager
    def _open(self) -> Iterator[BinaryIO]:
        if os.path.exists(self.path) and not os.path.isfile(self.path):
            raise RuledoutError(
                tr("{path}: is not a plain file. Give the transcript itself.", path=self.path)
            )
        try:
            with open(self.path, "rb", buffering=MEGABYTE // 16) as file:
                yield file
        except OSError as error:
            raise RuledoutError(f"{self.path}: {why_unreadable(error)}") from None


def conversations_of(repo: Repo, also: list[str]) -> list[Transcript]:
    """Return those begun in or under any worktree of the repository, and `also`. Oldest first."""
    tops = _worktree_roots(repo)
    candidates = [(path, repo.root) for path in also]
    candidates += (candidate for reader in READERS.values() for candidate in reader.candidates(tops))
    found = {}
    for path, folder in candidates:
        with suppress(RuledoutError):
            transcript = Transcript(path)
            if _is_within(folder or transcript.opening.folder, tops) and not transcript.opening.is_subagent:
                found[transcript.path] = transcript
    return sorted(found.values(), key=lambda transcript: transcript.saved_at)


def _tail(file: BinaryIO, offset: int) -> str:
    file.seek(max(offset - _TAIL_BYTES, 0))
    return fingerprint(file.read(min(offset, _TAIL_BYTES)).hex())


def _worktree_roots(repo: Repo) -> list[str]:
    package = os.path.relpath(repo.root, repo.git_top or repo.root)
    lines = git.ask(repo, "worktree", "list", "--porcelain").split("\n")
    tops = (line.removeprefix("worktree ") for line in lines if line.startswith("worktree "))
    return list({repo.root, *(real_path(os.path.join(top, package)) for top in tops)})


def _is_within(folder: str, tops: list[str]) -> bool:
    """Tell whether a folder is this store's. A nested repository or store has conversations of its own."""
    if not os.path.isabs(folder) or "\0" in folder:
        return False
    return os.path.normcase(find_repo(folder).root) in map(os.path.normcase, tops)
