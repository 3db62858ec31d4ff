"""Tell whether a tool or a command would print a hidden record. This prevents accidents; it is no sandbox.

The rule is blunt: a program that is handed such a file prints it, unless it is known not to.
"""

from __future__ import annotations

import os
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import takewhile

from ruledout.guard.protection.record_paths import named_by
from ruledout.guard.searches import Search, is_search, search_in
from ruledout.repo.files import MAX_FILE_BYTES, read_bytes
from ruledout.repo.work_tree import WorkTree
from ruledout.shell.arguments import Arguments
from ruledout.shell.reads import edits_in_place
from ruledout.text.braces import choices_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ruledout.memory.memory import Memory
    from ruledout.shell.command import Command

_COUNTERS = ("wc", "md5sum", "sha1sum", "sha256sum", "shasum", "cksum", "pbcopy", "true")
_NEVER_PRINT_A_FILE = (
    *_COUNTERS,
    *(
        "ls",
        "find",
        "tree",
        "stat",
        "file",
        "du",
        "test",
        "[",
        "[[",
        "cmp",
        "basename",
        "dirname",
        "realpath",
    ),
    *("cp", "mv", "rm", "ln", "touch", "chmod", "mkdir", "tee", "tar", "zip", "cd", "for", "echo", "printf"),
    *("ruledout", "gh", "glab", "prettier", "markdownlint"),
)
_GIT_PRINTERS = ("show", "blame", "annotate", "cat-file", "diff")
_GIT_NAMES_ALONE = "-s --stat --numstat --shortstat --name-only --name-status --no-patch --quiet"
_FIND_TESTS = ("-name", "-iname", "-type", "-maxdepth", "-print", "-print0")


class HiddenFiles:
    def __init__(self, memory: Memory, files: list[str]) -> None:
        self._memory = memory
        self._files = files

    def found_by(self, search: Search, places: Sequence[str]) -> Iterator[str]:
        """Find those of which a search in these absolute places would print a line."""
        return (file for file, _ in self._search_results(search, places))

    def printed_by(self, commands: Sequence[Command], cwd: str) -> Iterator[str]:
        """Find those of which these commands would print a line."""
        fed = {id(command.piped_to) for command in commands}
        for command in commands:
            for each in (command, *self._run_on_listed_files(command, commands, cwd)):
                for file, lines in self._output(each, cwd, is_fed=id(command) in fed):
                    if reaches_the_screen(each, lines):
                        yield file

    def _output(self, command: Command, cwd: str, *, is_fed: bool) -> Iterator[tuple[str, list[str]]]:
        """Find (a hidden file, the lines of it that the command would print)."""
        if search := search_in(command):
            places = search.places or (command.input_file or ("" if is_fed else "."),)
            located = _located(command, places, cwd)
            if command.program == "git" and "--" not in command.arguments:  # the rest may be revisions
                located = [each for each in located if "*" in each or os.path.exists(each)]
                located = located or _located(command, ["."], cwd)
            yield from self._search_results(search, located)
        elif not is_search(command):
            yield from ((file, self._lines(file)) for file in self._handed_to(command, cwd))

    def _handed_to(self, command: Command, cwd: str) -> Iterator[str]:
        if command.program == "git":
            yield from self._printed_by_git(command, cwd)
        elif command.program not in _NEVER_PRINT_A_FILE and not edits_in_place(command):
            for path in _located(command, (*command.arguments, command.input_file), cwd):
                yield from (file for file, below in self._named(path) if not below)
            # As in `python -c 'print(open(".decisions/old.md").read())'`.
            inline = " ".join(
                (*command.arguments, "" if command.program == "cat" else command.input_text or "")
            )
            if ".md" in inline:
                yield from (file for file in self._files if f"{file}'" in inline or f'{file}"' in inline)

    def _printed_by_git(self, command: Command, cwd: str) -> Iterator[str]:
        given = Arguments(command.arguments, "-n -S -G --author --grep --format --since")
        verb, *names = given.operands or [""]
        shows_patches = verb in ("log", "whatchanged") and given.has("-p -u --patch")
        if not (verb in _GIT_PRINTERS or shows_patches) or given.has(_GIT_NAMES_ALONE):
            return
        record_folders = tuple(f"{folder}/" for folder in self._memory.folders())
        for name in names:
            in_a_commit = name.partition(":")[2]
            path = self._memory.repo.path(in_a_commit) if in_a_commit else command.locate(name, cwd)
            folder = f"{self._memory.repo.relative(path)}/" if path else ""
            # The history of a folder of records prints them all. A diff shows only what is being changed.
            prints_all = folder.startswith(record_folders) and verb != "diff" and not in_a_commit
            yield from (file for file, below in self._named(path or "/") if prints_all or not below)

    def _search_results(self, search: Search, places: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
        for place in places:
            for file, below in self._named(place):
                is_ignored = self._is_store_ignored and file.startswith(f"{self._memory.config.store}/")
                is_opened = not below or search.finds_below(below, is_ignored=is_ignored)
                if is_opened and (lines := search.kept(self._lines(file))):
                    yield file, [f"./{file}:{line}" for line in lines]

    def _run_on_listed_files(
        self, lister: Command, commands: Sequence[Command], cwd: str
    ) -> Iterator[Command]:
        """Give the commands that `find` or `ls` hands its files to, as they would be run on each hidden one."""
        if lister.program == "git" and lister.arguments[:1] == ("ls-files",):  # which lists as `find` does
            lister = lister.but(program="find", arguments=tuple(w for w in lister.arguments[1:] if w != "-z"))
        if lister.program not in ("find", "ls") or not (runners := _runners(lister, commands)):
            return
        words = list(takewhile(lambda word: word != "-exec", lister.arguments))
        if lister.program == "find" and any(word[:1] in "-!" and word not in _FIND_TESTS for word in words):
            return
        # The options of `find` are long ones with a single dash.
        long_options = [f"-{word}" if word.startswith("-") else word for word in words]
        given = Arguments(long_options, "--name --iname --type --maxdepth")
        for place in _located(lister, given.operands or ["."], cwd):
            for file, below in self._named(place):
                name = file.rpartition("/")[2]
                is_listed = lister.program == "find" or not below
                if is_listed and all(fnmatchcase(name, wanted) for wanted in given.values("--name --iname")):
                    path = self._memory.repo.path(file)
                    yield from (each.but(arguments=(*each.arguments, path)) for each in runners)

    def _named(self, path: str) -> Iterator[tuple[str, str]]:
        return named_by(self._memory.name_of(path), self._files)

    @cached_property
    def _is_store_ignored(self) -> bool:
        return WorkTree(self._memory.repo, {}).has(self._memory.config.store, ".ignore")

    def _lines(self, file: str) -> list[str]:
        try:
            return (
                read_bytes(self._memory.repo.path(file), MAX_FILE_BYTES).decode(errors="replace").splitlines()
            )
        except (OSError, ValueError):  # so it cannot be printed either
            return []


def reaches_the_screen(command: Command, lines: list[str] | None = None) -> bool:
    """Tell whether any of a command's output is left at the end of its pipe. `lines` is None if not known."""
    while command.piped_to and not command.output_file and lines != []:
        command = command.piped_to
        if search := search_in(command):
            lines = lines and search.kept(lines)
        elif is_search(command) or command.program in _COUNTERS:
            return False
    return lines != [] and not command.output_file


def _located(command: Command, names: Sequence[str], cwd: str) -> list[str]:
    choices = (choice for name in names for choice in choices_in(name))
    return [path for name in choices if name and (path := command.locate(name, cwd))]


def _runners(lister: Command, commands: Sequence[Command]) -> list[Command]:
    """Find who gets the files in `-exec cat {} +`, `| xargs cat`, `| while read f` and `cat $(ls *.md)`."""
    words, reader = lister.arguments, lister.piped_to
    if "-exec" in words[:-1]:
        program, *arguments = words[words.index("-exec") + 1 :]
        return [
            lister.but(program=program, arguments=tuple(a for a in arguments if a not in ("{}", "+", ";")))
        ]
    if reader is None:
        opening, operands = f"$({lister.program} ", Arguments(words).operands
        return [
            each
            for each in commands
            if any(w.startswith(opening) and all(name in w for name in operands) for w in each.arguments)
        ]
    if reader.calls and reader.calls[0][0] == "xargs":
        return [reader]
    variables = {f"${name}" for name in reader.arguments[-1:] if reader.program == "read"}
    return [each for each in commands if not variables.isdisjoint(each.arguments)]
