"""Edit TOML by splicing, so that every other byte stays. Each edit is checked by parsing its result."""

import json
import re
import tomllib
from typing import Any

from ruledout.locales.translation import tr
from ruledout.repo.files import BOM, line_end, with_first_lines

# A line that looks like a `[table]` header, though it may stand inside a string or a list.
_HEADER = re.compile(rf"^[ \t{BOM}]*(\[.*\])[ \t]*(?:#.*)?\r?$", re.MULTILINE)
# The blank and comment lines at the end of a text.
_TRAILING_COMMENTS = re.compile(r"(?:(?<=\n)[ \t]*(?:#[^\n]*)?(?:\r?\n|\Z))*\Z")
_VALUE = r"""("[^"\n]*"|'[^'\n]*')"""


def parse(text: str) -> dict[str, Any]:
    return tomllib.loads(text.removeprefix(BOM))


def with_table(text: str, parent: str, name: str, fields: dict[str, Any]) -> str:
    """Return the text with one more table. Raises ValueError where no splice gives that result."""
    data = parse(text)
    wanted = {**data, parent: {**data.get(parent, {}), name: fields}}
    end = line_end(text)
    table = end.join((f"[{parent}.{name}]", *_pairs(fields)))
    if not text.removeprefix(BOM):
        appended = text + table + end
    elif text.endswith("\n"):
        appended = text + end + table + end
    else:
        appended = text + end + end + table
    # An inline table cannot be extended from outside its braces.
    comma = "," if data.get(parent) else ""
    inline = re.sub(
        rf"^[ \t{BOM}]*{parent}[ \t]*=[ \t]*\{{",
        lambda opening: f"{opening[0]} {name} = {{ {', '.join(_pairs(fields))} }}{comma}",
        text,
        count=1,
        flags=re.MULTILINE,
    )
    failure = tr("[{table}] cannot be added to it as it is laid out", table=f"{parent}.{name}")
    return _first_that_gives([wanted], [appended, inline], failure)


def without_table(text: str, parent: str, name: str) -> str:
    """Return the text without a table and its sub-tables. Comments after it stay: they introduce the next."""
    data = parse(text)
    others = {key: value for key, value in data[parent].items() if key != name}
    wanted = [{**data, parent: others}]
    if not others:
        wanted.append({key: value for key, value in data.items() if key != parent})
    cut = text
    while span := _table_span(cut, parent, name):
        cut = _without_lines(cut, *span)
    # Or it is written `name = { ... }`.
    inline = re.sub(rf" ?\b{re.escape(name)}[ \t]*=[ \t]*\{{[^{{}}]*\}},?", "", text, count=1)
    failure = tr("[{table}] cannot be taken out of it as it is laid out", table=f"{parent}.{name}")
    return _first_that_gives(wanted, [cut, inline], failure)


def written_value(text: str, key: str) -> str | None:
    """Return a top-level string as it was typed, quotes included."""
    found = _line_of(text, key)
    return found[1] if found else None


def with_value(text: str, key: str, written: str | None) -> str:
    """Set a top-level string, or remove it with None. A new key goes first, where no table can claim it."""
    found = _line_of(text, key)
    if found and written is None:
        return text[: found.start()] + text[found.end() :]
    if found:
        return f"{text[: found.start(1)]}{written}{text[found.end(1) :]}"
    return text if written is None else with_first_lines(text, f"{key} = {written}\n")


def _line_of(text: str, key: str) -> re.Match[str] | None:
    first_table = _HEADER.search(text)
    line = rf"""(?:^|(?<={BOM}))[ \t]*["']?{key}["']?[ \t]*=[ \t]*{_VALUE}.*\n?"""
    top_level = text[: first_table.start()] if first_table else text
    return re.search(line, top_level, re.MULTILINE | re.IGNORECASE)


def _pairs(fields: dict[str, Any]) -> list[str]:
    return [f"{key} = {json.dumps(value)}" for key, value in fields.items()]


def _table_span(text: str, parent: str, name: str) -> tuple[int, int] | None:
    start = None
    for header in _HEADER.finditer(text):
        is_wanted = start is not None or name in (_parsed(header[1]) or {}).get(parent, {})
        if is_wanted and _parsed(text[: header.start()]) is not None:  # else it is inside a string or a list
            if start is not None:
                return start, header.start()
            start = header.start()
    return None if start is None else (start, len(text))


def _without_lines(text: str, start: int, limit: int) -> str:
    if text.startswith(BOM, start):
        start += len(BOM)
    table = _TRAILING_COMMENTS.sub("", text[start:limit])
    before, after = text[:start], text[start + len(table) :]
    # The blank line that `with_table` put before it.
    separator = r"(?<=\n)\r?\n\Z" if table.endswith("\n") else r"(?:\r?\n){1,2}\Z"
    return re.sub(separator, "", before) + after


def _parsed(text: str) -> dict[str, Any] | None:
    try:
        return parse(text)
    except tomllib.TOMLDecodeError:
        return None


def _first_that_gives(wanted: list[dict[str, Any]], candidates: list[str], failure: str) -> str:
    for candidate in candidates:
        if _parsed(candidate) in wanted:
            return candidate
    raise ValueError(failure)
