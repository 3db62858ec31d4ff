"""`doctor`: check the config, the records, the hosts and capture."""

from ruledout.capture import status as capture_status
from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.memory.memory import open_memory
from ruledout.records.record import State
from ruledout.repo.config_files import unknown_settings
from ruledout.repo.root import CONFIG_FILE, Repo
from ruledout.setup import record_health
from ruledout.setup.diagnosis import Diagnosis
from ruledout.setup.host_health import check_hosts

_STATES: tuple[State, ...] = ("live", "proposed", "expired", "retired", "superseded")


def diagnose(repo: Repo) -> Diagnosis:
    """Run every check. A config that cannot be read stops only the checks of the records."""
    diagnosis = Diagnosis()
    findings = diagnosis.findings
    try:
        _check_memory(repo, diagnosis)
    except RuledoutError as error:
        findings.problems.append(str(error))
    diagnosis.hosts = check_hosts(repo, findings)
    if failure := capture_status.failure(repo):
        findings.problems.append(tr("Capture is failing: {cause}", cause=failure))
    findings.problems = list(dict.fromkeys(findings.problems))  # two hosts may share a file
    return diagnosis


def _check_memory(repo: Repo, diagnosis: Diagnosis) -> None:
    memory = open_memory(repo)
    findings = diagnosis.findings
    diagnosis.records = {state: memory.count(state) for state in _STATES}
    diagnosis.capture = capture_status.describe(repo, memory.config)
    for key in unknown_settings(repo):
        findings.advice.append(tr("{file}: `{key}` is not a known setting.", file=CONFIG_FILE, key=key))
    record_health.check_records(memory, findings)
    record_health.check_generated_files(memory, findings)
    record_health.check_store_is_shared(memory, findings)
