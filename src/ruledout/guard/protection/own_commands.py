"""Our own commands, run by an agent: those that are a person's to run, and those that print what expired."""

from __future__ import annotations

from ruledout.errors import RuledoutError
from ruledout.guard.protection.hidden_reads import reaches_the_screen
from ruledout.shell.arguments import Arguments
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ruledout.memory.memory import Memory
    from ruledout.shell.command import Command

_VALUED_OPTIONS = (
    "--root --days --limit --format --use -o --output --clear --title --why --decision --consequences --type "
    "--scope --rejects --alternative --forbid --instead --stop --allow --enforce --revisit --revisit-when "
    "--lapses-when --ttl --expires --supersedes --evidence --tags --keywords --status --created --author "
    "--source --quote --confidence --id --model"
)


class OwnCommand(Struct):
    verb: str
    given: Arguments
    """Without the verb."""
    folder: str
    is_seen: bool
    """Its output reaches the agent."""


def own_commands(memory: Memory, commands: Sequence[Command], cwd: str) -> Iterator[OwnCommand]:
    """Find those of our commands that act on this memory's records."""
    for command in commands:
        given = Arguments(command.arguments, _VALUED_OPTIONS)
        if command.program == "ruledout" and given.operands and not given.has("-h --help"):
            folder = command.locate(given.value("--root") or ".", cwd)
            is_here = folder is not None and memory.repo.relative(folder) is not None
            if given.has("--user") == memory.repo.is_personal and (is_here or memory.repo.is_personal):
                verb = given.operands.pop(0)
                yield OwnCommand(
                    verb=verb, given=given, folder=folder or cwd, is_seen=reaches_the_screen(command)
                )


def decision_made_by(command: OwnCommand) -> str:
    """Return the part of a command that decides what is in force, or "" if it does not."""
    start = f"ruledout {command.verb} --user" if command.given.has("--user") else f"ruledout {command.verb}"
    adds_checks = command.verb == "compile" and not command.given.has("--dry-run --prompt")
    if adds_checks or command.verb in ("renew", "accept", "retire", "edit"):
        return " ".join((start, *command.given.operands))
    if command.verb in ("add", "reject", "forbid") and (replaced := command.given.values("--supersedes")):
        return f"{start} --supersedes {','.join(replaced)}"
    return ""


def expired_files_shown(memory: Memory, command: OwnCommand) -> list[str]:
    if not command.is_seen or not memory.count("expired"):
        return []
    try:
        if command.verb in ("show", "edit"):
            records = [memory.resolve(fragment) for fragment in command.given.operands[:1]]
        elif command.verb == "why" and command.given.has("--all"):
            from ruledout.search.lookup import look_up

            found = look_up(memory, command.given.operands, command.folder, include_hidden=True)
            records = [match.record for match in found.matches]
        elif _shows_all(command):
            return list(memory.hidden_files())
        else:
            return []
    except RuledoutError:  # the command will fail in the same way
        return []
    return [record.file for record in records if record.state == "expired"]


def _shows_all(command: OwnCommand) -> bool:
    if command.verb == "report":  # else it writes a page to a file
        return command.given.value("-o --output") == "-"
    return command.verb in ("stale", "review") or (
        command.verb in ("list", "stats", "blame") and command.given.has("--all")
    )
