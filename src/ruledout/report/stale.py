"""What has expired or soon will, as Markdown for a scheduled job's summary or issue."""

from ruledout.check.markdown import plain
from ruledout.history.departures import Departure
from ruledout.locales.translation import tr
from ruledout.memory.attention import Attention
from ruledout.memory.memory import Memory
from ruledout.records.record import Record
from ruledout.records.shared_names import SharedNames
from ruledout.records.states import EXPIRING_DAYS


def as_markdown(memory: Memory, attention: Attention, departed: list[Departure]) -> str:
    """Return a table of the records to review, then notes on the unreviewed and the unreadable."""
    parts = [tr("## Decisions to review")]
    if rows := [_row(record) for record in attention.expired + attention.expiring]:
        parts.append("\n".join((tr("| Record | Id | When | Revisit when |"), "|---|---|---|---|", *rows)))
        parts.append(
            tr("Agents do not see an expired record. Run `ruledout review` to renew or retire each one.")
        )
    else:
        parts.append(tr("Nothing has expired, and nothing will within {days} days.", days=EXPIRING_DAYS))
    if departed:
        parts.append(tr("These are live, but what they are about has left the repository:"))
        parts.append(
            "\n".join(
                f"- {plain(f'{each.record.title} ({each.record.id}): {each.in_words()}')}"
                for each in departed
            )
        )
    if old := len(attention.never_reviewed):
        parts.append(tr("Old records with no expiry, never reviewed: {number}.", number=old))
    for problem in map(SharedNames(memory.repo).in_text, memory.problems()):
        parts.append(tr("Cannot be read: {problem}", problem=plain(problem)))
    return "\n\n".join(parts)


def _row(record: Record) -> str:
    texts = (record.title, record.id, _when(record), record.revisit_when or "")
    cells = [plain(text.replace("`", "")) for text in texts]  # a bar in `code` would end its cell
    return f"| {' | '.join(cells)} |"


def _when(record: Record) -> str:
    if record.tripped:
        return tr("expired: {condition}", condition=record.tripped)
    if record.state == "expired":
        return tr("expired on {day}", day=record.expires_on)
    return tr("expires on {day}", day=record.expires_on)
