"""A record's `forbid` patterns, in ast-grep's syntax."""

from __future__ import annotations

import re

from ruledout.errors import RuledoutError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ruledout.ecosystems.syntax import Node

# ast-grep's name for a language -> its file endings, which also serve as its other names.
_ENDINGS = {
    "bash": "sh bash",
    "c": "c h",
    "cpp": "cpp cc cxx hpp",
    "csharp": "cs",
    "css": "css",
    "dart": "dart",
    "elixir": "ex exs",
    "go": "go",
    "haskell": "hs",
    "hcl": "tf hcl",
    "html": "html",
    "java": "java",
    "javascript": "js jsx mjs cjs",
    "json": "json",
    "kotlin": "kt kts",
    "lua": "lua",
    "php": "php",
    "python": "py pyi",
    "ruby": "rb rake",
    "rust": "rs",
    "scala": "scala",
    "solidity": "sol",
    "swift": "swift",
    "tsx": "tsx",
    "typescript": "ts mts cts",
    "yaml": "yml yaml",
}
_OTHER_NAMES = {"c#": "csharp", "c++": "cpp", "golang": "go", "shell": "bash", "terraform": "hcl"}
_METAVARIABLE = r"\$\$\$[A-Z_0-9]*|\$\$?[A-Z_][A-Z_0-9]*"
_FRAMES = ("%s", "%s;", "class C { void f() { %s; } }", "a { %s }", "{%s}")
"""What a fragment needs around it to be a whole file, in one language or another."""
_MOST_EXAMPLES = 3**5
_FUNCTION_BODIES = {"go": "func f() {\n%s\n}", "c": "void f() {\n%s;\n}"}
"""Alone, `fmt.Println(x)` parses as a conversion in Go, and `gets(x)` as a type in C."""


def language_named(name: str) -> str:
    """Empty for a language that has no grammar."""
    name = name.strip().lower()
    return name if name in _ENDINGS else _OTHER_NAMES.get(name) or language_of(f".{name}")


def language_of(path: str) -> str:
    _, dot, ending = path.lower().rpartition(".")
    return next((name for name, endings in _ENDINGS.items() if dot and ending in endings.split()), "")


def applies_to(language: str, files_language: str) -> bool:
    return files_language == language or (language, files_language) == ("typescript", "tsx")


def fixed_text(pattern: str) -> str:
    """What every match must contain, in pieces."""
    return re.sub(_METAVARIABLE, " ", pattern)


def check_pattern(pattern: str, language: str) -> None:
    from ruledout.ecosystems import syntax

    known = language_named(language)
    if not known:
        raise RuledoutError(
            f"forbid: {language!r} is not a known language. Use one of {', '.join(_ENDINGS)}."
        )
    if not fixed_text(pattern).strip():
        raise RuledoutError(
            f"forbid: the pattern {pattern!r} would match all code. Add the code to look for."
        )
    try:
        syntax.matches(syntax.parse("", known), pattern)
        is_valid = any(not syntax.has_error(syntax.parse(code, known)) for code in _examples(pattern, known))
    except ValueError:
        is_valid = False
    if not is_valid or not _is_balanced(pattern):
        raise RuledoutError(
            f"forbid: the pattern {pattern!r} does not parse as {known}. Write one whole expression or "
            "statement, with $NAME for any one part and $$$ for any number, as in 'parseFloat($$$)'."
        )


def lines_matching(root: Node, pattern: str, language: str) -> list[int]:
    """Empty for a pattern that does not parse, which `doctor` reports."""
    from ruledout.ecosystems import syntax

    try:
        found = syntax.matches(root, pattern)
        if not found and language in _FUNCTION_BODIES and re.fullmatch(r"(?s)[\w.$]+\(.*\)", pattern):
            found = syntax.matches(root, pattern, _FUNCTION_BODIES[language] % pattern, "call_expression")
    except ValueError:
        return []
    return [syntax.line_of(node) for node in found]


def _is_balanced(pattern: str) -> bool:
    """The parser supplies a missing bracket without a word."""
    code = re.sub(r"""'[^'\n]*'|"[^"\n]*\"""", "", pattern)
    return all(code.count(opening) == code.count(closing) for opening, closing in ("()", "[]", "{}"))


def _examples(pattern: str, language: str) -> Iterator[str]:
    """Code that the pattern would match. ast-grep itself accepts patterns with errors in them."""
    from itertools import islice, product

    pieces = re.split(_METAVARIABLE, pattern)
    fillers = ("$x", "x", "") if language == "php" else ("x", "'x'", "")
    frames = ("<?php %s;",) if language == "php" else (*_FRAMES, _FUNCTION_BODIES.get(language, "%s"))
    for filling in islice(product(fillers, repeat=len(pieces) - 1), _MOST_EXAMPLES):
        code = "".join(piece + filler for piece, filler in zip(pieces, (*filling, ""), strict=True))
        yield from (frame % code for frame in frames)
