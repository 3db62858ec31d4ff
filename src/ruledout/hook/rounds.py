"""Put one event to each store that it concerns, and join their replies."""

from __future__ import annotations

from ruledout.cache.database import DAMAGE
from ruledout.errors import RuledoutError
from ruledout.hook.respond import respond
from ruledout.hook.session import Session
from ruledout.hook.turn import bounds
from ruledout.hook.visit import Trial, Visit
from ruledout.hosts.events import OUR_MARK, Reply
from ruledout.locales.translation import speak, tr
from ruledout.memory.memory import CacheNotReady, Memory, StaleCache, open_memory
from ruledout.repo.state import personal_views
from ruledout.repo.time_limits import OutOfTime, at_most

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ruledout.hook.script import Script
    from ruledout.hosts.events import Event
    from ruledout.memory.memory import Care
    from ruledout.repo.root import Repo

_CARE_BY_KIND: dict[str, Care] = {"start": "full", "prompt": "known files", "plan": "known files"}
_CPU_SECONDS_TO_INDEX = 0.9
_PATIENCE_SECONDS = 3
"""Waited at most twice, which is well within the time-out that `init` gives each host."""


def reply_from(
    stores: list[Repo], event: Event, script: Script, payload: str, trial: Trial | None = None
) -> Reply:
    """Return the joint reply. The first store is the one nearest to where the agent works."""
    if event.kind in ("start", "prompt"):  # first, since the records may not be ready
        bounds.begin(stores, event)

    def visit_to(memory: Memory) -> Visit:
        session = Session.of(memory.repo, event.session, event.agent)
        return Visit(event=event, script=script, memory=memory, session=session, payload=payload, trial=trial)

    # The user's own records go first, so that a repository's cannot use up the time before they stop a call.
    personal, personal_replies = _round(_personal_views(stores, event), stores[0], event, visit_to)
    try:
        memories, replies = _round(stores, stores[0], event, visit_to)
    except OutOfTime:
        if any(reply.denial for reply in personal_replies):
            return _joined(personal_replies)
        raise
    replies += personal_replies
    if personal and event.kind in ("start", "prompt") and visit_to(personal[0]).can_tell_the_user:
        from ruledout.hook.conflicts import of_conflicts

        replies += (Reply(notice=text) for memory in memories for text in of_conflicts(personal[0], memory))
    if event.kind == "stop" and not event.agent:
        replies += _at_the_end_of_the_turn(stores, event)
    return _joined(replies)


def _personal_views(stores: list[Repo], event: Event) -> list[Repo]:
    """Return where the user's own records apply: a tool is judged in each worktree, but a briefing is given once."""
    return personal_views(stores[:1] if event.kind in ("start", "prompt", "plan") else stores)


def _round(
    stores: list[Repo], home: Repo, event: Event, visit_to: Callable[[Memory], Visit]
) -> tuple[list[Memory], list[Reply]]:
    """Return the stores that could be opened, and a reply for each store."""
    memories, replies = [], []
    for repo in stores:
        try:
            memories.append(_open(repo, event))
        except RuledoutError as error:
            replies.append(_trouble(error, repo, event))
    in_use = sum(1 for memory in memories if memory.count("live")) if len(memories) > 1 else 1
    for memory in memories:
        try:
            reply = _answer(visit_to(memory).but(is_home=memory.repo is home, stores=in_use or 1))
            replies.append(_located(reply, memory.repo, home))
        except RuledoutError as error:
            replies.append(_trouble(error, memory.repo, event))
    return memories, replies


def _at_the_end_of_the_turn(stores: list[Repo], event: Event) -> list[Reply]:
    try:
        return [_located(reply, repo, stores[0]) for repo, reply in bounds.on_stop(stores, event)]
    except RuledoutError as error:
        return [_trouble(error, stores[0], event)]


def _open(repo: Repo, event: Event) -> Memory:
    """Open a store's memory. Indexing that would take long is handed to a process of its own."""
    care = _CARE_BY_KIND.get(event.kind, "quick")
    try:
        return at_most(
            _CPU_SECONDS_TO_INDEX,
            lambda: open_memory(repo, care=care, patience_seconds=_PATIENCE_SECONDS),
        )
    except (OutOfTime, CacheNotReady):
        from ruledout.repo import programs

        arguments = ("list", "--user") if repo.is_personal else ("list",)
        try:
            programs.detach(repo, *arguments).wait(_PATIENCE_SECONDS)
        except programs.TimeoutExpired:
            raise CacheNotReady from None
    return open_memory(repo, care=care, patience_seconds=1)


def _answer(visit: Visit) -> Reply:
    """Respond, a second time if the cache turns out to be behind or damaged."""
    speak(visit.memory.config.lang)
    try:
        return respond(visit)
    except StaleCache:
        visit.memory.refresh()
    except DAMAGE:
        visit.memory.rebuild()
    return respond(visit)


def _located(reply: Reply, repo: Repo, home: Repo) -> Reply:
    """Say where the paths in another store's reply start."""
    if repo.root == home.root:
        return reply
    note = tr("Paths here start from {folder}.", folder=repo.root)
    told = {"context": reply.context, "denial": reply.denial, "send_back": reply.send_back}
    return reply.but(**{part: f"{text}\n{note}" for part, text in told.items() if text})


def _trouble(error: RuledoutError, repo: Repo, event: Event) -> Reply:
    """Tell the user that a store's records do not hold: at each start, and otherwise once a session."""
    if not event.can_notify:
        return Reply()
    is_news = Session.of_the_user(repo, event.session).claim(f"trouble {error}", if_unwritable=True)
    return Reply(notice=f"{OUR_MARK}{error}" if is_news or event.kind == "start" else "")


def _joined(replies: list[Reply]) -> Reply:
    """Join the replies. A denial by one store makes a question from another pointless."""

    def all_of(part: str, between: str = "\n\n") -> str:
        return between.join(dict.fromkeys(text for reply in replies if (text := getattr(reply, part))))

    denial = all_of("denial")
    notices = dict.fromkeys(
        all_of("notice", "\n").splitlines()
    )  # two memories may name one fault of the user's
    return Reply(
        context=all_of("context"),
        denial=denial,
        question="" if denial else all_of("question"),
        send_back=all_of("send_back"),
        notice="\n".join(notices),
    )
