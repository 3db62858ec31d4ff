"""Work out what a turn has changed in one worktree, by whatever means."""

from __future__ import annotations

import os

from ruledout.check.blobs import Blobs
from ruledout.check.differences import read_from_disk
from ruledout.hook.turn.baseline import Baseline
from ruledout.hook.turn.origins import last_foreign_head, origins_of
from ruledout.hook.turn.status import Status, reflog_of
from ruledout.hosts.edits import plain
from ruledout.repo import git
from ruledout.repo.change import Change
from ruledout.repo.root import Repo
from ruledout.repo.stamps import stamp


class Turn:
    """Its paths are from the top of the worktree."""

    def __init__(
        self, top: Repo, baseline: Baseline, status: Status, blobs: Blobs, origins_file: str
    ) -> None:
        self._top, self._baseline, self._blobs = top, baseline, blobs
        head, paths = status.result()
        has_a_reflog = os.path.exists(reflog_of(top))
        # Without a reflog, the agent's commits cannot be told from those that were pulled.
        self._base = (last_foreign_head(top, baseline) or baseline.head) if has_a_reflog else head
        self._origins = origins_of(top, baseline, self._base, origins_file)
        if self._base and head != self._base:
            paths += git.run(
                top, "diff", "--name-only", "-z", "--no-renames", self._base, "HEAD", "--"
            ).split("\0")[:-1]
        gone = [path for path in baseline.uncommitted if not os.path.lexists(top.path(path))]
        self.paths = sorted(path for path in {*paths, *gone} if self._may_have_changed(path))

    def change_at(self, path: str) -> Change | None:
        """Return the file before and after, or None if it is as it was or as git brought it in."""
        is_there = os.path.lexists(self._top.path(path))
        change = read_from_disk(self._top, path) if is_there else Change(path=path, before=None, after=None)
        if path in self._baseline.uncommitted:
            content = self._baseline.uncommitted[path][1]
            change.before = None if content is None else content.decode(errors="replace")
        else:
            change.before = self.committed(path)
        # A checkout may write other line ends than git keeps.
        is_brought_in = change.after is not None and plain(change.after) in map(
            plain, self.versions_from_git(path)
        )
        return None if change.after == change.before or is_brought_in else change

    def committed(self, path: str) -> str | None:
        """Return the file's text in the commit that the turn's work stands on."""
        return self._text_in(self._base, path) if self._base else None

    def versions_from_git(self, path: str) -> list[str]:
        return [text for origin in self._origins if (text := self._text_in(origin, path)) is not None]

    def _may_have_changed(self, path: str) -> bool:
        if path not in self._baseline.uncommitted:
            return "\n" not in path
        was, content = self._baseline.uncommitted[path]
        is_known = content is not None or was[2] < 0  # a size below 0 is that of a missing file
        return is_known and was != stamp(self._top.path(path))

    def _text_in(self, revision: str, path: str) -> str | None:
        name = f"{revision}:{path}"
        content = self._blobs.find(name)
        if content is not None and self._blobs.is_filtered(path):
            content = self._blobs.checked_out(name, path)
        return None if content is None else content.decode(errors="replace")
