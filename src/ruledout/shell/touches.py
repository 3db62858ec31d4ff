"""Find the files that a command makes, changes, moves or removes by hand, whatever it writes in them.

What a script or a generator writes is left to the end of the turn, so this list of programs stays short.
"""

from __future__ import annotations

import os

from ruledout.repo.change import Touched
from ruledout.shell.arguments import Arguments
from ruledout.shell.reads import edits_in_place, names_printed
from ruledout.shell.writes import destinations
from ruledout.struct import Literal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ruledout.shell.command import Command

_REMOVERS = ("rm", "git rm", "unlink", "remove-item")
_MOST_MATCHES = 2000


def touched_by(command: Command, cwd: str) -> Iterator[Touched]:
    """Find the absolute paths that a command writes or removes."""
    for name, _ in destinations(command):
        yield from _each(command, name, cwd, "write")
    program, arguments = command.program, command.arguments
    if program == "git" and arguments:
        program, arguments = f"git {arguments[0]}", arguments[1:]
    if program in ("mv", "git mv", "cp"):
        yield from _moved(
            command, Arguments(arguments, "-t --target-directory -S"), cwd, keeps=program == "cp"
        )
    elif program in _REMOVERS:
        given = Arguments(arguments)
        for name in () if given.has("--cached --dry-run -n") else given.operands:
            yield from _each(command, name, cwd, "remove")
    elif program in ("touch", "truncate"):
        for name in Arguments(arguments, "-d -r -t -s --date --reference --size").operands:
            yield from _each(command, name, cwd, "write")
    elif edits_in_place(command):
        given = Arguments(arguments, "-e -f --expression --file" if program == "sed" else "-e -E -M")
        for name in given.operands:  # the script among them names no file
            yield from (each for each in _each(command, name, cwd, "write") if os.path.isfile(each.path))


def printed_by(command: Command, cwd: str) -> Iterator[Touched]:
    return (each for name in names_printed(command) for each in _each(command, name, cwd, "read"))


def expanded(command: Command, name: str, cwd: str) -> list[str]:
    """Return the absolute paths that a word stands for once the shell has expanded its wildcards."""
    path = command.locate(name, cwd) if name else None
    if path is None or "\0" in path:
        return []
    if os.path.lexists(path) or not any(sign in name for sign in "*?{"):
        return [path]
    from itertools import islice

    from ruledout.text.braces import choices_in

    found: list[str] = []
    for choice in choices_in(path):
        found += islice(_matches_of(choice), _MOST_MATCHES) if "*" in choice or "?" in choice else [choice]
    return found


def _matches_of(pattern: str) -> Iterator[str]:
    """Expand a path's wildcards. Brackets in a folder that is there, as `app/[id]` has, are plain text."""
    from glob import escape, iglob

    folder = os.path.dirname(pattern.partition("*")[0].partition("?")[0])
    return iglob(escape(folder) + pattern[len(folder) :] if os.path.isdir(folder) else pattern)


def _each(
    command: Command, name: str, cwd: str, how: Literal["write", "remove", "read"]
) -> Iterator[Touched]:
    return (Touched(path=path, how=how) for path in expanded(command, name, cwd))


def _moved(command: Command, given: Arguments, cwd: str, *, keeps: bool) -> Iterator[Touched]:
    target = given.value("-t --target-directory")
    names = given.operands if target else given.operands[:-1]
    target = f"{target}/" if target else "".join(given.operands[-1:])
    destination = command.locate(target, cwd)
    for name in names:
        # A source that only running the script would tell still replaces the file that it is moved onto.
        for source in expanded(command, name, cwd) or [""]:
            if source and not keeps:
                yield Touched(path=source, how="remove")
            if destination is None:
                continue
            if not (target.endswith("/") or os.path.isdir(destination)):
                yield Touched(path=destination, how="write")
            elif source:
                yield Touched(path=os.path.join(destination, os.path.basename(source)), how="write")
