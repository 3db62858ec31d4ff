"""Put a result into words, ready for any format. All of its text is plain, and none of it is escaped."""

import json

from ruledout.check.exceptions import TRAILER
from ruledout.check.result import VERDICTS, ChangeKind, Entry, Line, RecordChange, Result, Verdict
from ruledout.context.said_once import said_once
from ruledout.locales.translation import phrase, tr, tr_n
from ruledout.records.record import Record
from ruledout.struct import Struct
from ruledout.text.plain import clip, one_line
from ruledout.text.quoting import quoted

_FINDINGS_SHOWN = 10
_FILES_SHOWN = 3
_TEXT_BYTES = 300
_NOTE_BYTES = 600
_LABELS: dict[Verdict | ChangeKind, str] = {
    "contradicts": phrase("contradicts"),
    "review": phrase("review"),
    "excepted": phrase("excepted"),
    "respects": phrase("respects"),
    "touched": phrase("touched"),
    "unrelated": phrase("unrelated"),
    "added": phrase("added"),
    "superseded": phrase("superseded"),
    "retired": phrase("retired"),
    "tripped": phrase("tripped"),
    "edited": phrase("edited"),
    "emptied": phrase("emptied"),
    "weakened": phrase("weakened"),
    "deleted": phrase("deleted"),
    "hidden": phrase("hidden"),
}
_CHANGE_NOTES: dict[ChangeKind, str] = {
    "superseded": phrase("Replaced by {details}."),
    "tripped": phrase("It expires with this change, which trips its tripwire `{details}`."),
    "weakened": phrase("Weaker in: {details}. This check still uses it as it was."),
    "deleted": phrase("This check still uses it. Restore the file, then supersede or retire the record."),
    "hidden": phrase(
        "It is no longer read, because of the config or an edit to its file. This check still uses it."
    ),
}


class Item(Struct):
    kind: Verdict | ChangeKind
    label: str
    title: str
    file: str
    findings: tuple[tuple[str, str], ...] = ()
    """(where, the code there)"""
    notes: tuple[str, ...] = ()
    ways_out: tuple[tuple[str, str], ...] = ()
    """(when, what to type)"""


def headline(result: Result) -> str:
    """Sum the result up: what was compared, then a list of outcomes."""
    outcomes = [tr("the check is incomplete")] if result.errors else []
    if number := len(result.having("contradicts")):
        outcomes.append(tr_n("{number} record is contradicted", "{number} records are contradicted", number))
    outcomes = outcomes or [tr("no contradiction found")]
    if number := len(result.having("review")):
        outcomes.append(tr("{number} to review", number=number))
    if number := result.unread_files:
        outcomes.append(tr_n("{number} file was not checked", "{number} files were not checked", number))
    if result.scanned == "files":
        return tr_n(
            "{number} file scanned: {outcomes}.",
            "{number} files scanned: {outcomes}.",
            result.changed_files,
            outcomes=", ".join(outcomes),
        )
    if result.scanned == "commits":
        return tr_n(
            "{number} commit replayed: {outcomes}.",
            "{number} commits replayed: {outcomes}.",
            result.changed_files,
            outcomes=", ".join(outcomes),
        )
    if result.is_staged and result.base == "HEAD":
        return tr_n(
            "{number} changed file staged: {outcomes}.",
            "{number} changed files staged: {outcomes}.",
            result.changed_files,
            outcomes=", ".join(outcomes),
        )
    return tr_n(
        "{number} changed file since {base}: {outcomes}.",
        "{number} changed files since {base}: {outcomes}.",
        result.changed_files,
        base=one_line(result.base),
        outcomes=", ".join(outcomes),
    )


def listed(result: Result) -> list[Entry]:
    """Return the entries worth an item, the gravest first, and of those that are only touched, the likeliest."""
    entries = (entry for entry in result.entries if not _is_beside_the_point(entry))
    return sorted(
        entries, key=lambda e: (VERDICTS.index(e.verdict), -e.bearing if e.verdict == "touched" else 0)
    )


def folded(result: Result) -> list[Item]:
    """Return the bare titles of the records that `listed` leaves out although their scope has a changed file."""
    entries = (entry for entry in result.entries if entry.record.scope and _is_beside_the_point(entry))
    return [_item(entry.verdict, entry.record) for entry in entries]


def folded_count(number: int) -> str:
    """Say how many records are folded away. Empty for none."""
    if not number:
        return ""
    return tr("Records for the changed files that the diff seems not to concern: {number}.", number=number)


def unlisted(result: Result) -> str:
    """Count the records without a scope that `listed` leaves out. Empty if there are none."""
    number = sum(not entry.record.scope and _is_beside_the_point(entry) for entry in result.entries)
    if not number:
        return ""
    return tr("Records for the whole repository with nothing found: {number}.", number=number)


def _is_beside_the_point(entry: Entry) -> bool:
    return entry.verdict == "unrelated" or (entry.verdict == "touched" and entry.is_remote)


def expired(result: Result) -> str:
    """Count the expired records that the branch goes against. Empty if there are none."""
    if not result.expired_contradicted:
        return ""
    return tr_n(
        "This brings in what {number} expired record ruled out. "
        "A person can renew or retire it with `ruledout review`.",
        "This brings in what {number} expired records ruled out. "
        "A person can renew or retire them with `ruledout review`.",
        result.expired_contradicted,
    )


def record_changes_heading() -> str:
    return tr("Changes to the records")


def entry_item(entry: Entry, result: Result) -> Item:
    if result.scanned:
        return _scanned_item(entry, result)
    return _item(entry.verdict, entry.record).but(
        findings=tuple((_place(line), _brief(line.text)) for line in entry.findings[:_FINDINGS_SHOWN]),
        notes=tuple(_notes(entry)),
        ways_out=_ways_out(entry, result.is_staged) if entry.verdict == "contradicts" else (),
    )


def _scanned_item(entry: Entry, result: Result) -> Item:
    """List every place, since these are what is left to migrate."""
    if result.scanned == "commits":
        stopped = len({line.commit for line in entry.findings})
        count = tr_n(
            "Found in {number} commit of {total}.",
            "Found in {number} commits of {total}.",
            stopped,
            total=result.changed_files,
        )
    else:
        count = tr_n("Found in {number} place.", "Found in {number} places.", len(entry.findings))
    notes = [count, *_reason_and_cure(entry.record)]
    places = tuple((_place(line), _brief(line.text)) for line in entry.findings)
    return _item(entry.verdict, entry.record).but(findings=places, notes=tuple(notes))


def _reason_and_cure(record: Record) -> list[str]:
    notes, record = [], said_once(record, _brief(record.title))
    if why := record.why or record.decision:
        notes.append(tr("Why: {text}", text=_brief(why, _NOTE_BYTES)))
    if record.instead:
        notes.append(tr("Instead: {text}", text=_brief(record.instead, _NOTE_BYTES)))
    return notes


def change_item(change: RecordChange) -> Item:
    if change.kind == "emptied":
        return _emptied_item(change)
    note = _CHANGE_NOTES.get(change.kind)
    notes = (tr(note, details=_brief(", ".join(change.details))),) if note else ()
    return _item(change.kind, change.record).but(notes=notes)


def _emptied_item(change: RecordChange) -> Item:
    item = _item(change.kind, change.record)
    scope = _brief(", ".join(change.record.scope))
    note = tr("This change leaves no file in part or all of its scope, `{scope}`.", scope=scope)
    if not change.details:
        return item.but(notes=(note, tr("Correct its `scope`, or retire the record.")))
    line = one_line(f"scope: {json.dumps(change.details, ensure_ascii=False)}")
    return item.but(notes=(note,), ways_out=((tr("To follow the files, write in the record:"), line),))


def _item(kind: Verdict | ChangeKind, record: Record) -> Item:
    return Item(kind=kind, label=tr(_LABELS[kind]), title=_brief(record.title), file=one_line(record.file))


def _notes(entry: Entry) -> list[str]:
    notes = []
    if len(entry.findings) > _FINDINGS_SHOWN:
        notes.append(_more(len(entry.findings) - _FINDINGS_SHOWN))
    if entry.files and entry.record.scope and not entry.findings:
        notes.append(tr("In its scope: {text}", text=_brief(_some_files(entry.files), _NOTE_BYTES)))
    notes += _reason_and_cure(entry.record)
    if entry.explanation:
        notes.append(tr("The model says: {text}", text=_brief(entry.explanation, _NOTE_BYTES)))
    if entry.exception:
        notes.append(tr("Exception: {text}", text=_brief(entry.exception, _NOTE_BYTES)))
    if entry.is_past_exception:
        notes.append(tr("This came after the commit with the exception, which covers only what it had."))
    if entry.is_from_base:
        notes.append(tr("This is the record as it was before the branch changed it."))
    return notes


def _ways_out(entry: Entry, is_staged: bool) -> tuple[tuple[str, str], ...]:
    record_id = _brief(entry.record.id)
    supersede = tr('ruledout add "TITLE" --why "REASON" --supersedes {id}', id=quoted(record_id))
    if entry.root != ".":
        supersede += f" --root {quoted(one_line(entry.root))}"
    if is_staged:
        to_except = tr("For a one-off, commit with --no-verify and this in the message:")
    else:
        to_except = tr("For a one-off, add to a commit message:")
    return (
        (tr("If the decision has changed:"), supersede),
        (to_except, f"{TRAILER}: {record_id} {tr('<reason>')}"),
    )


def _place(line: Line) -> str:
    place = f"{one_line(line.path)}:{line.line}" if line.line else _whole_place(line)
    if line.commit and line.path:
        return f"{line.commit[:7]} {place}"
    return f"{place} ({tr('removed')})" if line.is_removed else place


def _whole_place(line: Line) -> str:
    return tr("file") if line.path else tr("commit")


def _some_files(files: tuple[str, ...]) -> str:
    shown = ", ".join(files[:_FILES_SHOWN])
    return f"{shown} {_more(len(files) - _FILES_SHOWN)}" if len(files) > _FILES_SHOWN else shown


def _more(number: int) -> str:
    return tr("and {number} more", number=number)


def _brief(text: str, limit: int = _TEXT_BYTES) -> str:
    return clip(one_line(text[: 4 * limit]), limit)
