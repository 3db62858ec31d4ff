"""Find the turns of a Codex transcript that the user took back by rewinding."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from ruledout.hosts.codex.rollouts import part_of, session_of
from ruledout.hosts.transcript import MAX_LINE_BYTES, Row, parse_row, row_at


def rewound(rows: Iterable[Row], path: str, parts: list[str], is_a_prompt: Callable[[Row], bool]) -> set[int]:
    """Return the positions of their rows.

    Rows are numbered. A rewind leaves the file as it is, and begins another at the number that it went back to.
    Older releases stay in the file, and add an event that counts the turns.
    """
    session, part = session_of(path), part_of(path)
    later = [each for each in parts if part_of(each) > part and session_of(each) == session]
    end = min(_first_ordinals(later), default=None)
    prompts: list[int] = []
    abandoned: set[int] = set()
    for position, row in enumerate(rows):
        ordinal, turns = row.get("ordinal"), _turns_rolled_back_by(row)
        if end is not None and isinstance(ordinal, int) and ordinal >= end:
            abandoned.add(position)
        elif is_a_prompt(row):
            prompts.append(position)
        elif turns > 0 and prompts:
            abandoned.update(range(prompts[-turns:][0], position))
            del prompts[-turns:]
    return abandoned


def _turns_rolled_back_by(row: Row) -> int:
    event = row_at(row, "payload")
    turns = event.get("num_turns")
    return turns if event.get("type") == "thread_rolled_back" and isinstance(turns, int) else 0


def _first_ordinals(paths: list[str]) -> Iterator[int]:
    for path in filter(os.path.isfile, paths):
        with suppress(OSError), open(path, "rb") as file:  # it is reported when its own turn comes
            ordinal = parse_row(file.readline(MAX_LINE_BYTES)).get("ordinal")
            if isinstance(ordinal, int):
                yield ordinal
