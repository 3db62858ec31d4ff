"""`doctor`'s checks of the user's own config and personal records."""

from contextlib import closing, suppress

from ruledout.errors import RuledoutError
from ruledout.lifecycle.personal_conflicts import conflicts
from ruledout.locales.translation import speak, tr
from ruledout.memory.memory import Memory, open_memory
from ruledout.repo.config_files import unknown_user_settings
from ruledout.repo.state import personal_views, user_config_file
from ruledout.setup.diagnosis import Diagnosis, counts_by_state
from ruledout.setup.record_health import check_records


def check_personal(memory: Memory, diagnosis: Diagnosis) -> None:
    """Check them by themselves, and against the records of this memory. Their scopes need match nothing here."""
    findings = diagnosis.findings
    with suppress(RuledoutError):  # a memory's problems name it
        for key in unknown_user_settings():
            findings.doubt(tr("{file}: `{key}` is not a known setting.", file=user_config_file(), key=key))
    for view in personal_views([memory.repo]):
        with closing(open_memory(view)) as personal:
            speak(memory.config.lang)  # opening it has switched to its own
            diagnosis.personal = counts_by_state(personal)
            check_records(personal, findings)
            findings.advice += conflicts(memory, personal.records("live"))
