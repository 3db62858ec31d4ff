"""Work out what the plainest commands print: `echo`, `printf`, and `cat` or `tee` of a known text."""

from __future__ import annotations

import re

from ruledout.repo.files import MAX_FILE_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ruledout.shell.command import Command

_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", '"': '"', "'": "'"}


def with_input(commands: Sequence[Command]) -> Iterator[tuple[Command, str | None]]:
    """Give each command with the text on its standard input, or None where that is not known."""
    piped: dict[int, str | None] = {}
    for command in commands:
        given = piped.get(id(command)) if command.input_text is None else command.input_text
        if command.piped_to:
            piped[id(command.piped_to)] = output_of(command, given)
        yield command, given


def output_of(command: Command, given: str | None) -> str | None:
    """Return what a command prints for an input, or None where only running it would tell."""
    words = command.arguments
    if command.program == "tee" or (command.program == "cat" and words in ((), ("-",))):
        return given
    if command.program == "echo":
        return _echo(words)
    if command.program == "printf":
        words = words[1:] if words[:1] == ("--",) else words
        return _printf(words[0], words[1:]) if words else None
    return None


def unescape(text: str) -> str:
    """Replace the backslash escapes of `printf`, `echo -e` and `$'...'`."""
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[0]), text)


def _echo(words: Sequence[str]) -> str:
    options = ""
    if words and words[0] in ("-e", "-n", "-ne", "-en"):
        options, words = words[0], words[1:]
    text = " ".join(words) + ("" if "n" in options else "\n")
    return unescape(text) if "e" in options else text


def _printf(form: str, values: Sequence[str]) -> str | None:
    """Fill in each `%s`. The form is used again for as long as values are left."""
    first, *pieces = unescape(form).split("%s")
    if not pieces:
        return first
    if len(form) * len(values) > MAX_FILE_BYTES:
        return None
    printed = []
    for start in range(0, max(len(values), 1), len(pieces)):
        printed.append(first)
        for position, piece in enumerate(pieces, start):
            printed += (values[position] if position < len(values) else "", piece)
    return "".join(printed)
