"""`try`: what the hook would say to a command, an edit or a prompt."""

import os
import shlex
import shutil
import sys
import textwrap

import click

from ruledout.cli import common, progress
from ruledout.errors import RuledoutError
from ruledout.guard import policy
from ruledout.guard.engine import Finding
from ruledout.hook.rounds import reply_from
from ruledout.hook.script import Script
from ruledout.hook.session import TRIAL
from ruledout.hook.stores import stores_for
from ruledout.hook.visit import Trial
from ruledout.hosts import edits
from ruledout.hosts.events import Event, Reply
from ruledout.locales.translation import phrase, tr
from ruledout.records.fields import record_json
from ruledout.rules.all_kinds import describe


@click.command("try", context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="[COMMAND]", nargs=-1)
@click.option(
    "--path", metavar="FILE", help="Try writing this file. Its new text is read from standard input."
)
@click.option("--prompt", metavar="TEXT", help="Try sending this prompt.")
@common.json_option
@common.root_option
def try_command(words: tuple[str, ...], path: str | None, prompt: str | None, as_json: bool) -> None:
    """Show what an agent would be told, and why.

    Nothing is run or written, and nothing is counted in `stats`.

    \b
    Examples:
      ruledout try "git push --force"
      ruledout try --prompt "add Redis for sessions"
    """
    if [bool(words), path is not None, prompt is not None].count(True) != 1:
        raise click.UsageError(tr("Give one thing to try: a COMMAND, --path or --prompt."))
    memory = common.current_memory()
    for flaw in memory.flaws():
        common.warn(flaw)
    event = _event(words, path, prompt)
    script, trial = Script(event.command, event.cwd), Trial(findings=[], shown=[])
    with progress.waiting(phrase("Checking")):
        reply = reply_from(stores_for(event, script) or [memory.repo], event, script, "", trial)
    if as_json:
        common.print_json(_as_json(reply, trial))
    else:
        _print(reply, trial, is_a_prompt=prompt is not None)


def _event(words: tuple[str, ...], path: str | None, prompt: str | None) -> Event:
    event = Event(
        host="", kind="before_tool", session=TRIAL, cwd=common.start_folder(), can_notify=False, can_ask=True
    )
    if prompt is not None:
        return event.but(kind="prompt", text=prompt)
    if path is None:
        return event.but(command=words[0] if len(words) == 1 else shlex.join(words))
    if sys.stdin.isatty():
        common.tell(tr("Type the file's new text, then Ctrl-D (on Windows, Ctrl-Z and Enter)."))
    text = sys.stdin.buffer.read().decode(errors="replace")
    try:
        change = edits.change(os.path.normpath(os.path.join(event.cwd, path)), lambda _: text)
    except edits.UnknownResultError as error:
        raise RuledoutError(tr("{path} was not checked: {cause}.", path=path, cause=error)) from None
    return event.but(changes=(change,))


def _print(reply: Reply, trial: Trial, *, is_a_prompt: bool) -> None:
    if reply.denial:
        common.styled((tr("Stopped. The agent would be told:"), "red"))
    elif reply.question:
        common.styled((tr("Stopped. A person would be asked:"), "yellow"))
    elif reply.context:
        common.styled(
            (
                tr("The agent would be told:") if is_a_prompt else tr("Passes. The agent would be told:"),
                "green",
            )
        )
    else:
        common.styled(
            (tr("No record bears on it.") if is_a_prompt else tr("Passes: no record stops it."), "green")
        )
    if told := reply.denial or reply.question or reply.context:
        common.say(f"\n{_fitted(told)}")
    for finding in trial.findings:
        if policy.response_to(finding) == "ignore":
            common.say(
                tr('It would go against "{title}", but lies outside its scope.', title=finding.record.title)
            )
    if reply.notice:
        common.warn(reply.notice)


def _fitted(text: str) -> str:
    """On a terminal, break long lines between words. The agent, and a pipe, get them whole."""
    if not sys.stdout.isatty():
        return text
    width = shutil.get_terminal_size().columns
    return "\n".join(
        textwrap.fill(
            line, width, subsequent_indent=" " * (len(line) - len(line.lstrip())), break_on_hyphens=False
        )
        for line in text.split("\n")
    )


def _as_json(reply: Reply, trial: Trial) -> dict[str, object]:
    findings = [finding for finding in trial.findings if policy.response_to(finding) != "ignore"]
    records = {record.file: record for record in (*(finding.record for finding in findings), *trial.shown)}
    return {
        "stopped": bool(reply.denial or reply.question),
        "records": [
            {
                **record_json(record),
                "findings": [_finding_json(each) for each in findings if each.record.file == file],
            }
            for file, record in records.items()
        ],
        "message": reply.denial or reply.question or reply.context,
        "warnings": reply.notice.splitlines(),
    }


def _finding_json(finding: Finding) -> dict[str, object]:
    return {
        "path": finding.path,
        "line": finding.line,
        "text": finding.text,
        "rule": describe(finding.rule),
        "response": policy.response_to(finding),
    }
