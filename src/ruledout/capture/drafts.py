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


def write(record: Record, conversation: str, memory: Memory, progress: Progress) -> Record:
    added = changes.add(memory, record, to_inbox=record.state == "proposed")
    progress.note_written(conversation, added.file, _digest(memory, added))
    return added


def _digest(memory: Memory, record: Record) -> str:
    return fingerprint(store.text_of(memory.repo, record))
