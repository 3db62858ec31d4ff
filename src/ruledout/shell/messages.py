"""Find the commit messages, pull requests' texts and branch names that a script would write."""

from __future__ import annotations

import re

from ruledout.repo.files import MAX_FILE_BYTES, read_bytes
from ruledout.shell.branches import branches_made
from ruledout.shell.invocation import Invocation, invocation_of
from ruledout.shell.output import output_of, with_input
from ruledout.shell.writes import destinations
from ruledout.struct import Literal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from ruledout.shell.command import Command

Place = Literal["commit", "subject", "pull-request", "branch"]
COMMANDS: dict[Place, tuple[str, ...]] = {
    "commit": ("git commit", "git merge", "gh pr merge"),
    "subject": ("git commit", "gh pr merge"),
    "pull-request": ("gh pr", "glab mr"),
    "branch": ("git checkout", "git switch", "git branch", "git worktree"),
}
"""The commands that can write each."""
_UNSEEN = r"(?:\s|\$\w+|\$\{\w+\}|\$\(cat [^\s<()]+\))*"
"""No text, or one that only the shell knows. A check for what a message lacks must not take it for empty."""


def messages_in(command: Command, script: Sequence[Command], cwd: str) -> Iterator[tuple[Place, str]]:
    """Find (its place, a text) for one command of a script, which may write the message's file itself."""

    def read_file(name: str) -> str:
        path, text = command.locate(name, cwd), None
        for each, given in with_input(script):
            if each is command:
                if name in ("-", "/dev/stdin"):
                    return given or _on_disk(command.locate(command.input_file, cwd))
                break
            for written, appends in destinations(each):
                if path and each.locate(written, cwd) == path:
                    kept = text if appends and text else ""
                    text = kept + (output_of(each, given) or "")
        return _on_disk(path) if text is None else text

    found = _messages_of(command, read_file)
    return ((place, text) for place, text in found if not re.fullmatch(_UNSEEN, text))


def _on_disk(path: str | None) -> str:
    try:
        return read_bytes(path or "", MAX_FILE_BYTES).decode(errors="replace")
    except (OSError, ValueError):  # git will fail on it too
        return ""


def _messages_of(command: Command, read_file: Callable[[str], str]) -> Iterator[tuple[Place, str]]:
    if command.program not in ("git", "gh", "glab"):
        return
    given = invocation_of((command.program, *command.arguments))
    if given.has("--help", "--dry-run"):
        return
    if command.program == "git":
        yield from (("branch", name) for name in branches_made(given) if _is_known(name))
        if given.subcommand in ("commit", "merge"):
            yield from _of_a_commit(
                given, [*given.values("--message"), *map(read_file, given.values("--file"))]
            )
        return
    body = [*given.values("--body", "--description"), *map(read_file, given.values("--body-file"))]
    if given.operands[:2] == ["pr", "merge"]:
        yield from (("subject", subject) for subject in given.values("--subject") if _is_known(subject))
        yield "commit", "\n\n".join([*given.values("--subject"), *body])
    elif given.subcommand in ("pr", "mr") and given.operands[1:2] in (["create"], ["edit"], ["update"]):
        yield "pull-request", "\n".join([*given.values("--title"), *body])


def _of_a_commit(given: Invocation, paragraphs: list[str]) -> Iterator[tuple[Place, str]]:
    message = "\n\n".join(paragraphs).strip()
    trailers = [re.sub(r"^([\w-]+)\s*[=:]\s*", r"\1: ", trailer) for trailer in given.values("--trailer")]
    if given.has("--signoff"):
        trailers.append("Signed-off-by: ")
    yield "commit", "\n".join([message, *trailers]).strip()
    has_its_own_subject = given.subcommand == "commit" and not given.has("--fixup", "--squash")
    if has_its_own_subject and _is_known(message):
        yield "subject", message.partition("\n")[0]


def _is_known(text: str) -> bool:
    """Tell whether it starts with its own words, and not with something that only the shell can fill in."""
    return bool(text) and not text.startswith(("$", "`"))
