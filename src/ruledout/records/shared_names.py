"""Name a shared record's file without telling where this user keeps its folder: `shared:acme/.decisions/ID.md`.

It is for what other people read, such as a pull request's comment or the report.
"""

import os
import re

from ruledout.records.record import Record
from ruledout.repo.root import Repo, with_slashes
from ruledout.repo.user_config import named_sources

SHARED = "shared:"


class SharedNames:
    def __init__(self, repo: Repo) -> None:
        self._names: dict[str, str] = {}
        for folder in dict.fromkeys(map(os.path.realpath, named_sources(repo))):
            name = plain = f"{SHARED}{os.path.basename(folder)}"
            number = 1
            while f"{name}/" in self._names.values():
                number += 1
                name = f"{plain}-{number}"
            self._names[f"{with_slashes(folder)}/"] = f"{name}/"
        self._folder = re.compile(rf"(?<![\w./-])(?:{'|'.join(map(re.escape, self._names))})")

    def in_text(self, text: str) -> str:
        return self._folder.sub(lambda found: self._names[found[0]], text) if self._names else text

    def in_record(self, record: Record) -> Record:
        """Rename its file, and those of the records that it is linked to."""
        if not self._names:
            return record
        return record.but(
            file=self.in_text(record.file),
            supersedes=tuple(map(self.in_text, record.supersedes)),
            superseded_by=tuple(map(self.in_text, record.superseded_by)),
            flaws=tuple(map(self.in_text, record.flaws)),
        )
