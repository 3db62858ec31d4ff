"""Keep track of the records that a conversation has made, so that a change of mind in it leaves one file."""

from ruledout.capture.progress import Progress
from ruledout.lifecycle import changes
from ruledout.memory.memory import Memory
from ruledout.records import store
from ruledout.records.record import Record
from ruledout.repo import git
from ruledout.repo.state import fingerprint


def drafts_of(conversation: str, memory: Memory, progress: Progress) -> list[Record]:
    """Return those that nobody has edited, accepted, staged or committed since."""
    found = ((memory.in_file(file), digest) for file, digest in progress.written_by(conversation))
    return [
        record
        for record, digest in found
        if record
        and record.state in ("live", "proposed")
        and _digest(memory, record) == digest
        and (record.origin == "inbox" or not git.ask(memory.repo, "ls-files", "--", record.file))
    ]


def write(
    record: Record, replacing: tuple[Record, ...], conversation: str, memory: Memory, progress: Progress
) -> Record:
    """Add a record in place of some of the conversation's own."""
    changes.proved(memory, record)  # before anything is taken back
    for old in replacing:
        changes.withdraw(memory, old)
    # A record that it superseded names it by its id.
    kept_id = next((old.id for old in replacing if old.supersedes and old.origin != "inbox"), "")
    added = changes.add(memory, record.but(id=kept_id), to_inbox=record.state == "proposed")
    progress.note_written(conversation, added.file, _digest(memory, added))
    return added


def _digest(memory: Memory, record: Record) -> str:
    return fingerprint(store.text_of(memory.repo, record))
