"""A tool call's shell script, which is parsed at most once, and only when that could matter."""

from __future__ import annotations

import os
from functools import cached_property

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.shell.command import Command

_SEPARATORS = str.maketrans(dict.fromkeys(";&|()=", " "))
_LEAD_ELSEWHERE = ("cd", "pushd", "ruledout", "touch", "tee")
_ONLY_LOOK = "ls cat head tail grep rg wc pwd echo cd which stat file tree diff du date true jq".split()
_GIT_ONLY_LOOKS = "status log diff show blame grep branch ls-files rev-parse remote fetch push add".split()
_LONGEST_PLAIN = 500


class Script:
    def __init__(self, text: str, cwd: str) -> None:
        self.text = text
        self._cwd = cwd

    @cached_property
    def is_plain(self) -> bool:
        """Tell whether it is only bare words, none of them a file here. Then it names no path at all."""
        if len(self.text) > _LONGEST_PLAIN:
            return False
        return all(
            word.replace("-", "0").replace(":", "0").isalnum()
            and word not in _LEAD_ELSEWHERE
            and not os.path.lexists(os.path.join(self._cwd, word))
            for word in self.text.translate(_SEPARATORS).split()
        )

    @property
    def may_spell_out_a_file(self) -> bool:
        text = self.text.replace("2>&1", " ").replace("2>/dev/null ", " ")
        return any(sign in text for sign in (">", "tee", "sed"))

    @property
    def only_looks(self) -> bool:
        """Tell whether it surely changes no file."""
        if self.text.lstrip().partition(" ")[0] not in (*_ONLY_LOOK, "git"):  # then it need not be parsed
            return False
        return bool(self.commands) and all(map(_only_looks, self.commands))

    @cached_property
    def parsed(self) -> list[Command] | None:
        """None if it cannot be parsed."""
        if not self.text:
            return []
        from ruledout.shell.parser import commands_in

        return commands_in(self.text)

    @property
    def commands(self) -> list[Command]:
        return self.parsed or []

    @property
    def commands_with_paths(self) -> list[Command]:
        return [] if self.is_plain else self.commands

    def files_printed(self) -> list[str]:
        """Return the absolute paths that it prints, as `cat` does."""
        if not self.commands_with_paths:
            return []
        from ruledout.shell.reads import names_printed

        located = (each.locate(name, self._cwd) for each in self.commands for name in names_printed(each))
        return [path for path in located if path and os.path.isfile(path)]


def _only_looks(command: Command) -> bool:
    if command.output_file not in ("", "/dev/null"):
        return False
    if command.program == "git":
        return any(verb in _GIT_ONLY_LOOKS for verb in command.arguments[:1])
    return command.program in _ONLY_LOOK
