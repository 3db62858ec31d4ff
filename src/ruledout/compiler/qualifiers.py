"""Read the words around a ban: where it holds, what it leaves out, and whether consent lifts it."""

import re
from dataclasses import dataclass, field

from ruledout.compiler import grammar
from ruledout.compiler.grammar import UnsureError
from ruledout.compiler.literals import Literals, is_a_command
from ruledout.compiler.places import Places, in_both

_END = r"(?![\w'-])"


@dataclass
class Qualifiers:
    scope: list[str] = field(default_factory=list)
    within: list[str] = field(default_factory=list)
    except_tests: bool = False
    needs_consent: bool = False
    is_only_direct: bool = False
    """The thing is banned "directly", so it is still used through something else."""
    with_flags: list[str] = field(default_factory=list)
    without_flags: list[str] = field(default_factory=list)
    branches: list[str] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)
    """Those that a banned flag may not be given to."""


class QualifierReader:
    def __init__(self, literals: Literals, places: Places, earlier_paths: list[str]) -> None:
        self._literals, self._places, self._earlier_paths = literals, places, earlier_paths
        self.read = Qualifiers()
        self._is_one_more = False
        """The next place is one more where the ban holds. Otherwise it narrows those before it."""

    def take_all(self, words: str) -> None:
        """Account for every word, or raise UnsureError. A subject, such as "Tests", counts as a place."""
        self._is_one_more = False
        while words.strip(" ,()"):
            self._is_one_more = bool(self._is_one_more or re.match(r" ?(,|or\b|and\b)", words))
            words = words.strip(" ,()")
            rest = self._take_one(words)
            if rest is None:
                rest = self._take_place(words, is_outside=False)
            if rest is None:
                raise UnsureError(words)
            words = rest

    def _take_one(self, words: str) -> str | None:
        """Take the first qualifier, and return the words after it."""
        if found := _opening("<consent>", words):
            self.read.needs_consent = True
        elif found := _opening("(?P<how>with|without) <flags>", words):
            flags = [literal.text for literal in self._literals.of(found[0])]
            if not all(flag.startswith("-") for flag in flags):
                return None
            (self.read.with_flags if found["how"].lower() == "with" else self.read.without_flags).extend(
                flags
            )
        elif found := _opening("on <branch>(?:<comma><branch>)*", words):
            self.read.branches += (literal.text for literal in self._literals.of(found[0]))
            self.read.branches += grammar.pattern("<usual_branch>").findall(found[0].lower())
        elif (found := _opening("(?:to|with|for) <it>(?:<comma><it>)*", words)) and self._are_commands(
            found[0]
        ):
            self.read.commands += (literal.text for literal in self._literals.of(found[0]))
        elif found := _opening("directly", words):
            self.read.is_only_direct = True
        elif found := _opening("there|in it|it", words):
            if not self._earlier_paths:
                return None
            self.read.scope += self._earlier_paths
        elif found := _opening("<outside>", words):
            return self._take_place(words[found.end() :].lstrip(), is_outside=True)
        elif not (found := _opening("<harmless>", words)):
            inside = _opening("<inside>", words)
            return inside and self._take_place(words[inside.end() :].lstrip(), is_outside=False)
        return words[found.end() :]

    def _are_commands(self, words: str) -> bool:
        return all(is_a_command(literal.text) for literal in self._literals.of(words))

    def _take_place(self, words: str, *, is_outside: bool) -> str | None:
        if found := _opening("<tests>" if is_outside else "<not_tests>", words):
            self.read.except_tests = True
            return words[found.end() :]
        for expression, within in grammar.table("messages").items() if not is_outside else ():
            if found := _opening(expression, words):
                self.read.within.append(within)
                return words[found.end() :]
        globs, length = self._globs_opening(words)
        if not globs:
            return None
        if is_outside:
            self.read.scope += (f"!{glob}" for glob in globs)
        else:
            self.read.scope = (
                self.read.scope + globs if self._is_one_more else in_both(self.read.scope, globs)
            )
        self._is_one_more = False
        return words[length:]

    def _globs_opening(self, words: str) -> tuple[list[str], int]:
        """Return the globs of the place that the words open with, and its length."""
        if found := _opening("<paths>", words):
            paths = self._literals.of(found["paths"])
            return [glob for path in paths for glob in self._places.globs_for(path.text)], found.end()
        for expression, globs in grammar.table("places").items():
            if found := _opening(expression, words):
                self.read.except_tests &= not grammar.has("speaks_of_tests", found[0])
                return globs, found.end()
        found = _opening(r"(?:the |our |any |new )*(?P<name>[\w#+-]+)(?: <code>| layer)?", words)
        globs = self._places.named_by(found["name"]) if found else []
        # "In components" does not mean the tests that lie beside them.
        self.read.except_tests |= any("/" in glob for glob in globs) and not self.read.scope
        return globs, found.end() if found else 0


def _opening(expression: str, words: str) -> re.Match[str] | None:
    return grammar.pattern(f"(?:{expression}){_END}").match(words)
