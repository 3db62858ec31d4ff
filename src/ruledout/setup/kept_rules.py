"""`doctor`'s check that a rule in an instruction file and the record that enforces it have not parted."""

from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.records.stated_in import has_the_words, is_stated_here, is_still_stated
from ruledout.setup.diagnosis import Findings
from ruledout.text.quoting import quoted


def check_kept_rules(memory: Memory, findings: Findings) -> None:
    """A retired record is left alone: a person may want the sentence without the check."""
    live = [record for record in memory.records("live") if is_stated_here(record)]
    for record in live:
        if not is_still_stated(memory.repo, record):
            findings.doubt(
                tr(
                    "{file}: {instructions} no longer has the sentence that it enforces. If the rule is gone, "
                    "run `ruledout retire {id}`. If it was reworded or moved, correct its Quote or `stated_in`.",
                    file=record.file,
                    instructions=record.stated_in,
                    id=quoted(record.id),
                )
            )
    for record in memory.records("expired"):
        if not is_stated_here(record) or not is_still_stated(memory.repo, record):
            continue
        if not any(
            each.stated_in == record.stated_in and has_the_words(each.quote, record.quote) for each in live
        ):
            findings.doubt(
                tr(
                    "{file}: it has expired, so nothing enforces its sentence, but agents still read that in "
                    "{instructions}. Run `ruledout renew {id}`, or delete the sentence.",
                    file=record.file,
                    instructions=record.stated_in,
                    id=quoted(record.id),
                )
            )
