"""Change the sections and the title of a record's Markdown. Every other byte stays."""

import re

from ruledout.locales.translation import tr
from ruledout.records import front_matter, markdown
from ruledout.records.field_names import field_of, sections_by_field
from ruledout.records.fields import SECTIONS
from ruledout.repo.files import BOM, line_end


class Body:
    """The lines below a file's front matter, each with its own line end."""

    def __init__(self, text: str) -> None:
        self._newline = "\r" if "\r" in text and "\n" not in text else line_end(text)
        body = front_matter.split(text.replace("\r", "\n") if self._newline == "\r" else text)[1]
        start = len(text) - len(body.removeprefix(BOM))
        self._head = text[:start]
        self._lines: list[str] = re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text[start:])

    def text(self) -> str:
        return self._head + "".join(self._lines)

    def set_section(self, name: str, written: str) -> None:
        """Give a field's section this Markdown. An empty one goes, and a new one takes its usual place."""
        section = self._section_of(name)
        if section is None:
            if written:
                self._insert(self._place_for(name), [f"## {tr(SECTIONS[name].heading)}", "", written])
            return
        start, end = self._span(section)
        if not written:
            self._remove(section.line, end)
        elif start == end:
            self._insert(start, [written])
        else:
            self._replace(start, end, written.split("\n"))

    def give_the_note_a_heading(self, why: str) -> None:
        """A note without headings is its own reason, and must stay so once it has a section."""
        if why and not self._section_of("why") and not self._section_of("decision"):
            first = why.partition("\n")[0].strip()
            start = next((i for i, line in enumerate(self._plain()) if line.strip() == first), None)
            if start is not None:
                self._insert(start, [f"## {tr(SECTIONS['why'].heading)}"])

    def retitle(self, old: str, new: str) -> bool:
        """Change the title where the first heading holds it, and tell whether it does."""
        heading = next((section for section in self._sections() if section.level == 1), None)
        if heading is None or not heading.title.endswith(old):
            return False
        start, found, end = self._lines[heading.line].rpartition(old)
        if found:
            self._lines[heading.line] = start + new + end
        return bool(found)

    def _plain(self) -> list[str]:
        return [front_matter.normalised(line.rstrip("\r\n")) for line in self._lines]

    def _sections(self) -> list[markdown.Section]:
        return markdown.sections(markdown.readable_start("\n".join(self._plain())))

    def _section_of(self, name: str) -> markdown.Section | None:
        return sections_by_field(self._sections()).get(name)

    def _span(self, section: markdown.Section) -> tuple[int, int]:
        """Return where a section's text starts and ends, without the blank lines around it."""
        lines = self._plain()
        is_underlined = not lines[section.line].lstrip().startswith("#")
        start = section.line + 1 + is_underlined
        if not section.text:
            return start, start
        while not lines[start].strip():
            start += 1
        return start, start + section.text.count("\n") + 1

    def _place_for(self, name: str) -> int:
        later = list(SECTIONS)[list(SECTIONS).index(name) + 1 :]
        found = (section.line for section in self._sections() if field_of(section.title) in later)
        return next(found, len(self._lines))

    def _replace(self, start: int, end: int, new: list[str]) -> None:
        as_saved = dict(zip(self._plain()[start : end - 1], self._lines[start:], strict=False))
        last = self._lines[end - 1]
        self._lines[start:end] = [
            *(as_saved.get(line, line + self._newline) for line in new[:-1]),
            new[-1] + last[len(last.rstrip("\r\n")) :],
        ]

    def _remove(self, start: int, end: int) -> None:
        while start and not self._lines[start - 1].strip():
            start -= 1
        del self._lines[start:end]

    def _insert(self, place: int, texts: list[str]) -> None:
        """Put in a block, with a blank line between it and each neighbour."""
        lines = "\n".join(texts).split("\n")
        above = self._lines[place - 1] if place else self._head
        if above.strip():
            lines[:0] = [""] if above.endswith(("\n", "\r")) else ["", ""]
        if place < len(self._lines) and self._lines[place].strip():
            lines.append("")
        self._lines[place:place] = [line + self._newline for line in lines]
