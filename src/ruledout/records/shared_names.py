"""Name a shared record's file without telling where this user keeps its folder: `shared:acme/.decisions/ID.md`.

It is for what other people read, such as a pull request's comment or the report.
"""

import os
import re

from ruledout.records.record import Record
from ruledout.repo.root import Repo, real_path, with_slashes
from ruledout.repo.state import user_config_file
from ruledout.repo.user_config import named_sources

SHARED = "shared:"


class SharedNames:
    def __init__(self, repo: Repo) -> None:
        names = {**_names_of(named_sources(repo)), user_config_file(): _config_name()}
        self._names = names | {with_slashes(path): name for path, name in names.items()}
        longest_first = sorted(filter(None, self._names), key=len, reverse=True)
        self._path = re.compile(rf"(?<![\w./-])(?:{'|'.join(map(re.escape, longest_first))})(?!\.?[\w-])")

    def in_text(self, text: str) -> str:
        return self._path.sub(lambda found: self._names[found[0]], text)

    def in_record(self, record: Record) -> Record:
        """Rename its file, and those of the records that it is linked to."""
        return record.but(
            file=self.in_text(record.file),
            supersedes=tuple(map(self.in_text, record.supersedes)),
            superseded_by=tuple(map(self.in_text, record.superseded_by)),
            flaws=tuple(map(self.in_text, record.flaws)),
        )


def _names_of(sources: list[str]) -> dict[str, str]:
    """Name each folder, both as the user wrote it and as it really is."""
    names: dict[str, str] = {}
    for source in sources:
        folder = real_path(source)
        if folder not in names:
            name = plain = f"{SHARED}{os.path.basename(folder)}"
            number = 1
            while name in names.values():
                number += 1
                name = f"{plain}-{number}"
            names[folder] = name
        names[source.rstrip(f"/{os.sep}")] = names[folder]
    return names


def _config_name() -> str:
    """Name the user's config, which a warning about a source points to."""
    file, home = user_config_file(), os.path.join(os.path.expanduser("~"), "")
    if file.startswith(home):
        return f"~/{with_slashes(file.removeprefix(home))}"
    return "$XDG_CONFIG_HOME/ruledout/config.toml"
