"""Find the blocking records that an agent is about to change or replace, which is a person's to do."""

from __future__ import annotations

from ruledout.cache import queries
from ruledout.errors import RuledoutError
from ruledout.guard import policy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ruledout.guard.action import Action
    from ruledout.memory.memory import Memory
    from ruledout.records.record import Record


def blocking_records_changed(memory: Memory, action: Action) -> list[Record]:
    """Return those whose files would be edited, moved or removed, or that a new text would supersede."""
    folders = tuple(f"{folder}/" for folder in memory.folders())
    records: list[Record | None] = []
    for path in (each.path for each in action.touched if each.how != "read"):
        if any(folder.startswith(f"{path}/") for folder in folders) or f"{path}/".startswith(folders):
            records.append(memory.in_file(path))
            records += map(memory.in_file, queries.files_starting(memory.db, f"{path}/", "live"))
    for change in action.changes:
        if change.after and change.path.startswith(folders):
            records += _superseded_by(memory, change.path, change.after)
    blocking = (
        record for record in records if record and record.state == "live" and policy.is_blocking(record)
    )
    return list({record.file: record for record in blocking}.values())


def _superseded_by(memory: Memory, file: str, text: str) -> Iterator[Record]:
    """Read the text as the cache will, so that no spelling of `supersedes` passes unseen."""
    from ruledout.records.folders import parse_file
    from ruledout.records.succession import Succession

    try:
        written = parse_file(text.encode(errors="replace"), file, memory.config, memory.layout)
    except RuledoutError:  # it is one small edit away from superseding what it names
        named = text.lower().partition("supersedes")[2]
        yield from (record for record in memory.records("live") if named and record.id.lower() in named)
        return
    if written and written.supersedes:
        others = [record for record in memory.records() if record.file != file]
        successors = Succession([*others, written]).successors
        yield from (record for record in others if written.id in successors.get(record.file, ()))
