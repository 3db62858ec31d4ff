"""Read what a file imports and under which names, the repository's own modules included.

These are patterns over the text, so a match in a comment or a string is the caller's to drop. That way a file
with no import of interest is never parsed.
"""

from __future__ import annotations

import re

from ruledout.ecosystems.components import is_component
from ruledout.ecosystems.languages import language_of
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

KEYWORDS = (
    "import",
    "require",
    "use",
    "using",
    "include",
    "from",
    "alias",
    "crate",
    "super",
    "forward",
    "export",
)
"""Every import has one of these words."""
EVERYTHING = "*"
_LONGEST_LIST = 4000


class Import(Struct):
    offset: int
    module: str
    """As written."""
    member: str = ""
    """What is taken from the module, if not the module itself."""
    member_offset: int = 0
    """Known only in Python, where a member may be a module."""
    bound_to: str = ""
    """The name that the file has for it. EVERYTHING where its members need no prefix."""
    is_type_only: bool = False


def family_of(path: str) -> str:
    """Return the name of the import syntax that a file has, or "" if we know none."""
    language = language_of(path)
    if is_component(path) or language in ("typescript", "tsx"):
        return "javascript"
    if language in ("scss", "less"):
        return "css"
    family = {"cpp": "c", "kotlin": "java", "scala": "java", "swift": "java", "haskell": "java"}.get(
        language, language
    )
    return family if family in _READERS else ""


def imports_in(path: str, text: str) -> list[Import]:
    family = family_of(path)
    return list(_READERS[family](text)) if family else []


def _listed(names: str, renaming: str = r"\s+as\s+") -> Iterator[tuple[str, str]]:
    """Read `a, b as c` as (the name, what it is called here)."""
    for item in re.sub(r"/\*(?s:.*?)\*/|(?:#|//).*|[(){}\\]", " ", names).split(","):
        parts = re.split(renaming, item.strip())
        if parts[0]:
            yield parts[0], parts[-1]


def _python(text: str) -> Iterator[Import]:
    statement = (
        r"(?m)(?:^|[;:])[ \t]*((?:from[ \t]+([\w.]+)[ \t]*)?\bimport\b)[ \t]*"
        rf"(\((?>(?:[^)#]|#.*){{0,{_LONGEST_LIST}}})\)|(?:[^\n;\\]|\\\n)+)"
    )
    block = r"(?m)^([ \t]*)if (?:\w+\.)?TYPE_CHECKING:.*\n?(?:\1[ \t].*\n?|[ \t\r]*(?:#.*)?\n)*"
    for_types = [found.span() for found in re.finditer(block, text)]
    for found in re.finditer(statement, text):
        offset = found.start(1)
        is_type_only = any(start <= offset < end for start, end in for_types)
        for name, local in _listed(found[3]):
            module, member = (found[2], name) if found[2] else (name, "")
            place = re.search(rf"(?<![\w.]){re.escape(name)}(?![\w.])", found[3])
            yield Import(
                offset=offset,
                module=module,
                member=member,
                member_offset=found.start(3) + (place.start() if place else 0),
                bound_to=local,
                is_type_only=is_type_only,
            )
    for found in re.finditer(r"""\b(?:import_module|__import__)\(\s*['"]([\w.]+)['"]""", text):
        yield Import(offset=found.start(), module=found[1])


def _javascript(text: str) -> Iterator[Import]:
    module = r"""['"`]([^'"`\n$][^'"`\n]*|\$\w[^'"`\n]*)['"`]"""
    comment = r"//.{0,200}|/\*(?>(?:[^*]|\*(?!/)){0,200})\*/"
    members = rf"\{{(?>(?:{comment}|[^{{}}]){{0,{_LONGEST_LIST}}})\}}"
    clause = rf"((?:[\w$]+\s*,\s*)?(?:{members}|\*(?:\s*as\s+[\w$]+)?|[\w$]+))"
    # Each pattern starts with a plain word, since only then can the search skip ahead.
    for word in ("import", "export"):
        for found in re.finditer(rf"{word}(?<!\w{word})\b\s*(type\s+)?{clause}\s*from\s*{module}", text):
            base = Import(offset=found.start(), module=found[3], is_type_only=bool(found[1]))
            yield from _javascript_names(base, found[2], r"\s+as\s+")
    names = rf"([\w$]+|\{{[^{{}}]{{0,{_LONGEST_LIST}}}\}})"
    assignment = re.compile(rf"\b(?:const|let|var|import)\s+{names}\s*=\s*(?:await\s+)?\Z")
    for call in (r"require(?<![\w$.]require)\s*\(", r"import(?<![\w$.]import)\s*\(?"):
        for found in re.finditer(rf"{call}\s*(?:/\*[^*]{{0,200}}\*/\s*)*{module}", text):
            before = text[max(found.start() - _LONGEST_LIST, 0) : found.start()]
            is_a_value = before.rstrip().endswith(("=", "await"))
            assigned = assignment.search(before) if is_a_value else None
            is_a_type = found[0].startswith("import") and _is_a_type(before, text, found.end())
            base = Import(offset=found.start(), module=found[1], is_type_only=is_a_type)
            yield from _javascript_names(base, assigned[1] if assigned else "", r"\s*:\s*")


def _is_a_type(before: str, text: str, end: int) -> bool:
    """Tell `import("a").Row` and `typeof import("a")` from a call, whose promise has only three members."""
    member = re.compile(r"\s*\)\s*\.\s*(?!(?:then|catch|finally)\b)[\w$]").match(text, end)
    return bool(member or re.search(r"\btypeof\s+\Z", before[-20:]))


def _javascript_names(base: Import, clause: str, renaming: str) -> Iterator[Import]:
    whole, _, members = clause.partition("{")
    names = [base.but(bound_to=name) for name in re.findall(r"[\w$]+", whole) if name != "as"]
    for name, local in _listed(members, renaming):
        member = name.removeprefix("type ").strip()
        names.append(
            base.but(
                member="" if member == "default" else member,
                bound_to=local.removeprefix("type ").strip(),
                is_type_only=base.is_type_only or member != name,
            )
        )
    yield from names or [base]


def _go(text: str) -> Iterator[Import]:
    for block in re.finditer(r"(?m)^import\b[ \t]*(\((?>(?:[^)/]++|//.*|/)*)\)|.*)", text):
        for found in re.compile(r"""(?:([\w.]+)[ \t]+)?["`]([^"`\n]+)["`]""").finditer(text, *block.span(1)):
            name = found[1] or re.sub(r"[/.]v\d+$", "", found[2]).rpartition("/")[2]
            # A path is a string, so the place of the import is the space or bracket before it.
            yield Import(
                offset=found.start() - 1, module=found[2], bound_to=EVERYTHING if name == "." else name
            )


def _rust(text: str) -> Iterator[Import]:
    statement = rf"\b(?:use|extern\s+crate)\s+([\w:{{}},*\s]{{1,{_LONGEST_LIST}}});"
    for found in re.finditer(rf"{statement}|(?<![\w:])((?:crate|super)(?:::\w+)+)", text):
        if found[2]:
            yield Import(offset=found.start(), module=found[2])
            continue
        for path, local in _paths(found[1], "::"):
            yield Import(offset=found.start(), module=path, bound_to=local)


def _paths(tree: str, separator: str) -> Iterator[tuple[str, str]]:
    """Spell out `a::{b, c::{self, d as e}}` as (a whole path, what it is called here)."""
    prefixes = [""]
    for item, sign in re.findall(r"([^{},]*)([{},]|$)", tree):
        path, *renamed = re.split(r"\s+as\s+|\s*=>\s*", item.strip())
        if sign == "{":
            prefixes.append(prefixes[-1] + path)
            continue
        if path:
            whole = (prefixes[-1] + path).removesuffix(f"{separator}self").removeprefix(separator)
            last = whole.rpartition(separator)[2]
            if last in ("*", "_"):
                yield whole.rpartition(separator)[0], EVERYTHING
            else:
                yield whole, renamed[0] if renamed else last
        if sign == "}" and len(prefixes) > 1:
            prefixes.pop()


def _java(text: str) -> Iterator[Import]:
    """Read the `import a.b.C` of Java, Kotlin, Scala, Swift and Haskell."""
    kinds = "static|qualified|struct|class|enum|func|protocol"
    statement = (
        rf"(?m)^[ \t]*(?:@\w+ )?(import)[ \t]+(?:(?:{kinds})[ \t]+)?([\w.*]+(?:\{{[^{{}}]*\}}| +as +\w+)?)"
    )
    for found in re.finditer(statement, text):
        yield from (
            Import(offset=found.start(1), module=path, bound_to=local)
            for path, local in _paths(found[2], ".")
        )


def _csharp(text: str) -> Iterator[Import]:
    for found in re.finditer(r"\busing\s+(?:static\s+)?(?:(\w+)\s*=\s*)?(?:global::)?([\w.]+)\s*;", text):
        yield Import(offset=found.start(), module=found[2], bound_to=found[1] or EVERYTHING)


def _php(text: str) -> Iterator[Import]:
    for found in re.finditer(
        rf"\buse\s+(?:function\s+|const\s+)?([\w\\{{}},\s]{{1,{_LONGEST_LIST}}});", text
    ):
        yield from (
            Import(offset=found.start(), module=path, bound_to=local)
            for path, local in _paths(found[1], "\\")
        )


def _elixir(text: str) -> Iterator[Import]:
    statement = r"\b(alias|import|use|require)[ \t]+([A-Z][\w.]*(?:\{[^{}]*\})?)(?:,\s*as:\s*(\w+))?"
    for found in re.finditer(statement, text):
        for path, last in _paths(found[2], "."):
            local = {"alias": found[3] or last, "import": EVERYTHING}.get(found[1], "")
            yield Import(offset=found.start(), module=path, bound_to=local)


def _ruby(text: str) -> Iterator[Import]:
    for found in re.finditer(r"""\brequire(_relative)?[ \t(]*['"]([^'"\n]+)""", text):
        yield Import(offset=found.start(), module=f"./{found[2]}" if found[1] else found[2])


def _quoted_after(keyword: str) -> Callable[[str], Iterator[Import]]:
    """Make a reader of imports that are a keyword and a path in quotes."""

    def read(text: str) -> Iterator[Import]:
        for found in re.finditer(rf"""{keyword}[ \t(]*['"<]([^'">\n]+)['">](?: +as +(\w+))?""", text):
            yield Import(offset=found.start(), module=found[1], bound_to=found[2] or "")

    return read


_READERS: dict[str, Callable[[str], Iterator[Import]]] = {
    "python": _python,
    "javascript": _javascript,
    "go": _go,
    "rust": _rust,
    "java": _java,
    "csharp": _csharp,
    "php": _php,
    "elixir": _elixir,
    "ruby": _ruby,
    "c": _quoted_after(r"#[ \t]*(?:include|import)"),
    "dart": _quoted_after(r"\b(?:import|export)"),
    "lua": _quoted_after(r"\brequire"),
    "solidity": _quoted_after(r"\b(?:import|from)"),
    "css": _quoted_after(r"@(?:import|use|forward)"),
}
