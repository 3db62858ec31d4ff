"""The labels and sentences of the report page."""

from ruledout.locales.translation import phrase, phrase_as, tr
from ruledout.records.record import NEVER, Record
from ruledout.records.states import is_expiring

WORDS = {
    "decisions": phrase("Decisions"),
    "as_of": phrase("Decisions as of {day}"),
    "months": phrase("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"),
    "today": phrase("Today"),
    "introduction": phrase(
        "What this team chose and what it ruled out, with the reasons. Coding agents are told of the live records."
    ),
    "left_to_migrate": phrase("Left to migrate"),
    "problems": phrase("Missing from this page"),
    "undated": phrase("No date"),
    # Views
    "timeline": phrase("Timeline"),
    "review": phrase("To review"),
    "ruled-out": phrase("Ruled out"),
    "chains": phrase("Replaced"),
    "empty_timeline": phrase("No records yet. Add the first with ruledout add or ruledout reject."),
    "empty_review": phrase("Nothing needs a person."),
    "empty_ruled-out": phrase("Nothing has been ruled out."),
    "empty_chains": phrase("No record has replaced another."),
    # Filters
    "search": phrase("Type words, or a file's path"),
    "any_state": phrase("Any state"),
    "any_type": phrase("Any type"),
    "any_tag": phrase("Any tag"),
    "clear": phrase("Clear"),
    "more": phrase("Show more"),
    "no_match": phrase("Nothing here matches."),
    "governing": phrase("Records that govern"),
    "as_text": phrase("Search for it as text"),
    # States and types
    "live": phrase("Live"),
    "expiring": phrase("Expiring"),
    "expired": phrase("Expired"),
    "proposed": phrase_as("many records", "Proposed"),
    "retired": phrase_as("many records", "Retired"),
    "superseded": phrase_as("many records", "Superseded"),
    "never_reviewed": phrase("Never reviewed"),
    "rejected": phrase("Rejection"),
    "constraint": phrase("Constraint"),
    "decision": phrase("Decision"),
    "about_proposed": phrase("Agents see these once someone accepts them."),
    "about_expired": phrase("Agents no longer see these. Renew what still holds, and retire the rest."),
    "about_expiring": phrase("Agents will stop seeing these unless someone renews them."),
    "about_never_reviewed": phrase("These are old and have no expiry. Renewing gives them one."),
    # A record
    "record": phrase("Record"),
    "option": phrase("Option"),
    "why_not": phrase("Why not"),
    "close": phrase("Close"),
    "revisit_when": phrase("Revisit when"),
    "lapses_when": phrase("Lapses when"),
    "scope": phrase("Scope"),
    "everywhere": phrase("The whole repository"),
    "rejects": phrase("Rules out"),
    "forbid": phrase("Stops"),
    "instead": phrase("Instead"),
    "enforce": phrase("If an agent tries"),
    "effect": phrase("Effect"),
    "in_the_code": phrase("In the code"),
    "flaws": phrase("Has no effect"),
    "no_such_record": phrase("no such record"),
    "would_supersede": phrase("Would replace"),
    "copy": phrase("Copy"),
    "copied": phrase("Copied"),
    "renew": phrase("If it still holds"),
    "retire": phrase("If it does not hold"),
    "accept": phrase("To put it in force"),
    "created": phrase("Created"),
    "renewed_on": phrase("Renewed"),
    "expires_on": phrase("Expiry"),
    "retired_on": phrase("Retired"),
    "supersedes": phrase("Replaces"),
    "superseded_by": phrase("Replaced by"),
    "evidence": phrase("Evidence"),
    "tags": phrase("Tags"),
    "keywords": phrase("Keywords"),
    "author": phrase("Author"),
    "file": phrase("File"),
    "footer": phrase("Written by ruledout report. Keys: / searches, j and k move, Enter opens, Esc closes."),
}


_STATUSES = {
    "live": phrase("Live until {day}"),
    "expiring": phrase("Expires on {day}"),
    "expired": phrase("Expired on {day}"),
    "proposed": phrase("Proposed"),
    "retired": phrase("Retired"),
    "superseded": phrase("Superseded"),
}


def tone(record: Record, today: str) -> str:
    """Return a record's state, with the last days of a live record set apart."""
    return "expiring" if is_expiring(record, today) else record.state


def status(record: Record, today: str) -> str:
    """Say a record's state, by date and never "in 5 days", since the page is read long after it is written."""
    if record.state == "expired" and record.tripped:
        return tr("Expired early ({condition})", condition=record.tripped)
    if record.state == "live" and record.expires_on in (None, NEVER):
        return tr("Live, no expiry")
    return tr(_STATUSES[tone(record, today)], day=record.expires_on)
