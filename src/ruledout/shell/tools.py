"""Look up what a tool's options and subcommands mean, in `tools.txt`."""

from __future__ import annotations

from functools import cache

from ruledout.struct import Struct
from ruledout.text import word_lists

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Grammar(Struct):
    """What is known of a program, once some of its subcommands have been read."""

    names: dict[str, str]
    """Each known spelling of an option -> its first."""
    valued: set[str]
    """The first spellings of those that take a value."""
    traits: set[str]
    subcommands: dict[str, str]
    """Each known spelling of a subcommand that may come next -> its first."""


def usual_name(program: str) -> str:
    """Return the first of a program's names. `python3.12` is `python`."""
    if program.rstrip("0123456789.") == "python":
        return "python"
    return _names().get(program, program)


def is_known(program: str) -> bool:
    return program in _names()


def other_names(program: str) -> list[str]:
    return [name for name, first in _names().items() if first == program] or [program]


@cache
def grammar_of(program: str, subcommands: tuple[str, ...] = ()) -> Grammar:
    grammar = Grammar(names={}, valued=set(), traits=set(), subcommands={})
    for head, options in _entries().get(program, ()):
        if options.startswith("LIKE "):
            other, *words = options.split()[1:]
            return grammar_of(other, (*words, *subcommands))
        path = [word.split(",") for word in head]
        firsts = tuple(spellings[0] for spellings in path)
        if firsts == subcommands[: len(firsts)]:
            _learn(grammar, options.split())
        elif firsts[: len(subcommands)] == subcommands:
            spellings = path[len(subcommands)]
            grammar.subcommands |= dict.fromkeys(spellings, spellings[0])
    return grammar


def _learn(grammar: Grammar, options: Sequence[str]) -> None:
    for option in options:
        if not option.startswith("-"):
            grammar.traits.add(option)
            continue
        spellings = option.removesuffix("=").split(",")
        grammar.names |= dict.fromkeys(spellings, spellings[0])
        grammar.valued.discard(spellings[0])
        if option.endswith("="):
            grammar.valued.add(spellings[0])


@cache
def _lines() -> list[tuple[list[str], str]]:
    """Return (the words before the bar, the options) of each line."""
    halves = (line.partition("|") for line in word_lists.lines("shell/tools.txt"))
    return [(head.split(), options.strip()) for head, _, options in halves]


@cache
def _names() -> dict[str, str]:
    return {name: head[0].partition(",")[0] for head, _ in _lines() for name in head[0].split(",")}


@cache
def _entries() -> dict[str, list[tuple[list[str], str]]]:
    entries: dict[str, list[tuple[list[str], str]]] = {}
    for (program, *subcommands), options in _lines():
        entries.setdefault(program.partition(",")[0], []).append((subcommands, options))
    return entries
