"""Tell the background capture how a conversation stands, and bring the user its news."""

from ruledout.capture import mailbox
from ruledout.hook.visit import Visit
from ruledout.locales.translation import tr
from ruledout.repo.root import Repo

_MAX_NEWS_LINES = 8


def on_prompt(visit: Visit) -> None:
    """Note that there is talk to read, in case the agent is killed before its turn ends."""
    if visit.event.by_person and _is_captured(visit):
        _note_talk(visit)


def on_stop(visit: Visit) -> None:
    if _is_captured(visit) and _note_talk(visit):
        if visit.event.ends_session:
            mailbox.make_due(visit.memory.repo, visit.event.session)
        _start_capture(visit.memory.repo)


def on_end(visit: Visit) -> None:
    """A session has ended or is being compacted, so its talk is complete."""
    if _is_captured(visit) and mailbox.make_due(visit.memory.repo, visit.event.session):
        _start_capture(visit.memory.repo)


def on_start(visit: Visit) -> None:
    """Have all waiting talk read. Its agent may have been killed, and this one should know what it decided."""
    if visit.event.is_after_compaction:
        on_end(visit)
    elif _is_captured(visit) and mailbox.make_due(visit.memory.repo):
        _start_capture(visit.memory.repo)


def news(repo: Repo) -> str:
    lines = mailbox.take_news(repo)
    if len(lines) > _MAX_NEWS_LINES:
        lines[:-_MAX_NEWS_LINES] = [tr("ruledout captured more than fits here: see `ruledout list --all`.")]
    return "\n".join(lines)


def _is_captured(visit: Visit) -> bool:
    is_the_users = visit.is_home and not (visit.event.agent or visit.trial)
    return is_the_users and mailbox.is_automatic(visit.memory.repo, visit.memory.config)


def _note_talk(visit: Visit) -> bool:
    event = visit.event
    if event.transcript:
        mailbox.post_stop(
            visit.memory.repo, event.transcript, event.session, is_mid_turn=event.kind == "prompt"
        )
    return bool(event.transcript)


def _start_capture(repo: Repo) -> None:
    from ruledout.repo import programs  # most prompts and starts need no process

    programs.detach(repo, "capture", "--background")
