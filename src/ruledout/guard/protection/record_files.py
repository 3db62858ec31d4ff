"""The record files that a shell command names, and the blocking ones that an agent is about to change."""

from __future__ import annotations

import re
from fnmatch import fnmatchcase

from ruledout.cache import queries
from ruledout.guard import policy
from ruledout.records.record import State
from ruledout.shell.arguments import Arguments
from ruledout.shell.reads import edits_in_place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from ruledout.memory.memory import Memory
    from ruledout.records.record import Record
    from ruledout.repo.change import Change
    from ruledout.shell.parser import Command


def files_named(memory: Memory, path: str, state: State) -> Iterator[tuple[str, str]]:
    """For an absolute path, which may have wildcards: (record file, its path below that, if a folder)."""
    relative = memory.repo.relative(path)
    if relative is None:
        return
    globs = relative.split("/") if relative else []
    start = re.split(r"[*?[]", relative)[0]
    for file in queries.files_starting(memory.db, start, state):
        parts = file.split("/")
        if len(parts) >= len(globs) and all(map(_expands_to, globs, parts)):
            yield file, "/".join(parts[len(globs) :])


def blocking_records_changed(
    memory: Memory, changes: Sequence[Change], commands: Sequence[Command], cwd: str
) -> list[Record]:
    """Those whose files would be edited, moved or removed, or that a file written by hand would supersede."""
    records = [
        memory.in_file(path) for change in changes for path in (change.path, change.moved_from) if path
    ]
    for change in changes:
        if change.path.startswith(tuple(f"{folder}/" for folder in memory.folders())):
            records += map(memory.get, sorted(_superseded(change.after) - _superseded(change.before)))
    for command in commands:
        for path in filter(None, (command.locate(name, cwd) for name in _names_changed(command))):
            records += (memory.in_file(file) for file, _ in files_named(memory, path, "live"))
    blocking = {r.file: r for r in records if r and r.state == "live" and policy.is_blocking(r)}
    return list(blocking.values())


def _expands_to(glob: str, name: str) -> bool:
    return glob == name or (fnmatchcase(name, glob) and (glob.startswith(".") or not name.startswith(".")))


def _superseded(text: str | None) -> set[str]:
    listed = re.search(r"(?m)^supersedes:(.*(?:\n *- .*)*)", text or "")
    return set(re.findall(r"[\w.-]+", listed[1])) if listed else set()


def _names_changed(command: Command) -> Iterable[str]:
    program, *operands = [command.program, *Arguments(command.arguments).operands]
    if program == "git" and operands:
        program, *operands = operands
    if program in ("mv", "cp"):  # a folder that is moved into loses nothing
        replaced = [name for name in operands[-1:] if name.endswith(".md")]
        operands = operands[:-1] + replaced if program == "mv" else replaced
    elif program not in ("rm", "unlink", "truncate", "tee", "remove-item") and not edits_in_place(command):
        operands = []
    return filter(None, (*operands, command.output_file))
