"""Read front matter, including the not-quite-YAML that whynot, Porque and people write, and edit its lines."""

import re
from collections.abc import Mapping
from functools import lru_cache

import yaml

from ruledout.records import yaml_text
from ruledout.records.fields import KEYS
from ruledout.records.record import Value
from ruledout.repo.files import BOM, line_end
from ruledout.text.plain import printable

# Between two `---` lines, with nothing but blank lines before them.
_BLOCK = re.compile(
    rf"{BOM}?\s*?^{BOM}?---+[ \t]*\r?\n(.*?)^(?:---+|\.\.\.)[ \t]*(?:\r?\n|\Z)", re.DOTALL | re.MULTILINE
)
# An unindented `key: value`, also as `"key":`, `Two words:` or with a Chinese keyboard's colon.
_KEY_LINE = re.compile(r"""["']?([A-Za-z][\w-]*(?: [A-Za-z]+)?)["']?[ \t]*[:：][ \t]*(.*)""")
_ITEM_LINE = re.compile(r"([ \t]*- +)(.*)")
_QUOTED = r""""(?:[^"\\]|\\.)*"|'(?:[^']|'')*'"""
_COMMENT = r"(?:[ \t]+#.*|[ \t]*)"
# One item of `[a, b]`, quoted or plain. A comma in a glob's braces does not end it.
_FLOW_ITEM = re.compile(rf"\s*(?:({_QUOTED})\s*|((?:\{{[^{{}}]*\}}|[^,，])*))(?:[,，]|$)")
_FREE_TEXT_KEYS = {name for name, field in KEYS.items() if field.shape.typed_as == "free text"}
_LIST_KEYS = {name for name, field in KEYS.items() if field.shape.typed_as == "list"}
_NULLS = {"null", "Null", "NULL", "~"}
_MAX_ENTRIES = 2000  # also bounds nesting, on which the C parser would overflow its stack
_MAX_LINE = 10_000


def normalised(text: str) -> str:
    """A file's text without what depends on the editor that saved it."""
    return printable(text.removeprefix(BOM).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " "))


def split(text: str) -> tuple[str | None, str]:
    """The front matter without its fences, if there is any, and the body."""
    block = _BLOCK.match(text)
    return (block[1], text[block.end() :]) if block else (None, text)


def read(block: str) -> dict[str, Value]:
    """Keys are folded to lower_case, scalars stay text, and null is "". Raises ValueError with the cause."""
    lines = block.split("\n")
    if sum(map(block.count, ("[", "{", "- ", "? ", ": "))) > _MAX_ENTRIES or max(map(len, lines)) > _MAX_LINE:
        raise ValueError(
            f"its front matter passes the limit of {_MAX_ENTRIES} entries or {_MAX_LINE} characters a line. "
            "Shorten it"
        )
    try:
        node = yaml.compose(_as_yaml(lines), Loader=yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark or error.problem_mark
        where = f"line {mark.line + 2}" if mark else "its front matter"
        raise ValueError(f"{where} is not YAML ({error.problem}). Check its quotes and brackets") from None
    except yaml.YAMLError:
        raise ValueError("its front matter holds a character that YAML forbids. Remove it") from None
    values = _value(node, set(), depth=0) if node else {}
    if not isinstance(values, dict):
        raise ValueError("its front matter is not `key: value` lines. Write it so")
    return values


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
            lines.append(f"{key}: {value}{newline}")
        else:
            comments = [line for line in lines[start + 1 : end] if line.lstrip().startswith("#")]
            lines[start:end] = [_with_value(lines[start], value), *comments]
    return text[: block.start(1)] + "".join(lines) + text[block.end(1) :]


@lru_cache(maxsize=256)
def _fold(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def _span(lines: list[str], key: str) -> tuple[int, int]:
    starts = [(i, _fold(match[1])) for i, line in enumerate(lines) if (match := _KEY_LINE.match(line))]
    for (start, found), (end, _) in zip(starts, [*starts[1:], (len(lines), "")], strict=False):
        if found == key:
            while lines[end - 1].lstrip()[:1] in ("", "#"):
                end -= 1
            return start, end
    return len(lines), len(lines)


def _with_value(line: str, value: str) -> str:
    # The key, the gap after it, the old value, a comment, the line end.
    parts = re.fullmatch(r"([^:：]*[:：])([ \t]*(?!#))?.*?([ \t]+#.*?)?(\r?\n)", line)
    assert parts is not None
    return f"{parts[1]}{parts[2] or ' '}{value}{parts[3] or ''}{parts[4]}"


def _as_yaml(lines: list[str]) -> str:
    """Quote what its writer meant as plain text, line for line."""
    mended, key = [], ""
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if entry := _KEY_LINE.match(line):
            key, value = _fold(entry[1]), entry[2].rstrip()
            is_continued = following[:1] in (" ", "\t") and following.strip()[:1] not in ("", "#")
            mended.append(f"{key}: {value if is_continued else _meant(key, value)}")
        elif key in _LIST_KEYS and (item := _ITEM_LINE.match(line)):
            mended.append(item[1].expandtabs(2) + _as_text(item[2].rstrip(), comment=r"[ \t]+# "))
        else:
            mended.append(line.expandtabs(2) if line.startswith("\t") else line)
    return "\n".join(mended)


@lru_cache(maxsize=4096)  # types, dates, scopes and tags recur
def _meant(key: str, value: str) -> str:
    if key in _FREE_TEXT_KEYS:
        return _as_text(value, comment=r"[ \t]{2}# ")  # `title: Drop the fix from #412` is all title
    if key in _LIST_KEYS and value.startswith("["):
        listed = re.fullmatch(rf"\[(.*?)\]{_COMMENT}", value)
        if not listed:
            return value
        items = (quoted or yaml_text.quoted(plain.strip()) for quoted, plain in _FLOW_ITEM.findall(listed[1]))
        return f"[{', '.join(map(_as_text, items))}]"
    if key in _LIST_KEYS or (value[:1] not in "[{" and (value[0] in "*@`!%&" or ": " in value)):
        return _as_text(value, comment=r"[ \t]+# ")
    return value


def _as_text(value: str, comment: str = "") -> str:
    if not value or value in _NULLS or value.startswith("# "):
        return value
    if value[0] in "\"'" and (quoted := re.fullmatch(f"({_QUOTED}){_COMMENT}", value)):
        # A Windows path in double quotes is not a run of escapes.
        return re.sub(
            r'\\(["\\/nt]|u\w{4})|\\', lambda m: m[0] if m[1] or value[0] == "'" else r"\\", quoted[1]
        )
    return yaml_text.quoted(re.split(comment, value)[0].rstrip() if comment and "# " in value else value)


def _value(node: yaml.Node, seen: set[int], depth: int) -> Value:
    if isinstance(node, yaml.ScalarNode):
        return "" if not node.style and node.value in _NULLS else str(node.value)
    if id(node) in seen or depth > 8:
        raise ValueError("its front matter uses YAML aliases or deep nesting. Write the values out")
    seen.add(id(node))
    if isinstance(node, yaml.SequenceNode):
        return [_value(item, seen, depth + 1) for item in node.value]
    mapping: dict[str, Value] = {}
    for key_node, value_node in node.value:
        key = _fold(key_node.value) if isinstance(key_node, yaml.ScalarNode) else ""
        value = _value(value_node, seen, depth + 1)
        if mapping.setdefault(key, value) != value:
            raise ValueError(f"`{key}` is set twice, differently. Keep one")
    return mapping
