"""Find the settings that hold our hooks, but not all that today's `init` would write. No version is compared."""

from collections.abc import Iterator
from dataclasses import dataclass

from ruledout.errors import RuledoutError
from ruledout.hosts.wiring import HOOK, NAME, Entry, Settings
from ruledout.locales.translation import tr
from ruledout.repo import consent
from ruledout.repo.root import Repo
from ruledout.setup import detect, settings_file
from ruledout.setup.plan import Plan, editing


@dataclass(frozen=True)
class Gap:
    file: str
    entries: list[Entry]
    """What `init` would add."""
    command: str
    """The `init` that adds them."""
    is_plugin: bool

    @property
    def lacks_hooks(self) -> bool:
        return any(entry.kind == HOOK for entry in self.entries)

    @property
    def message(self) -> str:
        if self.is_plugin:
            return tr(
                "{file}: is older than this ruledout. `{command}` renews it, and keeps its COMMAND line. "
                "If you have changed more than that, delete it first.",
                file=self.file,
                command=self.command,
            )
        if not self.lacks_hooks:
            return tr(
                "{file}: lacks a part of what this ruledout installs ({what}). `{command}` adds it.",
                file=self.file,
                what=", ".join(map(tr, settings_file.in_words(self.entries))),
                command=self.command,
            )
        return tr(
            "{file}: its hooks are older than this ruledout, with none for {events}. "
            "`{command}` brings them up to date, and keeps your changes.",
            file=self.file,
            events=", ".join(_occasion(entry) for entry in self.entries if entry.kind == HOOK),
            command=self.command,
        )


def gaps(plan: Plan, host: str) -> Iterator[Gap]:
    """Yield one for each file of the host's hooks that `init` would add to. Unreadable files are passed over."""
    for settings in detect.settings_of(plan, host):
        try:
            file = plan.file(settings.path)
            with editing(file):
                lacking = _lacking(settings, file.text)
        except RuledoutError:  # `doctor` reports it, and so does the host
            continue
        if lacking:
            yield Gap(file.name, lacking, _command(plan, host), settings.is_plugin)


def missing_hooks(repo: Repo, host: str) -> list[str]:
    """Return a message for each file that lacks a hook, among those whose hooks act in this clone."""
    plans = [Plan(repo)]
    if consent.is_given(repo, consent.HOOKS):
        plans.append(Plan(repo, for_user=True))
    return [gap.message for plan in plans for gap in gaps(plan, host) if gap.lacks_hooks]


def _lacking(settings: Settings, text: str | None) -> list[Entry]:
    """Return what `init` would add. A file with no hook of ours lacks nothing: `--no-hook` leaves it so."""
    if not settings.is_wanted or NAME not in (text or ""):
        return []
    if not any(entry.kind == HOOK for entry in settings_file.present(settings, text)):
        return []
    return settings_file.missing(settings, text)


def _occasion(hook: Entry) -> str:
    return tr("MCP tools") if hook.is_further else hook.keys[-1]


def _command(plan: Plan, host: str) -> str:
    """Return an `init` that does nothing else: it sets up no other host, and does not turn capture on."""
    words = [NAME, "init", "--host", host]
    if plan.for_user:
        words.append("--user")
    if not consent.is_given(plan.repo, consent.CAPTURE):
        words.append("--no-capture")
    return " ".join(words)
