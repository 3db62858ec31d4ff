"""`doctor`'s checks of each host: what is installed, when a hook last fired, and why none has."""

import os
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field

from ruledout.errors import RuledoutError
from ruledout.hosts.registry import HOSTS, wiring_of
from ruledout.hosts.wiring import HOOK, MCP, NAME, SHARED_SERVERS, OffSwitch, Settings
from ruledout.repo import consent, journal
from ruledout.repo.root import Repo
from ruledout.setup import detect, settings_file
from ruledout.setup.findings import Findings
from ruledout.setup.json_text import JsonText
from ruledout.setup.plan import Plan, editing
from ruledout.text.plain import count

_RECENT_SECONDS = 7 * 24 * 3600
_LOG_ENTRY = re.compile(r"^(\d{4}-\d\d-\d\dT[\d:]{8}Z) ", re.MULTILINE)


@dataclass
class HostStatus:
    host: str
    hooks: list[str] = field(default_factory=list)
    """The files that hold them."""
    mcp: list[str] = field(default_factory=list)
    last_fired: str | None = None
    likely_cause: str | None = None
    """Why no hook has fired."""


def check_hosts(repo: Repo, findings: Findings) -> list[HostStatus]:
    """The hosts that are installed, have fired or seem to be in use."""
    plans = (Plan(repo), Plan(repo, for_user=True))
    statuses = [_status(plans, host, findings) for host in HOSTS]
    is_installed = any(status.hooks or status.mcp for status in statuses)
    if trouble := detect.path_trouble():
        findings.add(trouble, is_problem=is_installed)
    if not is_installed and not any(status.last_fired for status in statuses):
        findings.advice.append("No agent is connected here. Run `ruledout init`.")
    for status in statuses:
        if _are_users_own(status.mcp) and not consent.is_given(repo, consent.SERVER):
            findings.advice.append(
                f"{wiring_of(status.host).title}: your own MCP server is off in this clone. "
                "`ruledout init --user` turns it on."
            )
    _check_log(repo, max(status.last_fired or "" for status in statuses), findings)
    return [
        status
        for status in statuses
        if {*status.hooks, *status.mcp} - {SHARED_SERVERS}
        or status.last_fired
        or detect.is_used(repo, status.host)
    ]


def _status(plans: tuple[Plan, Plan], host: str, findings: Findings) -> HostStatus:
    repo, wiring = plans[0].repo, wiring_of(host)
    status = HostStatus(host, last_fired=detect.last_fired(repo, host))
    for plan in plans:
        for settings in detect.settings_of(plan, host):
            if settings.is_wanted:
                _inspect(plan, settings, status, findings)
    switched_off = {}
    for switch in wiring.off_switches:
        if (status.hooks if switch.stops == HOOK else status.mcp) and (
            file := _file_that_sets(plans, switch)
        ):
            what, setting = settings_file.WORDS[switch.stops], ".".join(switch.keys)
            switched_off[switch.stops] = f"`{setting}` in {file} switches off our {what}"
    findings.problems += (f"{wiring.title}: {cause}. Change that setting." for cause in switched_off.values())
    if status.hooks and not status.last_fired:
        if detect.path_trouble():
            status.likely_cause = "ruledout is not on PATH"
        elif _are_users_own(status.hooks) and not consent.is_given(repo, consent.HOOKS):
            status.likely_cause = "your own hooks act only where you have run `ruledout init --user`"
        elif HOOK in switched_off:
            status.likely_cause = switched_off[HOOK]
        else:
            status.likely_cause = f"no session has run here yet, or {wiring.why_silent}"
    return status


def _are_users_own(files: list[str]) -> bool:
    return bool(files) and all(os.path.isabs(os.path.expanduser(file)) for file in files)


def _inspect(plan: Plan, settings: Settings, status: HostStatus, findings: Findings) -> None:
    try:
        file = plan.file(settings.path)
    except RuledoutError:
        return
    if NAME not in (file.text or ""):
        return
    try:
        with editing(file):
            present = settings_file.present(settings, file.text)
    except RuledoutError as error:
        findings.problems.append(str(error))
        return
    kinds = {entry.kind for entry in present}
    status.mcp += [file.name] if MCP in kinds else []
    if HOOK in kinds:
        status.hooks.append(file.name)
        if lacking := [
            entry.keys[-1] for entry in settings.entries if entry.kind == HOOK and entry not in present
        ]:
            findings.advice.append(
                f"{file.name}: has no hook for {', '.join(lacking)}. `ruledout init` adds it."
            )


def _file_that_sets(plans: tuple[Plan, Plan], switch: OffSwitch) -> str | None:
    repos, users = plans
    for name in switch.files:
        with suppress(RuledoutError, ValueError, RecursionError):
            file = (users if name.startswith("~") else repos).file(os.path.expanduser(name))
            value = JsonText(file.text or "{}", comments=True).get(switch.keys)
            if switch.value in (value if isinstance(value, list) else [value]):
                return name
            if isinstance(value, bool):  # the nearest file that sets it decides
                break
    return None


def _check_log(repo: Repo, last_success: str, findings: Findings) -> None:
    path = journal.log_path(repo)
    _, *parts = _LOG_ENTRY.split("\n".join(journal.read_lines(path)))
    since = journal.timestamp(time.time() - _RECENT_SECONDS)
    failures = [
        (moment, entry.strip().splitlines())
        for moment, entry in zip(parts[::2], parts[1::2], strict=True)
        if moment >= since and entry.startswith("hook ")
    ]
    if failures:
        moment, lines = failures[-1]
        findings.add(
            f"{count(len(failures), 'hook failure')} in the past week, the last at {moment}: {lines[-1]} "
            f"(see {path})",
            is_problem=moment >= last_success,
        )
