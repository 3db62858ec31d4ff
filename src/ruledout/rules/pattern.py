"""`pattern`: code that matches an ast-grep pattern."""

from __future__ import annotations

import re
from functools import cache

from ruledout.ecosystems.components import is_component, scripts_alone
from ruledout.ecosystems.languages import ENDINGS, language_named, language_of
from ruledout.locales.translation import tr
from ruledout.rules import checks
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
    keys: tuple[str, ...] = ("language",)
    survives_unknown_keys = True  # as it did in the first release

    def wakers(self, rule: Rule) -> Iterable[Waker]:
        return [by_words(words_in(_fixed_text(rule.value)))]

    def find(self, rule: Rule, subject: Subject) -> Iterator[Sighting]:
        if not isinstance(subject, FileText):
            return
        language = _language_to_parse(subject.path, languages_of(rule))
        if not language:
            return
        root = subject.once(language, lambda: _parsed(subject, language))
        excepted = {span for pattern in rule.unless for span in _spans_matching(root, pattern, language)}
        for span in self.spans(rule, root, language):
            if span not in excepted:
                line = subject.source.line_at(span[0])
                yield Sighting(line=line, text=subject.source.quote(line))

    def spans(self, rule: Rule, root: Node, language: str) -> list[tuple[int, int]]:
        """Return where each match starts and ends."""
        return _spans_matching(root, rule.value, language)

    def describe(self, rule: Rule) -> str:
        return tr("code like `{pattern}`", pattern=rule.value)

    def validate(self, rule: Rule) -> None:
        for language in languages_of(rule):
            for pattern in (rule.value, *rule.unless):
                check_pattern(pattern, language)

    def is_as_strict(self, old: Rule, new: Rule) -> bool:
        has_its_languages = set(languages_of(old)) <= set(languages_of(new))
        return has_its_languages and new.options.get("constraints") in (None, old.options.get("constraints"))

    def bears_on(self, rule: Rule, path: str) -> bool:
        return bool(_language_to_parse(path, languages_of(rule)))

    def reads(self, path: str) -> bool:
        return bool(language_of(path)) or is_component(path)


KIND = Pattern()


def languages_of(rule: Rule) -> list[str]:
    """Return ast-grep's names for a rule's languages. Raises ValueError."""
    given = checks.texts(rule.options, "language")
    if not given:
        raise ValueError(tr("`{kind}` needs `language`, such as `language: typescript`", kind=rule.kind))
    return [_language_named(name) for name in given]


def _language_named(name: str) -> str:
    if not language_named(name):
        raise ValueError(
            tr("'{name}' is not a known language. Use one of {known}", name=name, known=", ".join(ENDINGS))
        )
    return language_named(name)


def _language_to_parse(path: str, languages: list[str]) -> str:
    """Return the grammar to read a file with, or "" if a rule in these languages is not about it."""
    if is_component(path):
        return next((each for each in languages if each in ("typescript", "tsx", "javascript")), "")
    own = language_of(path)
    return own if own in languages or (own == "tsx" and "typescript" in languages) else ""


def _parsed(file: FileText, language: str) -> Node:
    source = file.source
    return (source.with_text(scripts_alone(source.text)) if is_component(file.path) else source).code(
        language
    )


def _fixed_text(pattern: str) -> str:
    """Return what every match must contain, in pieces."""
    return re.sub(_METAVARIABLE, " ", pattern)


@cache
def check_pattern(pattern: str, language: str) -> None:
    """Raise ValueError, with the cure, for a pattern that could not match as meant."""
    from ruledout.ecosystems import syntax

    language = _language_named(language)
    if not _fixed_text(pattern).strip():
        raise ValueError(
            tr("the pattern '{pattern}' would match all code. Add the code to look for", pattern=pattern)
        )
    try:
        syntax.matches(syntax.parse("", language), pattern)
        is_valid = any(
            not syntax.has_error(syntax.parse(code, language)) for code in _examples(pattern, language)
        )
    except ValueError:
        is_valid = False
    if not is_valid or not _is_balanced(pattern):
        raise ValueError(
            tr(
                "the pattern '{pattern}' does not parse as {language}. Write one whole expression or "
                "statement, with $NAME for any one part and $$$ for any number, as in 'parseFloat($$$)'",
                pattern=pattern,
                language=language,
            )
        )


def _spans_matching(root: Node, pattern: str, language: str) -> list[tuple[int, int]]:
    from ruledout.ecosystems import syntax

    found = syntax.matches(root, pattern)
    if not found and language in _FUNCTION_BODIES and re.fullmatch(r"(?s)[\w.$]+\(.*\)", pattern):
        found = syntax.matches(root, pattern, _FUNCTION_BODIES[language] % pattern, "call_expression")
    return [syntax.span_of(node) for node in found]


def _is_balanced(pattern: str) -> bool:
    """Count the brackets, since the parser supplies a missing one without a word."""
    code = re.sub(r"""'[^'\n]*'|"[^"\n]*\"""", "", pattern)
    return all(code.count(opening) == code.count(closing) for opening, closing in ("()", "[]", "{}"))


def _examples(pattern: str, language: str) -> Iterator[str]:
    """Make code that the pattern would match. ast-grep itself accepts patterns with errors in them."""
    from itertools import islice, product

    pieces = re.split(_METAVARIABLE, pattern)
    fillers = ("$x", "x", "") if language == "php" else ("x", "'x'", "")
    frames = ("<?php %s;",) if language == "php" else (*_FRAMES, _FUNCTION_BODIES.get(language, "%s"))
    for filling in islice(product(fillers, repeat=len(pieces) - 1), _MOST_EXAMPLES):
        code = "".join(piece + filler for piece, filler in zip(pieces, (*filling, ""), strict=True))
        yield from (frame % code for frame in frames)
