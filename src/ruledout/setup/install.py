"""`init`: connect the repository, or the user, to each host."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from ruledout.context.block import PORQUE_START, has_block
from ruledout.errors import RuledoutError
from ruledout.hosts.registry import HOSTS, wiring_of
from ruledout.hosts.wiring import HOOK, VERSION, Settings
from ruledout.locales.translation import phrase, speak, tr
from ruledout.memory.memory import Memory, open_memory
from ruledout.repo import consent, git
from ruledout.repo.config import Config
from ruledout.repo.git import GitError
from ruledout.repo.root import Repo
from ruledout.setup import detect, git_hook, instructions, own_files, reach, settings_file
from ruledout.setup.plan import File, Plan, editing, is_home, refuse_if_home

_REMOVED = {"whynot": phrase("whynot removed"), "Porque": phrase("Porque removed")}


@dataclass(frozen=True, kw_only=True)
class Request:
    hosts: list[str] | None
    """None: those in use."""
    lang: str | None
    hooks: bool
    capture: bool | None
    """None: by the default rule."""
    replace: bool
    for_user: bool
    git_hook: bool
    dry_run: bool

    def is_only_about_capture(self) -> bool:
        """Tell whether it only turns capture on or off, which must not set up further hosts."""
        others = (self.lang, self.replace, self.for_user, self.git_hook, self.dry_run)
        return self.capture is not None and self.hosts is None and not any(others)


@dataclass(kw_only=True)
class Outcome:
    memory: Memory
    hosts: list[str]
    files: list[File]
    git_hooks: list[str] = field(default_factory=list)
    capture: bool
    """Whether this user's consent to it is given."""
    warnings: list[str]
    ignored: list[str] = field(default_factory=list)
    """The files of ours that git ignores."""


def install(repo: Repo, request: Request) -> Outcome:
    """Work out every edit that the request needs and, unless it is a dry run, make them."""
    if not request.for_user:
        refuse_if_home(repo)
    memory = open_memory(repo)
    own = Plan(repo)
    wired = Plan(repo, for_user=True) if request.for_user else own
    if request.is_only_about_capture() and own.is_in_place():
        outcome = Outcome(memory=memory, hosts=[], files=[], capture=bool(request.capture), warnings=[])
        _keep_local_state([own], outcome, request, users_hooks=False)
        return outcome
    hosts = detect.hosts_in_use(wired) if request.hosts is None else request.hosts

    if not request.for_user:
        own_files.add_store(own, memory.config)
        own_files.hide_store(own, memory.config, hosts)
    if request.lang:
        own_files.set_language(own, memory.config, request.lang)
        speak(request.lang)  # as everything will read once the config is written
    if not request.for_user:
        instructions.add_blocks(own, memory, hosts, replace=request.replace)
    wiring_warnings = []
    for host in hosts:
        for settings in detect.settings_of(wired, host):
            if settings.is_wanted:
                wiring_warnings += _wire(wired, settings, request)

    plans = list(dict.fromkeys((own, wired)))
    for plan in plans:
        plan.refuse_if_unwritable()
    outcome = Outcome(
        memory=memory,
        hosts=hosts,
        files=[file for plan in plans for file in plan.changes()],
        capture=_may_capture(repo, memory.config, request) and not is_home(repo),
        warnings=_warnings(plans, memory) + wiring_warnings,
    )
    if not request.for_user:
        _warn_of_reach(own, outcome)
    if not request.dry_run:
        _carry_out(plans, outcome, request)
    return outcome


def still_to_do(repo: Repo, hosts: list[str]) -> list[str]:
    """Return each silent host's last step, also when no file changed: a teammate has yet to approve them."""
    waiting = (wiring_of(host) for host in hosts if not detect.last_fired(repo, host))
    return [f"{wiring.title}: {tr(wiring.still_to_do)}" for wiring in waiting]


def _carry_out(plans: list[Plan], outcome: Outcome, request: Request) -> None:
    """Write the git hooks, the local state and the files. The repository's own plan comes first."""
    own = plans[0]
    if request.git_hook:
        outcome.git_hooks = git_hook.install(own.repo)
    _keep_local_state(plans, outcome, request, users_hooks=request.hooks)
    for plan in plans:
        plan.apply()
    own.receipt.is_finished = True
    with suppress(RuledoutError):  # warned of already
        own.save_receipt()


def _wire(plan: Plan, settings: Settings, request: Request) -> list[str]:
    """Plan our entries into one of a host's settings files, and return what to warn of."""
    wanted = settings
    if not request.hooks:
        wanted = settings.but(entries=tuple(entry for entry in settings.entries if entry.kind != HOOK))
    if all(entry.kind == VERSION for entry in wanted.entries):
        return []
    file = plan.file(settings.path)
    with editing(file):
        if request.replace and file.text:
            replaced = [_REMOVED[name] for name in settings_file.predecessors(settings, file.text)]
            file.set(settings_file.without_predecessors(settings, file.text), *replaced)
        plan.note_had(file, settings_file.what_it_had(settings, file.text, plan.receipt.had.get(file.name)))
        added = settings_file.missing(wanted, file.text)
        file.set(settings_file.with_entries(wanted, file.text), *settings_file.in_words(added))
    is_extended = 0 < len(added) < len(wanted.entries)
    return [settings.warning_if_extended] if is_extended and settings.warning_if_extended else []


def _may_capture(repo: Repo, config: Config, request: Request) -> bool:
    if request.capture is not None:
        return request.capture
    if consent.is_given(repo, consent.NO_CAPTURE):
        return False
    if consent.is_given(repo, consent.CAPTURE):
        return True
    # whynot never called a model, and to Porque's users --no-hook means no capture.
    return request.hooks and not detect.is_whynot_store(repo, config)


def _warnings(plans: list[Plan], memory: Memory) -> list[str]:
    own = plans[0]
    warnings = [tr("skipped {problem}", problem=problem) for problem in memory.problems()]
    warnings += memory.version_warnings()
    if trouble := detect.path_trouble():
        warnings.append(trouble)
    for tool, files in _predecessors_left(plans, memory.config).items():
        warnings.append(
            tr(
                "{tool} is wired in too ({files}). `ruledout init --replace` swaps it for ruledout.",
                tool=tool,
                files=", ".join(files),
            )
        )
    for tool, name in (found for plan in plans for found in detect.predecessor_files(plan, mixed=True)):
        warnings.append(
            tr(
                "{file}: a hook runs {tool} and something else, so it is left as it is. Take {tool} out by hand.",
                file=name,
                tool=tool,
            )
        )
    created = {file.name for file in own.changes() if file.action == "created"}
    for host in HOSTS:
        for settings in detect.settings_of(own, host):
            if settings.warning_if_created and settings.path in created:
                warnings.append(settings.warning_if_created)
    return warnings


def _warn_of_reach(plan: Plan, outcome: Outcome) -> None:
    """Add a warning for what a teammate will not get, or a host will not read."""
    store = outcome.memory.config.store
    outcome.warnings += reach.blocks_out_of_reach(plan, outcome.hosts)
    try:
        outcome.ignored = git.ignored(plan.repo, plan.written())
        outcome.warnings += reach.store_not_shared(plan.repo, store)
    except GitError as error:
        outcome.warnings.append(str(error))
    outside_store = [file for file in outcome.ignored if not file.startswith(f"{store}/")]
    outcome.warnings += reach.files_not_shared(outside_store)


def _predecessors_left(plans: list[Plan], config: Config) -> dict[str, list[str]]:
    """Return the files that will still wire in whynot or Porque, by tool."""
    files = defaultdict(list)
    for plan in plans:
        for tool, name in detect.predecessor_files(plan):
            files[tool].append(name)
    for file in instructions.existing_files(plans[0], config):
        if has_block(file.text or "", PORQUE_START):
            files["Porque"].append(file.name)
    return files


def _keep_local_state(plans: list[Plan], outcome: Outcome, request: Request, *, users_hooks: bool) -> None:
    """Save consent and receipts. That comes before any file, so that a killed run can be undone exactly."""
    repo = plans[0].repo
    try:
        _set_consent(repo, consent.CAPTURE, is_given=outcome.capture)
        if request.capture is not None:
            _set_consent(repo, consent.NO_CAPTURE, is_given=not request.capture)
        if not is_home(repo):
            consent.give(repo, consent.SERVER)
            if users_hooks:
                consent.give(repo, consent.HOOKS)
        for plan in plans:
            plan.save_receipt()
    except (RuledoutError, OSError):
        outcome.capture = consent.is_given(repo, consent.CAPTURE)
        outcome.warnings.append(
            tr(
                "This clone's local state cannot be written, so your choice about capture was not saved. "
                "Run `ruledout init` again where the git directory is writable."
            )
        )


def _set_consent(repo: Repo, subject: str, *, is_given: bool) -> None:
    if is_given:
        consent.give(repo, subject)
    else:
        consent.withdraw(repo, subject)
