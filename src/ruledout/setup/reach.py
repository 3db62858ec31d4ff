"""Find what is installed and still does not reach a teammate or an agent. `init` and `doctor` both say it."""

import tomllib
from collections.abc import Iterable
from contextlib import suppress

from ruledout.context.block import END, has_block
from ruledout.errors import RuledoutError
from ruledout.hosts.registry import wiring_of
from ruledout.locales.translation import tr, tr_n
from ruledout.repo import git
from ruledout.repo.root import Repo
from ruledout.setup import detect
from ruledout.setup.plan import Plan
from ruledout.text.plain import size
from ruledout.text.quoting import quoted


def store_not_shared(repo: Repo, store: str) -> list[str]:
    """Return a message if git ignores new records."""
    store = repo.relative(store) or ""  # git does not look beyond a link
    if not store or not git.ignored(repo, [f"{store}/record.md"]):
        return []
    message = tr(
        "{store}/ is ignored by git, so teammates will not get new records. "
        "`git check-ignore -v {example}` shows the line to change.",
        store=store,
        example=quoted(f"{store}/record.md"),
    )
    return [message]


def files_not_shared(ignored: list[str]) -> list[str]:
    """Return a message about our settings and instruction files that git ignores, if there are any."""
    if not ignored:
        return []
    message = tr_n(
        "{files} is ignored by git, so teammates and new worktrees will not get it. If it holds nothing "
        "private, run `git add --force {paths}`. Otherwise have each teammate run `ruledout init --user`.",
        "{files} are ignored by git, so teammates and new worktrees will not get them. If they hold nothing "
        "private, run `git add --force {paths}`. Otherwise have each teammate run `ruledout init --user`.",
        len(ignored),
        files=", ".join(ignored),
        paths=" ".join(map(quoted, ignored)),
    )
    return [message]


def blocks_out_of_reach(plan: Plan, hosts: Iterable[str]) -> list[str]:
    """Return a message for each host that stops reading its instruction file before our block ends.

    The block is not moved up for the user, since that would push their own lines past the limit instead.
    """
    messages = []
    for host in hosts:
        wiring = wiring_of(host)
        if not wiring.instruction_limit:
            continue
        name, text = _instructions_of(plan, host)
        setting, default = wiring.instruction_limit
        limit = _configured(plan.repo, host, setting, default)
        if has_block(text) and size(text[: text.rfind(END)]) > limit:
            messages.append(
                tr(
                    "{file}: {host} reads only its first {limit} bytes, and our block ends after them. Move "
                    "the block up with its two markers, and it will stay there, or raise {host}'s `{setting}`.",
                    file=name,
                    host=wiring.title,
                    limit=limit,
                    setting=setting,
                )
            )
    return messages


def _instructions_of(plan: Plan, host: str) -> tuple[str, str]:
    """Return the name and the text of the instruction file that the host reads."""
    for name in wiring_of(host).instruction_files:
        with suppress(RuledoutError):  # the check of the blocks reports it
            if text := plan.file(name).text:
                return name, text
    return "", ""


def _configured(repo: Repo, host: str, setting: str, default: int) -> int:
    """Return a number from the host's TOML settings: the repository's, or else the user's."""
    for plan in (Plan(repo), Plan(repo, for_user=True)):
        for settings in detect.settings_of(plan, host):
            with suppress(RuledoutError, ValueError):  # not TOML, or the check of the host reports it
                value = tomllib.loads(plan.file(settings.path).text or "").get(setting)
                if isinstance(value, int):
                    return value
    return default
