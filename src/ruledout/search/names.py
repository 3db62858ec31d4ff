"""Find the records that a prompt goes against by naming a tool: one that they reject, or a rival of their choice."""

from __future__ import annotations

from itertools import pairwise

from ruledout.cache import word_index
from ruledout.text.terms import RARE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from ruledout.cache.database import Connection
    from ruledout.search.scoring import Lexicon

_MOST_RECORDS = 25
_MOST_RIVALS = 5
_LONGEST_NAME = 3
# After one of these, `moment` is the package.
_BEFORE_A_NAME = frozenset(
    "use using install import add with adopt introduce try setup usa usar instala instalar añade con".split()
)
_TWO_BEFORE_A_NAME = frozenset(
    (
        *(("set", "up"), ("hook", "up"), ("wire", "up"), ("spin", "up"), ("pull", "in"), ("bring", "in")),
        *((verb, "to") for verb in ("switch", "move", "migrate", "port", "convert", "change", "over")),
    )
)
# These lead to a name only if it is no plain word: "send it through SES", but not "go through black".
_BEFORE_A_SURE_NAME = frozenset("to for on onto via through in into a en por".split())


def proposed_in(words: list[str]) -> set[str]:
    """Return the words that stand where a tool would be proposed."""
    return {word for position, word in enumerate(words) if _is_proposed(words, position)}


def rejecting(db: Connection, lexicon: Lexicon, sentences: list[list[str]]) -> dict[int, str]:
    """Return row -> word for the names in `rejects` that are said, unless as plain words."""
    names = {}
    for words in sentences:
        joined, proposed = ["".join(lexicon.parts[word]) for word in words], proposed_in(words)
        for word, name, (before, _) in zip(words, joined, pairwise(["", *joined]), strict=True):
            if word in proposed or lexicon.specificity(name) == RARE:
                names[name] = word
            if name.endswith("js") and lexicon.parts[word][1:]:
                names[name.removesuffix("js")] = word
            if before:
                names[before + name] = f"{before} {word}"
    return {row: names[name] for row, name in word_index.live_rejecting(db, names)[-_MOST_RECORDS:]}


def passing_over(
    db: Connection, lexicon: Lexicon, sentences: list[list[str]], *, but: Collection[str]
) -> dict[str, list[int]]:
    """Return each well-known tool that is named, less those in `but`, with the records that chose a rival of it."""
    places: dict[str, list[tuple[list[str], int, int]]] = {}
    for words in sentences:
        joined = ["".join(lexicon.parts[word]) for word in words]
        for start in range(len(words)):
            for end in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
                places.setdefault("".join(joined[start:end]), []).append((words, start, end))
    found = {}
    for name in word_index.rivals_among(db, places)[:_MOST_RIVALS]:
        leads = (_lead_to(words, start) for words, start, _ in places[name])
        words, start, end = places[name][0]
        said = " ".join(words[start:end])
        if said not in but and (
            rows := word_index.passing_over(db, name, lead=max(leads), limit=_MOST_RIVALS)
        ):
            found[said] = rows
    return found


def _lead_to(words: list[str], position: int) -> int:
    """Tell how plainly the words before a name propose it."""
    if _is_proposed(words, position):
        return word_index.PROPOSED
    if position and words[position - 1].lower() in _BEFORE_A_SURE_NAME:
        return word_index.PROPOSED if words[position][0].isupper() else word_index.LED_TO
    return word_index.MENTIONED


def _is_proposed(words: list[str], position: int) -> bool:
    before = tuple(word.lower() for word in words[max(position - 2, 0) : position])
    return bool(before) and (before[-1] in _BEFORE_A_NAME or before in _TWO_BEFORE_A_NAME)
