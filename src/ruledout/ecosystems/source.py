"""A file's text on its way to an ecosystem's parser, and the places of what is found in it."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate

from ruledout.ecosystems.use import UnparsableError, Use
from ruledout.repo.files import BOM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ruledout.ecosystems.syntax import Node

_LONGEST_QUOTE = 200
LONGEST_LINE = 100_000
"""ast-grep counts columns from the start of the line for every position that it gives."""
_FURTHEST_SEARCH = 20_000


class Source:
    def __init__(self, path: str, text: str, *, strict: bool = False) -> None:
        """With `strict`, code with a syntax error is unparsable; without, its sound parts are read."""
        self.path = path
        self.name = path.rpartition("/")[2].lower()
        self.text = text.removeprefix(BOM).replace("\r\n", "\n").encode(errors="replace").decode()
        self.lines = self.text.split("\n")
        self.strict = strict
        self._ends = list(accumulate(len(line) + 1 for line in self.lines))
        self._cursor = 0

    def with_text(self, text: str) -> Source:
        """For code that is embedded in this file."""
        return Source(self.path, text, strict=self.strict)

    def code(self, language: str) -> Node:
        from ruledout.ecosystems import syntax

        if max(map(len, self.lines)) > LONGEST_LINE:
            raise UnparsableError("it is generated code")
        return syntax.parse_code(self.text, language, strict=self.strict)

    def json(self) -> dict[str, Any]:
        import json

        return table(json.loads(self.text))

    def toml(self) -> dict[str, Any]:
        import tomllib

        return tomllib.loads(self.text)

    def place(self, use: Use, line: int) -> Use:
        line = min(line, len(self.lines))
        return use.but(line=line, text=self.quote(line))

    def quote(self, line: int) -> str:
        return self.lines[line - 1][: 2 * _LONGEST_QUOTE].strip()[:_LONGEST_QUOTE]

    def line_at(self, offset: int) -> int:
        return bisect_right(self._ends, offset) + 1

    def seek(self, heading: str) -> None:
        """JSON and TOML readers keep no positions. So go to a heading, then `locate` its entries in order."""
        self._cursor = max(self.text.find(heading), 0)

    def locate(self, use: Use, key: str) -> Use:
        for start in (self._cursor, 0):
            end = start + _FURTHEST_SEARCH
            while (start := self.text.find(key, start, end) + 1) > 0:
                if self._is_entry(start - 1, start - 1 + len(key)):
                    self._cursor = start
                    return self.place(use, self.line_at(start - 1))
        return self.place(use, self.line_at(self._cursor))

    def _is_entry(self, start: int, end: int) -> bool:
        neighbours = self.text[start - 1 : start] + self.text[end : end + 1]
        is_whole = not any(character.isalnum() or character in "-_/" for character in neighbours)
        return is_whole and not self.lines[self.line_at(start) - 1][:80].lstrip().startswith("#")


def table(value: object, *keys: str) -> dict[str, Any]:
    """The mapping at these keys. Empty where a file holds something else."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def strings(value: object) -> list[str]:
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []


def version_in(entry: object) -> str:
    """From `name = "1"` or `name = { version = "1" }`."""
    version = entry.get("version") if isinstance(entry, dict) else entry
    return version if isinstance(version, str) else ""


class Element:
    """An XML element, named in lower case and without its namespace."""

    def __init__(self, path: tuple[str, ...], line: int, values: dict[str, str]) -> None:
        self.path = path
        """The last few names down to this element."""
        self.line = line
        self.values = values
        """Its attributes and the text of its children."""
        self.text: list[str] = []


def xml_elements(source: Source) -> list[Element]:
    from xml.parsers import expat

    parser = expat.ParserCreate("utf-8")
    found: list[Element] = []
    opened = [Element((), 0, {})]

    def start(tag: str, attributes: dict[str, str]) -> None:
        path = (*opened[-1].path[-4:], tag.rpartition(":")[2].lower())
        values = {key.lower(): value for key, value in attributes.items()}
        opened.append(Element(path, parser.CurrentLineNumber, values))
        found.append(opened[-1])

    def end(_tag: str) -> None:
        closed = opened.pop()
        opened[-1].values[closed.path[-1]] = "".join(closed.text).strip()

    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = lambda text: opened[-1].text.append(text)
    try:
        parser.Parse(source.text, True)
    except expat.ExpatError as error:
        raise UnparsableError(str(error)) from None
    return found
