"""`doctor`'s checks of each host: what is installed, when a hook last fired, and why none has."""

import os
import re
import time
from contextlib import suppress

from ruledout.errors import RuledoutError
from ruledout.hosts import unknown_payloads
from ruledout.hosts.registry import HOSTS, wiring_of
from ruledout.hosts.wiring import HOOK, MCP, NAME, SHARED_SERVERS, OffSwitch, Settings
from ruledout.locales.translation import phrase, tr, tr_n
from ruledout.repo import consent, git, journal
from ruledout.repo.git import GitError
from ruledout.repo.root import Repo
from ruledout.setup import detect, older_wiring, reach, settings_file
from ruledout.setup.diagnosis import Findings, HostStatus
from ruledout.setup.json_text import JsonText
from ruledout.setup.plan import File, Plan, editing

_RECENT_SECONDS = 7 * 24 * 3600
_LOG_ENTRY = re.compile(r"^(\d{4}-\d\d-\d\dT[\d:]{8}Z) ", re.MULTILINE)
_SWITCHES_OFF = {
    HOOK: phrase("`{setting}` in {file} switches off our hooks"),
    MCP: phrase("`{setting}` in {file} switches off our MCP server"),
}

_Plans = tuple[Plan, Plan]
"""For the repository's files, and for the user's."""


def check_hosts(repo: Repo, findings: Findings) -> list[HostStatus]:
    """Check every host, and return those that are installed, have fired or seem to be in use."""
    plans = (Plan(repo), Plan(repo, for_user=True))
    statuses = [_status(plans, host, findings) for host in HOSTS]
    is_installed = any(status.hooks or status.mcp for status in statuses)
    if trouble := detect.path_trouble():
        findings.add(trouble, is_problem=is_installed)
    if not is_installed and not any(status.last_fired for status in statuses):
        findings.advice.append(tr("No agent is connected here. Run `ruledout init`."))
    for status in statuses:
        if _are_users_own(status.mcp) and not consent.is_given(repo, consent.SERVER):
            findings.advice.append(
                tr(
                    "{host}: your own MCP server is off in this clone. `ruledout init --user` turns it on.",
                    host=wiring_of(status.host).title,
                )
            )
    _check_reach(plans[0], statuses, findings)
    return [status for status in statuses if _is_worth_showing(repo, status)]


def _check_reach(plan: Plan, statuses: list[HostStatus], findings: Findings) -> None:
    """Find the files of ours that git ignores, and the blocks that a host in use does not read."""
    hosts = (status.host for status in statuses if _is_worth_showing(plan.repo, status))
    for message in reach.blocks_out_of_reach(plan, hosts):
        findings.doubt(message)
    installed = {file for status in statuses for file in (*status.hooks, *status.mcp)}
    shared = sorted(file for file in installed if not _are_users_own([file]))
    try:
        findings.advice += reach.files_not_shared(git.ignored(plan.repo, shared))
    except GitError as error:
        findings.problems.append(str(error))


def _is_worth_showing(repo: Repo, status: HostStatus) -> bool:
    own_files = {*status.hooks, *status.mcp} - {SHARED_SERVERS}
    if wiring_of(status.host).borrows_its_hooks:
        own_files -= {*status.hooks}
    return bool(own_files or status.last_fired) or detect.is_used(repo, status.host)


def _status(plans: _Plans, host: str, findings: Findings) -> HostStatus:
    repo = plans[0].repo
    status = HostStatus(host, last_fired=detect.last_fired(repo, host))
    for plan in plans:
        for settings in detect.settings_of(plan, host):
            if settings.is_wanted:
                _inspect(plan, settings, status, findings)
        if wiring_of(host).borrows_its_hooks:
            continue
        for gap in older_wiring.gaps(plan, host):
            if gap.lacks_hooks:
                findings.doubt(gap.message)
            else:
                findings.advice.append(gap.message)
    switched_off = _switched_off(plans, status)
    for cause in switched_off.values():
        findings.problems.append(
            tr("{host}: {cause}. Change that setting.", host=wiring_of(host).title, cause=cause)
        )
    if status.hooks and not status.last_fired:
        status.likely_cause = _why_silent(repo, status, switched_off.get(HOOK))
    return status


def _inspect(plan: Plan, settings: Settings, status: HostStatus, findings: Findings) -> None:
    """Add what one settings file holds of ours to the host's status."""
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
    if MCP in kinds:
        status.mcp.append(file.name)
    if HOOK not in kinds:
        return
    status.hooks.append(file.name)
    if not wiring_of(status.host).borrows_its_hooks:
        _check_hooks(settings, file, findings)


def _check_hooks(settings: Settings, file: File, findings: Findings) -> None:
    """Report what our hooks in one file cannot see or stop."""
    if tools := settings_file.unmatched_tools(settings, file.text):
        findings.doubt(
            tr(
                "{file}: our hook is not called for {tools}. Add each to its `matcher`, after a `|`.",
                file=file.name,
                tools=", ".join(tools),
            )
        )
    if events := ", ".join(settings_file.unawaited_events(settings, file.text)):
        findings.doubt(
            tr(
                "{file}: our hook for {events} is `async`, so it can stop nothing and send no agent back. "
                "Remove that key.",
                file=file.name,
                events=events,
            )
        )


def _switched_off(plans: _Plans, status: HostStatus) -> dict[str, str]:
    """Return the cause for each of HOOK and MCP that is installed, and that a setting keeps from working."""
    installed = {HOOK: status.hooks, MCP: status.mcp}
    causes: dict[str, str] = {}
    for switch in wiring_of(status.host).off_switches:
        if installed[switch.stops] and (file := _file_that_sets(plans, switch)):
            causes[switch.stops] = tr(_SWITCHES_OFF[switch.stops], setting=".".join(switch.keys), file=file)
    return causes


def _file_that_sets(plans: _Plans, switch: OffSwitch) -> str | None:
    repos, users = plans
    for name in switch.files:
        plan = users if name.startswith("~") else repos
        with suppress(RuledoutError, ValueError, RecursionError):
            file = plan.file(os.path.expanduser(name))
            value = JsonText(file.text or "{}", comments=True).get(switch.keys)
            if value == switch.value or (isinstance(value, list) and switch.value in value):
                return name
            if isinstance(value, bool):  # the nearest file that sets it decides
                break
    return None


def _why_silent(repo: Repo, status: HostStatus, off_switch: str | None) -> str:
    """Return the likeliest reason why a hook that is installed has never fired."""
    if detect.path_trouble():
        return tr("ruledout is not on PATH")
    if _are_users_own(status.hooks) and not consent.is_given(repo, consent.HOOKS):
        return tr("your own hooks act only where you have run `ruledout init --user`")
    if off_switch:
        return off_switch
    return tr("no session has run here yet, or {cause}", cause=tr(wiring_of(status.host).why_silent))


def _are_users_own(files: list[str]) -> bool:
    return bool(files) and all(os.path.isabs(os.path.expanduser(file)) for file in files)


def check_journals(repo: Repo, last_success: str, findings: Findings) -> None:
    """Report what the hooks noted of their own trouble with one store."""
    _check_unknown_payloads(repo, findings)
    _check_log(repo, last_success, findings)


def _check_unknown_payloads(repo: Repo, findings: Findings) -> None:
    """Report the tools and events that passed the guard in the past week because we could not read them."""
    since = journal.timestamp(time.time() - _RECENT_SECONDS)
    for (host, name), moment in unknown_payloads.since(repo, since).items():
        findings.problems.append(
            tr(
                "{host}: ruledout did not understand a hook's payload ({name}, last at {time}), so it went "
                "unchecked. Run `ruledout check`, and upgrade ruledout. Deleting {file} clears this.",
                host=wiring_of(host).title if host in HOSTS else host,
                name=name or tr("no event named"),
                time=moment,
                file=unknown_payloads.path(repo),
            )
        )


def _check_log(repo: Repo, last_success: str, findings: Findings) -> None:
    """Report the week's hook failures. They are a problem until a hook succeeds again."""
    path = journal.log_path(repo)
    _, *parts = _LOG_ENTRY.split("\n".join(journal.read_lines(path)))
    since = journal.timestamp(time.time() - _RECENT_SECONDS)
    failures = [
        (moment, entry)
        for moment, entry in zip(parts[::2], parts[1::2], strict=True)
        if moment >= since and entry.startswith("hook ")
    ]
    if not failures:
        return
    moment, entry = failures[-1]
    message = tr_n(
        "{number} hook failure in the past week, the last at {time}: {cause} (see {log})",
        "{number} hook failures in the past week, the last at {time}: {cause} (see {log})",
        len(failures),
        time=moment,
        cause=entry.strip().splitlines()[-1],
        log=path,
    )
    if moment >= last_success:
        findings.problems.append(message)
    else:  # only a session's start or a prompt counts as a success, and edits may still be failing
        findings.doubt(message)
