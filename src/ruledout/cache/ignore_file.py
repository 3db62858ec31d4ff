"""Keep expired files out of agents' searches, with a git-ignored `.ignore` that ripgrep obeys."""

import os
import re
from contextlib import suppress

from ruledout.errors import RuledoutError
from ruledout.repo.files import read_text, write_text
from ruledout.repo.root import Repo

_HEADER = "# Written by ruledout: expired records, hidden from search tools.\n"


def hide_from_ripgrep(repo: Repo, store: str, expired_files: list[str]) -> None:
    """Write the store's `.ignore`. A read-only checkout, or an `.ignore` of the team's own, is left alone."""
    names = [file[len(store) :] for file in expired_files if file.startswith(f"{store}/")]
    ignore_file = f"{store}/.ignore"
    if not names and not os.path.exists(repo.path(ignore_file)):
        return
    with suppress(RuledoutError, OSError):
        path = repo.inside(ignore_file)
        current = read_text(path) if os.path.exists(path) else _HEADER
        wanted = _HEADER + "".join(f"{_literal(name)}\n" for name in names)
        if not current.startswith(_HEADER) or os.path.islink(repo.path(ignore_file)):
            return
        if not names:
            os.remove(path)
        elif current != wanted:
            _exclude_from_git(repo, path)
            write_text(path, wanted)


def _exclude_from_git(repo: Repo, path: str) -> None:
    """Ignore the file in the clone's own list, which needs no `init` and changes no tracked file."""
    if repo.common_dir and repo.git_top:
        exclude = os.path.join(repo.common_dir, "info", "exclude")
        current = read_text(exclude) if os.path.exists(exclude) else ""
        line = _literal(path[len(repo.git_top) :].replace(os.sep, "/"))
        if line not in current.splitlines():
            separator = "\n" if current and not current.endswith("\n") else ""
            write_text(os.path.realpath(exclude), f"{current}{separator}{line}\n")


def _literal(path: str) -> str:
    return re.sub(r"([\\*?\[\]{} ])", r"\\\1", path)
