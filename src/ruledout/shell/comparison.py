"""Tell whether a command has the words that a check names."""

from __future__ import annotations

import re

from ruledout.shell.tools import grammar_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.shell.invocation import Invocation, Option

_VERSION = r"[v^~]?\d+(?:\.[\dx]+){0,2}(?:$|-)|(?:latest|next)$"


def fits(wanted: Invocation, given: Invocation) -> bool:
    """Tell whether `given` has each wanted option anywhere, and the wanted operands in their order."""
    if wanted.after_dashes in ([], ["*"]) and given.after_dashes is None:  # `git checkout --` is no switch
        return False
    operands: list[str | None] = list(wanted.operands)
    for option in wanted.options:
        present = [each for each in given.options if _matches(option.name, each.name)]
        if not any(_has_value(each, option.value, given) for each in present):
            return False
        # In `deploy --env prod` we cannot tell whether `prod` is an operand or the option's value.
        if (word := _word_after(option, wanted)) is not None and option.before is not None:
            if any(_has_value(each, word, given) for each in present):
                operands[option.before] = None
            elif all(each.value is not None for each in present):
                return False
    words = [word for word in operands if word is not None]
    needs_the_first_place = given.has_subcommands and operands[:1] != [None]
    if words and needs_the_first_place and _is_a_bare_word(words[0]):
        return any(
            _matches(words[0], given.operands[at]) and _are_in(words[1:], given.operands[at + 1 :])
            for at in _first_places(given)
        )
    return _are_in(words, given.operands)


def only_asks(given: Invocation, wanted: Invocation) -> bool:
    """Tell whether a command only asks for help, a version or a listing, or is a dry run of what the check names."""
    if given.has("--help") and not wanted.has("--help"):
        return True
    if given.has("--version") and not given.operands and not wanted.has("--version"):
        return True
    traits = grammar_of(given.program, tuple(given.operands[:2])).traits
    if len(wanted.operands) == 1 and "LOOKS" in traits:
        return True
    # `mix help ecto.reset` only tells of the task, but `make help deploy` makes both.
    if given.operands[:1] == ["help"] and wanted.operands[:1] not in ([], ["help"]) and "PLAIN" not in traits:
        return True
    is_dry = given.has("--dry-run") and not {"none", "false"} & set(given.values("--dry-run"))
    return is_dry and bool(wanted.operands) and not wanted.has("--dry-run")


def _first_places(given: Invocation) -> list[int]:
    """Return where the subcommand may stand: first, or after what may be the values of unknown options."""
    possible_values = {option.before for option in given.options}
    places = []
    for place in range(len(given.operands)):
        places.append(place)
        if place not in possible_values:
            break
    return places


def _has_value(option: Option, value: str | None, given: Invocation) -> bool:
    if value is None:
        return option.value != "false"
    actual = option.value if option.value is not None else _word_after(option, given)
    return actual is not None and (_matches(value, actual) or _matches(f"{value}=true", actual))


def _word_after(option: Option, invocation: Invocation) -> str | None:
    has_one = option.before is not None and option.before < len(invocation.operands)
    return invocation.operands[option.before or 0] if has_one else None


def _are_in(words: list[str], operands: list[str]) -> bool:
    rest = iter(operands)
    return all(any(_matches(word, operand) for operand in rest) for word in words)


def _is_a_bare_word(word: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z][\w:*-]*", word))


def _matches(wanted: str, word: str) -> bool:
    """Match one word, in which only `*` is special. `./dist/` is `dist`, and `vite@5` is `vite` too."""
    wanted, word = _as_a_path(wanted), _as_a_path(word)
    if word.startswith(f"{wanted}@") and re.match(_VERSION, word[len(wanted) + 1 :]):
        return True
    first, *pieces = wanted.split("*")
    if not pieces or not word.startswith(first):
        return wanted == word
    position = len(first)
    for piece in pieces[:-1]:
        position = word.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return word[position:].endswith(pieces[-1])


def _as_a_path(word: str) -> str:
    return (word.rstrip("/") or word).removeprefix("./") or "."
