"""Read a commit's message: its subject, its own prose, and the commits that were squashed into it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from textwrap import dedent

from ruledout.mine.vocabulary import pattern, says
from ruledout.text.late_regex import late

_MAX_LINE = 1000
_WORDS_IN_A_FULL_ACCOUNT = 30
_PREFIX = late(r"^[\w-]+(?:\(.*?\))?!?: +")
_REQUEST_NUMBER = late(r"(?:\s*\((?:[\w./-]+)?[#!]\d+\))+$")
_TEMPLATE_COMMENT = late(r"(?s)<!--.*?(?:-->|\Z)")
# GitHub sets each commit apart with a blank line, and keeps its body below it.
_SPACED_ENTRY = late(r"(?:\A|\n\n)\* (.+)(?=\n\n|\Z)")
_TIGHT_ENTRY = late(r"(?m)^[*-] (.+)")
# What `git merge --squash` writes.
_LOGGED_ENTRY = late(r"(?m)^commit [0-9a-f]{40,64}\n(?:\w+: .*\n)+\n {4}(.+)")


@dataclass(frozen=True)
class Squashed:
    """One commit of those that a squashed message lists."""

    subject: str
    body: str


class Message:
    """Parses itself only when asked, since few commits need more than their subject."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.subject = text.partition("\n")[0].strip()

    @cached_property
    def body(self) -> str:
        """All that follows the subject, less trailers and the other lines that tools add."""
        uncommented = _TEMPLATE_COMMENT.sub("", self.text.partition("\n")[2])
        lines = (line.rstrip() for line in uncommented.split("\n"))
        kept = (line for line in lines if len(line) <= _MAX_LINE and not says("boilerplate", line.strip()))
        return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip()

    def explanation(self, is_about_it: Callable[[str], bool]) -> str:
        """Return the part of the body that may explain one thing which the commit did.

        A list of squashed commits tells what happened on a branch, and not why. Of those commits, only the
        ones about the thing count: their bodies, and their subjects where they add to the message's own.
        """
        prose, squashed = self._parts()
        kept = [prose]
        for commit in squashed:
            if same_change(commit.subject) == same_change(self.subject):
                kept.append(commit.body)
            elif is_about_it(commit.subject):
                adds_to_it = says("reason", gist(commit.subject)) or not is_about_it(self.subject)
                if adds_to_it and not says("chore", gist(commit.subject)):
                    kept.append(commit.subject)
                kept.append(commit.body)
        return "\n\n".join(dict.fromkeys(filter(None, kept)))

    def _parts(self) -> tuple[str, list[Squashed]]:
        """Return the prose before the list of squashed commits, and that list."""
        is_from_a_request = _REQUEST_NUMBER.search(self.subject) is not None
        for entry in (_LOGGED_ENTRY, _SPACED_ENTRY, _TIGHT_ENTRY):
            prose, *pieces = entry.split(self.body)
            subjects, bodies = pieces[::2], pieces[1::2]
            is_certain = entry is _LOGGED_ENTRY or (entry is _SPACED_ENTRY and is_from_a_request)
            if subjects and (is_certain or self._are_commits(subjects)):
                listed = zip(subjects, bodies, strict=True)
                return prose.strip(), [Squashed(subject, dedent(body).strip()) for subject, body in listed]
        return self.body, []

    def _are_commits(self, items: list[str]) -> bool:
        """Tell a list of commits from a list of reasons, which a person may write too."""
        return any(
            says("commit_subject", item) or same_change(item) == same_change(self.subject) for item in items
        )


def gist(subject: str) -> str:
    """Return the subject without its conventional prefix and its pull request's number."""
    return unnumbered(_PREFIX.sub("", subject))


def unnumbered(subject: str) -> str:
    return _REQUEST_NUMBER.sub("", subject).strip()


def same_change(subject: str) -> str:
    """Return the same text for a subject however it is prefixed, quoted or numbered."""
    bare = re.sub(r'#\d+|["“”]', "", unnumbered(subject)).strip()
    return " ".join(re.findall(r"\w+", gist(bare).lower())) or gist(subject)


def word_count(text: str) -> int:
    """Count the words, but no links or numbers. Two Chinese characters make about a word."""
    return len(re.findall(r"[\u4e00-\u9fff]{2}|[^\W\d_]{2,}", re.sub(r"https?://\S+", "", text)))


def reason_score(text: str) -> float:
    """Score an explanation: up to 3 for naming causes, and up to 1 for saying more than a line."""
    causes = {cause.lower() for cause in pattern("reason").findall(text)}
    for_causes = min(len(causes) + 1.5, 3) if causes else 0
    return for_causes + min(word_count(text) / _WORDS_IN_A_FULL_ACCOUNT, 1)
