"""Read front matter, including the not-quite-YAML that whynot, Porque and people write, and edit its lines."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from ruledout.locales.translation import tr
from ruledout.records import yaml_text
from ruledout.records.field_names import FIELD_BY_KEY
from ruledout.records.record import Value
from ruledout.repo.files import BOM, line_end
from ruledout.text.late_regex import late
from ruledout.text.plain import printable

if TYPE_CHECKING:
    import yaml

# Between two `---` lines, with nothing but blank lines before them.
_BLOCK = late(
    rf"{BOM}?\s*?^{BOM}?---+[ \t]*\r?\n(.*?)^(?:---+|\.\.\.)[ \t]*(?:\r?\n|\Z)", re.DOTALL | re.MULTILINE
)
# An unindented `key: value`, also as `"key":`, `Two words:` or with a Chinese keyboard's colon.
_KEY_LINE = late(r"""["']?([A-Za-z][\w-]*(?: [A-Za-z]+)?)["']?[ \t]*[:：][ \t]*(.*)""")
_ITEM_LINE = late(r"([ \t]*- +)(.*)")
_QUOTED = r""""(?:[^"\\]|\\.)*"|'(?:[^']|'')*'"""
_COMMENT = r"(?:[ \t]+#.*|[ \t]*)"
# One item of `[a, b]`, quoted or plain. A comma in a glob's braces does not end it.
_FLOW_ITEM = late(rf"\s*(?:({_QUOTED})\s*|((?:\{{[^{{}}]*\}}|[^,，])*))(?:[,，]|$)")
_FREE_TEXT_KEYS = {key for key, field in FIELD_BY_KEY.items() if field.shape.typed_as == "free text"}
_LIST_KEYS = {key for key, field in FIELD_BY_KEY.items() if field.shape.typed_as == "list"}
_CHECK_KEYS = {key for key, field in FIELD_BY_KEY.items() if field.name in ("forbid", "examples")}
_PATH_KEYS = {key for key, field in FIELD_BY_KEY.items() if field.name in ("scope", "lapses_when")}
# At the start of a value: a text in quotes, or one that YAML would take for an alias or a tag.
_QUOTED_OR_GLOB = (
    r"(?P<lead>^ *(?:- +)+|(?<=[:,] )|(?<=[\[{,]))"
    rf"(?:(?P<quoted>{_QUOTED})|(?P<glob>[*!@](?:\{{[^{{}}]*\}}|[^,\]{{}}#])*))"
)
# A line with one value that is in no quotes or brackets, so that those inside it are its own text.
_PLAIN_LINE = r"""(?: *(?:- +)*\w+: +| *(?:- +)+)(?!- )[^\s\[{"'*!@](?:(?!: ).)*"""
_OPENS_A_TEXT = rf"([ -]*?)(?:\w[\w-]*:|-) +[|>][+-]?{_COMMENT}"
_NULLS = {"null", "Null", "NULL", "~"}
_MAX_ENTRIES = 2000  # also bounds nesting, on which the C parser would overflow its stack
_MAX_LINE = 10_000
_MAX_CHARACTERS = 50_000
_MAX_DEPTH = 16


def normalised(text: str) -> str:
    """Return a file's text without what depends on the editor that saved it."""
    return printable(text.removeprefix(BOM).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " "))


def split(text: str) -> tuple[str | None, str]:
    """Return the front matter without its fences, or None where there is none, and the body."""
    block = _BLOCK.match(text)
    if not block:
        return None, text
    return block[1], text[block.end() :]


def read(block: str) -> dict[str, Value]:
    """Return the keys in lower_case. Scalars stay text, and null is "". Raises ValueError with the cause."""
    if len(block) > _MAX_CHARACTERS:
        raise ValueError(
            tr("its front matter passes the limit of {limit} characters. Shorten it", limit=_MAX_CHARACTERS)
        )
    lines = block.split("\n")
    entries = sum(map(block.count, ("[", "{", "- ", "? ", ": ")))
    if entries > _MAX_ENTRIES or max(map(len, lines)) > _MAX_LINE:
        raise ValueError(
            tr(
                "its front matter passes the limit of {entries} entries or {characters} characters a line. "
                "Shorten it",
                entries=_MAX_ENTRIES,
                characters=_MAX_LINE,
            )
        )
    node = _composed(_as_yaml(lines))
    if node is None:
        return {}
    values = _value(node, set(), depth=0)
    if not isinstance(values, dict):
        raise ValueError(tr("its front matter is not `key: value` lines. Write it so"))
    return values


def value_of(key: str, text: str) -> Value:
    """Read one key's value, given on its own. Raises ValueError."""
    return read(f"{key}: {' '.join(text.splitlines())}")[key]


def edit(text: str, changes: Mapping[str, str | None]) -> str:
    """Set keys to YAML values, or remove them (None). Every other byte stays, comments on the line too."""
    if "\r" in text and "\n" not in text:
        return edit(text.replace("\r", "\n"), changes).replace("\n", "\r")
    newline = line_end(text)
    if not _BLOCK.match(text):
        bom = BOM if text.startswith(BOM) else ""
        text = f"{bom}---{newline}---{newline}{newline}{text[len(bom) :]}"
    block = _BLOCK.match(text)
    assert block is not None
    lines = re.findall(r".*\n", block[1])
    for key, value in changes.items():
        start, end = _span(lines, key)
        if value is None:
            lines[start:end] = []
        elif start == end:
            lines += _lines_of(f"{key}: {newline}", key, value)
        elif items := _with_items(lines[start:end], key, value):
            lines[start + 1 : end] = items
        else:
            comments = [line for line in lines[start + 1 : end] if _is_comment(line)]
            lines[start:end] = [*_lines_of(lines[start], key, value), *comments]
    return text[: block.start(1)] + "".join(lines) + text[block.end(1) :]


def _composed(block: str) -> "yaml.Node | None":
    import yaml  # heavy, and many commands that could parse a record find it in the cache

    try:
        node: yaml.Node | None = yaml.compose(block, Loader=yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark or error.problem_mark
        raise ValueError(
            tr(
                "line {line} is not YAML ({problem}). Check its quotes and brackets",
                line=2 + (mark.line if mark else 0),
                problem=error.problem,
            )
        ) from None
    except yaml.YAMLError:
        raise ValueError(tr("its front matter holds a character that YAML forbids. Remove it")) from None
    return node


@lru_cache(maxsize=256)
def _fold(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def _span(lines: list[str], key: str) -> tuple[int, int]:
    """Return where the key's lines start and end. A missing key has an empty span at the end."""
    keys = {i: _fold(match[1]) for i, line in enumerate(lines) if (match := _KEY_LINE.match(line))}
    for start, end in pairwise([*keys, len(lines)]):
        if keys[start] == key:
            while lines[end - 1].lstrip()[:1] in ("", "#"):
                end -= 1
            return start, end
    return len(lines), len(lines)


def _lines_of(line: str, key: str, value: str) -> list[str]:
    """Give a key's line a new value, which may go on over further lines."""
    # The key, the gap after it, the old value with any comment, the line end.
    parts = re.fullmatch(r"([^:：]*[:：])([ \t]*(?!#))?.*?(\r?\n)", line)
    assert parts is not None
    first, *further = value.split("\n")
    comment = _comment_on(line.rstrip("\r\n"))
    if comment and key in _FREE_TEXT_KEYS and not re.match(r"[ \t]{2,}# ", comment):
        first = _as_text(first)  # or the comment would become part of it
    gap = (parts[2] or " ") if first else ""
    return [each + parts[3] for each in (f"{parts[1]}{gap}{first}{comment}", *further)]


def _comment_on(line: str) -> str:
    """Return the comment that ends a key's line. The `#` of `title: Drop the fix from #412` starts none."""
    for mark in re.finditer(r"[ \t]+#", line):
        if _read_if_possible([line[: mark.start()]]) == _read_if_possible([line]):
            return line[mark.start() :]
    return ""


def _with_items(old: list[str], key: str, value: str) -> list[str]:
    """Return a list's lines, where it has an item a line. An item that stays keeps its lines and comments."""
    marks = [(i, item[1]) for i, line in enumerate(old) if (item := _ITEM_LINE.match(line))]
    starts = [i for i, mark in marks if mark == marks[0][1]]
    had = _read_if_possible(old).get(key)
    wanted = _read_if_possible([f"{key}: {value}"]).get(key)
    if not (isinstance(had, list) and isinstance(wanted, list) and starts and len(had) == len(starts)):
        return []
    cuts = [*(_first_comment_above(old, start) for start in starts), len(old)]
    unused = [(item, old[start:end]) for item, (start, end) in zip(had, pairwise(cuts), strict=True)]
    written = value.split("\n  - ")[1:] or map(yaml_text.inline, wanted)
    lines: list[str] = []
    for new, text in zip(wanted, written, strict=True):
        place = next((i for i, (each, _) in enumerate(unused) if each == new), None)
        lines += [marks[0][1] + text + line_end(old[0])] if place is None else unused.pop(place)[1]
    return [*(line for _, gone in unused for line in gone if _is_comment(line)), *lines]


def _first_comment_above(lines: list[str], start: int) -> int:
    while lines[start - 1].lstrip()[:1] in ("", "#"):
        start -= 1
    return start


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


def _read_if_possible(lines: list[str]) -> dict[str, Value]:
    try:
        return read(normalised("".join(lines)))
    except ValueError:
        return {}


def _as_yaml(lines: list[str]) -> str:
    """Quote what its writer meant as plain text, line for line."""
    mended, key = [], ""
    margin = ""  # of the text under a check's `|` or `>`, whose lines are not YAML
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if line.strip() and not line.expandtabs(2).startswith(margin):
            margin = ""
        if entry := _KEY_LINE.match(line):
            key, value = _fold(entry[1]), entry[2].rstrip()
            is_continued = following[:1] in (" ", "\t") and following.strip()[:1] not in ("", "#")
            if not is_continued:
                value = _meant(key, value)
            mended.append(f"{key}: {value}")
        elif key in _LIST_KEYS and (item := _ITEM_LINE.match(line)):
            mended.append(item[1].expandtabs(2) + _as_text(item[2].rstrip(), comment=r"[ \t]# "))
        elif key in _CHECK_KEYS and not margin:
            if opening := re.fullmatch(_OPENS_A_TEXT, line.expandtabs(2)):
                margin = " " * (len(opening[1]) + 1)
            mended.append(
                _as_checks(
                    line.expandtabs(2),
                    is_whole=following.strip()[:1] in ("", "-") or not following[0].isspace(),
                )
            )
        elif line.startswith("\t"):
            mended.append(line.expandtabs(2))
        else:
            mended.append(line)
        if key in _PATH_KEYS:  # "src\tests" holds no tab
            mended[-1] = re.sub(r"\\(?=[nt])", "/", mended[-1])
    return "\n".join(mended)


@lru_cache(maxsize=4096)  # types, dates, scopes and tags recur
def _meant(key: str, value: str) -> str:
    """Return a value that stands on its key's line as the YAML that its writer meant."""
    if key in _CHECK_KEYS and value.startswith(("[", "{")):
        return _as_checks(value, is_whole=False)
    if key in _FREE_TEXT_KEYS:
        return _as_text(value, comment=r"[ \t]{2}# ")  # `title: Drop the fix from #412` is all title
    # In `[ADR-1, issue #38]`, YAML would see a comment and an unclosed list.
    has_a_number_sign = " #" in value and re.fullmatch(r"\[[^\[\]{}]*\]", value)
    if has_a_number_sign or (key in _LIST_KEYS and value.startswith("[")):
        return _as_list(value)
    is_plain = not value.startswith(("[", "{"))
    trips_yaml = value.startswith(tuple("*@`!%&")) or ": " in value
    if key in _LIST_KEYS or (is_plain and trips_yaml):
        return _as_text(value, comment=r"[ \t]# ")
    return value


def _as_checks(line: str, *, is_whole: bool) -> str:
    """Quote a check's globs and keep its regexes' backslashes. One that is still no YAML becomes a text."""

    def mend(found: re.Match[str]) -> str:
        if found["glob"]:
            return found["lead"] + yaml_text.quoted(found["glob"].rstrip())
        return found["lead"] + _with_backslashes_kept(found["quoted"])

    if not re.fullmatch(_PLAIN_LINE, line):
        line = re.sub(_QUOTED_OR_GLOB, mend, line)
    item = _ITEM_LINE.match(line)
    if item and is_whole:
        try:
            _composed(item[2])
        except ValueError:
            return item[1] + yaml_text.quoted(item[2])
    return line


def _as_list(value: str) -> str:
    listed = re.fullmatch(rf"\[(.*?)\]{_COMMENT}", value)
    if not listed:
        return value
    found = _FLOW_ITEM.findall(listed[1])
    items = (quoted or yaml_text.quoted(plain.strip()) for quoted, plain in found if quoted or plain.strip())
    return f"[{', '.join(map(_as_text, items))}]"


def _as_text(value: str, comment: str = "") -> str:
    """Return the value in quotes. `comment` is the pattern that starts one after an unquoted value."""
    if not value or value in _NULLS or value.startswith("# "):
        return value
    if value[0] in "\"'" and (quoted := re.fullmatch(f"({_QUOTED}){_COMMENT}", value)):
        return _with_backslashes_kept(quoted[1])
    if comment and "# " in value:
        value = re.split(comment, value)[0].rstrip()
    return yaml_text.quoted(value)


def _with_backslashes_kept(quoted: str) -> str:
    """Double each backslash that is no common escape, since a Windows path in double quotes has many."""
    if quoted.startswith("'"):
        return quoted
    return re.sub(r'(\\["\\/nt]|\\u[0-9a-fA-F]{4})|\\', lambda found: found[1] or "\\\\", quoted)


def _value(node: "yaml.Node", seen: set[int], depth: int) -> Value:
    import yaml

    if isinstance(node, yaml.ScalarNode):
        is_null = not node.style and node.value in _NULLS
        return "" if is_null else str(node.value)
    if id(node) in seen or depth > _MAX_DEPTH:
        raise ValueError(tr("its front matter uses YAML aliases or deep nesting. Write the values out"))
    seen.add(id(node))
    if isinstance(node, yaml.SequenceNode):
        return [_value(item, seen, depth + 1) for item in node.value]
    mapping: dict[str, Value] = {}
    for key_node, value_node in node.value:
        key = _fold(key_node.value) if isinstance(key_node, yaml.ScalarNode) else ""
        value = _value(value_node, seen, depth + 1)
        if mapping.setdefault(key, value) != value:
            raise ValueError(tr("`{key}` is set twice, differently. Keep one", key=key))
    return mapping
