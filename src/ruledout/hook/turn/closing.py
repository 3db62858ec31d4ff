"""At the end of a turn, hold what it changed against the records, and send the agent back once."""

from __future__ import annotations

import os

from ruledout.check.blobs import Blobs, open_blobs
from ruledout.errors import RuledoutError
from ruledout.guard import policy
from ruledout.guard.action import of_changes
from ruledout.guard.engine import Finding, Judgement, judge
from ruledout.guard.rulebook import Rulebook
from ruledout.hook import denials
from ruledout.hook.objection import overridden_key
from ruledout.hook.session import Session
from ruledout.hook.turn.baseline import Baseline
from ruledout.hook.turn.changes import Turn
from ruledout.hook.turn.folder import questions
from ruledout.hook.turn.status import Status
from ruledout.hosts.dispatch import latest_rewind
from ruledout.hosts.events import OUR_MARK, Event, Reply
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory, open_memory
from ruledout.repo import ledger
from ruledout.repo.change import Change
from ruledout.repo.root import Repo, stores_above
from ruledout.repo.state import personal_views
from ruledout.rules.subjects import Work


def replies_to(
    event: Event, top: Repo, baseline: Baseline, status: Status, origins_file: str
) -> list[tuple[Repo, Reply]]:
    """Return a reply from each store that is above a changed file, and from the user's own records."""
    replies = []
    with open_blobs(top) as blobs:
        ahead = _opened_ahead(top, blobs) if status.is_slow else None
        turn = Turn(top, baseline, status, blobs, origins_file)
        folders = {os.path.dirname(top.path(path)) for path in turn.paths}
        stores = {repo.root: repo for folder in sorted(folders) for repo in stores_above(folder)}
        for repo in (*personal_views([top]), *stores.values()):
            try:
                memory = ahead if ahead and ahead.repo == repo else open_memory(repo, patience_seconds=1)
            except RuledoutError as error:  # which must not keep the other records from holding
                if Session.of_the_user(repo, event.session).claim(f"trouble {error}", if_unwritable=True):
                    replies.append((repo, Reply(notice=f"{OUR_MARK}{error}")))
                continue
            if memory.config.end_of_turn and repo.git_top == top.root:
                judgement = _judgement(memory, turn, top)
                replies.append((repo, _reply(event, memory, judgement.findings)))
                replies.append((repo, _unjudged_reply(event, memory, judgement)))
    return replies


def _opened_ahead(top: Repo, blobs: Blobs) -> Memory | None:
    """Open the store that is above every file. A failure is told when its turn comes."""
    from ruledout.hook.turn.head_start import load_ahead  # a small tree has no wait to fill

    try:
        memory = open_memory(top, patience_seconds=1)
    except RuledoutError:
        return None
    load_ahead(Rulebook.of_memory(memory), blobs)
    return memory


def _judgement(memory: Memory, turn: Turn, top: Repo) -> Judgement:
    rulebook = Rulebook.of_memory(memory)
    if not rulebook.kinds:
        return Judgement(findings=[], unjudged=[])
    folder = top.relative(memory.repo.root)
    prefix = f"{folder}/" if folder else ""
    found = (turn.change_at(path) for path in turn.paths if path.startswith(prefix))
    changes = [change.but(path=change.path.removeprefix(prefix)) for change in found if change]
    action = of_changes(memory.repo, changes)
    committed = {
        each.path
        for each in changes
        if each.before is not None and turn.committed(prefix + each.path) is not None
    }
    work = _work_of(changes, committed, Work(tree=action.tree, of="turn"))
    judgement = judge(action.but(work=work), rulebook)
    findings = [
        finding
        for finding in judgement.findings
        if policy.is_stopped(finding)
        and not (
            finding.line
            and any(finding.text in text for text in turn.versions_from_git(prefix + finding.path))
        )
    ]
    return judgement.but(findings=findings)


def _work_of(changes: list[Change], committed: set[str], work: Work) -> Work:
    return work.but(
        created=[each.path for each in changes if each.before is None],
        edited=[each.path for each in changes if each.path in committed and each.after is not None],
        removed=[each.path for each in changes if each.path in committed and each.after is None],
        reworked=[each.path for each in changes if each.before is not None and each.path not in committed],
    )


def _reply(event: Event, memory: Memory, findings: list[Finding]) -> Reply:
    """Send the agent back with what is new to it. What it leaves, or cannot be sent back for, goes to the user.

    So does what they were asked about in this turn, since only they know whether they agreed.
    """
    if not findings:
        return Reply()
    session = Session.of_the_user(memory.repo, event.session).since(latest_rewind(event))
    standing = [each for each in findings if not _is_noted_in(session, each)]
    unasked = [each for each in standing if not _is_noted_in(questions(memory.repo, event.session), each)]
    if news := [each for each in unasked if event.can_send_back and session.claim(f"sent back {_key(each)}")]:
        ledger.note(memory.repo, ledger.STOPPED, *dict.fromkeys(each.record.id for each in news))
        return Reply(send_back=OUR_MARK + denials.sent_back(memory, news))
    notices = [
        tr(
            'ruledout: this turn left {where}, against "{title}" ({file}).',
            where=denials.where(each),
            title=denials.quoted(each.record.title),
            file=each.record.file,
        )
        for each in standing[: denials.MOST_RECORDS]
        if session.claim(f"left {_key(each)}")
    ]
    return Reply(notice="\n".join(notices))


def _unjudged_reply(event: Event, memory: Memory, judgement: Judgement) -> Reply:
    """Tell the user, once a session, of each file that the turn changed and that could not be read."""
    session = Session.of(memory.repo, event.session, event.agent)
    notices = denials.unjudged(judgement)[: denials.MOST_RECORDS]
    return Reply(notice="\n".join(each for each in notices if session.claim(each, if_unwritable=True)))


def _is_noted_in(session: Session, finding: Finding) -> bool:
    return session.has(overridden_key(finding)) or session.has(overridden_key(finding, anywhere=True))


def _key(finding: Finding) -> str:
    return "\0".join((finding.record.file, finding.rule.value, finding.path, finding.text))
