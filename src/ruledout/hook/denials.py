"""What the guard says: to the agent when it stops a call, and to the user when it asks or was overridden."""

from __future__ import annotations

from ruledout.context.record_text import marked
from ruledout.context.said_once import said_once
from ruledout.guard import policy
from ruledout.locales.translation import tr
from ruledout.memory.visibility import for_agent
from ruledout.rules.all_kinds import PACKAGE, describe
from ruledout.text import quoting
from ruledout.text.plain import clip, one_line
from ruledout.text.user_flag import with_user_flag

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.guard.engine import Finding, Judgement
    from ruledout.memory.memory import Memory

MOST_RECORDS = 3
_MOST_LINES = 3
_REASON_BYTES = 300
_QUOTE_BYTES = 160


def expired(memory: Memory, file: str) -> str:
    folder = next((each for each in memory.folders() if file.startswith(f"{each}/")), memory.config.store)
    denial = tr(
        "ruledout: this would show a decision record that has expired. It no longer holds, so carry on "
        "without it. To search, leave out the records' folder (`--exclude-dir={folder}`), or use `rg`, which "
        "skips expired ones in the store. `decisions_check`, `ruledout why` and `ruledout list` give the "
        "records in force. If the user wants you to see it, they can name the record or the command in a prompt.",
        folder=quoted(folder.rpartition("/")[2]),
    )
    return _for_the_store_of(memory, denial)


def ruled_out(memory: Memory, findings: list[Finding]) -> str:
    """Tell an agent why its call was stopped, and what to do next."""
    groups = _by_record(findings)
    response = policy.response_to(groups[0][0])
    if response == "block":
        opening = tr("ruledout blocked this call, and nothing was changed.")
        ending = tr(
            "Trying again will not help, and do not work around it. If the record should no longer hold, tell "
            "the user: they can replace it with `ruledout add TITLE --why REASON --supersedes {id}`.",
            id=quoting.quoted(groups[0][0].record.id),
        )
    else:
        opening = tr("ruledout paused this call, and nothing was changed.")
        ending = _after_a_pause(groups, needs_consent=response == "ask")
    return "\n\n".join((opening, *_accounts(memory, groups), _for_the_store_of(memory, ending)))


def question(memory: Memory, findings: list[Finding]) -> str:
    """Put a call to a person. Where nobody is there to answer, the agent reads this."""
    return "\n\n".join(
        (tr("ruledout: this needs a person's consent."), *_accounts(memory, _by_record(findings)))
    )


def sent_back(memory: Memory, findings: list[Finding]) -> str:
    """Tell an agent what its turn has left in the work tree."""
    if memory.repo.is_personal:
        opening = tr(
            "before you finish: what changed during this turn goes against the user's personal records."
        )
    else:
        opening = tr("before you finish: what changed during this turn goes against the team's records.")
    ending = tr(
        "Put it right. If it is meant, or is not your doing, leave it and tell the user. This is said only once."
    )
    return "\n\n".join((opening, *_accounts(memory, _by_record(findings)), ending))


def pushed_through(finding: Finding) -> str:
    return tr(
        'ruledout: after a pause, the agent went ahead with {target} ({where}), against "{title}" ({file}).',
        target=quoted(finding.rule.value),
        where=finding.path if finding.line else where(finding),
        title=quoted(finding.record.title),
        file=finding.record.file,
    )


def where(finding: Finding) -> str:
    quote = f"`{quoted(finding.text)}`"
    return f"{finding.path}:{finding.line} {quote}" if finding.line else quote


def quoted(text: str) -> str:
    return clip(one_line(text), _QUOTE_BYTES)


def _for_the_store_of(memory: Memory, hint: str) -> str:
    return with_user_flag(hint) if memory.repo.is_personal else hint


def _by_record(findings: list[Finding]) -> list[list[Finding]]:
    """Group the findings, the firmest record first."""
    firmest_first = ("block", "ask", "pause")
    groups: dict[str, list[Finding]] = {}
    for finding in sorted(
        findings, key=lambda each: (firmest_first.index(policy.response_to(each)), each.rule.is_inferred)
    ):
        groups.setdefault(finding.record.file, []).append(finding)
    return list(groups.values())


def _accounts(memory: Memory, groups: list[list[Finding]]) -> list[str]:
    shown = [group[:_MOST_LINES] for group in groups[:MOST_RECORDS]]
    parts = [for_agent(memory, _account(group)) for group in shown]
    unshown = {each.rule.value for group in groups for each in group}
    unshown -= {each.rule.value for group in shown for each in group}
    if unshown:
        parts.append(tr("Also ruled out here: {targets}.", targets=quoted(", ".join(sorted(unshown)))))
    return parts


def _account(findings: list[Finding]) -> str:
    """Give one record's rule, its reason, what matched, and what to do instead."""
    record = said_once(findings[0].record, quoted(findings[0].record.title))
    named = findings[0].rule.value.casefold()
    own_reason = next((reason for option, reason in record.alternatives if named in option.casefold()), "")
    reason = " ".join(filter(None, (record.why, own_reason)))
    lines = [tr("Why: {text}", text=_brief(reason))] if reason else []
    for each in findings:
        target = each.rule.value if each.rule.kind in (PACKAGE, "pattern") else describe(each.rule)
        lines.append(tr("Matched {target}: {where}", target=quoted(target), where=where(each)))
    if record.instead:
        lines.append(tr("Instead: {text}", text=_brief(record.instead)))
    elif record.decision:
        lines.append(tr("Decided: {text}", text=_brief(record.decision)))
    lines.append(tr("File: {text}", text=record.file))
    return "\n  ".join((marked(record, quoted(record.title)), *lines))


def _after_a_pause(groups: list[list[Finding]], *, needs_consent: bool) -> str:
    if needs_consent:
        way_on = tr(
            "This needs the user's consent. Ask them, unless they have given it. Then repeat the "
            "call: it will go through."
        )
    else:
        way_on = tr(
            "Follow the record. If its reason does not apply here, or the user wants this anyway, tell them so "
            "and repeat the call: it will go through, and they will be shown that."
        )
    seen_by_check = [
        first.record.id
        for first, *_ in groups[:MOST_RECORDS]
        if first.rule.kind not in ("command", "read") and first.record.kept_in != "personal"
    ]
    if not seen_by_check:
        return way_on
    trailers = (f"Decision-Exception: {record_id} {tr('<reason>')}" for record_id in seen_by_check)
    return "\n".join((f"{way_on} {tr('Then end the commit message with:')}", *trailers))


def _brief(text: str) -> str:
    return clip(one_line(text[: 2 * _REASON_BYTES]), _REASON_BYTES)


def unjudged(judgement: Judgement) -> list[str]:
    """Name, for the user, each file that has a rule's words and could not be held against it."""
    return [
        tr(
            'ruledout could not check {file} against "{title}": {cause}.',
            file=each.path,
            title=quoted(each.suspects[0].title),
            cause=each.cause.rstrip("."),
        )
        for each in judgement.unjudged
        if each.suspects
    ]
