"""The files that a shell command prints whole or in part, such as `cat FILE`."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.shell.parser import Command

# Program -> its options that take a value.
PRINTERS = {
    **dict.fromkeys(("cat", "tac", "nl", "less", "more", "strings", "sort", "type", "gc", "get-content"), ""),
    "head": "-n -c",
    "tail": "-n -c",
    "bat": "-r --line-range -l --language",
    "cut": "-d -f -c",
    "sed": "-e -f --expression --file",
    "awk": "-F -v -f",
}


def files_read(command: str, cwd: str) -> list[str]:
    """Absolute paths of files that exist."""
    # Most commands print no file, and `| head` prints none of its own.
    spaced = command[:20_000].lower().replace("&", ";").replace("\n", ";").replace("(", ";").replace("'", ";")
    starts = (part.split(maxsplit=1)[:1] for part in spaced.replace('"', ";").split(";"))
    if not any(start[0] in PRINTERS for start in starts if start):
        return []
    from ruledout.shell.parser import commands_in

    paths = (each.locate(name, cwd) for each in commands_in(command) or () for name in names_printed(each))
    return [path for path in dict.fromkeys(paths) if path and os.path.isfile(path)]


def names_printed(command: Command) -> list[str]:
    """As written, so perhaps with wildcards."""
    from ruledout.shell.arguments import Arguments

    if command.program not in PRINTERS or command.output_file or edits_in_place(command):
        return []
    given = Arguments(command.arguments, PRINTERS[command.program])
    starts_with_script = command.program in ("sed", "awk") and not given.has("-e -f --expression --file")
    return list(filter(None, (*given.operands[starts_with_script:], command.input_file)))


def edits_in_place(command: Command) -> bool:
    options = (word for word in command.arguments if word.startswith("-"))
    return command.program in ("sed", "perl") and any(
        word.startswith("--in-place") or word[1:].lstrip("Enrpsz0")[:1] == "i" for word in options
    )
