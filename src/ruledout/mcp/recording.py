"""What `decisions_record` does: prove a draft, then record it or leave it for a person."""

from ruledout.cache import queries
from ruledout.check.summary import what_it_stops
from ruledout.errors import RuledoutError
from ruledout.guard import policy
from ruledout.lifecycle import changes
from ruledout.lifecycle.additions import additions, may_get_checks, takes_every_check
from ruledout.lifecycle.overlaps import overlaps_with
from ruledout.locales.translation import phrase, tr
from ruledout.memory.memory import Memory
from ruledout.models.redaction import redact
from ruledout.records.fields import redacted
from ruledout.records.record import Record
from ruledout.records.stated_in import is_still_stated
from ruledout.text.letters import letters
from ruledout.text.quoting import quoted

_RECORDED = phrase("Recorded in {file}, until {day}. Tell the user, so that they can review and commit it.")
_PROPOSED = phrase(
    "Saved as a proposal, and not in force: it would replace a blocking record, which a person decides. "
    "Tell the user to run `ruledout review`."
)
_WHICH_HOLDS = phrase(
    "Ask the user which holds: they can renew, edit or retire that one (`ruledout edit {id}`), or replace it."
)
_NUDGE = phrase(
    "Next time, give `revisit_when` or `lapses_when` if the reason depends on something that can change."
)


def record(memory: Memory, draft: Record, *, dry_run: bool) -> str:
    """Say what came of the draft, and what it stops. Raises RuledoutError for one that fails its proof."""
    draft = redacted(draft, redact)  # an agent may paste from a log, and the record will be committed
    if draft.amends:
        draft, proved = _as_an_amendment(memory, draft, draft.amends)
    else:
        draft = _with_its_grounds(memory, draft)
        proved = changes.proved(memory, draft)
    stops = what_it_stops(memory.repo, proved) if draft.forbid or draft.rejects else []
    if stops or not draft.amends:  # keywords say nothing anew
        stops += _overlaps_in_words(memory, draft, proved)
    if dry_run:
        return " ".join([tr("It passes its proof. Nothing was written."), *stops])
    if draft.amends or draft.stated_in:
        return _propose(memory, draft, stops)
    return _add(memory, draft, stops)


def _overlaps_in_words(memory: Memory, draft: Record, proved: Record) -> list[str]:
    """Name the live records that say the same or the opposite. Which of the two holds is a person's to say."""
    sentences: list[str] = []
    replaced = tuple(memory.resolve(name, live_only=True).file for name in draft.supersedes)
    for overlap in overlaps_with(memory, proved.but(file=draft.amends or "", supersedes=replaced)):
        sentences += (overlap.in_words(), tr(_WHICH_HOLDS, id=quoted(memory.link_to(overlap.other))))
    return sentences


def _as_an_amendment(memory: Memory, draft: Record, name: str) -> tuple[Record, Record]:
    """Return the proposal, and the record as accepting it would leave it."""
    target = memory.resolve(name, live_only=True)
    if draft.forbid and not may_get_checks(target):
        raise RuledoutError(
            tr(
                "{file} has checks already, or blocks. Give only `keywords`: a person edits the rest.",
                file=target.file,
            )
        )
    draft = changes.proved(memory, draft.but(scope=draft.scope or target.scope, supersedes=()))
    if not takes_every_check(target, draft):
        raise RuledoutError(
            tr(
                "{file} cannot take `rejects`: it has others, has checks, blocks, or has another scope. "
                "Leave them out.",
                file=target.file,
            )
        )
    if not additions(target, draft):
        raise RuledoutError(tr("This adds nothing to {file}. Give `keywords` or `forbid`.", file=target.file))
    amended = changes.amended(memory, target, draft)
    return draft.but(title=target.title, amends=target.file), amended.but(file="")


def _with_its_grounds(memory: Memory, draft: Record) -> Record:
    """Require a reason, or else words that the named instruction file really has."""
    if not draft.stated_in:
        if not (draft.why.strip() or draft.decision.strip()):
            raise RuledoutError(tr("A record needs a reason. Give `why`."))
        return draft
    draft = draft.but(stated_in=memory.repo.relative(draft.stated_in) or draft.stated_in)
    if not is_still_stated(memory.repo, draft):
        raise RuledoutError(
            tr("{file} does not have the words in `quote`. Copy them exactly.", file=draft.stated_in)
        )
    return draft


def _propose(memory: Memory, draft: Record, stops: list[str]) -> str:
    """Leave the draft in the inbox, in place of an earlier try at the same."""
    if any(_settles(each, draft) for each in memory.records("live", "retired")):
        return tr("A person has settled this one already, so nothing was written.")
    for each in memory.records("proposed"):
        if each.origin == "inbox" and _identity(each) == _identity(draft):
            changes.withdraw(memory, each)
    changes.add(memory, draft, to_inbox=True)
    return " ".join([tr("Proposed. It holds once a person accepts it in `ruledout review`."), *stops])


def _identity(record: Record) -> tuple[str | None, ...]:
    return record.amends, record.stated_in, record.title.strip().casefold()


def _settles(earlier: Record, draft: Record) -> bool:
    """Tell whether a person has had this before them. An agent words a title anew on each run.

    Turning down one addition to a record does not refuse every other.
    """
    has_the_same_checks = (earlier.forbid, earlier.rejects) == (draft.forbid, draft.rejects)
    if draft.amends:
        return earlier.amends == draft.amends and has_the_same_checks
    is_the_same_rule = earlier.stated_in == draft.stated_in and letters(earlier.quote) == letters(draft.quote)
    return _identity(earlier) == _identity(draft) or (is_the_same_rule and has_the_same_checks)


def _add(memory: Memory, draft: Record, stops: list[str]) -> str:
    """Add the record, and say where. One that would replace a blocking record is only proposed."""
    replaced = [memory.resolve(reference, live_only=True) for reference in draft.supersedes]
    twins = memory.load(queries.live_with_title(memory.db, draft.title.strip()))
    if same := [twin for twin in twins if twin.why == draft.why.strip() and not replaced]:
        return tr("Already recorded in {file}.", file=same[0].file)
    is_blocking = any(map(policy.is_blocking, replaced))
    added = changes.add(
        memory, draft.but(supersedes=tuple(old.file for old in replaced)), to_inbox=is_blocking
    )
    if is_blocking:
        return tr(_PROPOSED)
    sentences = [tr(_RECORDED, file=added.file, day=added.expires_on)]
    if replaced:  # a fragment may have named another record than the agent meant
        sentences.append(tr("It supersedes: {titles}.", titles="; ".join(old.title for old in replaced)))
    sentences += stops
    if changes.lacks_a_condition(added):
        sentences.append(tr(_NUDGE))
    return " ".join(sentences)
