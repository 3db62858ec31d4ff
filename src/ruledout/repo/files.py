"""Read text with a size limit, and write it so that no reader ever sees half a file."""

from __future__ import annotations

import os
import stat
import time

from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

BOM = "\ufeff"
MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 2 * MEGABYTE
"""Larger code or a larger manifest is not parsed."""
_DRAFT_PREFIX = ".ruledout-"
_DRAFT_ABANDONED_AFTER_SECONDS = 60
_WAIT_FOR_READERS_SECONDS = 2


def read_bytes(path: str, limit: int) -> bytes:
    """Read a whole file. Raises OSError, or ValueError if it is too large or no plain file (a pipe never ends)."""
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):
        raise ValueError(tr("it is not a plain file"))
    if status.st_size > limit:
        raise ValueError(tr("it is larger than the limit of {limit} MB", limit=f"{limit / MEGABYTE:g}"))
    with open(path, "rb") as file:
        return file.read()


def read_text(path: str, limit: int = 8 * MEGABYTE) -> str:
    """Return the text as saved, BOM and line ends included, so that an edit can keep them."""
    try:
        return read_bytes(path, limit).decode()
    except (OSError, ValueError) as error:
        raise RuledoutError(f"{path}: {why_unreadable(error)}") from None


def why_unreadable(error: OSError | ValueError) -> str:
    """Give the cause and the next step for a failure of `read_bytes`, to follow the file's name."""
    if isinstance(error, UnicodeDecodeError):
        return tr("it is not UTF-8 text. Save it as UTF-8.")
    if isinstance(error, OSError):
        return tr("cannot be read ({cause}). Check the path and its permissions.", cause=error.strerror)
    return tr("{cause}. Shorten or remove it.", cause=error)


def is_broken_pipe(error: OSError) -> bool:
    """Tell whether the program at a pipe's other end has gone. Windows calls that an invalid argument."""
    if isinstance(error, BrokenPipeError):
        return True
    import errno  # no hook needs it

    return os.name == "nt" and error.errno == errno.EINVAL and error.filename is None


def write_text(path: str, text: str) -> None:
    """Replace the file in one step, keeping its permissions. `text` is written with its own line ends."""
    folder = os.path.dirname(path)
    draft = os.path.join(folder, f"{_DRAFT_PREFIX}{os.urandom(6).hex()}.tmp")
    try:
        os.makedirs(folder, exist_ok=True)
        remove_abandoned_drafts(folder)
        try:
            with open(draft, "xb") as file:
                file.write(text.encode(errors="replace"))
                file.flush()
                os.fsync(file.fileno())
            if os.path.exists(path):
                os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
            _once_free(path, lambda: os.replace(draft, path))
        finally:
            if os.path.exists(draft):
                os.chmod(draft, stat.S_IREAD | stat.S_IWRITE)  # Windows removes no read-only file
                os.remove(draft)
    except OSError as error:
        raise RuledoutError(
            tr(
                "{path}: cannot be written ({cause}), so it is unchanged. "
                "Check permissions and free space, then try again.",
                path=path,
                cause=error.strerror,
            )
        ) from None


def place_if_new(draft: str, path: str) -> bool:
    """Give a finished draft its name, unless another writer has. The draft is gone either way."""
    try:
        if os.name == "nt":  # where renaming never replaces, and not every disk has hard links
            os.rename(draft, path)
        else:
            os.link(draft, path)
    except FileExistsError:
        return False
    finally:
        if os.name != "nt" or os.path.exists(draft):
            os.remove(draft)
    return True


def remove_file(path: str) -> None:
    """Remove a file that a hook or an editor may be reading. Raises OSError, or RuledoutError if it stays open."""
    _once_free(path, lambda: os.remove(path))


def _once_free(path: str, change: Callable[[], None]) -> None:
    """Replace or remove a file. Windows refuses while any program has it open, so there this waits a little."""
    give_up_at = time.monotonic() + _WAIT_FOR_READERS_SECONDS
    while True:
        try:
            return change()
        except PermissionError:
            if os.name != "nt" or not os.access(path, os.W_OK):
                raise
        if time.monotonic() > give_up_at:
            raise RuledoutError(
                tr(
                    "{path}: another program has it open, or you may not change it, so it is unchanged. "
                    "Close that program and try again.",
                    path=path,
                )
            )
        time.sleep(0.02)


def remove_abandoned_drafts(folder: str, after_seconds: float = _DRAFT_ABANDONED_AFTER_SECONDS) -> None:
    """Remove the drafts that writers left behind when they were killed."""
    for name in os.listdir(folder):
        if name.startswith(_DRAFT_PREFIX) and name.endswith(".tmp"):
            path = os.path.join(folder, name)
            try:
                if time.time() - os.lstat(path).st_mtime > after_seconds:
                    os.remove(path)
            except OSError:
                continue


def with_first_lines(text: str, lines: str) -> str:
    """Put lines at the start of a text: after any byte order mark, and with the text's own line ends."""
    rest = text.removeprefix(BOM)
    return text.removesuffix(rest) + lines.replace("\n", line_end(text)) + rest


def line_end(text: str) -> str:
    return "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
