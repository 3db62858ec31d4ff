"""Work out a file's text before and after an edit, without making it.

Both texts have LF line ends and no BOM. Where either cannot be known, the change holds only its path:
a guess could stop an innocent edit, and the host sends back an edit that does not apply.
"""

from __future__ import annotations

import json
import re

from ruledout.repo.change import Change
from ruledout.repo.files import BOM, MAX_FILE_BYTES, read_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Hosts let a model type plain quotes, dashes and spaces for typographic ones. Each keeps its offset.
_PLAIN_PUNCTUATION = str.maketrans("‘’‚‛“”„‟‐‑‒–—―−\u00a0\u202f\u3000", "''''\"\"\"\"-------   ")


class UnknownResultError(Exception):
    """The edit does not apply, or the file is unreadable or too large."""


def change(path: str, rewrite: Callable[[str | None], str | None]) -> Change:
    """`rewrite` gets the text on disk and gives the new one. None stands for no file."""
    try:
        before = text_on_disk(path)
        return Change(path=path, before=before, after=within_limit(rewrite(before)))
    except UnknownResultError:
        return path_only(path)


def path_only(path: str) -> Change:
    return Change(path=path, before="", after="")


def text_on_disk(path: str) -> str | None:
    try:
        data = read_bytes(path, MAX_FILE_BYTES)
    except FileNotFoundError:
        return None
    except (OSError, ValueError):
        raise UnknownResultError from None
    if b"\0" in data:  # binary, or UTF-16: all that it already holds would seem new
        raise UnknownResultError
    return plain(data.decode(errors="replace"))


def within_limit(text: str | None) -> str | None:
    if text is None:
        return None
    data = plain(text).encode(errors="replace")  # JSON can carry half a surrogate pair; a file cannot
    if len(data) > MAX_FILE_BYTES:
        raise UnknownResultError
    return data.decode()


def plain(text: str) -> str:
    return text.removeprefix(BOM).replace("\r\n", "\n")


def replaced(text: str | None, old: str, new: str, *, everywhere: bool) -> str:
    old, new = plain(old), plain(new)
    if not old and not (text or "").strip():
        return new  # how a replacing tool creates a file
    if not (old and text and (span := find(text, old))):
        raise UnknownResultError
    old = text[slice(*span)]
    times = text.count(old) if everywhere else 1
    if times * (len(new) - len(old)) > MAX_FILE_BYTES:
        raise UnknownResultError
    return text.replace(old, new, times)


def find(text: str, wanted: str, start: int = 0) -> tuple[int, int] | None:
    """Where `wanted` is: exactly, or else but for typography and the space around its lines."""
    if (begin := text.find(wanted, start)) >= 0:
        return begin, begin + len(wanted)
    lines = [re.escape(line.strip()) for line in wanted.translate(_PLAIN_PUNCTUATION).split("\n")]
    pattern = r"[^\S\n]*+\n[^\S\n]*+".join(lines).removeprefix(r"[^\S\n]*+")
    found = re.compile(pattern).search(text.translate(_PLAIN_PUNCTUATION), start)
    return found.span() if found and found.group() else None


def with_cell(notebook: str | None, cell_id: str, mode: str, cell_type: str, source: str) -> str:
    """A Jupyter notebook with one cell replaced or deleted, or a new one inserted after it."""
    try:
        document = json.loads(notebook or "")
        cells = document["cells"]
        positions = {name: n for n, cell in enumerate(cells) for name in (f"cell-{n}", cell.get("id"))}
        if mode == "insert":
            cell = {"cell_type": cell_type or "code", "metadata": {}, "source": source}
            cells.insert(positions[cell_id] + 1 if cell_id else 0, cell)
        elif mode == "delete":
            del cells[positions[cell_id]]
        else:
            cell = cells[positions[cell_id]]
            cell.update(source=source, cell_type=cell_type or cell["cell_type"])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise UnknownResultError from None
    return json.dumps(document, indent=1, ensure_ascii=False)
