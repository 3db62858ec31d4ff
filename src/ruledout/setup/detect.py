"""What is in use here already: hosts, our own entries, and the tools that ruledout replaces."""

import os
import re
from collections.abc import Iterator

from ruledout.errors import RuledoutError
from ruledout.hosts.registry import CLAUDE_CODE, HOSTS, wiring_of
from ruledout.hosts.wiring import NAME, Settings
from ruledout.repo import journal, programs
from ruledout.repo.config import Config
from ruledout.repo.root import Repo
from ruledout.repo.state import shared_dir
from ruledout.setup import settings_file
from ruledout.setup.plan import File, Plan, editing


def settings_of(plan: Plan, host: str) -> list[Settings]:
    wiring = wiring_of(host)
    return wiring.for_user() if plan.for_user else wiring.for_repo(plan.repo.root)


def is_used(repo: Repo, host: str, *, by_user: bool = False) -> bool:
    wiring = wiring_of(host)
    paths = (
        *map(repo.path, () if by_user else wiring.repo_signs),
        *map(os.path.expanduser, wiring.user_signs),
    )
    return any(map(os.path.exists, paths)) or bool(wiring.program and programs.find(wiring.program))


def hosts_in_use(plan: Plan) -> list[str]:
    """Claude Code when there is no sign of any."""
    hosts = {host for host in HOSTS if is_used(plan.repo, host, by_user=plan.for_user)}
    for users in predecessor_files(plan).values():
        if hosts.isdisjoint(users):
            hosts.add(users[0])
    return [host for host in HOSTS if host in hosts] or [CLAUDE_CODE]


def predecessor_files(plan: Plan) -> dict[tuple[str, str], list[str]]:
    """(whynot or Porque, a file that wires it in) -> the hosts that read that file."""
    found: dict[tuple[str, str], list[str]] = {}
    for host, settings, file in readable_settings(plan):
        for name in settings_file.predecessors(settings, file.text):
            found.setdefault((name, file.name), []).append(host)
    return found


def readable_settings(plan: Plan) -> Iterator[tuple[str, Settings, File]]:
    """A broken file is no business of ours until its host is set up."""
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
    names = os.listdir(store) if os.path.isdir(store) and not config.is_porque else []
    return any(re.fullmatch(r"\d{4}-(?!\d\d-\d\d-).*\.md", name) for name in names)


def last_fired(repo: Repo, host: str) -> str | None:
    try:
        return journal.timestamp(os.path.getmtime(os.path.join(shared_dir(repo), f"fired-{host}")))
    except OSError:
        return None


def path_trouble() -> str:
    if programs.find(NAME):
        return ""
    return (
        "`ruledout` is not on PATH, so agents cannot run its hooks or its MCP server. "
        "Install it with `pipx install` or `uv tool install`, or add its folder to PATH."
    )
