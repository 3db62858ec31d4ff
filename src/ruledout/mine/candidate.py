"""Something that history ruled out, and how well its commit explains it."""

import re
from dataclasses import dataclass

from ruledout.mine.commits import Commit
from ruledout.mine.vocabulary import pattern

_WORDS_IN_A_FULL_ACCOUNT = 30


@dataclass(frozen=True)
class Candidate:
    kind: str
    """`swap`, `removal` or `revert`."""
    commit: Commit
    score: float
    """Only for ranking."""
    removed: tuple[str, ...] = ()
    added: tuple[str, ...] = ()
    rejects: tuple[str, ...] = ()
    """Those of `removed` that the guard can stop without stopping what is in use."""
    reverted: str = ""
    """The subject of the change that was taken back."""
    scope: tuple[str, ...] = ()


def word_count(text: str) -> int:
    """Links and numbers say nothing here, and two Chinese characters make about a word."""
    return len(re.findall(r"[\u4e00-\u9fff]{2}|[^\W\d_]{2,}", re.sub(r"https?://\S+", "", text)))


def reason_score(text: str) -> float:
    """Up to 3 for naming causes, and up to 1 for saying more than a line."""
    causes = {cause.lower() for cause in pattern("reason").findall(text)}
    return min(len(causes) + 1.5, 3) * bool(causes) + min(word_count(text) / _WORDS_IN_A_FULL_ACCOUNT, 1)


def gist(subject: str) -> str:
    """The subject without its conventional prefix and pull request number."""
    return re.sub(r"^[\w-]+(?:\(.*?\))?!?: +|(?:\s*\(#\d+\))+$", "", subject).strip()
