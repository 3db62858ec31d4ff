"""One command of a script, and where its paths lead."""

from __future__ import annotations

import os

from ruledout.repo.root import native_path
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.repo.root import Repo
    from ruledout.shell.wrappers import Words

_STARTING_FOLDER = ("$PWD", "${PWD}", "$(pwd)", "$CLAUDE_PROJECT_DIR", "$(git rev-parse --show-toplevel)")
_MAX_FOLDER_CHARACTERS = 4096


class Command(Struct):
    program: str = ""
    """In lower case, without wrappers such as `sudo`, its folder or `.exe`. `python -m pip` is `pip`."""
    arguments: Words = ()
    """For git, from its subcommand on."""
    calls: tuple[Words, ...] = ()
    """The words of each wrapper and then of the program, as typed."""
    variables: Words = ()
    """Each `NAME=value` that is set for it."""
    folder: str | None = ""
    """From where the script starts, or absolute. None after a `cd` to somewhere unknown."""
    offset: int = 0
    input_text: str | None = None
    """A heredoc or here-string."""
    input_file: str = ""
    output_file: str = ""
    appends: bool = False
    piped_to: Command | None = None

    def locate(self, path: str, start: str) -> str | None:
        """Return where a path in this command leads, if that can be known."""
        relative = follow(self.folder, path)
        return None if relative is None else os.path.normpath(os.path.join(start, relative))

    def in_repo(self, repo: Repo, path: str, start: str) -> str | None:
        """Return where a path in this command leads from the root, if that is known and inside."""
        located = self.locate(path, start)
        return None if located is None else repo.own_path(located)

    def as_typed(self) -> str:
        return " ".join(self.calls[0] if self.calls else (self.program, *self.arguments))


def follow(folder: str | None, path: str) -> str | None:
    """Return where a path leads from a folder, or None if only running the script would tell."""
    path = native_path(path).replace(os.sep, "/")
    first, slash, rest = path.partition("/")
    if first in _STARTING_FOLDER:
        path = rest
        if "pwd" not in first.lower():
            folder = ""
    elif first in ("~", "$HOME", "${HOME}"):
        path = os.path.expanduser("~") + slash + rest
    if os.path.isabs(path):
        folder = ""
    if folder is None or path.startswith(("$", "`")) or len(folder) + len(path) > _MAX_FOLDER_CHARACTERS:
        return None
    return os.path.join(folder, path)
