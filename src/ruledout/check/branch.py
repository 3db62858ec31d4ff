"""What a branch changes: each file before and after, uncommitted work included."""

import os
import posixpath
from collections.abc import Iterator

from ruledout.check.base import Base
from ruledout.check.trees import PLAIN_MODES, read_blobs
from ruledout.ecosystems.all_ecosystems import is_other_peoples_code, is_parsed
from ruledout.ecosystems.languages import language_of
from ruledout.repo import git
from ruledout.repo.change import Change
from ruledout.repo.files import MAX_FILE_BYTES, read_bytes
from ruledout.repo.root import Repo
from ruledout.struct import Struct

_ABSENT = "000000"


class Branch(Struct):
    base: Base
    is_staged: bool
    file_count: int
    paths: set[str]
    """All that it touches: also binary files, links, and where a moved file was."""
    changes: list[Change]
    unread: list[str]
    """Code and manifests that are too large, or no UTF-8 text."""


class _Difference(Struct):
    path: str
    old_path: str
    old_mode: str = _ABSENT
    old_blob: str = ""
    mode: str = PLAIN_MODES[0]
    blob: str = ""


def read_branch(repo: Repo, base: Base, *, staged: bool) -> Branch:
    differences = _staged(repo, base) if staged else _with_uncommitted(repo, base)
    # A sparse checkout leaves changed files off the disk.
    on_disk = {entry.path for entry in differences if not staged and os.path.lexists(repo.path(entry.path))}
    in_git = [entry for entry in differences if entry.mode in PLAIN_MODES and entry.path not in on_disk]
    wanted = [entry.old_blob for entry in differences if entry.old_mode in PLAIN_MODES]
    blobs = read_blobs(repo, [*wanted, *(entry.blob for entry in in_git if entry.blob.strip("0"))])
    changes, unread = [], []
    for entry in differences:
        try:
            changes.append(_change(repo, entry, blobs, is_on_disk=entry.path in on_disk))
        except (KeyError, OSError, ValueError):
            if entry.mode in PLAIN_MODES and _would_be_parsed(entry.path):
                unread.append(entry.path)
    paths = {path for entry in differences for path in (entry.path, entry.old_path)}
    return Branch(
        base=base,
        is_staged=staged,
        file_count=len(differences),
        paths=paths,
        changes=_with_moves(changes),
        unread=unread,
    )


def _change(repo: Repo, entry: _Difference, blobs: dict[str, bytes], *, is_on_disk: bool) -> Change:
    """Raises unless both sides can be read: with one alone, all that the file holds would seem new."""
    before = _text(blobs[entry.old_blob]) if entry.old_mode in PLAIN_MODES else None
    after = None
    if entry.mode in PLAIN_MODES:
        after = _text(read_bytes(repo.path(entry.path), MAX_FILE_BYTES) if is_on_disk else blobs[entry.blob])
    moved_from = None if entry.old_path == entry.path else entry.old_path
    return Change(path=entry.path, before=before, after=after, moved_from=moved_from)


def _would_be_parsed(path: str) -> bool:
    return bool(is_parsed(path) or language_of(path)) and not is_other_peoples_code(path)


def _staged(repo: Repo, base: Base) -> list[_Difference]:
    differences = list(_differences(repo, "--cached", base.commit))
    if base.name != "HEAD" or "MERGE_HEAD" not in base.heads:
        return differences
    # What a merge takes over unchanged was checked on the branch that it comes from.
    own = {entry.path for entry in _differences(repo, "--cached", "MERGE_HEAD")}
    return [entry for entry in differences if entry.path in own]


def _with_uncommitted(repo: Repo, base: Base) -> list[_Difference]:
    by_path = {entry.path: entry for entry in _differences(repo, base.commit)}
    for path in _split(git.run_bytes(repo, "ls-files", "-z", "--others", "--exclude-standard")):
        if not path.endswith("/") and not os.path.islink(repo.path(path)):  # a slash ends a nested repository
            by_path[path] = by_path.get(path, _Difference(path=path, old_path=path)).but(mode=PLAIN_MODES[0])
    return list(by_path.values())


def _differences(repo: Repo, *against: str) -> Iterator[_Difference]:
    options = ("--raw", "-z", "--no-abbrev", "--relative", "--find-renames", "-l2000", "--no-ext-diff")
    fields = iter(_split(git.run_bytes(repo, "diff", *options, *against, "--")))
    for about in fields:
        old_mode, mode, old_blob, blob, status = about.lstrip(":").split()
        old_path = next(fields)
        path = next(fields) if status.startswith("R") else old_path
        yield _Difference(
            path=path, old_path=old_path, old_mode=old_mode, old_blob=old_blob, mode=mode, blob=blob
        )


def _split(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def _text(content: bytes) -> str:
    if b"\0" in content[:8000]:  # git's own test, which UTF-16 fails too
        raise ValueError("it is binary")
    return content.decode(errors="replace")


def _with_moves(changes: list[Change]) -> list[Change]:
    """git sees no move to a file that it does not track yet. The same text, or the same name, shows one."""
    gone = [change for change in changes if change.before and change.after is None]
    by_text = {change.before: change for change in gone}
    by_name = {posixpath.basename(change.path): change for change in gone}
    by_path = {change.path: change for change in changes}
    for new in changes:
        if new.before is None and new.after:
            old = by_text.get(new.after) or by_name.get(posixpath.basename(new.path))
            if old and _is_alike(old.before or "", new.after) and by_path.pop(old.path, None):
                by_path[new.path] = new.but(before=old.before, moved_from=old.path)
    return [change for change in by_path.values() if change.before or change.after]


def _is_alike(before: str, after: str) -> bool:
    old_lines, new_lines = set(before.splitlines()), set(after.splitlines())
    return 2 * len(old_lines & new_lines) >= max(len(old_lines), len(new_lines))
