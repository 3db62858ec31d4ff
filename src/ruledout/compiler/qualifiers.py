"""Read the words around a ban: where it holds, what it leaves out, and whether consent lifts it."""

import re
from dataclasses import dataclass, field

from ruledout.compiler import grammar
from ruledout.compiler.literals import Literals, is_a_command
from ruledout.compiler.outline import Outline
from ruledout.ecosystems.all_ecosystems import is_other_peoples_code
from ruledout.ecosystems.languages import ENDINGS, language_named
from ruledout.repo.work_tree import join

_END = r"(?![\w'-])"
_MOST_NAMESAKES = 8


class UnsureError(Exception):
    """Some words may change what the rule means. They are its message."""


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


class Places:
    """Turn the names of places into globs. `folder` is where the rule is written."""

    def __init__(self, outline: Outline, folder: str) -> None:
        self._outline, self._folder = outline, folder

    def is_a_path(self, text: str) -> bool:
        if not re.fullmatch(r"[\w.*{/][\w@.*{},/+-]*", text):
            return False
        return bool(re.search(r"/$|\*", text) or grammar.is_a("file_name", text) or self._found(text))

    def globs_for(self, text: str) -> list[str]:
        """Return the globs for a path or one of the repository's modules. Raises UnsureError."""
        if not re.fullmatch(r"[\w@.*{},/+-]+", text) or ".." in text:
            raise UnsureError(text)
        if "*" in text:
            is_from_here = join(self._folder, text.partition("/")[0]) in self._outline.folders
            return [join(self._folder, text) if is_from_here and "/" in text else text]
        if is_other_peoples_code(f"{text.strip('/')}/-"):  # git often ignores it, and a namesake is not meant
            return [f"{join(self._folder, text.strip('/'))}/**"] if text.endswith("/") else [text]
        found = self._found(text) or self._found(re.sub(r"(?<=\w)(?:\.|::)", "/", text))
        if found and len(found) <= _MOST_NAMESAKES:
            return [f"{place}/**" if place in self._outline.folders else place for place in found]
        if "/" in text.rstrip("/") and not found:
            path = join(self._folder, text.strip("/"))
            return [path if "." in path.rpartition("/")[2] else f"{path}/**"]
        if text.endswith("/"):
            return [f"**/{text}**"]
        if text.startswith(".") and not text.startswith((".env", ".DS")):
            return [f"*{text}"]
        if found or "." in text:
            return [f"**/{text}"]
        if globs := self.named_by(text):
            return globs
        raise UnsureError(text)

    def named_by(self, word: str) -> list[str]:
        """Return the globs for a language, or for the folders of that name. Empty if it is neither."""
        if language := language_named({"c++": "cpp", "terraform": "hcl"}.get(word.lower(), word)):
            endings = ENDINGS[language].split() + (["tsx"] if language == "typescript" else [])
            return [f"*.{ending}" for ending in endings]
        folders = (each for each in self._outline.folders if each.startswith(self._folder))
        spelt = {name for each in folders if (name := each.rpartition("/")[2]).lower() == word.lower()}
        return [f"**/{name}/**" for name in sorted(spelt)]

    def _found(self, text: str) -> list[str]:
        return self._outline.places_named(text, self._folder)


class QualifierReader:
    def __init__(self, literals: Literals, places: Places, earlier_paths: list[str]) -> None:
        self._literals, self._places, self._earlier_paths = literals, places, earlier_paths
        self.read = Qualifiers()

    def take_all(self, words: str) -> None:
        """Account for every word, or raise UnsureError. A subject, such as "Tests", counts as a place."""
        while words := words.strip(" ,()"):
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
            self.read.branches += re.findall("main|master|develop|trunk", found[0])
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
            inside = _opening("<inside>|or", words)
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
        self.read.scope += (f"!{glob}" if is_outside else glob for glob in globs)
        return words[length:] if globs else None

    def _globs_opening(self, words: str) -> tuple[list[str], int]:
        """Return the globs of the place that the words open with, and its length."""
        if found := _opening("<paths>", words):
            paths = self._literals.of(found["paths"])
            return [glob for path in paths for glob in self._places.globs_for(path.text)], found.end()
        for expression, globs in grammar.table("places").items():
            if found := _opening(expression, words):
                return globs, found.end()
        found = _opening(r"(?:the |our |any |new )*(?P<name>[\w#+-]+)(?: <code>| layer)?", words)
        return (self._places.named_by(found["name"]), found.end()) if found else ([], 0)


def _opening(expression: str, words: str) -> re.Match[str] | None:
    return grammar.pattern(f"(?:{expression}){_END}").match(words)
