"""Rank records by what a file or a change holds, and tell which ones new code plainly concerns."""

from __future__ import annotations

from ruledout.cache import cue_index
from ruledout.text.code_words import code_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from ruledout.cache.database import Connection

    Cues = dict[str, float]

FILE_START = 8000
"""How much of a file's unchanged text counts."""
_MOST_RECORDS_OF_A_CUE = 4
_MOST_CHARACTERS = 20_000
_CHANGED_OVER_UNCHANGED = 3
_PLAINLY = 1.0
_WEAKEST_PLAIN_CUE = 0.25
# Made by machines, so that every name in the world is in them.
_GENERATED = (".lock", ".lockfile", "-lock.json", "-lock.yaml", ".sum", ".min.js", ".map", ".svg", ".snap")


def lines_only_in(text: str | None, other: str | None) -> str:
    """Return the lines of a text that the other lacks: what an edit adds, or the other way round, removes."""
    if not text or not other:
        return text or ""
    known = set(other.split("\n"))
    return "\n".join(line for line in text.split("\n") if line not in known)


def is_written_by_hand(path: str) -> bool:
    return not path.endswith(_GENERATED)


def bearing(cues: Cues, changed: set[str], unchanged: set[str]) -> float:
    """Return how much a record has to do with the words of a change, and with those around it."""
    around = sum(cues[word] for word in cues.keys() & unchanged)
    return round(_CHANGED_OVER_UNCHANGED * sum(cues[word] for word in cues.keys() & changed) + around, 6)


def ranked(db: Connection, rows: list[int], new_text: str, files: Iterable[str]) -> list[int]:
    """Put first the records that the new text and the files have most to do with. Ties keep their order."""
    changed = code_words(new_text[:_MOST_CHARACTERS])
    unchanged = code_words("\n".join(files)[:_MOST_CHARACTERS])
    cues = cue_index.cues_at(db, rows)
    return sorted(rows, key=lambda row: -bearing(cues[row], changed, unchanged))


def plainly_concerned(db: Connection, new_text: str) -> dict[int, int]:
    """Return row -> how many of its cues say so, for the live records that new text is plainly about. Best first."""
    text = new_text[:_MOST_CHARACTERS]
    found: dict[int, Cues] = {}
    for row, word, weight in cue_index.strong_among(db, code_words(text), _MOST_RECORDS_OF_A_CUE):
        found.setdefault(row, {})[word] = weight
    lines = {row: plainest_line(cues, text) for row, cues in found.items()}
    best_first = sorted(lines, key=lambda row: (-sum(lines[row].values()), row))
    return {row: len(lines[row]) for row in best_first if lines[row]}


def plainest_line(cues: Cues, text: str) -> Cues:
    """Return the cues on the line that has most of them, if they leave no doubt.

    Across a whole file, they would add up by chance.
    """
    strong = {word: weight for word, weight in cues.items() if weight >= _WEAKEST_PLAIN_CUE}
    if sum(strong.values()) < _PLAINLY:
        return {}
    on_lines = (_distinct(strong, words) for words in _lines_with(strong, text))
    best = max(on_lines, key=lambda found: sum(found.values()), default={})
    return best if sum(best.values()) >= _PLAINLY else {}


def _distinct(cues: Cues, words: set[str]) -> Cues:
    """Return the cues among the words, less those that are only a part of a stronger one."""
    found = cues.keys() & words
    return {
        word: cues[word]
        for word in found
        if not any(word != other and word in other and cues[other] >= cues[word] for other in found)
    }


def _lines_with(cues: Cues, text: str) -> Iterator[set[str]]:
    """Yield the words of each line that may have a cue. Splitting all of them would take far longer."""
    starts = [word[:-1] for word in cues]  # "queries" has no "query"
    bare = text.lower().replace("_", "").replace("-", "")
    for line, bare_line in zip(text.split("\n"), bare.split("\n"), strict=True):
        if any(start in bare_line for start in starts):
            yield code_words(line)
