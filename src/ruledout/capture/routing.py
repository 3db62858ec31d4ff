"""Decide whether a claim goes live, goes to the inbox or is dropped."""

from ruledout.capture.duplicates import contradicts, repeats
from ruledout.capture.verification import Claim
from ruledout.errors import RuledoutError
from ruledout.guard import policy
from ruledout.locales.translation import phrase, tr
from ruledout.memory.memory import Memory
from ruledout.records import store
from ruledout.records.record import Record
from ruledout.records.states import state_of
from ruledout.repo import git
from ruledout.struct import Struct

_ALREADY_SAID = {
    "live": phrase("{id} says so already and is live"),
    "proposed": phrase("{id} says so already and is proposed"),
    "expired": phrase("{id} says so already and is expired"),
    "superseded": phrase("{id} says so already and is superseded"),
    "retired": phrase("{id} says so already and is retired"),
}


class Outcome(Struct):
    record: Record
    """Its state is `proposed` when it is for the inbox."""
    is_dropped: bool = False
    reason: str = ""
    """Why it is dropped, or is for the inbox."""
    is_restated: bool = False
    """`record` has expired, and the user has just said it again."""

    def in_words(self) -> str:
        record = self.record
        return tr(
            self._sentence(),
            title=record.title,
            id=record.id,
            file=record.file,
            reason=self.reason,
            replaced=", ".join(record.supersedes),
        )

    def _sentence(self) -> str:
        if self.is_restated:
            return phrase('You restated "{title}", which has expired. Renew it: ruledout renew {id}')
        if self.is_dropped:
            return phrase('Dropped "{title}": {reason}.')
        if self.record.state == "proposed":
            return phrase('Proposed "{title}", as {reason}. Accept it: ruledout accept {id}')
        if self.record.state == "expired":
            return phrase('Recorded "{title}" in {file}, already expired. See `ruledout review`.')
        if self.record.supersedes:
            return phrase('Recorded "{title}" in {file}, superseding {replaced}.')
        return phrase('Recorded "{title}" in {file}.')


def route(claim: Claim, memory: Memory, unwritten: list[Record]) -> Outcome:
    """Return what becomes of a claim. `unwritten` is what a dry run would have recorded by now."""
    try:
        draft = store.checked(claim.as_record(), memory.config)
    except RuledoutError as error:
        return Outcome(record=claim.as_record(), is_dropped=True, reason=str(error).rstrip("."))
    known = [*memory.records(), *unwritten]
    live = [record for record in known if record.state == "live"]
    replaced = [record for record in live if record.id in claim.finding.supersedes]
    for record in sorted(known, key=lambda record: record.state != "live"):
        if repeats(claim, record) and not _is_a_change_of_mind(claim, record, replaced):
            return _already_known(claim, draft, record)
    opposed = [record for record in live if record not in replaced and contradicts(claim, record)]
    reason = _why_not_reverse(claim, replaced, opposed) or _why_review(claim, memory)
    draft = draft.but(supersedes=tuple(record.id for record in replaced if not _is_newer(record, claim)))
    state = "proposed" if reason else state_of(draft, memory.today)
    return Outcome(record=draft.but(state=state), reason=reason)


def _is_a_change_of_mind(claim: Claim, twin: Record, replaced: list[Record]) -> bool:
    """Tell whether a claim is new though it resembles a record: it replaces it, or goes back to it."""
    if twin in replaced:
        return twin.title != claim.finding.title
    return twin.state == "superseded" and any(not _is_newer(record, claim) for record in replaced)


def _already_known(claim: Claim, draft: Record, twin: Record) -> Outcome:
    is_restated = twin.state == "expired" and claim.by_user and claim.day > (twin.created or "")
    return Outcome(
        record=twin if is_restated else draft,
        is_dropped=True,
        reason=tr(_ALREADY_SAID[twin.state], id=twin.id or tr("an earlier finding")),
        is_restated=is_restated,
    )


def _why_not_reverse(claim: Claim, replaced: list[Record], opposed: list[Record]) -> str:
    for record in (*replaced, *opposed):
        if _is_newer(record, claim):
            return tr("it is older than {id}, which it goes against", id=record.id)
        if record in opposed:
            return tr("it may go against {id}", id=record.id)
        if not claim.by_user:
            return tr("it would reverse {id} without your own words for it", id=record.id)
        if policy.is_blocking(record):
            return tr("it would reverse {id}, which blocks", id=record.id)
    return ""


def _why_review(claim: Claim, memory: Memory) -> str:
    if claim.doubt:
        return claim.doubt
    if memory.config.capture == "review":
        return tr("the config asks for review")
    if claim.branch and claim.branch != git.current_branch(memory.repo):
        return tr("it was said on the branch {branch}", branch=claim.branch)
    return ""


def _is_newer(record: Record, claim: Claim) -> bool:
    return (record.renewed_on or record.created or "") > claim.day
