"""Warn when a record that has just been written sets the user's personal records against the team's."""

from contextlib import closing

from ruledout.cli import progress
from ruledout.cli.common import warn
from ruledout.errors import RuledoutError
from ruledout.lifecycle.personal_conflicts import conflicts
from ruledout.locales.translation import phrase, speak, tr
from ruledout.memory.memory import Memory, open_memory
from ruledout.records.record import Record
from ruledout.repo.state import personal_views


@progress.waiting(phrase("Reading the records"))
def warn_of_conflicts(memory: Memory, record: Record) -> None:
    if record.state != "live" or not personal_views([memory.repo]):
        return
    other_side = memory.repo.top() if memory.repo.is_personal else memory.repo.personal()
    try:
        with closing(open_memory(other_side)) as other:
            speak(memory.config.lang)  # opening it has switched to its own
            if memory.repo.is_personal:
                found = conflicts(other, [record])
            else:
                found = conflicts(memory, other.records("live"), only=record)
    except RuledoutError as error:
        speak(memory.config.lang)
        found = [tr("Your personal records could not be held against the team's. {problem}", problem=error)]
    for sentence in found:
        warn(sentence)
