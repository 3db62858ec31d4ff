"""A result as `check --json` gives it."""

from ruledout.check.result import Entry, Result
from ruledout.records.fields import record_json


def result_json(result: Result) -> dict[str, object]:
    return {
        "base": result.base,
        "records": [_entry_json(entry) for entry in result.entries],
        "record_changes": [
            {
                "id": c.record.id,
                "title": c.record.title,
                "file": c.record.file,
                "change": c.kind,
                "details": c.details,
            }
            for c in result.record_changes
        ],
        "warnings": result.warnings,
        "errors": result.errors,
    }


def _entry_json(entry: Entry) -> dict[str, object]:
    return {
        **record_json(entry.record),
        "verdict": entry.verdict,
        "findings": [
            {"path": line.path, "line": line.line, "text": line.text}
            | ({"removed": True} if line.is_removed else {})
            for line in entry.findings
        ],
        "changed_in_scope": entry.files if entry.record.scope else None,
        "explanation": entry.explanation,
        "exception": entry.exception,
        "from_base": entry.is_from_base,
    }
