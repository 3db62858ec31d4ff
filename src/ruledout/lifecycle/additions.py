"""Work out what a compiled draft may add to a record that exists. Nothing that the record has is changed."""

from typing import Any

from ruledout.guard import policy
from ruledout.records.record import Check, Record


def additions(record: Record, draft: Record) -> dict[str, Any]:
    """Return the fields to set. A record that has checks keeps them, and one that blocks gets none."""
    fields: dict[str, Any] = {}
    known = {keyword.casefold() for keyword in record.keywords}
    if keywords := [keyword for keyword in draft.keywords if keyword.casefold() not in known]:
        fields["keywords"] = (*record.keywords, *keywords)
    if not may_get_checks(record):
        return fields
    # `rejects` has no scope of its own, and narrowing the record's would hide it.
    has_the_same_scope = draft.scope in ((), record.scope)
    if draft.rejects and not record.rejects and has_the_same_scope:
        fields["rejects"] = draft.rejects
    if draft.forbid:
        fields["forbid"] = (
            draft.forbid if has_the_same_scope else tuple(_scoped(each, draft) for each in draft.forbid)
        )
    if "rejects" in fields or "forbid" in fields:
        if draft.instead and not record.instead:
            fields["instead"] = draft.instead
        if draft.examples and not record.examples and ("rejects" in fields or not draft.rejects):
            fields["examples"] = draft.examples
        if policy.is_asking(draft) and policy.is_enforced(record):
            fields["enforce"] = "ask"
    return fields


def takes_every_check(record: Record, draft: Record) -> bool:
    """Tell whether the record would have all of the draft's `forbid` and `rejects`, once it is added."""
    after = record.but(**additions(record, draft))
    has_the_checks = may_get_checks(record) or all(check in record.forbid for check in draft.forbid)
    return has_the_checks and set(draft.rejects) <= set(after.rejects)


def may_get_checks(record: Record) -> bool:
    return not record.forbid and not policy.is_blocking(record)


def _scoped(check: Check, draft: Record) -> Check:
    is_about_files = "command" not in check
    return {**check, "scope": list(draft.scope)} if is_about_files and "scope" not in check else check
