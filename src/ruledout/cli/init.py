"""`init` and `uninstall`: read the options, and print what changed."""

from dataclasses import asdict
from typing import Any

import click

from ruledout.capture import status as capture_status
from ruledout.cli import progress
from ruledout.cli.common import (
    current_repo,
    json_option,
    print_json,
    root_option,
    say,
    split_commas,
    styled,
    warn,
)
from ruledout.hosts.registry import HOSTS, wiring_of
from ruledout.locales.translation import languages, phrase, tr
from ruledout.setup.first_step import look_around
from ruledout.setup.install import Outcome, Request, install, still_to_do
from ruledout.setup.plan import File
from ruledout.setup.uninstall import Removal, uninstall

_HOST_CHOICES = (*HOSTS, "all", "none")
_OTHER_NAMES = {program: host for host in HOSTS if (program := wiring_of(host).program)}
_DONE = {"created": phrase("created"), "changed": phrase("changed"), "removed": phrase("removed")}
_WOULD = {
    "created": phrase("would create"),
    "changed": phrase("would change"),
    "removed": phrase("would remove"),
}
_COLOURS = {"created": "green", "changed": "yellow", "removed": "red"}

_dry_run_option = click.option("--dry-run", is_flag=True, help="List what would change, and change nothing.")


def _read_hosts(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> list[str] | None:
    """Return the hosts that --host names, in our order, or None if it was not given."""
    choice = click.Choice(_HOST_CHOICES, case_sensitive=False)
    named = {
        choice.convert(_OTHER_NAMES.get(name.lower(), name), param, ctx) for name in split_commas(values)
    }
    if "none" in named and len(named) > 1:
        raise click.BadParameter(tr("`none` cannot go with another host."))
    if not named:
        return None
    return [host for host in HOSTS if host in named or "all" in named]


@click.command("init")
@click.option(
    "--host",
    "hosts",
    metavar="H",
    multiple=True,
    callback=_read_hosts,
    shell_complete=lambda _ctx, _param, typed: [name for name in _HOST_CHOICES if name.startswith(typed)],
    help=f"{', '.join(HOSTS)}, all or none. Repeatable. Default: those that you or the repository use.",
)
@click.option(
    "--lang", type=click.Choice(languages(), case_sensitive=False), help="For records and what agents read."
)
@click.option("--no-hook", is_flag=True, help="Install the MCP server and the context block, but no hooks.")
@click.option(
    "--capture/--no-capture",
    default=None,
    help="Whether your conversations here may go to a model, to record what was decided. "
    "Default: your last choice, or else yes, except in a whynot store or with --no-hook.",
)
@click.option("--replace", is_flag=True, help="Swap whynot's or Porque's hook, server and block for ours.")
@click.option(
    "--user", "for_user", is_flag=True, help="Install into your own settings, not the repository's."
)
@click.option(
    "--git-hook", is_flag=True, help="Also add `Decision:` trailers to commits that change records."
)
@_dry_run_option
@json_option
@root_option
@progress.waiting(phrase("Looking at the repository"))
def init_command(*, no_hook: bool, as_json: bool, **options: Any) -> None:
    """Set up the store, and connect your agents to it.

    Asks nothing, leaves the rest of each settings file as it is, and changes nothing when run again.

    \b
    Examples:
      ruledout init
      ruledout init --host codex --host cursor --dry-run
      ruledout init --user --no-capture
    """
    request = Request(hooks=not no_hook, **options)
    outcome = install(current_repo(), request)
    found = look_around(outcome.memory, outcome.warnings.append)
    to_do = still_to_do(outcome.memory.repo, outcome.hosts) if request.hooks else []
    warnings = list(dict.fromkeys(outcome.warnings))  # several steps may meet the same failure of git
    if as_json:
        print_json(
            {
                "dry_run": request.dry_run,
                "hosts": outcome.hosts,
                "files": _files_json(outcome.files, outcome.git_hooks),
                "ignored": outcome.ignored,
                "capture": outcome.capture and outcome.memory.config.capture != "off",
                "to_do": to_do,
                "warnings": warnings,
                "found": asdict(found),
                "next": found.next_command(),
            }
        )
    else:
        _print_changes(outcome, request)
    for warning in warnings:
        warn(warning)
    if as_json:
        return
    if request.dry_run and request.git_hook:
        say(tr("Would also add the git hooks."))
    _print_section(tr("Still to do"), to_do)
    say()
    for line in _about_capture(outcome, request):
        say(line)
    _print_section(tr("Found here"), found.in_words())
    if request.dry_run:
        return
    ways = found.ways_to_enforce(outcome.hosts)
    _print_section(tr("Next: have your agent turn these into checks"), ways)
    say()
    lead = tr("Or, with no model:") if ways else tr("Next:")
    styled((lead, ""), (f" {found.next_command()}", "bold"))


@click.command("uninstall")
@click.option("--user", "for_user", is_flag=True, help="Undo `init --user` instead.")
@_dry_run_option
@json_option
@root_option
@progress.waiting(phrase("Looking at the repository"))
def uninstall_command(*, for_user: bool, dry_run: bool, as_json: bool) -> None:
    """Take out what `init` put in. Records stay.

    \b
    Examples:
      ruledout uninstall --dry-run
      ruledout uninstall --user
    """
    removal = uninstall(current_repo(), for_user=for_user, dry_run=dry_run)
    for name in removal.kept:
        warn(tr("{file} keeps an entry for ruledout that `init` did not write.", file=name))
    if as_json:
        print_json({"dry_run": dry_run, "files": _files_json(removal.files, removal.git_hooks)})
    else:
        say(_about_removal(removal, for_user=for_user, dry_run=dry_run))
        _print_files(removal.files, removal.git_hooks, dry_run=dry_run)


def _about_removal(removal: Removal, *, for_user: bool, dry_run: bool) -> str:
    if removal.files or removal.git_hooks:
        if dry_run:
            return tr("Would take ruledout out. Records are kept.")
        return tr("Took ruledout out. Records are kept.")
    if for_user:
        return tr("Nothing to take out of your own settings.")
    if not removal.was_switched_on:
        return tr("Nothing to take out of this repository.")
    if dry_run:
        return tr(
            "No file here holds ruledout. Capture, and what `init --user` installed, would be off in this clone."
        )
    return tr(
        "No file here holds ruledout. Capture, and what `init --user` installed, are now off in this clone."
    )


def _rows(files: list[File], git_hooks: list[str]) -> list[tuple[str, str, list[str]]]:
    """Return (path, action, what of ours it holds) for each file, in English."""
    rows: list[tuple[str, str, list[str]]] = [(file.name, file.action, file.holds) for file in files]
    rows += ((current_repo().relative(path) or path, "changed", [phrase("git hook")]) for path in git_hooks)
    return rows


def _files_json(files: list[File], git_hooks: list[str]) -> list[dict[str, str]]:
    return [
        {"path": path, "action": action, "what": ", ".join(holds)}
        for path, action, holds in _rows(files, git_hooks)
    ]


def _print_files(files: list[File], git_hooks: list[str], *, dry_run: bool) -> None:
    rows = _rows(files, git_hooks)
    width = max((len(path) for path, _, _ in rows), default=0)
    verbs = _WOULD if dry_run else _DONE
    for path, action, holds in rows:
        styled(
            (f"  {tr(verbs[action])}  ", _COLOURS[action]),
            (f"{path:{width}}  ", ""),
            (", ".join(map(tr, holds)), "dim"),
        )


def _print_changes(outcome: Outcome, request: Request) -> None:
    say(_headline(outcome, request))
    _print_files(outcome.files, outcome.git_hooks, dry_run=request.dry_run)
    if request.for_user:
        if outcome.files or outcome.git_hooks:
            say(tr("These act only in clones where you have run `ruledout init`, with or without --user."))
        return
    to_commit = [file.name for file in outcome.files if file.name not in outcome.ignored]
    if request.dry_run or not to_commit:
        return
    if len(to_commit) == len(outcome.files):
        say(tr("Commit these files to share them. A teammate without ruledout is never blocked."))
    else:
        say(tr("Commit {files}. Git ignores the rest.", files=", ".join(to_commit)))


def _headline(outcome: Outcome, request: Request) -> str:
    if not outcome.files and not outcome.git_hooks:
        alone, for_hosts = (
            phrase("Already set up. No file changed."),
            phrase("Already set up for {hosts}. No file changed."),
        )
    elif request.dry_run:
        alone, for_hosts = phrase("Would set up."), phrase("Would set up for {hosts}.")
    else:
        alone, for_hosts = phrase("Set up."), phrase("Set up for {hosts}.")
    titles = ", ".join(wiring_of(host).title for host in outcome.hosts)
    return tr(for_hosts, hosts=titles) if titles else tr(alone)


def _about_capture(outcome: Outcome, request: Request) -> list[str]:
    memory = outcome.memory
    if not request.dry_run or memory.config.capture == "off":
        return capture_status.describe(memory.repo, memory.config)
    if outcome.capture:
        return [tr("Capture would be on for you in this clone.")]
    return [tr("Capture would be off for you in this clone.")]


def _print_section(title: str, lines: list[str]) -> None:
    if lines:
        say()
        styled((title, "bold"))
        for line in lines:
            say(f"  {line}")
