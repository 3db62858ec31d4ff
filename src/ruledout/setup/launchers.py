"""Give a new hook the launcher of those beside it, such as `uv run`. Without it, the hook might never start."""

import re
from typing import Any

from ruledout.hosts.wiring import NAME, OUR_HOOK, Entry

_PLAIN_START = f"{NAME} hook"


def with_launcher(hook: Entry, installed: list[dict[str, Any]]) -> Entry:
    """Return the hook, started as the installed handlers of ours are, where they all agree on that."""
    assert isinstance(hook.value, dict)
    if "hooks" in hook.value:
        handlers = [_launched(handler, installed) for handler in hook.value["hooks"]]
        return hook.but(value=hook.value | {"hooks": handlers})
    return hook.but(value=_launched(hook.value, installed))


def _launched(handler: dict[str, Any], installed: list[dict[str, Any]]) -> dict[str, Any]:
    launched = dict(handler)
    for key, line in handler.items():
        if isinstance(line, str) and _PLAIN_START in line:
            wrapper, _, rest = line.partition(_PLAIN_START)
            starts = {_start_of(other.get(key), wrapper) for other in installed}
            if len(starts) == 1 and (start := starts.pop()):
                launched[key] = wrapper + start + rest
    return launched


def _start_of(line: object, wrapper: str) -> str:
    """Return a line as far as `hook`, less our own `wrapper`. Empty unless that much is one simple command."""
    found = re.search(OUR_HOOK, line) if isinstance(line, str) else None
    if not found or not found.string.startswith(wrapper):
        return ""
    start = found.string[len(wrapper) : found.end()]
    is_simple = not re.search(r"[;|&(){}`\n]", re.sub(r"\$\{\w+\}|^& ", "", start))
    has_open_quote = start.count('"') % 2 or start.count("'") % 2
    return start if is_simple and not has_open_quote else ""
