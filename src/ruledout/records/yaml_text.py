"""Write values as YAML text, which needs no YAML library."""

import json
import re
from collections.abc import Mapping, Sequence

_PLAIN = r"[^\W_][\w ./+()*@;-]*"
_OTHER_TYPE = r"(?i)null|true|false|yes|no|on|off|[\d_.]+"

quoted = json.JSONEncoder(ensure_ascii=False).encode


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
