"""Give a result as `check --json` prints it."""

from ruledout.check.result import Entry, Line, RecordChange, Result
from ruledout.records.fields import record_json


def result_json(result: Result) -> dict[str, object]:
    return {
        "base": result.base,
        "records": [_entry_json(entry) for entry in result.entries],
        "record_changes": [_change_json(change) for change in result.record_changes],
        "expired_contradicted": result.expired_contradicted,
        "warnings": result.warnings,
        "errors": result.errors,
    }


def _entry_json(entry: Entry) -> dict[str, object]:
    return {
        **record_json(entry.record),
        "verdict": entry.verdict,
        "root": entry.root,
        "findings": [_line_json(line) for line in entry.findings],
        "changed_in_scope": entry.files if entry.record.scope else None,
        "explanation": entry.explanation,
        "exception": entry.exception,
        "from_base": entry.is_from_base,
    }


def _line_json(line: Line) -> dict[str, object]:
    fields: dict[str, object] = {"path": line.path, "line": line.line, "text": line.text}
    if line.commit:
        fields["commit"] = line.commit
    if line.is_removed:
        fields["removed"] = True
    return fields


def _change_json(change: RecordChange) -> dict[str, object]:
    record = change.record
    return {
        "id": record.id,
        "title": record.title,
        "file": record.file,
        "change": change.kind,
        "details": change.details,
    }
