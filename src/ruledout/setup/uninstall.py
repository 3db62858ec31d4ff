"""`uninstall`: take out what `init` put in. Records stay."""

from dataclasses import dataclass

from ruledout.cache.ignore_file import hide_from_ripgrep
from ruledout.hosts.registry import HOSTS
from ruledout.hosts.wiring import NAME, Settings
from ruledout.locales.translation import speak
from ruledout.repo import consent
from ruledout.repo.config_files import read_config
from ruledout.repo.root import Repo
from ruledout.setup import git_hook, instructions, own_files, settings_file
from ruledout.setup.detect import settings_of
from ruledout.setup.plan import File, Plan, editing, refuse_if_home


@dataclass(frozen=True)
class Removal:
    files: list[File]
    git_hooks: list[str]
    kept: list[str]
    """Files with an entry for ruledout that was there, in another form, before `init`."""
    was_switched_on: bool
    """This user had run `init` here, if only with --user."""


def uninstall(repo: Repo, *, for_user: bool, dry_run: bool) -> Removal:
    """Work out what to take out and, unless it is a dry run, do so."""
    plan = Plan(repo, for_user=for_user)
    if not for_user:
        refuse_if_home(repo)
        config = read_config(repo)
        speak(config.lang)
        own_files.remove_store_rule(plan, config)
        own_files.show_store(plan)
        own_files.restore_language(plan)
        instructions.remove_blocks(plan, config)
    kept = []
    for host in HOSTS:
        for settings in settings_of(plan, host):
            kept += _unwire(plan, settings)
    plan.refuse_if_unwritable()
    removal = Removal(
        files=plan.changes(),
        git_hooks=[] if for_user else git_hook.installed(repo),
        kept=list(dict.fromkeys(kept)),
        was_switched_on=consent.is_given(repo, consent.SERVER),
    )
    if dry_run:
        return removal

    plan.apply()
    if not for_user:
        git_hook.remove(repo)
        hide_from_ripgrep(repo, config.store, [])
    plan.remove_emptied_folders()
    plan.discard_receipt()
    own = Plan(repo)
    if not own.receipt.had:  # nothing of this clone's `init` is left
        own.discard_receipt()
        for subject in (consent.CAPTURE, consent.HOOKS, consent.SERVER):
            consent.withdraw(repo, subject)
    return removal


def _unwire(plan: Plan, settings: Settings) -> list[str]:
    """Plan our entries out of one settings file. Return its name if an entry of the user's own stays in it."""
    file = plan.file_if_readable(settings.path)
    if not file or NAME not in (file.text or ""):
        return []
    with editing(file):
        before = settings_file.present(settings, file.text)
        text = settings_file.without_entries(settings, file.text, plan.receipt.had.get(file.name, {}))
        after = settings_file.present(settings, text)
    file.set(text, *settings_file.in_words([entry for entry in before if entry not in after]))
    return [file.name] if settings_file.in_words(after) else []
