"""Edit JSON by splicing, so that every other byte stays. Each removal undoes the matching insertion."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ruledout.locales.translation import tr
from ruledout.repo.files import BOM, line_end
from ruledout.text.late_regex import late

Path = tuple[str | int, ...]

_STRING = r'"(?>(?:[^"\\\n]++|\\.)*)"'
_COMMENT = late(_STRING + r"|(//[^\r\n]*|/\*(?s:.*?)\*/)")
# A comma that follows no value, as in `[,]`, is left for the parser to refuse.
_TRAILING_COMMA = late(_STRING + r"|[\[{,]\s*+,|(,)(?=\s*[\]}])")
_SPACE = " \t\r\n"
_SEPARATORS = late(rf"[{_SPACE}{BOM},:]*")
_DECODER = json.JSONDecoder()


@dataclass(frozen=True)
class _Span:
    start: int
    """Of the key, in an object."""
    value_start: int
    end: int
    key: str | int = ""


class JsonText:
    """A document with an object at its root. Raises ValueError, with the line, for text that is not one."""

    def __init__(self, text: str, *, comments: bool = False, trailing_commas: bool = False) -> None:
        self._allows = {"comments": comments, "trailing_commas": trailing_commas}
        self.text = text
        # The same length as `text`, with spaces for all that plain JSON does not allow.
        self._code = _blanked(_COMMENT, text) if comments else text
        self._plain = _blanked(_TRAILING_COMMA, self._code) if trailing_commas else self._code
        self.data: dict[str, Any] = json.loads(re.sub(f"^{BOM}", " ", self._plain))
        if not isinstance(self.data, dict):
            raise ValueError(tr("it must hold one object, in {{ }}"))

    def get(self, path: Path) -> Any:
        """Return the value, or None where the path ends early."""
        value: Any = self.data
        for key in path:
            if isinstance(key, str) and not (isinstance(value, dict) and key in value):
                return None
            value = value[key]
        return value

    def interior(self, path: Path) -> str:
        """Return what stands between a container's brackets."""
        span = self._find(path)
        return self.text[span.value_start + 1 : span.end - 1]

    def with_interior(self, path: Path, interior: str) -> "JsonText":
        span = self._find(path)
        return self._spliced((span.value_start + 1, span.end - 1, interior))

    def appended(self, path: Path, value: object, key: str | None = None) -> "JsonText":
        """Return the document with one more item at the end of a list, or one more `key` in an object."""
        container = self._find(path)
        children = list(self._children(container))
        opened, close = container.value_start + 1, container.end - 1
        tail = len(self.text[:close].rstrip(_SPACE))  # past any comments
        gap = self._gap(container, children)
        entry = gap + self._rendered(key, value, gap)
        if children:
            if "," in self._code[children[-1].end : close]:
                return self._spliced((tail, tail, entry + ","))
            return self._spliced((children[-1].end, children[-1].end, ","), (tail, tail, entry))
        if tail > opened:
            return self._spliced((tail, tail, entry))
        closing = line_end(self.text) + self._indent_at(container.start) if "\n" in gap else ""
        return self._spliced((opened, close, entry + closing))

    def without(self, path: Path) -> "JsonText":
        """Return the document without a value, and without one of the commas beside it."""
        container, child = self._find(path[:-1]), self._find(path)
        before = len(self._code[: child.start].rstrip(_SPACE))
        after = len(self._code) - len(self._code[child.end :].lstrip(_SPACE))
        commas = [(at, at + 1, "") for at in (after, before - 1) if self._code[at] == ","]
        comma = commas[:1]
        start = len(self.text[: child.start].rstrip(_SPACE))
        end = child.end + 1 if self.text[child.end] == "," else child.end
        neighbour = self.text[end : container.end - 1].partition("\n")[0]
        is_first_on_its_line = "\n" in self.text[start : child.start] or start == container.value_start + 1
        if is_first_on_its_line and neighbour.strip():
            spaces = len(neighbour) - len(neighbour.lstrip(" \t"))
            return self._spliced(*comma, (child.start, child.end, ""), (end, end + spaces, ""))
        comments = _COMMENT.findall(self.text[before:start])
        if comments and comments[-1].startswith("//") and self.text[end:].partition("\n")[0].strip():
            start = child.start  # else the closing bracket would join the comment
        return self._spliced(*comma, (start, child.end, ""))

    def _spliced(self, *edits: tuple[int, int, str]) -> "JsonText":
        """Return the document with each (start, end) replaced."""
        parts, done = [], 0
        for start, end, replacement in sorted(edits, key=lambda edit: edit[0]):
            parts += [self.text[done:start], replacement]
            done = end
        return JsonText("".join(parts) + self.text[done:], **self._allows)

    def _find(self, path: Path) -> _Span:
        start = self._skip(0)
        span = _Span(start, start, len(self._plain.rstrip(_SPACE)))
        for key in path:
            span = {child.key: child for child in self._children(span)}[key]  # the last duplicate wins
        return span

    def _children(self, container: _Span) -> Iterator[_Span]:
        is_object = self._plain[container.value_start] == "{"
        start, index = self._skip(container.value_start + 1), 0
        while start < container.end - 1:
            key, end = _DECODER.raw_decode(self._plain, start) if is_object else (index, start)
            value_start = self._skip(end)
            end = _DECODER.raw_decode(self._plain, value_start)[1]
            yield _Span(start, value_start, end, key)
            start, index = self._skip(end), index + 1

    def _skip(self, position: int) -> int:
        separators = _SEPARATORS.match(self._plain, position)
        return separators.end() if separators else position

    def _gap(self, container: _Span, children: list[_Span]) -> str:
        """Return the white space to put before a new child, after the manner of its neighbours."""
        end = line_end(self.text)
        interior = self.text[container.value_start + 1 : container.end - 1]
        if not children:
            is_one_line = "\n" not in self.text.strip() and bool(self.data)
            return "" if is_one_line else end + self._indent_at(container.start) + self._indent_unit()
        last = children[-1]
        if "\n" in self.text[container.value_start : last.start] + self.text[last.end : container.end]:
            return end + self._indent_at(last.start)
        sample = interior if len(children) > 1 else self.text
        return " " if re.search(r"[,:] ", sample) else ""

    def _rendered(self, key: str | None, value: object, gap: str) -> str:
        is_compact = not gap and ": " not in self.text
        indent = self._indent_unit() if "\n" in gap else None
        separators = (",", ":") if is_compact else None
        text = json.dumps(value, indent=indent, separators=separators).replace("\n", gap)
        if key is None:
            return text
        colon = ":" if is_compact else ": "
        return json.dumps(key) + colon + text

    def _indent_at(self, position: int) -> str:
        line = self.text[self.text.rfind("\n", 0, position) + 1 : position]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def _indent_unit(self) -> str:
        first_indented = re.search(r'\n([ \t]+)"', self._plain)
        return first_indented[1] if first_indented else "  "


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    """Return the text with spaces for group 1. The pattern's other branches step over what must stay."""
    return pattern.sub(lambda match: re.sub(r"[^\r\n]", " ", match[0]) if match[1] else match[0], text)
