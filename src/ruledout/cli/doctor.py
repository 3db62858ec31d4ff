"""`doctor`: print what the checks of the set-up found."""

from dataclasses import asdict

import click

from ruledout.cli import progress
from ruledout.cli.common import current_repo, json_option, print_json, root_option, say, styled
from ruledout.hosts.registry import wiring_of
from ruledout.locales.translation import phrase, tr, tr_n
from ruledout.records.record import State
from ruledout.setup.diagnosis import Diagnosis, Findings, HostStatus
from ruledout.setup.doctor import diagnose


@click.command("doctor")
@json_option
@root_option
@progress.waiting(phrase("Checking"))
def doctor_command(as_json: bool) -> None:
    """Check the records, each agent's set-up, and capture.

    Exits 1 on a problem. Advice alone does not fail.

    \b
    Examples:
      ruledout doctor
      ruledout doctor --json
    """
    diagnosis = diagnose(current_repo())
    if as_json:
        fields = asdict(diagnosis)
        print_json({"ok": not diagnosis.findings.problems, **fields.pop("findings"), **fields})
    else:
        _print(diagnosis)
    if diagnosis.findings.problems:
        raise SystemExit(1)


def _print(diagnosis: Diagnosis) -> None:
    styled((tr("Records:"), "bold"), (f" {_about_records(diagnosis)}", ""))
    for folder, counts in diagnosis.stores.items():
        in_words = _in_words(counts) or tr("none yet")
        styled((tr("Records in {folder}:", folder=folder), "bold"), (f" {in_words}", ""))
    if any(diagnosis.personal.values()):
        styled((tr("Personal records:"), "bold"), (f" {_in_words(diagnosis.personal)}", ""))
    for status in diagnosis.hosts:
        say()
        styled((wiring_of(status.host).title, "bold"))
        for line in _about_host(status):
            say(f"  {line}")
    say()
    for line in diagnosis.capture:
        say(line)
    say()
    for message in diagnosis.findings.advice:
        styled((tr("Advice:"), "yellow"), (f" {message}", ""))
    for message in diagnosis.findings.problems:
        styled((tr("Problem:"), "red"), (f" {message}", ""))
    say(_verdict(diagnosis.findings))


def _about_records(diagnosis: Diagnosis) -> str:
    if not diagnosis.records:
        return tr("not read")
    parts = [_in_words(diagnosis.records)]
    if diagnosis.unreadable:
        parts.append(tr_n("{number} cannot be read", "{number} cannot be read", diagnosis.unreadable))
    if diagnosis.missing:
        parts.append(tr("those of {folders} are missing here", folders=", ".join(diagnosis.missing)))
    return "; ".join(filter(None, parts)) or tr("none yet")


def _in_words(counts: dict[State, int]) -> str:
    words = {
        "live": tr_n("{number} live", "{number} live", counts["live"]),
        "proposed": tr_n("{number} proposed", "{number} proposed", counts["proposed"]),
        "expired": tr_n("{number} expired", "{number} expired", counts["expired"]),
        "retired": tr_n("{number} retired", "{number} retired", counts["retired"]),
        "superseded": tr_n("{number} superseded", "{number} superseded", counts["superseded"]),
    }
    return ", ".join(words[state] for state, number in counts.items() if number)


def _about_host(status: HostStatus) -> list[str]:
    if not (status.hooks or status.mcp or status.last_fired):
        return [tr("not set up: `ruledout init --host {host}` does it", host=status.host)]
    rows = {tr("MCP server"): ", ".join(status.mcp) or tr("none")}
    if status.hooks or status.last_fired:
        rows[tr("hooks")] = ", ".join(status.hooks) or tr("from a plugin, or another host")
        rows[tr("last fired")] = status.last_fired or tr("never: {cause}", cause=status.likely_cause)
    else:
        rows[tr("hooks")] = tr("none")
    width = max(map(len, rows))
    return [f"{label:{width}}  {value}" for label, value in rows.items()]


def _verdict(findings: Findings) -> str:
    if findings.problems:
        return tr_n("{number} problem found.", "{number} problems found.", len(findings.problems))
    if findings.doubts:
        return tr("Nothing is broken, but some records may not take effect: see the advice above.")
    return tr("No problems found.")
