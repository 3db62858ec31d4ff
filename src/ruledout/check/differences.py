"""List the files that differ from a commit, and read the two sides of one when they are needed."""

import codecs
import os
import posixpath
import stat
from collections.abc import Iterator

from ruledout.check.blobs import MOST_BYTES_READ, Blobs, FilterError
from ruledout.check.trees import PLAIN_MODES, listed
from ruledout.ecosystems.all_ecosystems import is_other_peoples_code, is_parsed
from ruledout.ecosystems.languages import language_of
from ruledout.locales.translation import tr
from ruledout.records.folders import is_record_name
from ruledout.repo.change import Change
from ruledout.repo.files import MAX_FILE_BYTES, MEGABYTE
from ruledout.repo.root import Repo
from ruledout.struct import Struct

ABSENT = "000000"
"""The mode of a side on which the file does not exist."""
_MOST_CHARACTERS_KEPT = 8 * MEGABYTE
_BINARY_TEST_BYTES = 8000  # as in git
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"


class Difference(Struct):
    """One changed file, as git lists it. Its paths are from the top of the worktree."""

    path: str
    old_path: str
    mode: str = PLAIN_MODES[0]
    old_mode: str = ABSENT
    blob: str = ""
    """Empty when the new side is to be read from disk."""
    old_blob: str = ""


class _Side(Struct):
    text: str | None = None
    unreadable: str = ""


class Reader:
    """Reads a difference's texts, and keeps only a few megabytes of them for the next time."""

    def __init__(self, top: Repo, blobs: Blobs) -> None:
        self._top = top
        self._blobs = blobs
        self._kept: dict[tuple[str, ...], Change] = {}
        self._room = _MOST_CHARACTERS_KEPT

    def read(self, difference: Difference) -> Change:
        key = (difference.path, difference.mode, difference.old_mode, difference.blob, difference.old_blob)
        if key in self._kept:
            return self._kept[key]
        after = self._new_side(difference)
        before = self._old_side(difference, after.text or "")
        # With one side alone, all that the file holds would seem new. A file that is gone introduces nothing.
        unreadable = "" if after.text is None else after.unreadable or before.unreadable
        change = Change(path=difference.path, before=before.text, after=after.text, unreadable=unreadable)
        if after.text is None and before.unreadable:
            change.before = None
        size = len(change.before or "") + len(change.after or "")
        if size <= self._room:
            self._kept[key] = change
            self._room -= size
        return change

    def _new_side(self, difference: Difference) -> _Side:
        if difference.mode not in PLAIN_MODES:
            return _Side()
        if difference.blob:
            return self._from_git(difference.blob, difference.path)
        return _on_disk(self._top.path(difference.path))

    def _old_side(self, difference: Difference, new_text: str) -> _Side:
        if difference.old_mode not in PLAIN_MODES:
            return _Side()
        if not self._blobs.is_filtered(difference.old_path):
            return _decoded(self._blobs.stored(difference.old_blob))
        # The branch itself may have put the file under the filter. Then git's copy is the text as it was.
        filtered = self._from_git(difference.old_blob, difference.old_path)
        stored = _decoded(self._blobs.stored(difference.old_blob))
        is_stored_nearer = _shared_lines(stored.text, new_text) > _shared_lines(filtered.text, new_text)
        return stored if is_stored_nearer else filtered

    def _from_git(self, blob: str, path: str) -> _Side:
        try:
            return _decoded(self._blobs.checked_out(blob, path))
        except FilterError:
            return _Side(text="", unreadable=tr("its filter in .gitattributes fails"))


def read_from_disk(repo: Repo, path: str) -> Change:
    """Return a file as if it were new. A link holds no text of its own."""
    side = _Side() if os.path.islink(repo.path(path)) else _on_disk(repo.path(path))
    return Change(path=path, before=None, after=side.text, unreadable=side.unreadable)


def _on_disk(path: str) -> _Side:
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):  # a pipe would never end
            return _Side(text="", unreadable=tr("it is not a plain file"))
        with open(path, "rb") as file:
            return _decoded(file.read(min(status.st_size + 1, MOST_BYTES_READ)))
    except OSError as error:
        return _Side(text="", unreadable=str(error.strerror))


def _decoded(content: bytes) -> _Side:
    """Return the text or, for what no parser should be given, the cause and as much text as can be made out."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return _Side(text=content.decode("utf-16", errors="replace"), unreadable=tr("it is saved as UTF-16"))
    text = content.decode(errors="replace")
    if b"\0" in content[:_BINARY_TEST_BYTES]:
        return _Side(text=text.replace("\0", ""), unreadable=tr("it holds a NUL byte"))
    if len(content) > MAX_FILE_BYTES:
        cause = tr("it is larger than {limit} MB", limit=MAX_FILE_BYTES // MEGABYTE)
        return _Side(text=text, unreadable=cause)
    if content.startswith(_LFS_POINTER):
        return _Side(text="", unreadable=tr("Git LFS has not fetched it"))
    return _Side(text=text)


def is_code(path: str) -> bool:
    """Tell whether the file is the project's own code, or one of its manifests."""
    return bool(is_parsed(path) or language_of(path)) and not is_other_peoples_code(path)


def staged_since(top: Repo, commit: str) -> list[Difference]:
    return list(_diff(top, "--cached", commit))


def made_by(top: Repo, commit: str) -> list[Difference]:
    """Return what one commit changed."""
    return list(_diff(top, "-r", "--root", "--no-commit-id", commit, command="diff-tree"))


def on_disk_since(top: Repo, commit: str, reader: Reader) -> list[Difference]:
    """Return what differs in the work tree, untracked files included."""
    by_path = {}
    for difference in _diff(top, commit):
        is_on_disk = os.path.lexists(top.path(difference.path))  # a sparse checkout leaves some off
        by_path[difference.path] = difference.but(blob="") if is_on_disk else difference
    for path in listed(top, "ls-files", "-z", "--others", "--exclude-standard"):
        is_nested_repository = path.endswith("/")
        if not is_nested_repository and not os.path.islink(top.path(path)):
            tracked = by_path.get(path, Difference(path=path, old_path=path))
            by_path[path] = tracked.but(mode=PLAIN_MODES[0], blob="")
    return _with_untracked_moves(by_path, reader)


def _diff(top: Repo, *against: str, command: str = "diff") -> Iterator[Difference]:
    options = ("--raw", "-z", "--no-abbrev", "--find-renames", "-l2000", "--no-ext-diff")
    fields = iter(listed(top, command, *options, *against, "--"))
    for about in fields:
        old_mode, mode, old_blob, blob, status = about.lstrip(":").split()
        old_path = next(fields)
        yield Difference(
            path=next(fields) if status.startswith("R") else old_path,
            old_path=old_path,
            mode=mode,
            old_mode=old_mode,
            blob=blob if blob.strip("0") else "",
            old_blob=old_blob,
        )


def _with_untracked_moves(by_path: dict[str, Difference], reader: Reader) -> list[Difference]:
    """Pair deleted files with new ones by their text or name. Git sees no move to an untracked file."""
    wanted = [each for path, each in by_path.items() if is_code(path) or is_record_name(path)]
    gone = [each for each in wanted if each.old_mode in PLAIN_MODES and each.mode == ABSENT]
    added = [each for each in wanted if each.old_mode == ABSENT and each.mode in PLAIN_MODES]
    if not gone or not added:
        return list(by_path.values())
    by_text = {hash(reader.read(old).before): old for old in gone}
    by_name = {posixpath.basename(old.path): old for old in gone}
    for new in added:
        text = reader.read(new).after
        old = by_text.get(hash(text)) or by_name.get(posixpath.basename(new.path))
        if text and old and old.path in by_path and _is_alike(reader.read(old).before or "", text):
            del by_path[old.path]
            by_path[new.path] = new.but(old_path=old.path, old_mode=old.old_mode, old_blob=old.old_blob)
    return list(by_path.values())


def _is_alike(before: str, after: str) -> bool:
    longer = max(len(set(text.splitlines())) for text in (before, after))
    return 2 * _shared_lines(before, after) >= longer


def _shared_lines(before: str | None, after: str) -> int:
    return len(set((before or "").splitlines()).intersection(after.splitlines()))
