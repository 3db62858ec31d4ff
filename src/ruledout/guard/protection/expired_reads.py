"""Whether a tool or a command would print an expired record. This prevents accidents; it is no sandbox."""

from __future__ import annotations

import os
from fnmatch import fnmatchcase
from itertools import takewhile

from ruledout.guard.protection.record_files import files_named
from ruledout.guard.protection.searches import Search, search_in
from ruledout.repo.files import MAX_FILE_BYTES, read_bytes
from ruledout.shell.arguments import Arguments
from ruledout.shell.reads import PRINTERS, names_printed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ruledout.memory.memory import Memory
    from ruledout.shell.parser import Command

_FIND_TESTS = ("-name", "-iname", "-type", "-print", "-print0")


def found_by_search(memory: Memory, search: Search, places: Sequence[str]) -> Iterator[str]:
    """The expired files of which a search in these absolute places would print a line."""
    return (file for file, _ in _search_results(memory, search, places))


def printed_by(memory: Memory, commands: Sequence[Command], cwd: str) -> Iterator[str]:
    """The expired files of which these commands would print a line."""
    fed = {id(command.piped_to) for command in commands}
    for command in commands:
        for each in (command, *_run_on_listed_files(memory, command, commands, cwd)):
            for file, lines in _output(memory, each, cwd, is_fed=id(command) in fed):
                if reaches_the_screen(each, lines):
                    yield file


def reaches_the_screen(command: Command, lines: list[str] | None = None) -> bool:
    """Whether any of a command's output is left at the end of its pipe. `lines` is None if not known."""
    while command.piped_to and not command.output_file and lines != []:
        command = command.piped_to
        if search := search_in(command):
            lines = lines and search.kept(lines)
        elif command.program not in (*PRINTERS, "tee", "uniq", "tr", "jq", "column"):
            return False
    return lines != [] and not command.output_file


def _output(memory: Memory, command: Command, cwd: str, *, is_fed: bool) -> Iterator[tuple[str, list[str]]]:
    def located(names: Sequence[str]) -> list[str]:
        return [path for name in names if (path := command.locate(name, cwd))]

    if search := search_in(command):
        places = search.places or (command.input_file or ("" if is_fed else "."),)
        yield from _search_results(memory, search, located([place for place in places if place]))
        return
    names = _printed_by_git(memory, command) if command.program == "git" else names_printed(command)
    for path in located(names):
        yield from (
            (file, _lines(memory, file)) for file, below in files_named(memory, path, "expired") if not below
        )


def _search_results(memory: Memory, search: Search, places: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    store = memory.config.store
    is_store_ignored = os.path.isfile(memory.repo.path(f"{store}/.ignore"))
    for place in places:
        for file, below in files_named(memory, place, "expired"):
            is_ignored = is_store_ignored and file.startswith(f"{store}/")
            is_opened = not below or search.finds_below(below, is_ignored=is_ignored)
            if is_opened and (lines := search.kept(_lines(memory, file))):
                yield file, [f"./{file}:{line}" for line in lines]


def _printed_by_git(memory: Memory, command: Command) -> list[str]:
    given = Arguments(command.arguments)
    if given.has("-s --stat --name-only --name-status --no-patch"):
        return []
    names = given.after("blame", "show") or (given.after("log") if given.has("-p --patch") else [])
    return [memory.repo.path(name.partition(":")[2]) if ":" in name else name for name in names]


def _run_on_listed_files(
    memory: Memory, lister: Command, commands: Sequence[Command], cwd: str
) -> Iterator[Command]:
    """The commands that `find` or `ls` hands its files to, as they would be run on each expired one."""
    if lister.program not in ("find", "ls"):
        return
    words = list(takewhile(lambda word: word != "-exec", lister.arguments))
    if lister.program == "find" and any(word[:1] in "-!" and word not in _FIND_TESTS for word in words):
        return
    # The options of `find` are long ones with a single dash.
    given = Arguments(
        [f"-{word}" if word.startswith("-") else word for word in words], "--name --iname --type"
    )
    runners = _runners(lister, commands)
    for place in filter(None, (lister.locate(name, cwd) for name in given.operands or ["."])):
        for file, below in files_named(memory, place, "expired") if runners else ():
            is_listed = lister.program == "find" or not below
            if is_listed and all(
                fnmatchcase(file.rpartition("/")[2], n) for n in given.values("--name --iname")
            ):
                yield from (each.but(arguments=(*each.arguments, memory.repo.path(file))) for each in runners)


def _runners(lister: Command, commands: Sequence[Command]) -> list[Command]:
    """For `-exec cat {} +`, `| xargs cat`, `| while read f; do cat "$f"` and `cat $(ls *.md)`."""
    words, reader = lister.arguments, lister.piped_to
    if "-exec" in words:
        return _as_command(lister, words[words.index("-exec") + 1 :])
    if reader is None:
        opening, operands = f"$({lister.program} ", Arguments(words).operands
        return [
            each
            for each in commands
            if any(w.startswith(opening) and all(name in w for name in operands) for w in each.arguments)
        ]
    if reader.program == "xargs":
        return _as_command(reader, Arguments(reader.arguments, "-I -n -P -d", stop_at_operand=True).operands)
    variables = {f"${name}" for name in reader.arguments[-1:] if reader.program == "read"}
    return [each for each in commands if not variables.isdisjoint(each.arguments)]


def _as_command(runner: Command, words: Sequence[str]) -> list[Command]:
    arguments = tuple(word for word in words[1:] if word not in ("{}", "+", ";"))
    return [runner.but(program=words[0], arguments=arguments)] if words else []


def _lines(memory: Memory, file: str) -> list[str]:
    try:
        return read_bytes(memory.repo.path(file), MAX_FILE_BYTES).decode(errors="replace").splitlines()
    except (OSError, ValueError):
        return []
