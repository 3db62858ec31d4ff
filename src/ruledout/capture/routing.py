"""Decide whether a claim goes live, goes to the inbox or is dropped."""

from contextlib import suppress

from ruledout.capture.branches import committed_elsewhere, holds_here
from ruledout.capture.duplicates import contradicts, repeats
from ruledout.capture.finding import Claim
from ruledout.capture.proof import with_its_checks
from ruledout.check.summary import MOST_PLACES, count_places
from ruledout.errors import RuledoutError
from ruledout.guard import policy
from ruledout.lifecycle import changes
from ruledout.locales.translation import phrase, tr
from ruledout.memory.memory import Memory, open_memory
from ruledout.records import store
from ruledout.records.record import Record
from ruledout.records.states import state_of
from ruledout.repo.state import personal_views
from ruledout.rules.all_kinds import checks_of
from ruledout.struct import Struct
from ruledout.text.plain import one_line
from ruledout.text.quoting import quoted

_WHAT_IS_STOPPED = ("forbid", "rejects", "enforce")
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
    replacing: tuple[Record, ...] = ()
    """The conversation's own earlier records, whose place it takes."""
    warnings: tuple[str, ...] = ()

    def in_words(self) -> str:
        record = self.record
        sentence = tr(
            self._sentence(),
            title=record.title,
            id=record.id and quoted(record.id),
            file=record.file,
            reason=self.reason,
            replaced=", ".join(record.supersedes),
        )
        earlier = (tr('It takes the place of "{title}".', title=old.title) for old in self.replacing)
        return one_line(" ".join((sentence, *earlier, *self.warnings)))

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


class _Bearing(Struct):
    """The records that a claim bears on."""

    drafts: list[Record]
    """All that its conversation has made."""
    replaced: list[Record]
    """Those that it says it supersedes or amends."""
    own: list[Record]
    """The drafts among those, whose place it may take."""
    inherited: list[Record]
    """What the proposals among `own` would have replaced, which is still in force."""
    opposed: list[Record]
    """Those that it goes against without saying so."""

    @property
    def others(self) -> list[Record]:
        return [each for each in self.replaced if each not in self.own]


def route(claim: Claim, memory: Memory, drafts: list[Record], unwritten: list[Record]) -> Outcome:
    """Return what becomes of a claim.

    `drafts` are its conversation's own records, and `unwritten` is what a dry run would have recorded by now.
    """
    try:
        draft = store.checked(claim.as_record(), memory.config)
    except RuledoutError as error:
        return _unfit(claim.as_record(), error)
    known = [*memory.records(), *unwritten]
    bearing = _bearing_of(claim, known, drafts)
    draft, warnings = with_its_checks(draft, claim, memory, bearing.replaced)
    if twin := _twin_of(claim, draft, [*known, *_personal_records(memory)], bearing):
        return _already_known(claim, draft, twin, bearing.own)
    for branch, records in committed_elsewhere(memory, claim):
        if twin := _twin_of(claim, draft, records, bearing):
            reason = tr("{id} says so already on the branch {branch}", id=twin.id, branch=branch)
            return _already_known(claim, draft, twin, bearing.own).but(reason=reason)
    draft = _as_amended(draft, claim, bearing.replaced)
    reason = _why_propose(claim, draft, bearing, memory, lacks_a_check=bool(warnings))
    # A proposal leaves in force what it would replace.
    withdrawn = [old for old in bearing.own if not (reason and old.state == "live")]
    draft = draft.but(supersedes=_links(claim, bearing, withdrawn, memory))
    try:
        changes.proved(memory, draft)
    except RuledoutError as error:
        return _unfit(draft, error)
    state = "proposed" if reason else state_of(draft, memory.today)
    return Outcome(
        record=draft.but(state=state), reason=reason, replacing=tuple(withdrawn), warnings=tuple(warnings)
    )


def _bearing_of(claim: Claim, known: list[Record], drafts: list[Record]) -> _Bearing:
    in_play = [record for record in known if record.state == "live" or record in drafts]
    named = (*claim.finding.supersedes, claim.finding.amends)
    replaced = [record for record in in_play if record.id and record.id in named]
    own = [each for each in replaced if each in drafts and (claim.by_user or each.state != "live")]
    inherited: list[Record] = []
    for proposal in (old for old in own if old.state != "live"):
        inherited += [
            each for each in in_play if each.id in proposal.supersedes and each not in (*replaced, *inherited)
        ]
    opposed = [record for record in in_play if record not in replaced and contradicts(claim, record)]
    return _Bearing(drafts=drafts, replaced=replaced, own=own, inherited=inherited, opposed=opposed)


def _twin_of(claim: Claim, draft: Record, records: list[Record], bearing: _Bearing) -> Record | None:
    """Return a record that says so already, a live one if there is one."""
    for record in sorted(records, key=lambda record: record.state != "live"):
        is_said = repeats(claim, record) or _has_the_checks(record, draft)
        if is_said and not _is_a_change_of_mind(claim, draft, record, bearing):
            return record
    return None


def _why_propose(
    claim: Claim, draft: Record, bearing: _Bearing, memory: Memory, *, lacks_a_check: bool
) -> str:
    if reason := _why_not_reverse(claim, bearing.others, bearing.opposed) or _why_review(
        claim, draft, memory
    ):
        return reason
    if lacks_a_check and any(old.id == claim.finding.amends for old in bearing.own):
        return tr("it would amend {id}", id=claim.finding.amends)
    return _why_not_reverse(claim, bearing.inherited, [])


def _links(claim: Claim, bearing: _Bearing, withdrawn: list[Record], memory: Memory) -> tuple[str, ...]:
    """Name what it supersedes: the records that keep their files, and what the withdrawn ones superseded."""
    staying = (*bearing.others, *bearing.inherited, *(old for old in bearing.own if old not in withdrawn))
    return (
        *(memory.link_to(each) for each in staying if not _is_newer(each, claim)),
        *(name for old in withdrawn if old.state == "live" for name in old.supersedes),
    )


def _unfit(draft: Record, error: RuledoutError) -> Outcome:
    return Outcome(record=draft, is_dropped=True, reason=str(error).rstrip("."))


def _personal_records(memory: Memory) -> list[Record]:
    """A rule of the user's own is not made the team's because they said it again."""
    with suppress(RuledoutError):  # the hooks tell of a store that cannot be opened
        return [each for view in personal_views([memory.repo]) for each in open_memory(view).records("live")]
    return []


def _has_the_checks(record: Record, draft: Record) -> bool:
    """Tell whether a record stops all that the draft does, as one that the agent made on the spot would."""

    def stopped_by(each: Record) -> set[object]:
        return {(rule.kind, rule.value, rule.scope, rule.unless) for rule in checks_of(each)}

    has_the_names = set(draft.rejects) <= set(record.rejects)
    return bool(draft.forbid) and has_the_names and stopped_by(draft) <= stopped_by(record)


def _as_amended(draft: Record, claim: Claim, replaced: list[Record]) -> Record:
    """An amendment that says nothing of what is stopped leaves that as it was."""
    for old in replaced:
        if old.id == claim.finding.amends and not (draft.forbid or draft.rejects):
            kept = _WHAT_IS_STOPPED if draft.scope else (*_WHAT_IS_STOPPED, "scope", "examples")
            return draft.but(
                instead=draft.instead or old.instead, **{name: getattr(old, name) for name in kept}
            )
    return draft


def _is_a_change_of_mind(claim: Claim, draft: Record, twin: Record, bearing: _Bearing) -> bool:
    """Tell whether a claim is new though it resembles a record: it replaces it, or goes back to it."""
    if twin in bearing.replaced:
        return twin.title != draft.title or twin.id == claim.finding.amends or twin in bearing.drafts
    return twin.state == "superseded" and any(not _is_newer(record, claim) for record in bearing.replaced)


def _already_known(claim: Claim, draft: Record, twin: Record, own: list[Record]) -> Outcome:
    """If the agent has recorded a change of mind already, the conversation's earlier record still has to go."""
    outdated = (old for old in own if twin.state == "live" and old != twin and not old.supersedes)
    is_restated = twin.state == "expired" and claim.by_user and claim.day > (twin.created or "")
    return Outcome(
        record=twin if is_restated else draft,
        is_dropped=True,
        reason=tr(_ALREADY_SAID[twin.state], id=twin.id or tr("an earlier finding")),
        is_restated=is_restated,
        replacing=tuple(outdated),
    )


def _why_not_reverse(claim: Claim, replaced: list[Record], opposed: list[Record]) -> str:
    for record in (*replaced, *opposed):
        if _is_newer(record, claim):
            return tr("it is older than {id}, which it goes against", id=record.id)
        if record in opposed:
            return tr("it may go against {id}", id=record.id)
        if record.id == claim.finding.amends:
            return tr("it would amend {id}", id=record.id)
        if not claim.by_user:
            return tr("it would reverse {id} without your own words for it", id=record.id)
        if policy.is_blocking(record):
            return tr("it would reverse {id}, which blocks", id=record.id)
    return ""


def _why_review(claim: Claim, draft: Record, memory: Memory) -> str:
    if claim.doubt:
        return claim.doubt
    if memory.config.capture == "review":
        return tr("the config asks for review")
    if not holds_here(memory.repo, claim):
        return tr("it was said on the branch {branch}", branch=claim.branch)
    places = count_places(memory.repo, draft.but(rejects=(), alternatives=()))[0] if draft.forbid else 0
    if places > MOST_PLACES:
        return tr("its checks match {number} places in the repository already", number=places)
    return ""


def _is_newer(record: Record, claim: Claim) -> bool:
    return (record.renewed_on or record.created or "") > claim.day
