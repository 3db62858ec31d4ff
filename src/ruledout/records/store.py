"""Create record files and change their lines. Callers hold the write lock."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress

from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.records import front_matter
from ruledout.records.fields import KEYS, as_yaml
from ruledout.records.folders import MAX_RECORD_BYTES, inbox_folder, real_path
from ruledout.records.parse import NOT_RECORDS, UnreadableRecord, parse_record
from ruledout.records.record import MARKDOWN_ENDINGS, Record, Value
from ruledout.records.render import render, slug
from ruledout.repo.config import Config
from ruledout.repo.files import MEGABYTE, read_text, remove_file, write_text
from ruledout.repo.root import Repo
from ruledout.text.plain import size


def checked(draft: Record, config: Config) -> Record:
    """Return the draft as it would be read back, so that new records meet the same rules as written ones."""
    if not draft.title.strip():
        raise RuledoutError(tr("The record has no title. Give it one."))
    text = render(draft)
    refuse_too_large(text)
    try:
        record = parse_record(text, "new.md", lifetimes=config.lifetimes)
    except UnreadableRecord as error:
        raise RuledoutError(tr("Nothing was recorded: {cause}.", cause=error.cause)) from None
    assert record is not None
    return record.but(id=draft.id and slug(draft.id))


def refuse_too_large(text: str) -> None:
    if size(text) > MAX_RECORD_BYTES:
        raise RuledoutError(
            tr(
                "The record is larger than the limit of {limit} MB. Shorten it.",
                limit=MAX_RECORD_BYTES // MEGABYTE,
            )
        )


def create(
    repo: Repo, config: Config, record: Record, is_taken: Callable[[str], bool], *, to_inbox: bool
) -> str:
    """Write a checked record under a new id, and return its file."""
    folder = inbox_folder(repo) if to_inbox else config.store
    record_id = _free_id(repo, folder, record.id or f"{record.created}-{slug(record.title)}", is_taken)
    file = f"{folder}/{record_id}.md"
    write_text(repo.path(file) if to_inbox else real_path(repo, file), render(record.but(id=record_id)))
    return file


def set_keys(repo: Repo, record: Record, changes: Mapping[str, str | None]) -> None:
    """Set keys of the record's file to YAML values, or remove them (None)."""
    if not _is_markdown(record):
        raise RuledoutError(
            tr(
                "{file}: only Markdown has front matter, so it is unchanged. Edit its status by hand.",
                file=record.file,
            )
        )
    set_text(repo, record, with_keys(text_of(repo, record), changes, _path(repo, record)))


def set_fields(repo: Repo, record: Record, fields: Mapping[str, object]) -> None:
    set_keys(repo, record, as_keys(fields, keys_in(text_of(repo, record)) if _is_markdown(record) else {}))


def text_of(repo: Repo, record: Record) -> str:
    """Return the record's file as it is saved, BOM and line ends included."""
    return read_text(_path(repo, record))


def set_text(repo: Repo, record: Record, text: str) -> None:
    write_text(_path(repo, record), text)


def with_keys(before: str, changes: Mapping[str, str | None], file: str) -> str:
    """Return a file's text with the changes. It is read back, so that no layout can make an edit damage it."""
    after = front_matter.edit(before, changes)
    with suppress(ValueError):
        kept = {key: value for key, value in keys_in(before).items() if key not in changes}
        changed = front_matter.read("".join(f"{key}: {value}\n" for key, value in changes.items() if value))
        if keys_in(after) == kept | changed:
            return after
    raise RuledoutError(
        tr(
            "{file}: its front matter is not one unindented key a line, so it is unchanged. Write it so.",
            file=file,
        )
    )


def keys_in(text: str) -> dict[str, Value]:
    """Return the front matter of a file's text. Raises ValueError."""
    return front_matter.read(front_matter.split(front_matter.normalised(text))[0] or "")


def as_keys(fields: Mapping[str, object], has: Mapping[str, Value]) -> dict[str, str | None]:
    """Return the changes that set fields, each under the spelling that the front matter has for it."""
    keys: dict[str, str | None] = {}
    for name, value in fields.items():
        spellings = (name, *KEYS[name].also_read_as, *(["date"] if name == "created" else []))
        first, *others = [key for key in spellings if key in has] or [name]
        keys |= {first: as_yaml(name, value)} | dict.fromkeys(set(others) - {"date"})
    return keys


def mark_superseded(repo: Repo, old: Record, successor_id: str) -> None:
    """Name the successor in the old file, for its readers. The successor's file already settles the matter."""
    successors = as_yaml("superseded_by", tuple(dict.fromkeys((*old.superseded_by, successor_id))))
    set_keys(repo, old, {"status": "superseded", "superseded_by": successors})


def forget_successor(repo: Repo, old: Record, successor_id: str) -> None:
    others = tuple(each for each in old.superseded_by if each != successor_id)
    set_keys(repo, old, {"superseded_by": as_yaml("superseded_by", others) if others else None})


def move_into_store(repo: Repo, config: Config, record: Record, changes: Mapping[str, str | None]) -> str:
    """Move a proposal out of the inbox, and return its file. A run killed halfway is finished by the next."""
    source = _path(repo, record)
    text = with_keys(read_text(source), changes, source)
    file = f"{config.store}/{record.id}.md"
    if os.path.lexists(repo.path(file)) and _body(read_text(real_path(repo, file))) != _body(text):
        record_id = _free_id(repo, config.store, record.id, lambda _: False)
        file = f"{config.store}/{record_id}.md"
        text = front_matter.edit(text, {"id": record_id})
    write_text(real_path(repo, file), text)
    remove_file(source)
    return file


def remove(repo: Repo, draft: Record) -> None:
    """Only for what is not yet the team's. No record of theirs is ever deleted."""
    with suppress(FileNotFoundError):
        remove_file(_path(repo, draft))


def _is_markdown(record: Record) -> bool:
    return record.file.lower().endswith(MARKDOWN_ENDINGS)


def _body(text: str) -> str:
    return front_matter.split(text)[1]


def _path(repo: Repo, record: Record) -> str:
    return repo.path(record.file) if record.origin == "inbox" else real_path(repo, record.file)


def _free_id(repo: Repo, folder: str, wanted: str, is_taken: Callable[[str], bool]) -> str:
    candidate, attempt = wanted, 1
    while (
        is_taken(candidate)
        or candidate in NOT_RECORDS
        or os.path.lexists(repo.path(f"{folder}/{candidate}.md"))
    ):
        attempt += 1
        candidate = f"{wanted}-{attempt}"
    return candidate
