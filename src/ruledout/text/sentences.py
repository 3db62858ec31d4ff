"""Split prose into sentences.

This is on the hook's path, where compiling a regular expression costs more than the splitting.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_STOPS = ".!?"
_UNSPACED_STOPS = "。！？"
_CLOSERS = ")\"'”’）」*_"
_ABBREVIATIONS = ("e.g.", "i.e.", "vs.", "cf.", "ej.", "z.b.")


def sentences(text: str) -> list[str]:
    """Return each sentence with its stop. A line break ends one too, so unwrap wrapped prose first."""
    return [text[start:end] for start, end in sentence_spans(text)]


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yield where each of `sentences` starts and ends."""
    start = 0
    for end in _ends(text):
        piece = text[start:end]
        if sentence := piece.strip():
            first = end - len(piece.lstrip())
            yield first, first + len(sentence)
        start = end


def _ends(text: str) -> Iterator[int]:
    marks = text
    for mark in (*_STOPS, *_UNSPACED_STOPS):
        marks = marks.replace(mark, "\n")  # so that one `find` leads to the next of any
    position = marks.find("\n")
    while position >= 0:
        end = position + 1
        if text[position] == "\n":
            yield end
        else:
            while end < len(text) and text[end] in _CLOSERS:
                end += 1
            is_spaced = text[end : end + 1].isspace()
            if text[position] in _UNSPACED_STOPS or (is_spaced and not _goes_on(text, position)):
                yield end
        position = marks.find("\n", end)
    yield len(text)


def _goes_on(text: str, stop: int) -> bool:
    """Tell whether this stop only ends an abbreviation, an ellipsis or the number of a list's item."""
    before = text[max(stop - 8, 0) : stop + 1].rpartition("\n")[2]
    word = before.rpartition(" ")[2].lstrip("(").lower()
    is_item_number = before.lstrip() == word and word.removesuffix(".").isdigit() and len(word) <= 3
    return word in _ABBREVIATIONS or word.endswith("..") or is_item_number
