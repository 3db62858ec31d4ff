"""`doctor`: check the config, the records, the hosts and capture."""

from dataclasses import dataclass, field

from ruledout.capture import status as capture_status
from ruledout.errors import RuledoutError
from ruledout.memory.memory import open_memory
from ruledout.records.record import State
from ruledout.repo.config_files import unknown_settings
from ruledout.repo.root import CONFIG_FILE, Repo
from ruledout.setup import record_health
from ruledout.setup.findings import Findings
from ruledout.setup.host_health import HostStatus, check_hosts

_STATES: tuple[State, ...] = ("live", "proposed", "expired", "retired", "superseded")


@dataclass
class Diagnosis:
    findings: Findings = field(default_factory=Findings)
    records: dict[str, int] = field(default_factory=dict)
    """How many there are in each state. Empty if the config keeps them from being read."""
    hosts: list[HostStatus] = field(default_factory=list)
    capture: list[str] = field(default_factory=list)


def diagnose(repo: Repo) -> Diagnosis:
    diagnosis = Diagnosis()
    findings = diagnosis.findings
    try:
        _check_memory(repo, diagnosis)
    except RuledoutError as error:
        findings.problems.append(str(error))
    diagnosis.hosts = check_hosts(repo, findings)
    if failure := capture_status.failure(repo):
        findings.problems.append(f"Capture is failing: {failure}")
    findings.problems = list(dict.fromkeys(findings.problems))  # two hosts may share a file
    return diagnosis


def _check_memory(repo: Repo, diagnosis: Diagnosis) -> None:
    memory, findings = open_memory(repo), diagnosis.findings
    diagnosis.records = {state: memory.count(state) for state in _STATES}
    diagnosis.capture = capture_status.describe(repo, memory.config)
    findings.advice += (f"{CONFIG_FILE}: `{key}` is not a known setting." for key in unknown_settings(repo))
    record_health.check_records(memory, findings)
    record_health.check_generated_files(memory, findings)
    record_health.check_store_is_shared(memory, findings)
