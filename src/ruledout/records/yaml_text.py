"""Write values as YAML text, which needs no YAML library."""

import json
import re
from collections.abc import Mapping, Sequence

_PLAIN = r"[^\W_][\w ./+()*@;-]*"
_OTHER_TYPE = r"(?i)null|true|false|yes|no|on|off|[\d_.]+"

_as_json = json.JSONEncoder(ensure_ascii=False).encode
_BY_NUMBER = {r"\r": r"\u000d", r"\b": r"\u0008", r"\f": r"\u000c"}


def quoted(text: str) -> str:
    """Return the text in double quotes, without the escapes that are read as part of a Windows path or a regex."""
    written = _as_json(text)
    if "\\" not in written:
        return written
    return re.sub(r"\\.", lambda escape: _BY_NUMBER.get(escape[0], escape[0]), written)


def scalar(text: str) -> str:
    """Return the text as a YAML value, quoted unless every reader of these files takes it as it is."""
    if text == text.strip() and re.fullmatch(_PLAIN, text) and not re.fullmatch(_OTHER_TYPE, text):
        return text
    return quoted(text)


def inline(value: object) -> str:
    """Return text, or lists and mappings of it, on one line."""
    if isinstance(value, str):
        return scalar(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{scalar(key)}: {inline(item)}" for key, item in value.items()) + "}"
    if isinstance(value, Sequence):
        return "[" + ", ".join(map(inline, value)) + "]"
    return json.dumps(value)


def one_or_many(items: Sequence[str]) -> str | Sequence[str]:
    """Return a lone item without its list, as Porque writes ids."""
    return items[0] if len(items) == 1 else items
