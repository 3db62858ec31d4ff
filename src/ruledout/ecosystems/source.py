"""A file's text on its way to an ecosystem, and the places of what is found in it.

The hook reads one format at a time, so each format's library is imported when it is first needed.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from ruledout.ecosystems import syntax
from ruledout.ecosystems.use import UnparsableError, Use
from ruledout.locales.translation import tr
from ruledout.repo.files import BOM
from ruledout.repo.work_tree import folders_above, join
from ruledout.text import quick_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    from ruledout.ecosystems.syntax import Node

_LONGEST_QUOTE = 200
LONGEST_LINE = 100_000
"""ast-grep counts columns from the start of the line for every position that it gives."""
_FURTHEST_SEARCH = 20_000
_XML_NAMES_KEPT = 5
_JSON_STRING = r'("(?>(?:[^"\\\n]++|\\.)*)"?)'
_JSON_COMMENT = r"//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)"
_TRAILING_COMMA = r",(?=\s*[]}])"


class Source:
    """One file's text. Each way of reading it raises UnparsableError, with the cause."""

    def __init__(self, path: str, text: str, *, strict: bool = False) -> None:
        """With `strict`, code with a syntax error is unparsable; without, its sound parts are read."""
        self.path = path
        self.name = path.rpartition("/")[2].lower()
        self.text = text.removeprefix(BOM).replace("\r\n", "\n").encode(errors="replace").decode()
        self.lines = self.text.split("\n")
        self.strict = strict
        self._line_ends = list(accumulate(len(line) + 1 for line in self.lines))
        self._cursor = 0
        self._trees: dict[str, Node] = {}

    def with_text(self, text: str) -> Source:
        """Return the source of some code that is embedded in this file."""
        return Source(self.path, text, strict=self.strict)

    def only(self, pattern: str) -> Source:
        """Return the source of what the pattern's groups match, each piece on the lines where it was."""
        kept, end = "", 0
        for found in re.finditer(pattern, self.text):
            if group := found.lastindex:
                kept += "\n" * self.text.count("\n", end, found.start(group)) + found[group]
                end = found.end(group)
        return self.with_text(kept)

    def read_by(self, reader: Callable[[Source], Iterable[Use]]) -> list[Use]:
        """Return what a reader finds. Every way in which a text can defeat its parser raises UnparsableError."""
        if "\0" in self.text[:4]:  # as PowerShell saves a file, which would then seem to declare nothing
            raise UnparsableError(tr("it is not in UTF-8"))
        try:
            return list(reader(self))
        except RecursionError:
            raise UnparsableError(tr("it is nested too deeply")) from None
        except ValueError as error:
            raise UnparsableError(str(error)) from None

    def code(self, language: str) -> Node:
        """Return its syntax tree."""
        if language not in self._trees:
            if max(map(len, self.lines)) > LONGEST_LINE:
                raise UnparsableError(tr("it has a line of more than {limit} characters", limit=LONGEST_LINE))
            self._trees[language] = syntax.parse_code(self.text, language, strict=self.strict)
        return self._trees[language]

    @cached_property
    def json(self) -> dict[str, Any]:
        try:
            document = quick_json.loads(self.text)
        except ValueError as error:
            raise invalid("JSON", error) from None
        if not isinstance(document, dict):
            raise UnparsableError(tr("it is not a JSON object"))
        return document

    @cached_property
    def json_with_comments(self) -> dict[str, Any]:
        """It as JSON that may have comments and trailing commas, as TypeScript and Deno allow."""
        try:
            return self.json  # most have neither
        except UnparsableError:
            text = self.text
        for extra in (_JSON_COMMENT, _TRAILING_COMMA):
            text = re.sub(f"{_JSON_STRING}|{extra}", lambda found: found[1] or blanked(found[0]), text)
        return self.with_text(text).json

    @cached_property
    def toml(self) -> dict[str, Any]:
        import tomllib

        try:
            return tomllib.loads(self.text)
        except tomllib.TOMLDecodeError:
            import tomli  # reads TOML 1.1, as Cargo and uv do

        try:
            return tomli.loads(self.text)
        except tomli.TOMLDecodeError as error:
            raise invalid("TOML", error) from None

    @cached_property
    def xml(self) -> list[Element]:
        """Its elements, in the order in which they open."""
        return _xml_elements(self.text)

    def place(self, use: Use, line: int) -> Use:
        """Give a use its line and that line's text."""
        line = min(line, len(self.lines))
        return use.but(line=line, text=self.quote(line))

    def quote(self, line: int) -> str:
        return self.lines[line - 1][: 2 * _LONGEST_QUOTE].strip()[:_LONGEST_QUOTE]

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_ends, offset) + 1

    def seek(self, heading: str) -> None:
        """Go to a heading, in order to `locate` its entries. JSON and TOML readers keep no positions."""
        self._cursor = max(self.text.find(heading), 0)

    def locate(self, use: Use, key: str) -> Use:
        """Place a use at the next entry with this key, or else at the first."""
        for start in (self._cursor, 0):
            end = start + _FURTHEST_SEARCH
            while (found := self.text.find(key, start, end)) >= 0:
                start = found + 1
                if self._is_entry(found, found + len(key)):
                    self._cursor = start
                    return self.place(use, self.line_at(found))
        return self.place(use, self.line_at(self._cursor))

    def _is_entry(self, start: int, end: int) -> bool:
        neighbours = self.text[start - 1 : start] + self.text[end : end + 1]
        is_whole = not any(character.isalnum() or character in "-_/" for character in neighbours)
        is_comment = self.lines[self.line_at(start) - 1][:80].lstrip().startswith(("#", "//"))
        return is_whole and not is_comment


class Sources:
    """A repository's files, each read once, for following what one manifest leaves to another."""

    def __init__(self, read: Callable[[str], str | None]) -> None:
        self._read = read
        self._sources: dict[str, Source | None] = {}

    def at(self, path: str) -> Source | None:
        """Return None for a file that is missing or cannot be read."""
        if path not in self._sources:
            text = self._read(path)
            self._sources[path] = None if text is None else Source(path, text)
        return self._sources[path]

    def above(self, path: str, *names: str) -> Iterator[Source]:
        """Find the files of these names beside a file and above it, nearest first."""
        candidates = (join(folder, name) for folder in folders_above(path) for name in names)
        return filter(None, map(self.at, candidates))


def invalid(format_name: str, cause: Exception) -> UnparsableError:
    """Word a parser's complaint."""
    return UnparsableError(tr("it is not valid {format} ({cause})", format=format_name, cause=cause))


def blanked(text: str) -> str:
    """Return spaces in place of a text, so that what follows it keeps its line and column."""
    return re.sub(".", " ", text)


def table(value: object, *keys: str) -> dict[str, Any]:
    """Return the mapping at these keys. Empty where a file holds something else."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def string(value: object, *keys: str) -> str:
    """Return the text at these keys. Empty where a file holds something else."""
    if keys:
        value = table(value, *keys[:-1]).get(keys[-1])
    return value if isinstance(value, str) else ""


def strings(value: object) -> list[str]:
    """Return the texts in a list. Empty where a file holds something else."""
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []


def version_in(entry: object) -> str:
    """Return the version of `name = "1"` or `name = { version = "1" }`."""
    return string(entry) or string(entry, "version")


class Element:
    """An XML element, named in lower case and without its namespace."""

    def __init__(self, path: tuple[str, ...], line: int, values: dict[str, str]) -> None:
        self.path = path
        """The last few names down to this element."""
        self.line = line
        self.values = values
        """Its attributes and the text of its children."""
        self.text: list[str] = []


def _xml_elements(text: str) -> list[Element]:
    from xml.parsers import expat

    parser = expat.ParserCreate("utf-8")
    found: list[Element] = []
    opened = [Element((), 0, {})]

    def start(tag: str, attributes: dict[str, str]) -> None:
        path = (*opened[-1].path, tag.rpartition(":")[2].lower())[-_XML_NAMES_KEPT:]
        values = {key.lower(): value for key, value in attributes.items()}
        opened.append(Element(path, parser.CurrentLineNumber, values))
        found.append(opened[-1])

    def end(_tag: str) -> None:
        closed = opened.pop()
        opened[-1].values[closed.path[-1]] = "".join(closed.text).strip()

    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = lambda data: opened[-1].text.append(data)
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise invalid("XML", error) from None
    return found
