"""`doctor`'s checks of the records, and of the files that are generated from them."""

import os
import re
from collections import defaultdict

from ruledout.context import block, sync
from ruledout.errors import RuledoutError
from ruledout.guard import policy
from ruledout.guard.examples import failed_examples
from ruledout.locales.translation import phrase, tr
from ruledout.memory.memory import Memory
from ruledout.records import front_matter
from ruledout.records.folders import is_record_name, read_file
from ruledout.records.path_index import PathIndex
from ruledout.records.record import Record, stem
from ruledout.repo.files import BOM
from ruledout.repo.root import DEFAULT_STORE, Repo
from ruledout.setup.diagnosis import Findings

_A_RECORDS_KEY = re.compile(rb"^(title|rejects|forbid|enforce):", re.MULTILINE)


def check_records(memory: Memory, findings: Findings) -> None:
    """Find the records that cannot be read, or cannot do what they say."""
    findings.problems += memory.problems() + memory.flaws()
    records = memory.records()
    _check_ids_are_unique(records, findings)
    ids = {name for record in records for name in (record.id, record.file)}
    for record in records:
        if record.origin == "ruledout":
            _check_front_matter(memory.repo, record, findings)
        _check_links(record, ids, findings)
        if record.state == "live":
            _check_has_something_to_block(record, findings)
            findings.problems += (
                f"{record.file}: {failure}" for failure in failed_examples(memory.repo, record)
            )


def check_generated_files(memory: Memory, findings: Findings) -> None:
    """Find the blocks and the index that `sync` would change."""
    try:
        outdated = sync.outdated(memory)
        texts = sync.context_texts(memory)
    except RuledoutError as error:
        findings.problems.append(str(error))
        return
    lapsed = sync.files_listing_lapsed(memory)
    for file in outdated:
        if file in texts:
            message = tr("{file}: its block is out of date. Run `ruledout sync`.", file=file)
        else:
            message = tr("{file}: the index is out of date. Run `ruledout sync`.", file=file)
        # What Porque wrote, and the index, mislead no agent merely by differing from ours.
        misleads = block.has_block(texts.get(file, "")) or file in lapsed
        findings.add(message, is_problem=misleads)


def check_store_folder(memory: Memory, files: PathIndex, findings: Findings) -> None:
    """Find a store that is not a folder, and the files in it that were meant as records and are not read."""
    repo, store = memory.repo, memory.config.store
    if os.path.lexists(repo.path(store)) and not os.path.isdir(repo.path(store)):
        findings.problems.append(
            tr("{store}: is not a folder, so no record is read from it. Make it one.", store=store)
        )
    elif store != DEFAULT_STORE and not os.path.isdir(repo.path(store)) and not memory.missing_stores():
        findings.doubt(
            tr(
                "{store}: the config names it as the store, but there is no such folder. "
                "Correct that setting, unless the first record is still to come.",
                store=store,
            )
        )
    named = "\n".join(memory.unreadable())
    for file in files.matches([store]):
        if file not in named and _is_passed_over(repo, file, store):
            findings.doubt(
                tr(
                    "{file}: looks like a record, but is not read. Give it a name that ends in .md, and no "
                    "leading dot.",
                    file=file,
                )
            )


def _is_passed_over(repo: Repo, file: str, store: str) -> bool:
    is_hidden = "/." in file.removeprefix(store)
    is_backup = os.path.isfile(repo.path(os.path.splitext(file)[0])) or file.endswith("~")
    if is_backup or (is_record_name(file) and not is_hidden):
        return False
    try:
        return bool(_A_RECORDS_KEY.search(read_file(repo, file)))
    except RuledoutError:  # too large, or no plain file
        return False


def _check_ids_are_unique(records: list[Record], findings: Findings) -> None:
    files_by_id = defaultdict(list)
    for record in records:
        # ADR folders are numbered each by itself, and are their authors' to keep in order.
        if record.origin != "adr":
            files_by_id[record.id].append(record.file)
    for record_id, files in files_by_id.items():
        if len(files) > 1:
            names = ", ".join(sorted(files))
            findings.problems.append(
                tr("{files}: duplicate id `{id}`. Give each its own.", files=names, id=record_id)
            )


def _check_front_matter(repo: Repo, record: Record, findings: Findings) -> None:
    file = record.file
    if record.id == stem(file) and not _names_its_id(repo, record):
        findings.problems.append(
            tr("{file}: missing id. Add `id: {id}` to its front matter.", file=file, id=record.id)
        )
    if record.status == "retired" and not record.retired_on:
        findings.problems.append(tr("{file}: retired with no date. Add `retired_on: YYYY-MM-DD`.", file=file))


def _names_its_id(repo: Repo, record: Record) -> bool:
    text = "\n".join(read_file(repo, record.file).decode().removeprefix(BOM).splitlines())
    if f"\nid: {record.id}\n" in text:  # as we write it, which spares parsing each record again
        return True
    try:
        return bool(front_matter.read(front_matter.split(text)[0] or "").get("id"))
    except ValueError:
        return True


def _check_has_something_to_block(record: Record, findings: Findings) -> None:
    """Doubt it only, since such a record still keeps agents from reversing it."""
    if record.rejects or record.forbid or record.flaws:
        return
    if policy.is_asking(record):
        findings.doubt(
            tr(
                "{file}: has `enforce: ask`, but no `rejects` or `forbid`, so nobody is ever asked. "
                "Add what it should stop.",
                file=record.file,
            )
        )
    elif policy.is_blocking(record):
        findings.doubt(
            tr(
                "{file}: has `enforce: block`, but no `rejects` or `forbid`, so it blocks no edit. "
                "Add what it should stop.",
                file=record.file,
            )
        )


def _check_links(record: Record, known_ids: set[str], findings: Findings) -> None:
    links = (
        (record.supersedes, phrase("{file}: supersedes `{id}`, which is no record. Correct that id.")),
        (
            record.superseded_by,
            phrase("{file}: is superseded by `{id}`, which is no record. Correct that id."),
        ),
    )
    for ids, message in links:
        for other in ids:
            if other not in known_ids:
                findings.add(tr(message, file=record.file, id=other), is_problem=record.origin != "adr")
