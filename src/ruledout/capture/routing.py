"""Decide whether a claim goes live, goes to the inbox or is dropped."""

from ruledout.capture.likeness import contradicts, repeats
from ruledout.capture.verification import Claim
from ruledout.errors import RuledoutError
from ruledout.guard import policy
from ruledout.memory.memory import Memory
from ruledout.records import store
from ruledout.records.record import Record
from ruledout.records.states import state_of
from ruledout.repo import git
from ruledout.struct import Struct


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
        if self.is_restated:
            return f'You restated "{record.title}", which has expired. Renew it: ruledout renew {record.id}'
        if self.is_dropped:
            return f'Dropped "{record.title}": {self.reason}.'
        if record.state == "proposed":
            return f'Proposed "{record.title}", as {self.reason}. Accept it: ruledout accept {record.id}'
        if record.state == "expired":
            return f'Recorded "{record.title}" in {record.file}, already expired. See `ruledout review`.'
        replaced = f", superseding {', '.join(record.supersedes)}" if record.supersedes else ""
        return f'Recorded "{record.title}" in {record.file}{replaced}.'


def route(claim: Claim, memory: Memory, unwritten: list[Record]) -> Outcome:
    """`unwritten` is what a dry run would have recorded by now."""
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
    """Going back to a superseded decision is new, and so is what replaces a record that it resembles."""
    if twin in replaced:
        return twin.title != claim.finding.title
    return twin.state == "superseded" and any(not _is_newer(record, claim) for record in replaced)


def _already_known(claim: Claim, draft: Record, twin: Record) -> Outcome:
    is_restated = twin.state == "expired" and claim.by_user and claim.day > (twin.created or "")
    return Outcome(
        record=twin if is_restated else draft,
        is_dropped=True,
        reason=f"{twin.id or 'an earlier finding'} says so already and is {twin.state}",
        is_restated=is_restated,
    )


def _why_not_reverse(claim: Claim, replaced: list[Record], opposed: list[Record]) -> str:
    for record in (*replaced, *opposed):
        if _is_newer(record, claim):
            return f"it is older than {record.id}, which it goes against"
        if record in opposed:
            return f"it may go against {record.id}"
        if not claim.by_user:
            return f"it would reverse {record.id} without your own words for it"
        if policy.is_blocking(record):
            return f"it would reverse {record.id}, which blocks"
    return ""


def _why_review(claim: Claim, memory: Memory) -> str:
    if claim.doubt:
        return claim.doubt
    if memory.config.capture == "review":
        return "the config asks for review"
    if claim.branch and claim.branch != git.current_branch(memory.repo):
        return f"it was said on the branch {claim.branch}"
    return ""


def _is_newer(record: Record, claim: Claim) -> bool:
    return (record.renewed_on or record.created or "") > claim.day
