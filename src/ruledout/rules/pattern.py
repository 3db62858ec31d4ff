"""`pattern`: code that matches an ast-grep pattern."""

from __future__ import annotations

import re
from functools import cache

from ruledout.ecosystems.languages import ENDINGS, language_named, language_of
from ruledout.ecosystems.use import UnparsableError
from ruledout.errors import UnjudgedError
from ruledout.rules.kind import Kind, Rule, Sighting
from ruledout.rules.subjects import FileText, Subject
from ruledout.rules.wakers import Waker, by_words, words_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from ruledout.ecosystems.syntax import Node

_METAVARIABLE = r"\$\$\$[A-Z_0-9]*|\$\$?[A-Z_][A-Z_0-9]*"
_FRAMES = ("%s", "%s;", "class C { void f() { %s; } }", "a { %s }", "{%s}")
"""What a fragment needs around it to be a whole file, in one language or another."""
_MOST_EXAMPLES = 3**5
_FUNCTION_BODIES = {"go": "func f() {\n%s\n}", "c": "void f() {\n%s;\n}"}
"""Alone, `fmt.Println(x)` parses as a conversion in Go, and `gets(x)` as a type in C."""


class Pattern(Kind):
    keys = ("language",)

    def wakers(self, rule: Rule) -> Iterable[Waker]:
        return [by_words(words_in(_fixed_text(rule.value)))]

    def find(self, rule: Rule, subject: Subject) -> Iterator[Sighting]:
        language = language_of(subject.path)
        if not isinstance(subject, FileText) or not _applies_to(_language(rule), language):
            return
        try:
            root = subject.once("code", lambda: subject.source.code(language))
        except UnparsableError as error:
            raise UnjudgedError(str(error)) from None
        for line in _lines_matching(root, rule.value, language):
            yield Sighting(line=line, text=subject.source.quote(line))

    def describe(self, rule: Rule) -> str:
        return rule.value

    def validate(self, rule: Rule) -> None:
        check_pattern(rule.value, str(rule.options["language"]))

    def bears_on(self, rule: Rule, path: str) -> bool:
        return _applies_to(_language(rule), language_of(path))

    def reads(self, path: str) -> bool:
        return bool(language_of(path))


KIND = Pattern()


def _language(rule: Rule) -> str:
    return language_named(str(rule.options["language"]))


def _applies_to(language: str, files_language: str) -> bool:
    return files_language == language or (language, files_language) == ("typescript", "tsx")


def _fixed_text(pattern: str) -> str:
    """What every match must contain, in pieces."""
    return re.sub(_METAVARIABLE, " ", pattern)


@cache
def check_pattern(pattern: str, language: str) -> None:
    from ruledout.ecosystems import syntax

    known = language_named(language)
    if not known:
        raise ValueError(f"{language!r} is not a known language. Use one of {', '.join(ENDINGS)}.")
    if not _fixed_text(pattern).strip():
        raise ValueError(f"the pattern {pattern!r} would match all code. Add the code to look for.")
    try:
        syntax.matches(syntax.parse("", known), pattern)
        is_valid = any(not syntax.has_error(syntax.parse(code, known)) for code in _examples(pattern, known))
    except ValueError:
        is_valid = False
    if not is_valid or not _is_balanced(pattern):
        raise ValueError(
            f"the pattern {pattern!r} does not parse as {known}. Write one whole expression or "
            "statement, with $NAME for any one part and $$$ for any number, as in 'parseFloat($$$)'."
        )


def _lines_matching(root: Node, pattern: str, language: str) -> list[int]:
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
