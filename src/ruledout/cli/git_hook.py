"""`ruledout git-hook`: what git runs while a commit message is written."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from ruledout.cli.common import current_repo, root_option, warn
from ruledout.history.trailers import after_editing, before_editing
from ruledout.locales.translation import tr

_message_file = click.argument("file", type=click.Path(path_type=Path, readable=False))


@click.group("git-hook")
@root_option
def git_hook_command() -> None:
    """Add `Decision: ID` trailers to commit messages.

    A commit gets one for each record that it adds or changes. These commands never fail a commit.

    \b
    Examples:
      ruledout init --git-hook
      ruledout git-hook prepare-commit-msg .git/COMMIT_EDITMSG message
    """


@git_hook_command.command("prepare-commit-msg", short_help="For a message that is already written.")
@_message_file
@click.argument("source", default="", envvar="PRE_COMMIT_COMMIT_MSG_SOURCE")
@click.argument("sha", required=False, expose_value=False)
@root_option
def prepare_commit_msg(file: Path, source: str) -> None:
    """Add trailers to a message that is already written, as with `git commit -m`.

    \b
    Examples:
      ruledout git-hook prepare-commit-msg .git/COMMIT_EDITMSG message
    """
    with _never_failing():
        before_editing(current_repo(), file.absolute(), source)


@git_hook_command.command("commit-msg", short_help="For a message that was typed in the editor.")
@_message_file
@root_option
def commit_msg(file: Path) -> None:
    """Add trailers to a message that was just typed in the editor.

    \b
    Examples:
      ruledout git-hook commit-msg .git/COMMIT_EDITMSG
    """
    with _never_failing():
        after_editing(current_repo(), file.absolute())


@contextmanager
def _never_failing() -> Iterator[None]:
    """Turn any failure into a warning, since an exit code would stop the user's commit."""
    try:
        yield
    except Exception as error:
        warn(tr("ruledout added no Decision trailer: {cause}", cause=error))
