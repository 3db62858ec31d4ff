"""Porque's own flags of `capture`: `--hook` and `--session`."""

from typing import TYPE_CHECKING

import click

from ruledout.cli.common import current_repo, given_root, tell
from ruledout.errors import RuledoutError
from ruledout.hook.main import run_and_exit
from ruledout.locales.translation import tr
from ruledout.repo import consent

if TYPE_CHECKING:
    from ruledout.hosts.conversations import Transcript


def _act_as_stop_hook(_ctx: click.Context, _param: click.Parameter, is_given: bool) -> None:
    """Answer Claude Code's event as `hook claude-code` does, and exit 0: any other code disturbs the agent.

    A hook line is committed, so it does not stand for this user's consent to capture.
    """
    if not is_given:
        return
    repo = current_repo()
    if not (consent.is_given(repo, consent.CAPTURE) or consent.is_given(repo, consent.NO_CAPTURE)):
        tell(tr("Capture is off in this clone until you run `ruledout init`."))
    run_and_exit("claude-code", [], given_root())


porque_hook_option = click.option(
    "--hook", is_flag=True, hidden=True, expose_value=False, callback=_act_as_stop_hook
)


def of_session(transcripts: "list[Transcript]", session: str | None, *, is_named: bool) -> "list[Transcript]":
    """Return the conversations whose session id starts with `session`.

    A transcript that the user named is always read, and its records give `session` as their source.
    """
    if not session:
        return transcripts
    if is_named:
        for transcript in transcripts:
            transcript.opening = transcript.opening.but(session=session)
        return transcripts
    found = [transcript for transcript in transcripts if transcript.opening.session.startswith(session)]
    if not found:
        raise RuledoutError(
            tr(
                "No conversation in this repository has the session `{session}`. Give its file with --transcript.",
                session=session,
            )
        )
    return found
