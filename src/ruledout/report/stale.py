"""What has expired or soon will, as Markdown for a scheduled job's summary or issue."""

from ruledout.check.markdown import plain
from ruledout.locales.translation import phrase, tr
from ruledout.memory.attention import Attention
from ruledout.memory.memory import Memory
from ruledout.records.record import Record
from ruledout.records.states import EXPIRING_DAYS

_EXPIRED = phrase("expired on {day}")
_TRIPPED = phrase("expired: {condition}")
_EXPIRES = phrase("expires on {day}")
_NEXT = phrase("Agents do not see an expired record. Run `ruledout review` to renew or retire each one.")


def as_markdown(memory: Memory, attention: Attention) -> str:
    rows = [_row(record) for record in attention.expired + attention.expiring]
    table = ["\n".join((tr("| Record | Id | When | Revisit when |"), "|---|---|---|---|", *rows)), tr(_NEXT)]
    parts = [
        tr("## Decisions to review"),
        *(
            table
            if rows
            else [tr("Nothing has expired, and nothing will within {days} days.", days=EXPIRING_DAYS)]
        ),
    ]
    if attention.never_reviewed:
        parts.append(
            tr("Old records with no expiry, never reviewed: {number}.", number=len(attention.never_reviewed))
        )
    return "\n\n".join(
        parts + [tr("Cannot be read: {problem}", problem=plain(problem)) for problem in memory.problems()]
    )


def _row(record: Record) -> str:
    phrase = _TRIPPED if record.tripped else _EXPIRED if record.state == "expired" else _EXPIRES
    when = tr(phrase, day=record.expires_on, condition=record.tripped)
    cells = (record.title, record.id, when, record.revisit_when or "")
    return f"| {' | '.join(plain(cell.replace('`', '')) for cell in cells)} |"  # a bar in `code` would end its cell
