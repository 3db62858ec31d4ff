"""Every change to the records, whichever door it comes through."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from ruledout.context.sync import sync_after_change
from ruledout.ecosystems.declared import UnwrittenError
from ruledout.errors import RuledoutError
from ruledout.guard import policy
from ruledout.guard.examples import failures_of
from ruledout.lifecycle.additions import additions, takes_every_check
from ruledout.locales.translation import phrase, tr
from ruledout.memory.memory import Memory
from ruledout.records import store
from ruledout.records.facts import CurrentFacts
from ruledout.records.fields import as_yaml
from ruledout.records.record import NEVER, Record, stem, was_once_live
from ruledout.records.tripwires import doubts, fired
from ruledout.repo.clock import add_days
from ruledout.repo.lock import writing_records
from ruledout.text.quoting import quoted

_NAMES_A_CONDITION = re.compile(
    r"\b(until|unless|while|as long as|for now|once|yet|hasta|mientras|salvo|por ahora|todavía)\b|直到|除非|暂时",
    re.IGNORECASE,
)
_NOTHING_TO_ACCEPT = {
    "live": phrase("{id} is live, not proposed, so there is nothing to accept."),
    "expired": phrase("{id} is expired, not proposed, so there is nothing to accept."),
    "retired": phrase("{id} is retired, not proposed, so there is nothing to accept."),
    "superseded": phrase("{id} is superseded, not proposed, so there is nothing to accept."),
}


def proved(memory: Memory, draft: Record) -> Record:
    """Return a draft as it would be written, with its dates. Raises RuledoutError for what `add` would refuse."""
    record = store.checked(draft.but(created=draft.created or memory.today), memory.config)
    _refuse_unproved(memory, record)
    check_tripwires(memory, record)
    return record.but(file="", kept_in="personal" if memory.repo.is_personal else "repository")


def add(memory: Memory, draft: Record, *, to_inbox: bool = False) -> Record:
    """Validate and write a new record. It gets its id and its dates here, where it has none."""
    status = "proposed" if to_inbox else draft.status
    record = proved(memory, draft.but(status=status))
    with changing(memory):
        replaced = [memory.resolve(reference) for reference in record.supersedes]
        record = record.but(supersedes=tuple(dict.fromkeys(map(memory.link_to, replaced))))
        file = store.create(
            memory.repo, memory.config, record, lambda name: bool(memory.get(name)), to_inbox=to_inbox
        )
        if status != "proposed":
            mark_superseded(memory, replaced, file)
    return reread(memory, file)


def amended(memory: Memory, record: Record, draft: Record) -> Record:
    """Return the record with what a compiled draft adds to it. Raises RuledoutError if that fails its proof."""
    fields = additions(record, draft)
    after = record.but(**fields)
    if fields.keys() - {"keywords"}:
        _refuse_unproved(memory, after)
    return after


def amend(memory: Memory, record: Record, draft: Record) -> Record:
    """Write what `amended` adds. Only front matter is added, and every other byte stays."""
    with changing(memory):
        _write_additions(memory, reread(memory, record.file), draft)
    return reread(memory, record.file)


def withdraw(memory: Memory, draft: Record) -> None:
    """Take back what its own writer has replaced, and no person has taken up: a proposal, or a new capture."""
    with changing(memory):
        for old in memory.records("superseded"):
            if draft.id in old.superseded_by and old.file.startswith(f"{memory.config.store}/"):
                store.forget_successor(memory.repo, old, draft.id)
        store.remove(memory.repo, draft)


def renew(memory: Memory, record: Record, days: int | None = None) -> Record:
    """Start its lifetime again from today. A tripwire that has fired is taken out, or it would stay expired."""
    with changing(memory):
        record = reread(memory, record.file)
        if record.state == "superseded":
            raise RuledoutError(
                tr("{id} is superseded for good. Record the decision afresh instead.", id=record.id)
            )
        if record.state == "proposed" or record.origin == "inbox":
            raise RuledoutError(
                tr("{id} was never live. `ruledout accept {id}` makes it so.", id=quoted(record.id))
            )
        changes = _fresh_lifetime(memory, record, days)
        if record.state == "retired":
            changes |= _status_keys(record, None)
        store.set_keys(memory.repo, record, changes)
    return reread(memory, record.file)


def retire(memory: Memory, record: Record) -> Record:
    """Mark a record as no longer holding. One that is retired or superseded is left as it is."""
    with changing(memory):
        record = reread(memory, record.file)
        changes = _status_keys(record, memory.today)
        if record.state == "proposed" and record.supersedes:  # it never was live, so it replaces nothing
            changes |= {"supersedes": None, "proposed_to_supersede": as_yaml("supersedes", record.supersedes)}
        if record.state not in ("retired", "superseded"):
            store.set_keys(memory.repo, record, changes)
    return reread(memory, record.file)


def accept(memory: Memory, record: Record) -> Record:
    """Make a proposal live. A person has just vouched for it, so its lifetime starts today."""
    with changing(memory):
        record = reread(memory, record.file)
        if record.state != "proposed" and record.origin != "inbox":
            raise RuledoutError(tr(_NOTHING_TO_ACCEPT[record.state], id=record.id))
        if record.amends and record.origin == "inbox":
            return _accept_amendment(memory, record, record.amends)
        changes = _status_keys(record, None)
        if record.created != memory.today or record.tripped:
            changes |= _fresh_lifetime(memory, record, None)
        if record.origin == "inbox":
            file = store.move_into_store(memory.repo, memory.config, record, changes)
        else:
            file = record.file
            store.set_keys(memory.repo, record, changes)
        memory.refresh()  # of two records with one id, only the one that it names is superseded now
        named = [old for name in record.supersedes for old in memory.with_id(name)]
        mark_superseded(memory, [old for old in named if old.state == "superseded"], file)
    return reread(memory, file)


def lacks_a_condition(record: Record) -> bool:
    """Tell whether nothing says when to think again. A timeless reason never gets re-checked."""
    return not (record.revisit_when or record.lapses_when or _NAMES_A_CONDITION.search(record.why))


@contextmanager
def changing(memory: Memory) -> Iterator[None]:
    """Hold the writers' lock, with a current cache before and current generated files after."""
    with writing_records(memory.repo):
        memory.refresh()
        yield
        memory.refresh()
        sync_after_change(memory)


def _accept_amendment(memory: Memory, proposal: Record, file: str) -> Record:
    """Add the proposal to its record, which may have changed since. Nothing that a person accepts is dropped."""
    record = reread(memory, file)
    if record.state in ("retired", "superseded"):
        raise RuledoutError(
            tr(
                "{id} adds to {file}, which no longer holds. `ruledout retire {id}` turns it down.",
                id=quoted(proposal.id),
                file=file,
            )
        )
    if not takes_every_check(record, proposal):
        raise RuledoutError(
            tr(
                "{file} has changed since, and cannot take the checks of {id}. Add those that you want with "
                "`ruledout edit {other}`. `ruledout retire {id}` turns the proposal down.",
                file=file,
                id=quoted(proposal.id),
                other=quoted(memory.link_to(record)),
            )
        )
    _write_additions(memory, record, proposal)
    store.remove(memory.repo, proposal)
    memory.refresh()
    return reread(memory, file)


def _write_additions(memory: Memory, record: Record, draft: Record) -> None:
    amended(memory, record, draft)
    if fields := additions(record, draft):
        store.set_fields(memory.repo, record, fields)


def reread(memory: Memory, file: str) -> Record:
    record = memory.in_file(file)
    if record is None:
        raise RuledoutError(
            tr("{file}: is gone or can no longer be read. `ruledout doctor` says why.", file=file)
        )
    return record


def _status_keys(record: Record, retired_on: str | None) -> dict[str, str | None]:
    """Return the keys that mark it retired on that day, or else in force."""
    if record.origin == "adr" and record.type == "rejected":  # its status is all that says it was turned down
        return {"retired_on": retired_on}
    in_force = {"adr": "accepted", "porque": "active"}.get(record.origin, "live")
    return {"status": "retired" if retired_on else in_force, "retired_on": retired_on}


def _fresh_lifetime(memory: Memory, record: Record, days: int | None) -> dict[str, str | None]:
    """Return the keys that restart its lifetime, less the tripwires that have fired."""
    changes: dict[str, str | None] = {"renewed_on": memory.today}
    if days is not None or record.expires_on != NEVER:
        changes["expires_on"] = add_days(memory.today, days or memory.config.lifetimes[record.type])
    facts = CurrentFacts(memory.repo)
    waiting = tuple(
        entry for entry in record.lapses_when if not fired(record.but(lapses_when=(entry,)), facts)
    )
    if waiting != record.lapses_when:
        changes["lapses_when"] = as_yaml("lapses_when", waiting)
    return changes


def mark_superseded(memory: Memory, replaced: list[Record], successor_file: str) -> None:
    """Mark the replaced records in our own store. ADRs and shared sources are left unchanged."""
    successor_id = stem(successor_file)
    # A proposal keeps its status, or it would pass for having been live.
    for old in filter(was_once_live, replaced):
        if old.origin != "adr" and old.file.startswith(f"{memory.config.store}/"):
            store.mark_superseded(memory.repo, old, successor_id)


def check_tripwires(memory: Memory, record: Record) -> None:
    """Refuse a tripwire that holds already, or that the manifests could never settle."""
    facts = CurrentFacts(memory.repo)
    if lasting := doubts(record, facts, UnwrittenError):
        raise RuledoutError(" ".join(lasting))
    if condition := fired(record, facts):
        raise RuledoutError(
            tr(
                "`{condition}` holds already, so the record would expire at once. Choose another.",
                condition=condition,
            )
        )


def faults_of(memory: Memory, record: Record) -> list[str]:
    """Say how a record fails its proof: a check is malformed, an example fails, or it would block nothing."""
    faults = failures_of(memory.repo, record)
    if not faults and policy.is_blocking(record) and not (record.rejects or record.forbid):
        return [
            tr(
                "With no `rejects` or `forbid` it can never block anything. Add one, or leave out `--enforce block`."
            )
        ]
    return faults


def _refuse_unproved(memory: Memory, record: Record) -> None:
    if faults := faults_of(memory, record):
        raise RuledoutError("\n".join(faults))
