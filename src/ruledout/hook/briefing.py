"""The start of a session: one line per live record for the agent, and what needs a person for the user."""

import os

from ruledout.cache import queries, scope_index
from ruledout.context.record_text import HOW_TO_TREAT, in_one_line
from ruledout.hook.session import Session, remove_old_sessions
from ruledout.hosts.events import Event, Reply
from ruledout.locales.translation import phrase, tr
from ruledout.memory.attention import needs_a_person
from ruledout.memory.memory import Memory
from ruledout.records.states import EXPIRING_DAYS
from ruledout.repo.state import shared_dir
from ruledout.text.plain import size

BUDGET_BYTES = 6000
_MOST_LINES = 300
_LOADED_AT_ONCE = 25
_DOUBLED_WITHIN_SECONDS = 5
_INTRO = phrase(
    "ruledout: what this team has decided and ruled out. For the reasons, ask `decisions_check` "
    "or run `ruledout why WORDS`."
)
_MORE = phrase("{number} more did not fit.")
_EXPIRED = phrase("{number} expired, now hidden from agents")
_EXPIRING = phrase("{number} expiring within {days} days")
_PROPOSED = phrase("{number} awaiting review")


_STILL_LISTED = phrase(
    "{file} still lists a record that has lapsed, so agents still read it. Run `ruledout sync`."
)


def on_start(event: Event, memory: Memory, session: Session, payload: str) -> Reply:
    text = briefing(event, memory)
    if not session.claim_for(payload + text, _DOUBLED_WITHIN_SECONDS):
        return Reply()
    if event.is_fresh:
        session.context.forget()
    is_news = session.context.claim(text, if_unwritable=True)  # a resumed agent may have it already
    notices = [] if event.agent or not event.can_notify else [*_daily_notices(memory), *_still_listed(memory)]
    return Reply(context=text if is_news else "", notice="\n".join(notices))


def briefing(event: Event, memory: Memory) -> str:
    live = memory.count("live")
    if not live:
        return ""
    launched_in = memory.repo.relative(event.project or event.cwd) or memory.repo.relative(event.cwd)
    near = scope_index.rows_for(memory.db, launched_in, is_folder=True) if launched_in else []
    lines = [f"{tr(_INTRO)} {tr(HOW_TO_TREAT)}"]
    room = BUDGET_BYTES - size(lines[0]) - size(tr(_MORE, number=live)) - 1
    rows = queries.for_briefing(memory.db, near, _MOST_LINES)
    batches = (rows[start : start + _LOADED_AT_ONCE] for start in range(0, len(rows), _LOADED_AT_ONCE))
    for record in (record for batch in batches for record in memory.load(batch)):
        line = in_one_line(memory, record)
        room -= size(line) + 1
        if room < 0:
            break
        lines.append(line)
    left_out = live - (len(lines) - 1)
    return "\n".join(lines + ([tr(_MORE, number=left_out)] if left_out else []))


def _daily_notices(memory: Memory) -> list[str]:
    """Counts alone: some hosts keep what the user is shown where an agent can read it."""
    told = Session(os.path.join(shared_dir(memory.repo), "told"))
    if told.has(memory.today):
        return []
    attention = needs_a_person(memory)
    groups = ((_EXPIRED, attention.expired), (_EXPIRING, attention.expiring), (_PROPOSED, attention.proposed))
    what = "; ".join(tr(phrase, number=len(found), days=EXPIRING_DAYS) for phrase, found in groups if found)
    notices = [tr("ruledout records: {what}. Run `ruledout review`.", what=what)] if what else []
    notices += (f"ruledout: {store.message}" for store in memory.missing_stores())
    if unreadable := len(memory.unreadable()):
        notices.append(
            tr("ruledout cannot read {number} of the record files. Run `ruledout doctor`.", number=unreadable)
        )
    remove_old_sessions(memory.repo)
    if notices:
        told.forget()
    return notices if notices and told.claim(memory.today, if_unwritable=True) else []


def _still_listed(memory: Memory) -> list[str]:
    if not (memory.config.max_context_records or memory.config.index):
        return []
    from ruledout.context.sync import files_listing_lapsed

    return [tr(_STILL_LISTED, file=file) for file in files_listing_lapsed(memory)]
