"""Work out every edit first and write afterwards, so that one bad file stops all of them."""

import contextlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import msgspec

from ruledout.errors import RuledoutError
from ruledout.hosts.wiring import NAME
from ruledout.locales.translation import tr
from ruledout.repo.files import (
    BOM,
    MEGABYTE,
    read_bytes,
    read_text,
    remove_abandoned_drafts,
    remove_file,
    write_text,
)
from ruledout.repo.root import Repo
from ruledout.repo.state import user_dir, worktree_dir

Action = Literal["unchanged", "created", "changed", "removed"]
Had = dict[str, str]
"""What a file held before `init`, as far as undoing needs to know. Never its settings: they may be secret."""

_FILE_LIMIT = 64 * MEGABYTE  # ~/.claude.json grows with use


class Receipt(msgspec.Struct):
    """What `init` found before it wrote, so that `uninstall` can give it back.

    Without one, as in a teammate's clone, `uninstall` removes whatever our entries leave empty.
    """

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
    """What of ours goes in or out, as phrases that are not yet translated."""

    @property
    def action(self) -> Action:
        if self.text == self.before:
            return "unchanged"
        if self.before is None:
            return "created"
        if self.text is None:
            return "removed"
        return "changed"

    def set(self, text: str | None, *what: str) -> None:
        if text != self.text:
            self.text = text
            self.holds += (part for part in what if part not in self.holds)


class Plan:
    """The edits to the repository's files, or with `for_user` to the user's own."""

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
        """Return the file as the plan has it so far, reading it on first use."""
        is_users_own = self.for_user and os.path.isabs(path)
        real = os.path.realpath(path) if is_users_own else self.repo.inside(path)
        if real not in self._files:
            text = read_text(real, _FILE_LIMIT) if os.path.lexists(real) else None
            self._files[real] = File(self._name_of(real), real, text, text)
        return self._files[real]

    def file_if_readable(self, path: str) -> File | None:
        """Return None for a file that `init` would have refused, unless the receipt says that it did not."""
        try:
            return self.file(path)
        except RuledoutError:
            if path in self.receipt.had:
                raise
            return None

    def written(self) -> list[str]:
        """Return the files that hold something of ours, whether from this run or an earlier one."""
        return [
            file.name
            for file in self._files.values()
            if file.text and (file.action != "unchanged" or NAME in file.text)
        ]

    def changes(self) -> list[File]:
        return [file for file in self._files.values() if file.action != "unchanged"]

    def is_in_place(self) -> bool:
        """Tell whether an earlier `init` ran to its end, and none of its files has since lost our entries."""
        return self.receipt.is_finished and all(
            NAME in name + (self.file(name).text or "") for name in self.receipt.had
        )

    def note_had(self, file: File, had: Had) -> None:
        """Put into the receipt what the file held, and whether its folder was there already, empty."""
        folder = _nearest_existing(file.path)
        if file.name not in self.receipt.had and folder.is_dir() and not any(folder.iterdir()):
            self.receipt.empty_folders.add(self._name_of(str(folder)))
        self.receipt.had[file.name] = had

    def refuse_if_unwritable(self) -> None:
        for file in self.changes():
            folder = _nearest_existing(file.path)
            if not folder.is_dir():
                raise RuledoutError(
                    tr(
                        "{folder}: must be a folder, to hold {file}. Rename or remove it.",
                        folder=folder,
                        file=file.name,
                    )
                )
            if not all(os.access(path, os.W_OK) for path in (folder, file.path) if os.path.exists(path)):
                raise RuledoutError(
                    tr("{file}: is read-only, so nothing was changed. Make it writable.", file=file.name)
                )

    def save_receipt(self) -> None:
        write_text(self._receipt_path, msgspec.json.encode(self.receipt, order="sorted").decode())

    def discard_receipt(self) -> None:
        with contextlib.suppress(OSError):
            os.remove(self._receipt_path)

    def apply(self) -> None:
        """Write the changes, unless another program has changed one of the files since it was read."""
        for file in self.changes():
            self._refuse_if_stale(file)
        for file in self._files.values():
            if file.before is None or file.text != file.before:
                with contextlib.suppress(OSError):  # at once, or one would be committed, or keep its folder
                    remove_abandoned_drafts(os.path.dirname(file.path), after_seconds=0)
        for file in self.changes():
            if file.text is None:
                remove_file(file.path)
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
        current = read_text(file.path, _FILE_LIMIT) if os.path.exists(file.path) else None
        if current != file.before:
            raise RuledoutError(
                tr(
                    "{file}: another program has just changed it. Nothing was lost: try again.",
                    file=file.name,
                )
            )

    def _name_of(self, path: str) -> str:
        if not Path(path).is_relative_to(self._base):
            return path
        name = Path(path).relative_to(self._base).as_posix()
        return f"~/{name}" if self.for_user else name


@contextlib.contextmanager
def editing(file: File) -> Iterator[None]:
    """Turn a parser's complaint into a refusal that names the file."""
    try:
        yield
    except RuledoutError as error:
        raise RuledoutError(f"{file.name}: {error}") from None
    except (ValueError, RecursionError) as error:
        cause = tr("it is nested too deeply") if isinstance(error, RecursionError) else error
        raise RuledoutError(
            tr("{file}: {cause}. Correct that file and try again.", file=file.name, cause=cause)
        ) from None


def is_home(repo: Repo) -> bool:
    return repo.root == _home()


def refuse_if_home(repo: Repo) -> None:
    """Refuse the home folder, where a repository's settings files would be the user's own."""
    if is_home(repo):
        raise RuledoutError(
            tr("{folder}: is your home folder. Run this in a repository, or add --user.", folder=repo.root)
        )


def is_blank(text: str) -> bool:
    return not text.removeprefix(BOM).strip()


def blank_note(text: str | None) -> Had:
    """Return the note by which `unless_blank` gives back a file that was there, but blank."""
    return {"blank": text} if text is not None and is_blank(text) else {}


def unless_blank(text: str, had: Had) -> str | None:
    """Return the text, or None to remove a file with nothing left, unless it was there, blank, before."""
    return had.get("blank") if is_blank(text) else text


def _home() -> str:
    return os.path.realpath(os.path.expanduser("~"))


def _nearest_existing(path: str) -> Path:
    return next(folder for folder in Path(path).parents if os.path.lexists(folder))
