"""Work out the files that a shell script would write or remove."""

from __future__ import annotations

from ruledout.repo.change import Change
from ruledout.repo.files import MAX_FILE_BYTES
from ruledout.repo.work_tree import WorkTree
from ruledout.shell.arguments import Arguments
from ruledout.shell.parser import Command, unescape
from ruledout.shell.reads import PRINTERS, edits_in_place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ruledout.repo.root import Repo


def files_written(repo: Repo, commands: Sequence[Command], cwd: str) -> list[Change]:
    """Those whose new text the script spells out, and those that it removes. Paths are from the root."""
    if not any(command.output_file or command.program in ("tee", "sed") for command in commands):
        return []
    written: dict[str, str | None] = {}
    piped: dict[int, str | None] = {}
    on_disk, so_far = WorkTree(repo, {}), WorkTree(repo, written)
    for command in commands:
        text = _output(command, piped.get(id(command)))
        piped[id(command.piped_to)] = text
        for name, appends in _destinations(command):
            if text is not None and (path := command.in_repo(repo, name, cwd)):
                written[path] = (so_far.read(path) if appends else "") + text
        given = Arguments(command.arguments, PRINTERS["sed"])
        named = (path for name in given.operands if name and (path := command.in_repo(repo, name, cwd)))
        if command.program == "rm":
            written.update(dict.fromkeys(named))
        elif command.program == "sed" and edits_in_place(command):
            written.update(_after_sed(given, [path for path in named if so_far.has(path)], so_far))
    return [
        Change(path=path, before=on_disk.text(path), after=text)
        for path, text in written.items()
        # A file that is too large to read must not be taken for a new one.
        if len(text or "") <= MAX_FILE_BYTES and (on_disk.text(path) is not None or not on_disk.has(path))
    ]


def _after_sed(given: Arguments, paths: list[str], tree: WorkTree) -> Iterator[tuple[str, str]]:
    from ruledout.shell.sed import edited

    scripts = given.values("-e --expression") or list(filter(None, given.operands))[:1]  # macOS has -i ''
    for path in paths:
        text: str | None = tree.read(path)
        for script in scripts:
            text = text and edited(text, script, is_extended=given.has("-E -r"))
        if text:
            yield path, text


def _destinations(command: Command) -> list[tuple[str, bool]]:
    """(file, whether it is appended to)"""
    found = [(command.output_file, command.appends)] if command.output_file else []
    if command.program == "tee":
        given = Arguments(command.arguments)
        found += [(name, given.has("-a --append")) for name in given.operands]
    return found


def _output(command: Command, piped: str | None) -> str | None:
    """None where only running it would tell."""
    words = list(command.arguments)
    if command.program == "tee" or (command.program == "cat" and words in ([], ["-"])):
        return piped if command.input_text is None else command.input_text
    if command.program == "echo":
        options = words.pop(0) if words[:1] in (["-e"], ["-n"], ["-ne"], ["-en"]) else ""
        text = " ".join(words) + ("" if "n" in options else "\n")
        return unescape(text) if "e" in options else text
    if command.program == "printf" and (words := words[1:] if words[:1] == ["--"] else words):
        return _printf(*words)
    return None


def _printf(form: str, *values: str) -> str | None:
    pieces = unescape(form).split("%s")
    places = len(pieces) - 1
    if not places:
        return pieces[0]
    if len(form) * len(values) > MAX_FILE_BYTES:
        return None
    rounds = (values[start : start + places] for start in range(0, len(values) or 1, places))
    return "".join(
        piece + value
        for given in rounds
        for piece, value in zip(pieces, (*given, *[""] * len(pieces)), strict=False)
    )
