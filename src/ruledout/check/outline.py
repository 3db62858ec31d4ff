"""A result put into words, ready for any format. All of its text is plain, and none of it is escaped."""

import shlex

from ruledout.check import wording
from ruledout.check.exceptions import TRAILER
from ruledout.check.result import Entry, Line, RecordChange, Result
from ruledout.locales.translation import tr
from ruledout.records.record import Record
from ruledout.struct import Struct
from ruledout.text.plain import clip, one_line

_FINDINGS_SHOWN = 10
_FILES_SHOWN = 3
_TEXT_BYTES = 300


class Item(Struct):
    kind: str
    """A verdict, or a kind of change to a record."""
    label: str
    title: str
    file: str
    findings: tuple[tuple[str, str], ...] = ()
    """(where, the code there)"""
    notes: tuple[str, ...] = ()
    ways_out: tuple[tuple[str, str], ...] = ()
    """(when, what to type)"""


def headline(result: Result) -> str:
    number = result.changed_files
    files = tr(wording.ONE_FILE if number == 1 else wording.FILES, number=number)
    compared = wording.STAGED if result.is_staged and result.base == "HEAD" else wording.SINCE
    outcomes = [tr(wording.INCOMPLETE)] if result.errors else []
    if number := len(result.having("contradicts")):
        outcomes.append(tr(wording.ONE_CONTRADICTED if number == 1 else wording.CONTRADICTED, number=number))
    outcomes = outcomes or [tr(wording.NOTHING_FOUND)]
    if number := len(result.having("review")):
        outcomes.append(tr(wording.TO_REVIEW, number=number))
    return f"{tr(compared, files=files, base=one_line(result.base))}: {', '.join(outcomes)}."


def listed(result: Result) -> list[Entry]:
    """Every change touches a record that has no scope, so those are only counted."""
    return [e for e in result.entries if e.record.scope or e.verdict not in ("touched", "unrelated")]


def unlisted(result: Result) -> str:
    number = len(result.entries) - len(listed(result))
    return tr(wording.EVERYWHERE, number=number) if number else ""


def entry_item(entry: Entry, *, is_staged: bool) -> Item:
    record = entry.record
    hidden = len(entry.findings) - _FINDINGS_SHOWN
    notes = [tr(wording.MORE, number=hidden)] if hidden > 0 else []
    texts = {
        wording.IN_SCOPE: "" if entry.findings else _some_files(entry.files),
        wording.WHY: record.why or record.decision,
        wording.MODEL_SAYS: entry.explanation,
        wording.EXCEPTION: entry.exception,
    }
    notes += (tr(phrase, text=_brief(text, 600)) for phrase, text in texts.items() if text)
    notes += [tr(wording.AS_IT_WAS)] if entry.is_from_base else []
    return _item(entry.verdict, record).but(
        findings=tuple((_place(line), _brief(line.text)) for line in entry.findings[:_FINDINGS_SHOWN]),
        notes=tuple(notes),
        ways_out=_ways_out(record, is_staged) if entry.verdict == "contradicts" else (),
    )


def change_item(change: RecordChange) -> Item:
    note = wording.CHANGE_NOTES.get(change.kind)
    notes = (tr(note, details=_brief(", ".join(change.details))),) if note else ()
    return _item(change.kind, change.record).but(notes=notes)


def _item(kind: str, record: Record) -> Item:
    return Item(
        kind=kind, label=tr(wording.LABELS[kind]), title=_brief(record.title), file=one_line(record.file)
    )


def _ways_out(record: Record, is_staged: bool) -> tuple[tuple[str, str], ...]:
    record_id = _brief(record.id)
    word = record_id if record_id.replace("-", "").isalnum() else shlex.quote(record_id)
    to_except = wording.TO_EXCEPT_STAGED if is_staged else wording.TO_EXCEPT
    return (
        (tr(wording.TO_SUPERSEDE), tr(wording.SUPERSEDE, id=word)),
        (tr(to_except), f"{TRAILER}: {record_id} {tr(wording.REASON)}"),
    )


def _place(line: Line) -> str:
    removed = f" ({tr(wording.REMOVED)})" if line.is_removed else ""
    return f"{one_line(line.path)}:{line.line}{removed}"


def _some_files(files: tuple[str, ...]) -> str:
    rest = len(files) - _FILES_SHOWN
    return ", ".join(files[:_FILES_SHOWN]) + (f" {tr(wording.MORE, number=rest)}" if rest > 0 else "")


def _brief(text: str, limit: int = _TEXT_BYTES) -> str:
    return clip(one_line(text[: 4 * limit]), limit)
