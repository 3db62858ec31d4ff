"""Every edit is worked out first and written afterwards, so that one bad file stops all of them."""

import contextlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from ruledout.errors import RuledoutError
from ruledout.hosts.wiring import NAME
from ruledout.repo.files import BOM, MEGABYTE, read_bytes, read_text, remove_abandoned_drafts, write_text
from ruledout.repo.root import Repo
from ruledout.repo.state import user_dir, worktree_dir

Had = dict[str, str]
"""What a file held before `init`, as far as undoing needs to know. Never its settings: they may be secret."""

_FILE_LIMIT = 64 * MEGABYTE  # ~/.claude.json grows with use


class Receipt(msgspec.Struct):
    """Without one, as in a teammate's clone, `uninstall` removes whatever our entries leave empty."""

    had: dict[str, Had] = {}
    empty_folders: set[str] = set()
    is_finished: bool = False


@dataclass
class File:
    name: str
    path: str
    """With links resolved, so that a link stays one and two names for one file are edited once."""
    before: str | None
    text: str | None
    """None for no file."""
    holds: list[str] = field(default_factory=list)

    @property
    def action(self) -> str:
        if self.text == self.before:
            return "unchanged"
        return "created" if self.before is None else "removed" if self.text is None else "changed"

    def set(self, text: str | None, *what: str) -> None:
        if text != self.text:
            self.text = text
            self.holds += (part for part in what if part not in self.holds)


class Plan:
    """For the repository's files, or with `for_user` for the user's own."""

    def __init__(self, repo: Repo, *, for_user: bool = False) -> None:
        self.repo = repo
        self.for_user = for_user
        self._files: dict[str, File] = {}
        self._base = _home() if for_user else repo.root
        self._receipt_path = os.path.join(user_dir() if for_user else worktree_dir(repo), "installed.json")
        try:
            self.receipt = msgspec.json.decode(read_bytes(self._receipt_path, MEGABYTE), type=Receipt)
        except (OSError, ValueError, msgspec.DecodeError):
            self.receipt = Receipt()

    def file(self, path: str) -> File:
        real = os.path.realpath(path) if os.path.isabs(path) and self.for_user else self.repo.inside(path)
        if real not in self._files:
            text = read_text(real, _FILE_LIMIT) if os.path.lexists(real) else None
            self._files[real] = File(self._name_of(real), real, text, text)
        return self._files[real]

    def file_if_readable(self, path: str) -> File | None:
        """One that `init` would have refused holds nothing of ours, unless the receipt says that it does."""
        try:
            return self.file(path)
        except RuledoutError:
            if path in self.receipt.had:
                raise
            return None

    def changes(self) -> list[File]:
        return [file for file in self._files.values() if file.action != "unchanged"]

    def is_in_place(self) -> bool:
        """An earlier `init` ran to its end, and none of its files has been removed or reverted since."""
        return self.receipt.is_finished and all(
            NAME in name + (self.file(name).text or "") for name in self.receipt.had
        )

    def note_had(self, file: File, had: Had) -> None:
        folder = _nearest_existing(file.path)
        if file.name not in self.receipt.had and folder.is_dir() and not any(folder.iterdir()):
            self.receipt.empty_folders.add(self._name_of(str(folder)))
        self.receipt.had[file.name] = had

    def refuse_if_unwritable(self) -> None:
        for file in self.changes():
            folder = _nearest_existing(file.path)
            if not folder.is_dir():
                raise RuledoutError(f"{folder}: must be a folder, to hold {file.name}. Rename or remove it.")
            if not all(os.access(path, os.W_OK) for path in (folder, file.path) if os.path.exists(path)):
                raise RuledoutError(f"{file.name}: is read-only, so nothing was changed. Make it writable.")

    def save_receipt(self) -> None:
        write_text(self._receipt_path, msgspec.json.encode(self.receipt, order="sorted").decode())

    def discard_receipt(self) -> None:
        with contextlib.suppress(OSError):
            os.remove(self._receipt_path)

    def apply(self) -> None:
        for file in self.changes():
            self._refuse_if_stale(file)
        for file in self._files.values():
            if file.before is None or file.text != file.before:
                with contextlib.suppress(OSError):  # at once, or one would be committed, or keep its folder
                    remove_abandoned_drafts(os.path.dirname(file.path), after_seconds=0)
        for file in self.changes():
            if file.text is None:
                os.remove(file.path)
            else:
                write_text(file.path, file.text)
                if self.for_user and file.before is None:
                    os.chmod(file.path, 0o600)  # the host may later keep a login in it

    def remove_emptied_folders(self) -> None:
        for file in self._files.values():
            if file.text is None and (file.before is not None or file.name in self.receipt.had):
                for folder in Path(file.path).parents:
                    is_below_base = Path(self._base) in folder.parents
                    if not is_below_base or self._name_of(str(folder)) in self.receipt.empty_folders:
                        break
                    with contextlib.suppress(OSError):  # it holds something, or has gone already
                        folder.rmdir()

    def _refuse_if_stale(self, file: File) -> None:
        if (read_text(file.path, _FILE_LIMIT) if os.path.exists(file.path) else None) != file.before:
            raise RuledoutError(
                f"{file.name}: another program has just changed it. Nothing was lost: try again."
            )

    def _name_of(self, path: str) -> str:
        if not Path(path).is_relative_to(self._base):
            return path
        return ("~/" if self.for_user else "") + Path(path).relative_to(self._base).as_posix()


@contextlib.contextmanager
def editing(file: File) -> Iterator[None]:
    """Turns a parser's complaint into a refusal that names the file."""
    try:
        yield
    except RuledoutError as error:
        raise RuledoutError(f"{file.name}: {error}") from None
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise RuledoutError(f"{file.name}: {cause}. Correct that file and try again.") from None


def is_home(repo: Repo) -> bool:
    return repo.root == _home()


def refuse_if_home(repo: Repo) -> None:
    """There, a repository's settings files would be the user's own."""
    if is_home(repo):
        raise RuledoutError(f"{repo.root}: is your home folder. Run this in a repository, or add --user.")


def is_blank(text: str) -> bool:
    return not text.removeprefix(BOM).strip()


def blank_note(text: str | None) -> Had:
    return {"blank": text} if text is not None and is_blank(text) else {}


def unless_blank(text: str, had: Had) -> str | None:
    """A file with nothing left in it goes, unless it was there, blank, before `init`."""
    return had.get("blank") if is_blank(text) else text


def _home() -> str:
    return os.path.realpath(os.path.expanduser("~"))


def _nearest_existing(path: str) -> Path:
    return next(folder for folder in Path(path).parents if os.path.lexists(folder))
