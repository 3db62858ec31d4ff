"""`doctor`'s checks of the records, and of the files that are generated from them."""

from bisect import bisect_left
from collections.abc import Iterator

from ruledout.context import block, sync
from ruledout.errors import RuledoutError
from ruledout.memory.memory import Memory
from ruledout.records import front_matter, scopes
from ruledout.records.folders import read_file
from ruledout.records.record import Record, stem
from ruledout.repo import git
from ruledout.repo.files import BOM
from ruledout.repo.root import Repo
from ruledout.setup.findings import Findings


def check_records(memory: Memory, findings: Findings) -> None:
    findings.problems += memory.problems() + memory.flaws()
    records = memory.records()
    by_id: dict[str, list[Record]] = {}
    for record in records:
        by_id.setdefault(record.id, []).append(record)
    for record_id, sharers in by_id.items():
        # ADR folders are numbered each by itself, and are their authors' to keep in order.
        files = sorted(record.file for record in sharers if record.origin != "adr")
        if len(files) > 1:
            findings.problems.append(f"{', '.join(files)}: duplicate id `{record_id}`. Give each its own.")
    for record in records:
        findings.problems += (f"{record.file}: {fault}" for fault in _faults(memory.repo, record))
        for key, ids in (("supersedes", record.supersedes), ("is superseded by", record.superseded_by)):
            for other in (other for other in ids if other not in by_id):
                message = f"{record.file}: {key} `{other}`, which is no record. Correct that id."
                findings.add(message, is_problem=record.origin != "adr")
    findings.advice += _empty_scopes(memory.repo, [record for record in records if record.state == "live"])


def check_generated_files(memory: Memory, findings: Findings) -> None:
    try:
        outdated, texts = sync.outdated(memory), sync.context_texts(memory)
    except RuledoutError as error:
        findings.problems.append(str(error))
        return
    lapsed = sync.files_listing_lapsed(memory)
    for file in outdated:
        # What Porque wrote, and the index, mislead no agent merely by differing from ours.
        misleads = block.has_block(texts.get(file, "")) or file in lapsed
        what = "its block" if file in texts else "the index"
        findings.add(f"{file}: {what} is out of date. Run `ruledout sync`.", is_problem=misleads)


def check_store_is_shared(memory: Memory, findings: Findings) -> None:
    store = memory.config.store
    if git.ask(memory.repo, "--no-literal-pathspecs", "check-ignore", "--", f"./{store}/record.md"):
        findings.advice.append(f"{store}/ is ignored by git, so teammates will not get new records.")


def _faults(repo: Repo, record: Record) -> Iterator[str]:
    if record.origin == "ruledout":
        if record.id == stem(record.file) and not _names_its_id(repo, record):
            yield f"missing id. Add `id: {record.id}` to its front matter."
        if record.status == "retired" and not record.retired_on:
            yield "retired with no date. Add `retired_on: YYYY-MM-DD`."


def _names_its_id(repo: Repo, record: Record) -> bool:
    text = "\n".join(read_file(repo, record.file).decode().removeprefix(BOM).splitlines())
    if f"\nid: {record.id}\n" in text:  # as we write it, which spares parsing each record again
        return True
    try:
        return bool(front_matter.read(front_matter.split(text)[0] or "").get("id"))
    except ValueError:
        return True


def _empty_scopes(repo: Repo, records: list[Record]) -> Iterator[str]:
    scoped = [record for record in records if record.scope]
    files = git.list_files(repo) if scoped else []
    is_met = {scope: _matches_a_file(scope, files) for scope in {record.scope for record in scoped}}
    for record in scoped:
        if not is_met[record.scope]:
            yield f"{record.file}: its scope ({', '.join(record.scope)}) matches no file. Was it moved?"


def _matches_a_file(scope: tuple[str, ...], files: list[str]) -> bool:
    """`files` is sorted, so those under one folder stand together."""
    for folder in scopes.fixed_folders(scope):
        under = range(bisect_left(files, folder), bisect_left(files, folder + "\U0010ffff"))
        if any(scopes.covers(scope, files[index]) for index in under):
            return True
    return False
