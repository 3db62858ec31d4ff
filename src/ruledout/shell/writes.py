"""Work out the new text of the files that a shell script writes, where the script spells it out."""

from __future__ import annotations

from ruledout.repo.change import Change
from ruledout.repo.files import MAX_FILE_BYTES
from ruledout.repo.work_tree import WorkTree
from ruledout.shell.arguments import Arguments
from ruledout.shell.output import output_of, with_input
from ruledout.shell.reads import PRINTERS, edits_in_place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ruledout.repo.root import Repo
    from ruledout.shell.command import Command


def files_written(repo: Repo, commands: Sequence[Command], cwd: str) -> list[Change]:
    """Return those whose new text is known, and those that it removes beside them. Paths are from the root."""
    if not any(command.output_file or command.program in ("tee", "sed") for command in commands):
        return []
    written: dict[str, str | None] = {}
    on_disk, so_far = WorkTree(repo, {}), WorkTree(repo, written)
    for command, given in with_input(commands):
        text = output_of(command, given)
        for name, appends in destinations(command):
            if text is not None and (path := command.in_repo(repo, name, cwd)):
                written[path] = (so_far.read(path) if appends else "") + text
        if command.program == "rm" or (command.program == "sed" and edits_in_place(command)):
            arguments = Arguments(command.arguments, PRINTERS.get(command.program, ""))
            named = [
                path for name in arguments.operands if name and (path := command.in_repo(repo, name, cwd))
            ]
            written.update(
                dict.fromkeys(named) if command.program == "rm" else _after_sed(arguments, named, so_far)
            )
    return [
        Change(path=path, before=on_disk.text(path), after=text)
        for path, text in written.items()
        # A file that is too large to read must not be taken for a new one.
        if len(text or "") <= MAX_FILE_BYTES and (on_disk.text(path) is not None or not on_disk.has(path))
    ]


def destinations(command: Command) -> list[tuple[str, bool]]:
    """Return (a file that the command's output goes to, whether it is appended to)."""
    found = [(command.output_file, command.appends)] if command.output_file else []
    if command.program == "tee":
        given = Arguments(command.arguments)
        found += [(name, given.has("-a --append")) for name in given.operands]
    return found


def _after_sed(given: Arguments, paths: list[str], tree: WorkTree) -> dict[str, str]:
    from ruledout.shell.sed import edited

    scripts = given.values("-e --expression") or list(filter(None, given.operands))[:1]  # macOS has -i ''
    results = {}
    for path in filter(tree.has, paths):
        text: str | None = tree.read(path)
        for script in scripts:
            text = text and edited(text, script, is_extended=given.has("-E -r"))
        if text:
            results[path] = text
    return results
