"""`init` and `uninstall`."""

from typing import TYPE_CHECKING, Any

import click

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
from ruledout.locales.translation import languages

if TYPE_CHECKING:
    from ruledout.setup.install import Outcome, Request
    from ruledout.setup.plan import File

_HOST_CHOICES = (*HOSTS, "all", "none")
_OTHER_NAMES = {program: host for host in HOSTS if (program := wiring_of(host).program)}
_WOULD = {"created": "would create", "changed": "would change", "removed": "would remove"}
_COLOURS = {"created": "green", "changed": "yellow", "removed": "red"}

_dry_run_option = click.option("--dry-run", is_flag=True, help="List what would change, and change nothing.")


def _read_hosts(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> list[str] | None:
    choice = click.Choice(_HOST_CHOICES, case_sensitive=False)
    named = {
        choice.convert(_OTHER_NAMES.get(name.lower(), name), param, ctx) for name in split_commas(values)
    }
    if "none" in named and len(named) > 1:
        raise click.BadParameter("`none` cannot go with another host.")
    return [host for host in HOSTS if named & {host, "all"}] if named else None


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
def init_command(*, no_hook: bool, as_json: bool, **options: Any) -> None:
    """Set up the store, and connect your agents to it.

    Asks nothing, leaves the rest of each settings file as it is, and changes nothing when run again.

    \b
    Examples:
      ruledout init
      ruledout init --host codex --host cursor --dry-run
      ruledout init --user --no-capture
    """
    from dataclasses import asdict

    from ruledout.setup.first_step import look_around
    from ruledout.setup.install import Request, install, still_to_do

    request = Request(hooks=not no_hook, **options)
    outcome = install(current_repo(), request)
    found = look_around(outcome.memory, outcome.warnings.append)
    to_do = still_to_do(outcome.memory.repo, outcome.hosts) if request.hooks else []
    for warning in outcome.warnings:
        warn(warning)
    if as_json:
        print_json(
            {
                "dry_run": request.dry_run,
                "hosts": outcome.hosts,
                "files": _files_json(outcome.files, outcome.git_hooks),
                "capture": outcome.capture and outcome.memory.config.capture != "off",
                "to_do": to_do,
                "warnings": outcome.warnings,
                "found": asdict(found),
                "next": found.next_command(),
            }
        )
        return
    _print_changes(outcome, request)
    if request.dry_run and request.git_hook:
        say("Would also add the git hooks.")
    _print_section("Still to do", to_do)
    say()
    for line in _about_capture(outcome, request):
        say(line)
    _print_section("Found here", found.in_words())
    if not request.dry_run:
        say()
        styled(("Next: ", ""), (found.next_command(), "bold"))


@click.command("uninstall")
@click.option("--user", "for_user", is_flag=True, help="Undo `init --user` instead.")
@_dry_run_option
@json_option
@root_option
def uninstall_command(*, for_user: bool, dry_run: bool, as_json: bool) -> None:
    """Take out what `init` put in. Records stay.

    \b
    Examples:
      ruledout uninstall --dry-run
      ruledout uninstall --user
    """
    from ruledout.setup.uninstall import uninstall

    removal = uninstall(current_repo(), for_user=for_user, dry_run=dry_run)
    for name in removal.kept:
        warn(f"{name} keeps an entry for ruledout that `init` did not write.")
    if as_json:
        print_json({"dry_run": dry_run, "files": _files_json(removal.files, removal.git_hooks)})
    elif removal.files or removal.git_hooks:
        say(f"{'Would take' if dry_run else 'Took'} ruledout out. Records are kept.")
        _print_files(_files_json(removal.files, removal.git_hooks), dry_run=dry_run)
    elif removal.was_switched_on and not for_user:
        would = "would be" if dry_run else "are now"
        say(
            f"No file here holds ruledout. Capture, and what `init --user` installed, {would} off in this clone."
        )
    else:
        say(f"Nothing to take out of {'your own settings' if for_user else 'this repository'}.")


def _files_json(files: "list[File]", git_hooks: list[str]) -> list[dict[str, str]]:
    rows = [(file.name, file.action, ", ".join(file.holds)) for file in files]
    rows += [(current_repo().relative(path) or path, "changed", "git hook") for path in git_hooks]
    return [{"path": path, "action": action, "what": what} for path, action, what in rows]


def _print_changes(outcome: "Outcome", request: "Request") -> None:
    titles = ", ".join(wiring_of(host).title for host in outcome.hosts)
    for_hosts = f" for {titles}" if titles else ""
    files = _files_json(outcome.files, outcome.git_hooks)
    if not files:
        say(f"Already set up{for_hosts}. No file changed.")
        return
    say(f"{'Would set' if request.dry_run else 'Set'} up{for_hosts}.")
    _print_files(files, dry_run=request.dry_run)
    if request.for_user:
        say("These act only in clones where you have run `ruledout init`, with or without --user.")
    elif outcome.files and not request.dry_run:
        say("Commit these files to share them. A teammate without ruledout is never blocked.")


def _print_files(files: list[dict[str, str]], *, dry_run: bool) -> None:
    width = max(len(file["path"]) for file in files)
    for file in files:
        action = _WOULD[file["action"]] if dry_run else file["action"]
        styled(
            (f"  {action}  ", _COLOURS[file["action"]]),
            (f"{file['path']:{width}}  ", ""),
            (file["what"], "dim"),
        )


def _about_capture(outcome: "Outcome", request: "Request") -> list[str]:
    from ruledout.capture.status import describe

    memory = outcome.memory
    if request.dry_run and memory.config.capture != "off":
        return [f"Capture would be {'on' if outcome.capture else 'off'} for you in this clone."]
    return describe(memory.repo, memory.config)


def _print_section(title: str, lines: list[str]) -> None:
    if lines:
        say()
        styled((title, "bold"))
        for line in lines:
            say(f"  {line}")
