"""What the guard says: to the agent when it stops a call, and to the user when the agent goes ahead."""

from __future__ import annotations

from ruledout.guard import policy
from ruledout.locales.translation import phrase, tr
from ruledout.text.plain import clip, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.guard.engine import Finding
    from ruledout.memory.memory import Memory

MOST_RECORDS = 3
_MOST_LINES = 3
_RECORD_BYTES = 900
_QUOTE_BYTES = 160

_EXPIRED = phrase(
    "ruledout: this would show a decision record that has expired. It no longer holds, so carry on "
    "without it. To search, leave out the records' folder (`--exclude-dir={folder}`), or use `rg`, which "
    "skips expired ones in the store. `decisions_check`, `ruledout why` and `ruledout list` give the "
    "records in force. If the user wants you to see it, they can name the record or the command in a prompt."
)
_PUSHED_THROUGH = phrase(
    'ruledout: after a pause, the agent went ahead with {target} ({where}), against "{title}" ({file}).'
)
_PAUSED = phrase(
    "ruledout paused this call, and nothing was changed: it brings in something that the team ruled out."
)
_BLOCKED = phrase(
    "ruledout blocked this call, and nothing was changed: it brings in something that the team ruled out."
)


_AFTER_A_PAUSE = phrase(
    "Next: follow the record. If its reason does not apply here, or the user wants this anyway, tell them "
    "so and repeat the call: it will go through, and they will be shown that. Then end the commit message "
    "with this trailer, so that `ruledout check` accepts it:"
)

_AFTER_A_BLOCK = phrase(
    "Next: follow the record. Trying again will not help, and do not work around it. If it should no "
    "longer hold, tell the user: they can replace it with `ruledout add TITLE --why REASON --supersedes "
    "{id}`."
)


def expired(memory: Memory, file: str) -> str:
    folder = next((each for each in memory.folders() if file.startswith(f"{each}/")), memory.config.store)
    return tr(_EXPIRED, folder=quoted(folder.rpartition("/")[2]))


def ruled_out(memory: Memory, findings: list[Finding]) -> str:
    from ruledout.context.record_text import in_full

    by_record: dict[str, list[Finding]] = {}
    for finding in sorted(
        findings, key=lambda found: (policy.response_to(found) != "block", found.rule.is_inferred)
    ):
        by_record.setdefault(finding.record.file, []).append(finding)
    groups = list(by_record.values())
    shown, first = groups[:MOST_RECORDS], groups[0][0]
    is_blocked = policy.response_to(first) == "block"
    parts = [tr(_BLOCKED if is_blocked else _PAUSED)]
    for group in shown:
        matched = (
            tr("  Matched {target}: {where}", target=quoted(f.rule.value), where=_where(f))
            for f in group[:_MOST_LINES]
        )
        parts.append("\n".join((in_full(memory, group[0].record, _RECORD_BYTES), *matched)))
    unshown = {f.rule.value for f in findings} - {
        f.rule.value for group in shown for f in group[:_MOST_LINES]
    }
    if unshown:
        parts.append(tr("Also ruled out here: {targets}.", targets=quoted(", ".join(sorted(unshown)))))
    if is_blocked:
        return "\n\n".join((*parts, tr(_AFTER_A_BLOCK, id=first.record.id)))
    trailers = (tr("Decision-Exception: {id} <reason>", id=group[0].record.id) for group in shown)
    return "\n\n".join((*parts, "\n".join((tr(_AFTER_A_PAUSE), *trailers))))


def pushed_through(finding: Finding) -> str:
    where = finding.path if finding.line else _where(finding)
    title, file = quoted(finding.record.title), finding.record.file
    return tr(_PUSHED_THROUGH, target=quoted(finding.rule.value), where=where, title=title, file=file)


def _where(finding: Finding) -> str:
    quote = f"`{quoted(finding.text)}`"
    return f"{finding.path}:{finding.line} {quote}" if finding.line else quote


def quoted(text: str) -> str:
    return clip(one_line(text), _QUOTE_BYTES)
