"""What the user is told about the store itself, and the set-up.

These give counts and no titles, since some hosts keep what the user is shown where an agent can read it.
"""

from __future__ import annotations

import marshal
import os

from ruledout.hook.session import Session
from ruledout.hosts.events import OUR_MARK
from ruledout.locales.translation import tr, tr_n
from ruledout.repo import stamps
from ruledout.repo.state import shared_dir, worktree_dir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.hook.visit import Visit
    from ruledout.memory.memory import Memory


def of_broken_records(visit: Visit) -> list[str]:
    """Tell of records that cannot do what they say: at the first event after they break, then once a day.

    A part that does not work is also named at each start, since its rule seems to hold and does not.
    """
    if not visit.can_tell_the_user or visit.event.kind == "compacting":
        return []
    memory, notices = visit.memory, []
    problems, flawed = memory.unreadable(), memory.flawed_files()
    if problems and is_news_today(memory, problems):
        notices.append(
            tr(
                "ruledout cannot read {number} of the record files. Run `ruledout doctor`.",
                number=len(problems),
            )
        )
    if flawed and (is_news_today(memory, flawed) or visit.event.kind == "start"):
        notices.append(
            tr_n(
                "ruledout: a part of {number} record does not work. Run `ruledout doctor`. {flaw}",
                "ruledout: parts of {number} records do not work. Run `ruledout doctor`. The first: {flaw}",
                len(flawed),
                flaw=next(flaw for flaw in memory.flaws() if flaw.startswith(flawed[0])),
            )
        )
    return notices


def at_the_start(visit: Visit) -> list[str]:
    """Tell of missing stores, upgrades, records that need a person, and files that still list a lapsed one."""
    memory = visit.memory
    troubles = [store.message for store in memory.missing_stores()] + memory.version_warnings()
    notices = [OUR_MARK + message for message in troubles + _older_wiring(visit)] + _need_a_person(memory)
    if memory.repo.is_personal and not os.access(shared_dir(memory.repo), os.W_OK):
        notices.append(
            tr(
                "ruledout cannot write to {folder}, so personal records cannot pause a call. Check its permissions.",
                folder=shared_dir(memory.repo),
            )
        )
    if memory.config.max_context_records or memory.config.index:
        from ruledout.context.sync import files_listing_lapsed

        notices += (
            tr(
                "{file} still lists a record that has lapsed, so agents still read it. Run `ruledout sync`.",
                file=file,
            )
            for file in files_listing_lapsed(memory)
        )
    return notices


def _older_wiring(visit: Visit) -> list[str]:
    """Tell, once a day, of this host's settings that lack one of today's hooks.

    Judging them takes parsers, so it is done again only when the day, those files or the program has changed.
    """
    repo, host, today = visit.memory.repo, visit.event.host, visit.memory.today
    note = os.path.join(worktree_dir(repo), f"wiring-judged-{host}")
    if repo.is_personal or _still_holds(note, today):
        return []
    from ruledout.hosts import own_hooks

    files = own_hooks.hook_files(host, repo, repo.root)
    watched = stamps.watch([*files, own_hooks.__file__])  # installing any version writes that module anew
    messages = []
    if any(map(own_hooks.holds_our_hook, files)):
        from ruledout.setup.older_wiring import missing_hooks

        messages = missing_hooks(repo, host)
    try:
        with open(note, "wb") as file:
            marshal.dump((today, watched), file)
    except OSError:  # then it is judged at every start
        pass
    if not messages or not is_news_today(visit.memory, messages):
        return []
    if visit.is_home:
        return messages
    return [tr("In {folder}: {message}", folder=repo.root, message=message) for message in messages]


def _still_holds(note: str, today: str) -> bool:
    try:
        with open(note, "rb") as file:
            day, watched = marshal.load(file)
        return day == today and stamps.is_unchanged(watched)
    except (OSError, EOFError, ValueError, TypeError, AttributeError):  # none yet, or half written
        return False


def _need_a_person(memory: Memory) -> list[str]:
    if _told(memory).has(memory.today):
        return []
    from ruledout.memory.attention import needs_a_person
    from ruledout.records.states import EXPIRING_DAYS

    attention, counts = needs_a_person(memory), []
    if number := len(attention.expired):
        counts.append(
            tr_n(
                "{number} expired, now hidden from agents", "{number} expired, now hidden from agents", number
            )
        )
    if number := len(attention.expiring):
        counts.append(
            tr_n(
                "{number} expiring within {days} days",
                "{number} expiring within {days} days",
                number,
                days=EXPIRING_DAYS,
            )
        )
    if number := len(attention.proposed):
        counts.append(tr_n("{number} awaiting review", "{number} awaiting review", number))
    if not counts or not is_news_today(memory, []):
        return []
    if memory.repo.is_personal:
        return [
            tr(
                "ruledout, your personal records: {what}. Run `ruledout review --user`.",
                what="; ".join(counts),
            )
        ]
    return [tr("ruledout records: {what}. Run `ruledout review`.", what="; ".join(counts))]


def is_news_today(memory: Memory, subjects: list[str]) -> bool:
    """Tell whether these subjects come up for the first time today, and note that they have."""
    told, key = _told(memory), "".join((memory.today, *subjects))
    if told.has(key):
        return False
    if not told.has(f"day {memory.today}"):
        told.forget()
        told.claim(f"day {memory.today}")
    return told.claim(key, if_unwritable=True)


def _told(memory: Memory) -> Session:
    return Session(os.path.join(shared_dir(memory.repo), "told"))
