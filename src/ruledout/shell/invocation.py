"""Read a program's words into one usual form, so that two spellings of a command compare equal."""

from __future__ import annotations

import os

from ruledout.shell.program_name import program_name
from ruledout.shell.tools import Grammar, grammar_of, usual_name
from ruledout.shell.wrappers import SHELLS, Words, shell_arguments
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_LONGEST_CLUSTER = 3
"""Of letters that we do not know. `-rf` is two options, and `-race` is one."""
_MOST_WORDS = 2000
_INTERPRETERS = (*SHELLS, "source", ".", "python", "node", "tsx", "ts-node", "php", "ruby", "perl", "pwsh")
_OWN_SUBCOMMANDS = (
    "add install remove update upgrade run exec dlx x create init link unlink publish pack list why outdated "
    "audit config info view store cache patch version workspace workspaces global set dedupe prune rebuild help pm"
)
"""Of pnpm, yarn and bun. Any other word names a script or a binary."""


class Option(Struct):
    name: str
    value: str | None = None
    before: int | None = None
    """For an unknown option: the place of the operand right after it, which may really be its value."""


class Invocation(Struct):
    path: str
    """The program as it was typed, but with `/` between folders on Windows too."""
    program: str
    operands: list[str]
    """Subcommands first."""
    options: list[Option]
    has_subcommands: bool
    after_dashes: list[str] | None = None
    """The operands that follow `--`. None without one."""

    @property
    def subcommand(self) -> str:
        return self.operands[0] if self.operands else ""

    def has(self, *names: str) -> bool:
        return any(option.name in names for option in self.options)

    def values(self, *names: str) -> list[str]:
        return [option.value for option in self.options if option.name in names and option.value is not None]


def invocation_of(words: Words) -> Invocation:
    program = usual_name(program_name(words[0]))
    grammar = grammar_of(program)
    read = Invocation(
        path=words[0].replace(os.sep, "/"),
        program=program,
        operands=[],
        options=[],
        has_subcommands="PLAIN" not in grammar.traits,
    )
    rest = iter(words[1:_MOST_WORDS])
    for word in rest:
        if word.startswith("-") and read.options and read.options[-1].before == len(read.operands):
            read.options[-1].before = None
        if word == "--":
            read.after_dashes = list(rest)
            read.operands += read.after_dashes
        elif word.startswith("-") and word != "-":
            read.options += _options_in(word, rest, grammar, len(read.operands))
        elif not read.operands and word.startswith("+") and program == "cargo":  # a toolchain
            continue
        elif word in grammar.subcommands:
            read.operands.append(grammar.subcommands[word])
            grammar = grammar_of(program, tuple(read.operands))
        else:
            read.operands.append(word)
            grammar = grammar.but(subcommands={})
    return _with_implied_words(read)


def calls_within(words: Words) -> Iterator[Words]:
    """Find what else a program's words run: the file in `sh FILE`, and the binary in `pnpm BINARY`."""
    read = invocation_of(words)
    if read.program in _INTERPRETERS:
        operands = shell_arguments(words[1:]).operands if read.program in SHELLS else read.operands
        for file in operands[:1]:
            at = words.index(file, 1)  # the options after it are the file's own
            if not invocation_of(words[:at]).has("-m", "-c", "--eval", "-n", "-l"):
                yield (file if "/" in file else f"./{file}", *words[at + 1 :])
    elif read.subcommand == "run" and "SCRIPTS" in grammar_of(read.program).traits:
        yield from (words[words.index(name, 1) :] for name in read.operands[1:2] if name in words[1:])


def _options_in(word: str, rest: Iterator[str], grammar: Grammar, operands: int) -> Iterator[Option]:
    name, equals, value = word.partition("=")
    if "LONG" in grammar.traits:
        name = f"--{name.lstrip('-')}"
    is_cluster = len(name) - 1 <= _LONGEST_CLUSTER or _starts_with_known_letters(name, grammar)
    if name.startswith("--") or name in grammar.names or not is_cluster:
        yield _option(name, value if equals else None, rest, grammar, operands)
        return
    for end, letter in enumerate(word[1:], 2):
        attached = word[end:].removeprefix("=")
        if grammar.names.get(f"-{letter}") in grammar.valued or not word[end : end + 1].isalpha():
            yield _option(f"-{letter}", attached or None, rest, grammar, operands)
            return
        yield Option(name=grammar.names.get(f"-{letter}", f"-{letter}"))


def _starts_with_known_letters(word: str, grammar: Grammar) -> bool:
    for letter in word[1:]:
        if f"-{letter}" not in grammar.names:
            return False
        if grammar.names[f"-{letter}"] in grammar.valued:
            break
    return True


def _option(name: str, value: str | None, rest: Iterator[str], grammar: Grammar, operands: int) -> Option:
    if name not in grammar.names:
        return Option(name=name, value=value, before=operands if value is None else None)
    usual = grammar.names[name]
    if value is None and usual in grammar.valued:
        value = next(rest, None)
    return Option(name=usual, value=value)


def _with_implied_words(read: Invocation) -> Invocation:
    """Spell out what a tool lets people leave away."""
    runs_scripts = "SCRIPTS" in grammar_of(read.program).traits and read.subcommand not in (
        "*",
        *_OWN_SUBCOMMANDS.split(),
    )
    is_bun_itself = read.program == "bun" and read.subcommand in ("test", "build")
    if read.program == "yarn" and not read.operands and not read.has("--version", "--help"):
        return read.but(operands=["install"])
    if read.operands and (runs_scripts or (read.program == "npm" and read.subcommand in ("test", "start"))):
        moved_on = [
            each if each.before is None else each.but(before=each.before + 1) for each in read.options
        ]
        return read if is_bun_itself else read.but(operands=["run", *read.operands], options=moved_on)
    if read.program == "git" and read.subcommand == "branch" and read.has("-D"):
        others = [option for option in read.options if option.name != "-D"]
        return read.but(options=[*others, Option(name="--delete"), Option(name="--force")])
    return read
