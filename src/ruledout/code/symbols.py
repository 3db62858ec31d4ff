"""Find the uses of a name in a file's code, under whatever alias the file imports it."""

from __future__ import annotations

import re
from functools import lru_cache

from ruledout.code.imports import EVERYTHING
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ruledout.code.imports import Import
    from ruledout.code.regions import Regions
    from ruledout.ecosystems.syntax import Node

Parts = tuple[str, ...]
_SEPARATORS = r"::|->|[.\\/#:]"
_ACCESS = r"(?:[?!&]?\.|::|\??->|\\)"
_GLOBAL_OBJECT = r"(?<![\w$.])(?:window|globalThis|builtins|Kernel)\??[.:]+\Z"
_DEFINING_WORD = r"(?<!\S)(?:def|defp|fn|func|function|fun|sub)\Z"
_LOOK_BACK = 200


class Symbol(Struct):
    parts: Parts
    is_member: bool
    """Of anything, as `.unwrap` is."""
    is_call: bool


def symbol_named(name: str) -> Symbol | None:
    """Read a symbol as a check writes it. None if it is no name."""
    bare = name.strip().removesuffix("()")
    is_member = bare.startswith((".", "->", "#"))
    parts = _parts(bare)
    if not parts or not all(re.fullmatch(r"[@$]{0,2}[\w$-]+[!?]?", part) for part in parts):
        return None
    return Symbol(parts=parts, is_member=is_member, is_call=bare != name.strip())


def uses_of(symbol: Symbol, text: str, imports: Sequence[Import], regions: Regions) -> list[tuple[int, int]]:
    """Return where each use starts and ends."""
    by_end = {}
    for parts, may_end_a_longer_name in _spellings(symbol, imports):
        for match in re.finditer(_expression(parts, symbol, regions.language), text):
            start, end = match.span()
            before = text[max(start - _LOOK_BACK, 0) : start]
            lead = before.rstrip()
            if (
                lead != before
                and lead.endswith(".")
                and regions.at(start - len(before) + len(lead) - 1) != "code"
            ):
                before = "\n"  # the dot ends a comment's sentence
            if not _stands_right(
                symbol, before, regions.language, may_end_a_longer_name=may_end_a_longer_name
            ):
                continue
            if regions.at(start) != "code" or regions.at(end - 1) != "code":
                continue
            is_bare = len(parts) == 1 and not symbol.is_member
            if not (is_bare and _only_names_something(before, text[end : end + 20], regions.nodes_at(start))):
                by_end[end] = start
    return sorted((start, end) for end, start in by_end.items())


@lru_cache(maxsize=4096)
def _parts(name: str) -> Parts:
    return tuple(filter(None, re.split(_SEPARATORS, name.removeprefix("node:"))))


def _spellings(symbol: Symbol, imports: Sequence[Import]) -> Iterator[tuple[Parts, bool]]:
    """Give (how the file may write the symbol, whether that counts at the end of a longer name)."""
    yield symbol.parts, len(symbol.parts) > 1
    found = set()
    for each in imports if not symbol.is_member else ():
        # `mysql2/promise` offers what `mysql2` does.
        modules = {_parts(each.module), _parts(each.module.partition("/")[0])}
        for whole in ((*module, *_parts(each.member)) for module in modules if each.bound_to):
            local = () if each.bound_to == EVERYTHING else _parts(each.bound_to)
            for shared in range(1, len(symbol.parts) + 1):
                if whole[-shared:] == symbol.parts[:shared]:
                    found.add((*local, *symbol.parts[shared:]))
    yield from ((parts, False) for parts in sorted(found - {(), symbol.parts}))


def _expression(parts: Parts, symbol: Symbol, language: str) -> str:
    access = f"(?:{_ACCESS}|:)" if language == "lua" else _ACCESS
    letter = r"[\w$]" if language else r"[\w$-]"  # style sheets and markup have hyphens in their names
    first, *rest = map(re.escape, parts)
    # The name comes before the look back, since only then can the search skip ahead.
    expression = rf"\s*{access}\s*".join([rf"{first}(?<!{letter}{first})", *rest])
    if not parts[-1].endswith(("!", "?")):
        expression += rf"(?![?!](?!=))(?!{letter})" if language in ("ruby", "elixir") else rf"(?!{letter})"
    if symbol.is_call:
        expression += r"(?=\s*(?:!|\?\.|(?:::)?<[^()\n]{0,200}>)?\s*\()"
    return expression


def _stands_right(symbol: Symbol, before: str, language: str, *, may_end_a_longer_name: bool) -> bool:
    """Tell from what comes before a name whether it is a member, where that matters."""
    lead = before.rstrip()
    is_glued = lead == before  # with spaces, `->` is a return type or a lambda, and `.` joins strings
    is_member = lead.endswith(".") and not lead.endswith("..") and (is_glued or language == "go")
    is_member = (
        is_member or (is_glued and before.endswith("->")) or (language == "lua" and before.endswith(":"))
    )
    is_qualified = bool(re.search(r"[\w>](::|\\)$", before[-3:]))
    if symbol.is_member:
        return is_member or is_qualified
    if may_end_a_longer_name:
        return True
    if is_member or is_qualified:
        return bool(re.search(_GLOBAL_OBJECT, lead))
    is_sigil = before.endswith(("@", ":")) and not before.endswith("::")
    return not (is_sigil and language in ("ruby", "elixir"))


def _only_names_something(before: str, after: str, nodes: list[Node]) -> bool:
    """Tell whether a bare name is a key, a named argument or a function's own name, none of which is a use."""
    if nodes and not nodes[0].is_named():  # a keyword
        return False
    lead = before.rstrip(" \t")
    opens_an_entry = lead.rstrip().endswith(("{", ",", "("))
    if re.match(r"\??:(?!:)", after) and (opens_an_entry or not lead or lead.endswith(("\n", "-", ";"))):
        return True
    if re.match(r"\s*=(?![=>~])", after) and opens_an_entry:
        return True
    if re.search(_DEFINING_WORD, lead):
        return True
    for parent in nodes[1:2]:
        name = parent.field("declarator" if parent.kind() == "function_declarator" else "name")
        is_definition = re.match(r"(function|method)_(definition|declarat|signature|item)", parent.kind())
        return bool(is_definition and name and name.range() == nodes[0].range())
    return False
