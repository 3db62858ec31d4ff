"""Find the turns of a Claude Code transcript that the user took back by rewinding."""

from collections.abc import Callable, Iterable

from ruledout.hosts.payload import Json, decoded, end_of, text_in
from ruledout.repo.files import MEGABYTE

_RECENT_BYTES = 8 * MEGABYTE


def recently_rewound_prompts(transcript: str) -> list[str]:
    """Return the id of each prompt that the user went back to. For hooks, so only a person's rows are parsed."""
    lines = (line for line in end_of(transcript, _RECENT_BYTES)[1].split(b"\n") if b'"human"' in line)
    rows = (decoded(line.decode(errors="replace")) for line in lines)
    prompts = [row for row in rows if isinstance(row, dict) and row.get("type") == "user"]
    return [text_in(prompts[position], "uuid") for position in rewound(prompts, lambda _row: True)]


def rewound(rows: Iterable[Json], is_a_prompt: Callable[[Json], bool]) -> set[int]:
    """Return the positions of their rows.

    Each row names its parent. A rewind leaves the old rows, and gives a new prompt the parent of an earlier one.
    """
    turn_of: dict[str, int] = {}
    """A row's id -> the position of the prompt that it descends from."""
    turn_after: dict[str, int] = {}
    """A row's id -> the position of the latest prompt whose parent it is."""
    follows: dict[int, int | None] = {}
    turns_by_row: list[int | None] = []
    abandoned = set()
    for position, row in enumerate(rows):
        own, parent = text_in(row, "uuid"), text_in(row, "parentUuid")
        turn = turn_of.get(own, turn_of.get(parent))
        if "parentUuid" in row and own not in turn_of and is_a_prompt(row):
            if parent in turn_after:
                abandoned.add(turn_after[parent])
            follows[position] = turn
            turn = turn_after[parent] = position
        if own and turn is not None:
            turn_of[own] = turn
        turns_by_row.append(turn)
    for turn, earlier in follows.items():
        if earlier in abandoned:
            abandoned.add(turn)
    return {position for position, turn in enumerate(turns_by_row) if turn in abandoned}
