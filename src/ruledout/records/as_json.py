"""A record as every command's JSON gives it."""

from ruledout.records.record import Record

_AS_THEY_ARE = (
    *("id", "title", "type", "state", "file", "origin", "created", "expires_on", "renewed_on", "retired_on"),
    *("scope", "tags", "keywords", "rejects", "enforce", "decision", "why", "consequences", "quote"),
    *("revisit_when", "tripped", "evidence", "supersedes", "superseded_by", "author", "source", "confidence"),
)


def record_json(record: Record) -> dict[str, object]:
    tripwires: dict[str, list[str]] = {}
    for kind, value in record.lapses_when:
        tripwires.setdefault(kind, []).append(value)
    return {
        **{field: getattr(record, field) for field in _AS_THEY_ARE},
        "alternatives": [{"option": option, "reason": reason} for option, reason in record.alternatives],
        "forbid": [{"pattern": pattern, "language": language} for pattern, language in record.forbid],
        "lapses_when": {
            kind: values[0] if len(values) == 1 else values for kind, values in tripwires.items()
        },
    }
