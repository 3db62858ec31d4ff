"""Whether a tool or a command would print an expired record. This prevents accidents; it is no sandbox."""

from __future__ import annotations

import os
from fnmatch import fnmatchcase

from ruledout.ecosystems.arguments import Arguments
from ruledout.guard.reads import PRINTERS, names_printed
from ruledout.guard.record_files import files_named
from ruledout.guard.searches import Search, search_in
from ruledout.repo.files import MAX_FILE_BYTES, read_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ruledout.ecosystems.shell import Command
    from ruledout.recall.memory import Memory

_FIND_TESTS = ("-name", "-iname", "-type", "-print", "-print0")


def found_by_search(memory: Memory, search: Search, places: Sequence[str]) -> Iterator[str]:
    """The expired files of which a search in these absolute places would print a line."""
    return (file for file, _ in _search_results(memory, search, places))


def printed_by(memory: Memory, commands: Sequence[Command], cwd: str) -> Iterator[str]:
    """The expired files of which these commands would print a line."""
    fed = {id(command.piped_to) for command in commands}
    for command in commands:
        for each in _with_found_files(memory, command, cwd):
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
    paths = located(names_printed(command))
    if command.program == "git" and command.arguments[:1] == ("show",):
        paths = [memory.repo.path(word.partition(":")[2]) for word in command.arguments if ":" in word]
    for path in paths:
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


def _with_found_files(memory: Memory, command: Command, cwd: str) -> Iterator[Command]:
    """For `find ... -exec cat {} +` and `find ... | xargs cat`, the command as it would be run."""
    words = list(command.arguments)
    runner = command.piped_to
    if command.program == "find" and "-exec" in words:
        words, run = words[: words.index("-exec")], words[words.index("-exec") + 1 :]
        runner = command
    elif command.program in ("find", "ls") and runner and runner.program == "xargs":
        run = Arguments(runner.arguments, "-I -n -P -d", stop_at_operand=True).operands
    else:
        yield command
        return
    given = Arguments(
        [f"-{word}" if word.startswith("-") else word for word in words], "--name --iname --type"
    )
    if not run or (command.program == "find" and any(w[:1] in "-!" and w not in _FIND_TESTS for w in words)):
        return
    arguments = tuple(word for word in run[1:] if word not in ("{}", "+", ";"))
    for place in filter(None, (command.locate(name, cwd) for name in given.operands or ["."])):
        for file, below in files_named(memory, place, "expired"):
            is_listed = command.program == "find" or not below
            if is_listed and all(
                fnmatchcase(file.rpartition("/")[2], n) for n in given.values("--name --iname")
            ):
                yield runner.but(program=run[0], arguments=(*arguments, memory.repo.path(file)))


def _lines(memory: Memory, file: str) -> list[str]:
    try:
        return read_bytes(memory.repo.path(file), MAX_FILE_BYTES).decode(errors="replace").splitlines()
    except (OSError, ValueError):
        return []
