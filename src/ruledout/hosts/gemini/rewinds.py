"""Find the turns of a Gemini CLI transcript that the user took back by rewinding."""

from collections.abc import Iterable

from ruledout.hosts.transcript import Row, text_at


def rewound(rows: Iterable[Row]) -> set[int]:
    """Return the positions of their rows.

    `$rewindTo` drops a message and all after it. Gemini also writes that for a turn which was interrupted or
    failed, whose words still stand. Only the user's own rewind has a `$patch` as its very next row.
    """
    first_at: dict[str, int] = {}
    abandoned: set[int] = set()
    target = ""
    for position, row in enumerate(rows):
        if target and "$patch" in row:
            abandoned.update(range(first_at.get(target, 0), position))  # an unknown one was read earlier
        target = text_at(row, "$rewindTo")
        first_at.setdefault(text_at(row, "id"), position)
    return abandoned
