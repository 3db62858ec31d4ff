"""Find the rows of a Gemini CLI transcript that the user took back by rewinding, or that only repeat others."""

from collections.abc import Iterable

from ruledout.hosts.transcript import Row, text_at, words_at


def copies_follow(row: Row) -> bool | None:
    """Tell whether the row begins or ends a run of copies, or None if it does neither.

    Compression writes a snapshot, then the messages that it keeps under new ids, then a `$patch`.
    """
    if row.get("type") == "user" and words_at(row, "content").lstrip().startswith("<state_snapshot>"):
        return True
    return False if "$patch" in row else None


def rewound(rows: Iterable[Row]) -> set[int]:
    """Return the positions of the rows that were taken back.

    `$rewindTo` drops a message and all after it. Gemini also writes that for a turn which was interrupted or
    failed, whose words still stand. Only the user's own rewind has a `$patch` as its very next row.
    """
    first_at: dict[str, int] = {}
    last_said_at: dict[int, int] = {}
    unseen_at: int | None = 0
    """Where a message that we did not see may be: before the bookmark, or in a line that could not be read."""
    abandoned: set[int] = set()
    target, is_copy = "", False
    for position, row in enumerate(rows):
        if target and "$patch" in row and (start := first_at.get(target, unseen_at)) is not None:
            abandoned.update(range(start, position))
        target = text_at(row, "$rewindTo")
        if (follow := copies_follow(row)) is not None:
            is_copy = follow
        words = hash((text_at(row, "type"), words_at(row, "content")))
        if not is_copy:
            last_said_at[words] = position
        first_at.setdefault(text_at(row, "id"), last_said_at.get(words, position))
        if not row:
            unseen_at = position
        elif "projectHash" in row and not position:
            unseen_at = None
    return abandoned
