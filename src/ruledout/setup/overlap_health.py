"""`doctor`'s check for live records that say the same, or the opposite."""

from ruledout.lifecycle.overlaps import all_overlaps
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.setup.diagnosis import Findings
from ruledout.text.quoting import quoted

_MOST_LISTED = 20


def check_overlaps(memory: Memory, findings: Findings) -> None:
    """Neither is a problem that fails `doctor`, since a team may mean to keep both."""
    overlaps = all_overlaps(memory, _MOST_LISTED + 1)
    for overlap in overlaps[:_MOST_LISTED]:
        message = tr(
            "{file}: another live record overlaps it. {overlap} Edit or retire one, "
            "or let the first replace the second: `ruledout edit {id} --supersedes {other}`.",
            file=overlap.record.file,
            overlap=overlap.in_words(),
            id=quoted(memory.link_to(overlap.record)),
            other=quoted(memory.link_to(overlap.other)),
        )
        if overlap.is_opposite:
            findings.doubt(message)
        else:
            findings.advice.append(message)
    if overlaps[_MOST_LISTED:]:
        findings.advice.append(tr("More records say the same or the opposite. Settle these to see the next."))
