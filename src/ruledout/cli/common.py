"""What all commands share: finding the repository, and printing."""

import json
import os
import sys
from collections.abc import Iterable
from functools import partial

import click

from ruledout.cli import progress
from ruledout.locales.translation import ENGLISH, phrase, speak, tr
from ruledout.memory.memory import Memory, open_memory
from ruledout.repo.config_files import configured_language
from ruledout.repo.root import Repo, find_repo, has_records, real_path
from ruledout.repo.state import user_config_dir
from ruledout.text.plain import comma_separated, printable
from ruledout.text.user_flag import with_user_flag

_ROOT = "ruledout.root"
_VERSION_TOLD = "ruledout.version_told"
_USER = "ruledout.user"
_SOURCES = "ruledout.sources"


def speak_as_configured(folder: str) -> None:
    """Use the language of the repository around `folder`, even for what is said before its records are open."""
    speak(partial(_language_around, folder))


def _language_around(folder: str) -> str:
    try:
        return configured_language(find_repo(folder).but(is_personal=is_for_the_user()))
    except OSError:  # the working folder is gone, which the command reports
        return ENGLISH


def _remember_root(ctx: click.Context, _param: click.Parameter, folder: str | None) -> None:
    if folder is None or (ctx.resilient_parsing and not os.path.isdir(folder)):
        return
    if not os.path.isdir(folder):
        raise click.BadParameter(printable(tr("{path} is not a folder.", path=folder)))
    ctx.meta[_ROOT] = folder
    speak_as_configured(folder)


def _remember_user(ctx: click.Context, _param: click.Parameter, is_given: bool) -> None:
    ctx.meta[_USER] = is_given


def _remember_sources(ctx: click.Context, _param: click.Parameter, folders: tuple[str, ...]) -> None:
    ctx.meta[_SOURCES] = tuple(real_path(os.path.expanduser(folder)) for folder in folders)
    for typed, folder in zip(folders, ctx.meta[_SOURCES], strict=True):
        if not (typed and os.path.isdir(folder)) and not ctx.resilient_parsing:
            raise click.BadParameter(printable(tr("{path} is not a folder.", path=typed)))


root_option = click.option(
    "--root",
    metavar="DIR",
    shell_complete=click.Path(file_okay=False).shell_complete,
    callback=_remember_root,
    expose_value=False,
    is_eager=True,
    help="Act as if started in DIR.",
)
user_option = click.option(
    "--user",
    is_flag=True,
    callback=_remember_user,
    expose_value=False,
    is_eager=True,
    help="Use your personal records, which hold in every repository.",
)
source_option = click.option(
    "--source",
    metavar="DIR",
    multiple=True,
    shell_complete=click.Path(file_okay=False).shell_complete,
    callback=_remember_sources,
    expose_value=False,
    help="Also use the records in DIR, such as a clone that an organisation shares. Repeatable.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
model_option = click.option(
    "--model", metavar="M", help="claude[:NAME], codex[:NAME], anthropic:NAME, openai:NAME or none."
)


def given_root() -> str | None:
    """Return the folder of --root, if it was given."""
    folder: str | None = click.get_current_context().meta.get(_ROOT)
    return folder


def start_folder() -> str:
    """Return the folder at which paths typed by the user begin."""
    return os.path.abspath(given_root() or os.curdir)


def is_for_the_user() -> bool:
    """Tell whether --user has chosen the personal records."""
    ctx = click.get_current_context(silent=True)
    return bool(ctx and ctx.meta.get(_USER))


def current_repo() -> Repo:
    repo = find_repo(start_folder())
    if not is_for_the_user():
        return repo.but(given_sources=click.get_current_context().meta.get(_SOURCES, ()))
    if not (
        repo.git_dir or has_records(repo)
    ):  # such as the home folder, whose files must not be gone through
        repo = Repo(root=real_path(user_config_dir()))
    return repo.personal()


@progress.waiting(phrase("Reading the records"))
def current_memory(*, warn_unreadable: bool = True) -> Memory:
    """Open the repository's records, and warn of each one that cannot be read."""
    memory = open_memory(current_repo())
    warn_of_version(memory)
    if warn_unreadable:
        for problem in memory.problems():
            warn(tr("skipped {problem}", problem=problem))
    return memory


def warn_of_version(memory: Memory) -> None:
    """Warn if the config asks for another ruledout: once, though a command may open the records twice."""
    told = click.get_current_context().meta.setdefault(_VERSION_TOLD, set())
    for message in memory.version_warnings():
        if message not in told:
            told.add(message)
            warn(message)


def complete_id(ctx: click.Context, _param: click.Parameter, typed: str) -> list[str]:
    """Return the ids that the shell offers for what has been typed."""
    with ctx.scope(cleanup=False):
        ids = open_memory(current_repo()).ids()
    return [record_id for record_id in ids if typed.casefold() in record_id.casefold()]


def split_commas(values: Iterable[str]) -> tuple[str, ...]:
    """Read `--tags a,b --tags c` as three values."""
    return tuple(dict.fromkeys(item for value in values for item in comma_separated(value)))


def is_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def say(text: str = "") -> None:
    """Print a result. Styling goes through `styled`, since this removes every escape."""
    _print(printable(text))


def as_hint(text: str) -> str:
    """Return a text whose commands act on the same records as this one."""
    return with_user_flag(text) if is_for_the_user() else text


def styled(*parts: tuple[str, str]) -> None:
    """Print one line of (text, style) parts. A style is "", "bold", "dim" or a colour."""
    _print("".join(_style(printable(text), style) for text, style in parts))


def _style(text: str, style: str) -> str:
    if not style or os.environ.get("NO_COLOR"):
        return text
    if style == "bold":
        return click.style(text, bold=True)
    if style == "dim":
        return click.style(text, dim=True)
    return click.style(text, fg=style)


def tell(text: str) -> None:
    """Print what is not a result: progress, hints, next steps."""
    _print(printable(as_hint(text)), err=True)


def warn(text: str) -> None:
    tell(tr("Warning: {text}", text=text))


def print_json(value: object) -> None:
    # Indenting is several times slower, and only a person needs it.
    _print(json.dumps(value, indent=2 if sys.stdout.isatty() else None))


def _print(text: str, *, err: bool = False) -> None:
    with progress.hidden():
        click.echo(text, err=err)
