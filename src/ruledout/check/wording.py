"""What a check's report says, in each language."""

from ruledout.locales.translation import phrase

LABELS = {
    "contradicts": phrase("contradicts"),
    "review": phrase("review"),
    "excepted": phrase("excepted"),
    "respects": phrase("respects"),
    "touched": phrase("touched"),
    "unrelated": phrase("unrelated"),
    "added": phrase("added"),
    "superseded": phrase("superseded"),
    "retired": phrase("retired"),
    "tripped": phrase("tripped"),
    "edited": phrase("edited"),
    "weakened": phrase("weakened"),
    "deleted": phrase("deleted"),
    "hidden": phrase("hidden"),
}
CHANGE_NOTES = {
    "superseded": phrase("Replaced by {details}."),
    "tripped": phrase("It expires with this change, which trips its tripwire `{details}`."),
    "weakened": phrase("Weaker in: {details}. This check still uses it as it was."),
    "deleted": phrase("This check still uses it. Restore the file, then supersede or retire the record."),
    "hidden": phrase(
        "It is no longer read, because of the config or an edit to its file. This check still uses it."
    ),
}

ONE_FILE = phrase("1 changed file")
FILES = phrase("{number} changed files")
SINCE = phrase("{files} since {base}")
STAGED = phrase("{files} staged")
NOTHING_FOUND = phrase("no contradiction found")
ONE_CONTRADICTED = phrase("1 record is contradicted")
CONTRADICTED = phrase("{number} records are contradicted")
TO_REVIEW = phrase("{number} to review")
INCOMPLETE = phrase("the check is incomplete")
EVERYWHERE = phrase("Records for the whole repository with nothing found: {number}.")
RECORD_CHANGES = phrase("Changes to the records")
MORE = phrase("and {number} more")
CUT = phrase("And {number} more. Run `ruledout check` to see them all.")

REMOVED = phrase("removed")
WHY = phrase("Why: {text}")
IN_SCOPE = phrase("In its scope: {text}")
MODEL_SAYS = phrase("The model says: {text}")
EXCEPTION = phrase("Exception: {text}")
AS_IT_WAS = phrase("This is the record as it was before the branch changed it.")
TO_SUPERSEDE = phrase("If the decision has changed:")
SUPERSEDE = phrase('ruledout add "TITLE" --why "REASON" --supersedes {id}')
TO_EXCEPT = phrase("For a one-off, add to a commit message:")
TO_EXCEPT_STAGED = phrase("For a one-off, commit with --no-verify and this in the message:")
REASON = phrase("<reason>")

UNREAD = phrase("{path} was not checked: it is larger than {limit} MB, or cannot be read as UTF-8 text.")
OWN_RECORDS = phrase(
    "The records that `{folder}` keeps itself were not checked. Run this again in that folder."
)
NO_DIFFERENCE = phrase(
    "Nothing differs from {base}. To check commits that it already has, name an earlier one with --base."
)
UNREADABLE = phrase("A record cannot be read: {problem}")
NO_REASON = phrase("The exception for {name} gives no reason, so it does not count. Add one after the id.")
NO_SUCH_RECORD = phrase("The exception for {name} names no record. Give the whole id.")
NOT_JUDGED = phrase("Not every record was judged. {error}")
TOO_MANY_CALLS = phrase(
    "No record was judged: it would take more than {limit} model calls. Check a smaller change."
)
NO_SUCH_LINE = phrase("{reason} (It saw a contradiction, but named no changed line in the record's scope.)")
