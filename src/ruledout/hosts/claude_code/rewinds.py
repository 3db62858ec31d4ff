"""Find the turns of a Claude Code transcript that the user took back by rewinding."""

from collections.abc import Callable, Iterable

from ruledout.hosts.transcript import Row, text_at


def rewound(rows: Iterable[Row], is_a_prompt: Callable[[Row], bool]) -> set[int]:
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
        own, parent = text_at(row, "uuid"), text_at(row, "parentUuid")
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
