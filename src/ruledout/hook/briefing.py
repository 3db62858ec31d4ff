"""The start of a session: one line per live record for the agent, and what needs a person for the user."""

from ruledout.cache import queries, scope_index
from ruledout.context.record_text import how_to_treat, in_one_line
from ruledout.guard.policy import UNENFORCED
from ruledout.hook import notices
from ruledout.hook.session import remove_old_sessions
from ruledout.hook.visit import Visit
from ruledout.hosts.events import Reply
from ruledout.locales.translation import phrase, tr, tr_n
from ruledout.text.plain import size

BUDGET_BYTES = 6000
_MOST_LINES = 300
_LOADED_AT_ONCE = 25
_DOUBLED_WITHIN_SECONDS = 5
_INTRO = phrase(
    "ruledout: what this team has decided and ruled out. For the reasons, ask `decisions_check` "
    "or run `ruledout why WORDS`."
)
_PERSONAL_INTRO = phrase(
    "ruledout: what this user has decided and ruled out. For the reasons, ask `decisions_check` "
    "or run `ruledout why --user WORDS`."
)


def on_start(visit: Visit) -> Reply:
    session, text = visit.session, briefing(visit)
    if not session.claim_for(visit.payload + text, _DOUBLED_WITHIN_SECONDS):
        return Reply()
    if visit.event.is_fresh:
        session.context.forget()
    remove_old_sessions(visit.memory.repo)
    is_news = session.context.claim(text, if_unwritable=True)  # a resumed agent may have it already
    for_the_user = notices.at_the_start(visit) if visit.can_tell_the_user else []
    return Reply(context=text if is_news else "", notice="\n".join(for_the_user))


def briefing(visit: Visit) -> str:
    """List as many live records as fit, beginning with those that nothing else would bring up."""
    event, memory = visit.event, visit.memory
    live = queries.count_volunteered(memory.db)
    if not live:
        return ""
    launched_in = memory.repo.relative(event.project or event.cwd) or memory.repo.relative(event.cwd)
    near = scope_index.rows_for(memory.db, launched_in, is_folder=True) if launched_in else []
    intro = _PERSONAL_INTRO if memory.repo.is_personal else _INTRO
    lines = [f"{tr(intro)} {how_to_treat(memory)}"]
    room = visit.share_of(BUDGET_BYTES) - size(lines[0]) - size(_did_not_fit(live)) - 1
    rows = queries.for_briefing(memory.db, near, UNENFORCED, _MOST_LINES)
    batches = (rows[start : start + _LOADED_AT_ONCE] for start in range(0, len(rows), _LOADED_AT_ONCE))
    for record in (record for batch in batches for record in memory.load(batch)):
        line = in_one_line(memory, record)
        room -= size(line) + 1
        if room < 0:
            break
        lines.append(line)
    if left_out := live - len(lines[1:]):
        lines.append(_did_not_fit(left_out))
    return "\n".join(lines)


def _did_not_fit(number: int) -> str:
    return tr_n("{number} more did not fit.", "{number} more did not fit.", number)
