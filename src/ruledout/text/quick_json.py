"""Read and write JSON on the hook's path, with the C code that `json` itself uses.

Importing `json` compiles six regexes that only its pure-Python half needs, which is a twentieth of a hook's run.
Whatever the C code alone does not manage goes to `json`, so results and errors are the same.
"""

from __future__ import annotations

from types import SimpleNamespace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_AS_BY_DEFAULT: Any = SimpleNamespace(
    strict=True,
    object_hook=None,
    object_pairs_hook=None,
    parse_float=float,
    parse_int=int,
    parse_constant=float,
)


def loads(text: str) -> Any:
    try:
        from _json import make_scanner

        bare = text.strip(" \t\r\n")
        value, end = make_scanner(_AS_BY_DEFAULT)(bare, 0)
        if end == len(bare):
            return value
    except Exception:  # without `json`, it has no proper error to raise
        pass
    import json

    return json.loads(text)


def dumps(value: object) -> str:
    """Write texts and mappings of them, which is nearly all that a reply holds, and leave the rest to `json`."""
    if isinstance(value, str):
        from _json import encode_basestring_ascii

        return encode_basestring_ascii(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{dumps(str(key))}: {dumps(item)}" for key, item in value.items()) + "}"
    import json

    return json.dumps(value)
