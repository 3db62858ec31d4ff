"""What is in use here already: hosts, our own entries, and the tools that ruledout replaces."""

import os
import re
from collections.abc import Iterator

from ruledout.errors import RuledoutError
from ruledout.hosts.registry import CLAUDE_CODE, HOSTS, wiring_of
from ruledout.hosts.wiring import NAME, Settings
from ruledout.locales.translation import tr
from ruledout.repo import journal, programs
from ruledout.repo.config import Config
from ruledout.repo.root import Repo
from ruledout.repo.state import shared_dir
from ruledout.setup import settings_file
from ruledout.setup.plan import File, Plan, editing

_NUMBERED_RECORD = re.compile(r"\d{4}-(?!\d\d-\d\d-).*\.md")


def settings_of(plan: Plan, host: str) -> list[Settings]:
    """Return the host's settings files: the user's own or the repository's, as the plan has it."""
    wiring = wiring_of(host)
    return wiring.for_user() if plan.for_user else wiring.for_repo(plan.repo.root)


def is_used(repo: Repo, host: str, *, by_user: bool = False) -> bool:
    """Tell whether the host's files or its program are here. With `by_user`, the repository's do not count."""
    wiring = wiring_of(host)
    paths = [os.path.expanduser(sign) for sign in wiring.user_signs]
    if not by_user:
        paths += map(repo.path, wiring.repo_signs)
    return any(map(os.path.exists, paths)) or bool(wiring.program and programs.find(wiring.program))


def hosts_in_use(plan: Plan) -> list[str]:
    """Return the hosts that there is a sign of, or else Claude Code."""
    hosts = {host for host in HOSTS if is_used(plan.repo, host, by_user=plan.for_user)}
    for readers in (predecessor_files(plan) | predecessor_files(plan, mixed=True)).values():
        if hosts.isdisjoint(readers):
            hosts.add(readers[0])
    return [host for host in HOSTS if host in hosts] or [CLAUDE_CODE]


def predecessor_files(plan: Plan, *, mixed: bool = False) -> dict[tuple[str, str], list[str]]:
    """Return the hosts that read each file which wires in whynot or Porque, by (tool, file)."""
    found: dict[tuple[str, str], list[str]] = {}
    for host, settings, file in readable_settings(plan):
        for name in settings_file.predecessors(settings, file.text, mixed=mixed):
            found.setdefault((name, file.name), []).append(host)
    return found


def readable_settings(plan: Plan) -> Iterator[tuple[str, Settings, File]]:
    """Yield each host's files that parse. A broken one is no business of ours until its host is set up."""
    for host in HOSTS:
        for settings in settings_of(plan, host):
            try:
                file = plan.file(settings.path)
                with editing(file):
                    settings_file.read(settings, file.text)
            except RuledoutError:
                continue
            yield host, settings, file


def is_whynot_store(repo: Repo, config: Config) -> bool:
    store = repo.path(config.store)
    if config.is_porque or not os.path.isdir(store):
        return False
    return any(_NUMBERED_RECORD.fullmatch(name) for name in os.listdir(store))


def last_fired(repo: Repo, host: str) -> str | None:
    """Return when one of the host's hooks last ran in this clone."""
    try:
        return journal.timestamp(os.path.getmtime(os.path.join(shared_dir(repo), f"fired-{host}")))
    except OSError:
        return None


def path_trouble() -> str:
    """Return a warning if agents cannot find our program, and otherwise nothing."""
    if programs.find(NAME):
        return ""
    return tr(
        "`ruledout` is not on PATH, so agents cannot run its hooks or its MCP server. "
        "Install it with `pipx install` or `uv tool install`, or add its folder to PATH."
    )
