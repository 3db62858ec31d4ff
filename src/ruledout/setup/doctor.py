"""`doctor`: check the config, the records of every store, the hosts and capture."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager

from ruledout.capture import status as capture_status
from ruledout.errors import RuledoutError
from ruledout.locales.translation import speak, spoken, tr
from ruledout.memory.memory import Memory, open_memory
from ruledout.records.path_index import PathIndex
from ruledout.repo import git
from ruledout.repo.config_files import unknown_settings
from ruledout.repo.root import CONFIG_FILE, Repo
from ruledout.setup import reach, record_health
from ruledout.setup.diagnosis import Diagnosis, Findings, counts_by_state
from ruledout.setup.host_health import check_hosts, check_journals
from ruledout.setup.kept_rules import check_kept_rules
from ruledout.setup.other_stores import other_stores
from ruledout.setup.overlap_health import check_overlaps
from ruledout.setup.personal_health import check_personal
from ruledout.setup.scope_health import check_scopes


def diagnose(repo: Repo) -> Diagnosis:
    """Run every check. A config that cannot be read stops only the checks of the records."""
    diagnosis = Diagnosis()
    findings = diagnosis.findings
    others: list[Repo] = []
    with _as_problem(findings):
        memory = open_memory(repo)
        diagnosis.records = counts_by_state(memory)
        diagnosis.unreadable = len(memory.unreadable())
        diagnosis.missing = [store.folder for store in memory.missing_stores()]
        diagnosis.capture = capture_status.describe(repo, memory.config)
        others = other_stores(memory, _check_store(memory, findings).paths)
        check_personal(memory, diagnosis)
    diagnosis.hosts = check_hosts(repo, findings)
    last_fired = max((status.last_fired or "" for status in diagnosis.hosts), default="")
    check_journals(repo, last_fired, findings)
    for other in others:
        _check_other_store(other, os.path.relpath(other.root, repo.root), last_fired, diagnosis)
    if failure := capture_status.failure(repo):
        findings.problems.append(tr("Capture is failing: {cause}", cause=failure))
    findings.problems = list(dict.fromkeys(findings.problems))  # two hosts may share a file
    return diagnosis


def _check_store(memory: Memory, findings: Findings) -> PathIndex:
    """Check one store's config, records and generated files. Returns the files under its root."""
    repo = memory.repo
    findings.problems += memory.version_warnings()
    for key in unknown_settings(repo):
        findings.doubt(tr("{file}: `{key}` is not a known setting.", file=CONFIG_FILE, key=key))
    record_health.check_records(memory, findings)
    check_overlaps(memory, findings)
    record_health.check_generated_files(memory, findings)
    files = PathIndex(git.list_files(repo))
    record_health.check_store_folder(memory, files, findings)
    check_scopes(memory, files, findings)
    check_kept_rules(memory, findings)
    findings.advice += reach.store_not_shared(repo, memory.config.store)
    return files


def _check_other_store(repo: Repo, folder: str, last_fired: str, diagnosis: Diagnosis) -> None:
    """Check a store above or below the root. Its messages name paths from its own folder."""
    folder = folder.replace(os.sep, "/")
    language = spoken()
    findings = Findings()
    with _as_problem(findings), closing(open_memory(repo)) as memory:
        speak(language)  # opening it has switched to its own
        diagnosis.stores[folder] = counts_by_state(memory)
        _check_store(memory, findings)
    speak(language)
    check_journals(repo, last_fired, findings)
    diagnosis.findings.include(
        findings, lambda text: tr("In {folder}: {message}", folder=folder, message=text)
    )


@contextmanager
def _as_problem(findings: Findings) -> Iterator[None]:
    try:
        yield
    except RuledoutError as error:
        findings.problems.append(str(error))
