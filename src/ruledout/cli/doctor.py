"""`doctor`."""

from typing import TYPE_CHECKING

import click

from ruledout.cli.common import current_repo, json_option, print_json, root_option, say, styled
from ruledout.hosts.registry import wiring_of
from ruledout.text.plain import count

if TYPE_CHECKING:
    from ruledout.setup.diagnosis import Diagnosis, HostStatus


@click.command("doctor")
@json_option
@root_option
def doctor_command(as_json: bool) -> None:
    """Check the records, each agent's set-up, and capture.

    Exits 1 on a problem. Advice alone does not fail.

    \b
    Examples:
      ruledout doctor
      ruledout doctor --json
    """
    from dataclasses import asdict

    from ruledout.setup.doctor import diagnose

    diagnosis = diagnose(current_repo())
    if as_json:
        fields = asdict(diagnosis)
        print_json({"ok": not diagnosis.findings.problems, **fields.pop("findings"), **fields})
    else:
        _print(diagnosis)
    if diagnosis.findings.problems:
        raise SystemExit(1)


def _print(diagnosis: "Diagnosis") -> None:
    states = ", ".join(f"{number} {state}" for state, number in diagnosis.records.items() if number)
    styled(("Records: ", "bold"), (states or ("none yet" if diagnosis.records else "not read"), ""))
    for status in diagnosis.hosts:
        say()
        styled((wiring_of(status.host).title, "bold"))
        for line in _about(status):
            say(f"  {line}")
    say()
    for line in diagnosis.capture:
        say(line)
    findings = diagnosis.findings
    say()
    for label, colour, messages in (
        ("Advice", "yellow", findings.advice),
        ("Problem", "red", findings.problems),
    ):
        for message in messages:
            styled((f"{label}: ", colour), (message, ""))
    say(f"{count(len(findings.problems), 'problem')} found." if findings.problems else "No problems found.")


def _about(status: "HostStatus") -> list[str]:
    if not (status.hooks or status.mcp or status.last_fired):
        return [f"not set up: `ruledout init --host {status.host}` does it"]
    lines = [f"MCP server  {', '.join(status.mcp) or 'none'}"]
    if status.hooks or status.last_fired:
        lines.append(f"hooks       {', '.join(status.hooks) or 'from a plugin, or another host'}")
        lines.append(f"last fired  {status.last_fired or f'never: {status.likely_cause}'}")
    else:
        lines.append("hooks       none")
    return lines
