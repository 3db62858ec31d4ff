"""Tell what a commit did to its manifests, parsing as few of them as possible."""

import re
from collections import Counter

from ruledout.ecosystems.all_ecosystems import ecosystem_named, uses_in_file
from ruledout.ecosystems.use import MANIFEST, UnparsableError, Use
from ruledout.mine.commits import Blobs, Edit

Key = tuple[str, str]
"""A dependency's ecosystem and normalised name."""
Declared = dict[Key, Use]

_VERSION = re.compile(r"(?<![\w-])v?\d[\w.+-]*")


def key_of(use: Use) -> Key:
    return use.ecosystem, ecosystem_named(use.ecosystem).normalize(use.name)


class ManifestEdits:
    """One commit's. Raises UnparsableError for a manifest that cannot be read, as it would seem empty."""

    def __init__(self, edits: list[Edit], blobs: Blobs) -> None:
        self._edits = edits
        ids = [blob for edit in edits for blob in (edit.before, edit.after)]
        self._texts = dict(zip(ids, blobs.texts(ids), strict=True))
        self._parsed: dict[tuple[str, str], Declared] = {}

    def lost_by(self, edit: Edit) -> Declared:
        """Return what the edit took out of its manifest. Most only add lines or change versions."""
        lost_lines = _lost_lines(self._texts[edit.before], self._texts[edit.after])
        if not lost_lines:
            return {}
        before = self._declared(edit.path, edit.before)
        if not any(_may_be_in(use, lost_lines) for use in before.values()):
            return {}
        after = self._declared(edit.path, edit.after)
        return {key: use for key, use in before.items() if key not in after}

    def before(self) -> Declared:
        return {key: use for e in self._edits for key, use in self._declared(e.path, e.before).items()}

    def after(self) -> Declared:
        return {key: use for e in self._edits for key, use in self._declared(e.path, e.after).items()}

    def _declared(self, path: str, blob: str) -> Declared:
        if not blob:
            return {}
        if (path, blob) not in self._parsed:
            uses = uses_in_file(path, self._texts[blob], strict=True)
            if uses is None:
                raise UnparsableError(path)
            self._parsed[path, blob] = {key_of(use): use for use in uses if use.kind == MANIFEST}
        return self._parsed[path, blob]


def _lost_lines(before: str, after: str) -> str:
    """Return the lines that are gone, but not those of which only a version changed."""
    old, new = Counter(before.split("\n")), Counter(after.split("\n"))
    old_only = [line for line, times in old.items() - new.items() if times > new[line]]
    new_only = [line for line, times in new.items() - old.items() if times > old[line]]
    lost = Counter(map(_unversioned, old_only)) - Counter(map(_unversioned, new_only))
    return "\n".join(line for line in old_only if _unversioned(line) in lost).strip().lower()


def _unversioned(line: str) -> str:
    return _VERSION.sub("", line).strip(" \t\r,")


def _may_be_in(use: Use, lines: str) -> bool:
    """Tell whether the lines have the last part of its name. Maven gives the others a line of their own."""
    return use.name.lower().rpartition(":")[2] in lines
