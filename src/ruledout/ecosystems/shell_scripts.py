"""Shell scripts, whole or inside another file: what their commands install."""

from __future__ import annotations

from ruledout.ecosystems.all_ecosystems import uses_in_command
from ruledout.ecosystems.ecosystem import Ecosystem
from ruledout.ecosystems.use import UnparsableError, Use
from ruledout.locales.translation import tr
from ruledout.shell.parser import commands_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.ecosystems.source import Source


class ShellScripts(Ecosystem):
    def uses_in(self, source: Source) -> list[Use]:
        return uses_in_script(source, source.text, 1, is_whole_file=True)


ECOSYSTEM = ShellScripts()


def uses_in_script(source: Source, script: str, first_line: int, *, is_whole_file: bool = False) -> list[Use]:
    """Find what the commands that begin on a line of a file install.

    One step of a larger file may be in another shell's language, and must not hide the rest of that file.
    """
    commands = commands_in(script)
    if commands is None and (is_whole_file or source.strict):
        raise UnparsableError(tr("it is not valid {format}", format="shell"))
    inner = source.with_text(script)
    found = []
    for command in commands or ():
        line = inner.line_at(command.offset)
        for use in uses_in_command(command):
            line = _line_naming(use, inner.lines, line)
            found.append(source.place(use, first_line + line - 1))
    return found


def _line_naming(use: Use, lines: list[str], line: int) -> int:
    """Follow a command's continued lines to the one that names the use."""
    while line < len(lines) and use.name not in lines[line - 1] and lines[line - 1].endswith("\\"):
        line += 1
    return line
