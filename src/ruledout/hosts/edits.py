"""Work out a file's text before and after an edit, without making it.

Both texts have LF line ends and no BOM. Where either cannot be known, the change says why and holds
only what the call itself shows, since a guess could stop an innocent edit.
"""

from __future__ import annotations

import os

from ruledout.locales.translation import phrase, tr
from ruledout.repo.change import Change
from ruledout.repo.files import BOM, MAX_FILE_BYTES, MEGABYTE, read_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Hosts let a model type plain quotes, dashes and spaces for typographic ones. Each keeps its offset.
_PLAIN_PUNCTUATION = str.maketrans("‘’‚‛“”„‟‐‑‒–—―−\u00a0\u202f\u3000", "''''\"\"\"\"-------   ")

DOES_NOT_APPLY = phrase("the edit does not fit the file as it is saved")
LEFT_TO_A_MODEL = phrase("a second model writes the edit out")
_TOO_LARGE = phrase("it is larger than {limit} MB")
_NOT_TEXT = phrase("it holds a NUL, so it is binary or not UTF-8")
_CANNOT_BE_OPENED = phrase("it cannot be opened as a plain file")


class UnknownResultError(Exception):
    """An edit's result cannot be known. Gives the cause, not yet translated."""


class _UnreadableChange(Change):
    def loaded(self) -> Change:
        """Translate the cause, now that the repository's language is known."""
        cause = tr(self.unreadable, limit=MAX_FILE_BYTES // MEGABYTE)
        return Change(**vars(self) | {"unreadable": cause})


def change(path: str, rewrite: Callable[[str | None], str | None]) -> Change:
    """Return the change that `rewrite` makes to the text on disk. None stands for no file."""
    before = text_on_disk(path)
    return Change(path=path, before=before, after=within_limit(rewrite(before)))


def unreadable(path: str, error: UnknownResultError, taken_out: str, put_in: str | None) -> Change:
    """Return a change of which only some removed and added text is known. None stands for a deletion."""
    after = None if put_in is None else _as_saved(put_in[:MAX_FILE_BYTES])
    before = _as_saved(taken_out[:MAX_FILE_BYTES])
    return _UnreadableChange(path=path, before=before, after=after, unreadable=str(error))


def path_only(path: str) -> Change:
    return Change(path=path, before="", after="")


def text_on_disk(path: str) -> str | None:
    """Return a file's text. One in a legacy encoding is read too: the names that rules look for survive."""
    try:
        data = read_bytes(path, MAX_FILE_BYTES)
    except FileNotFoundError:
        return None
    except OSError:
        raise UnknownResultError(_CANNOT_BE_OPENED) from None
    except ValueError:
        raise UnknownResultError(_TOO_LARGE if os.path.isfile(path) else _CANNOT_BE_OPENED) from None
    if b"\0" in data:  # all that it already holds would seem new
        raise UnknownResultError(_NOT_TEXT)
    return plain(data.decode(errors="replace"))


def within_limit(text: str | None) -> str | None:
    if text is None:
        return None
    text = _as_saved(text)
    if len(text.encode()) > MAX_FILE_BYTES:
        raise UnknownResultError(_TOO_LARGE)
    return text


def plain(text: str) -> str:
    return text.removeprefix(BOM).replace("\r\n", "\n")


def _as_saved(text: str) -> str:
    return plain(text).encode(errors="replace").decode()  # JSON can carry half a surrogate pair


def replaced(text: str | None, old: str, new: str, *, everywhere: bool) -> str:
    text, old, new = text or "", plain(old), plain(new)
    if not old and not text.strip():
        return new  # how a replacing tool creates a file
    span = find(text, old) if old else None
    if span is None:
        raise UnknownResultError(DOES_NOT_APPLY)
    old = text[span[0] : span[1]]
    times = text.count(old) if everywhere else 1
    if times * (len(new) - len(old)) > MAX_FILE_BYTES:
        raise UnknownResultError(_TOO_LARGE)
    return text.replace(old, new, times)


def inserted(text: str | None, after_line: int, new: str) -> str:
    """Return the text with `new` on lines of its own. Line 0 is before the first."""
    lines = (text or "").split("\n")
    if text is None or not 0 <= after_line <= len(lines):
        raise UnknownResultError(DOES_NOT_APPLY)
    lines.insert(after_line, plain(new).removesuffix("\n"))
    return "\n".join(lines)


def find(text: str, wanted: str, start: int = 0) -> tuple[int, int] | None:
    """Return where `wanted` is: exactly, or else but for typography and the space around its lines."""
    if (begin := text.find(wanted, start)) >= 0:
        return begin, begin + len(wanted)
    import re  # slow to import, and most edits match as they are

    lines = [re.escape(line.strip()) for line in wanted.translate(_PLAIN_PUNCTUATION).split("\n")]
    pattern = r"[^\S\n]*+\n[^\S\n]*+".join(lines).removeprefix(r"[^\S\n]*+")
    found = re.compile(pattern).search(text.translate(_PLAIN_PUNCTUATION), start)
    return found.span() if found and found.group() else None


def with_cell(notebook: str | None, cell_id: str, mode: str, cell_type: str, source: str) -> str:
    """Return a Jupyter notebook with one cell replaced or deleted, or a new one inserted after it."""
    import json  # few hooks need it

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
        raise UnknownResultError(DOES_NOT_APPLY) from None
    return json.dumps(document, indent=1, ensure_ascii=False)
