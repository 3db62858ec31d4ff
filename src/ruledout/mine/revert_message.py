"""Read what a revert's message says: which change it takes back, and why."""

import re

from ruledout.mine.message import Message, gist, same_change
from ruledout.mine.vocabulary import pattern, says
from ruledout.text.late_regex import late

_REVERTED_ID = late(r"(?i)\brevert(?:s|ed|ing)? (?:commits? )?([0-9a-f]{7,64})\b")
_ANY_ID = late(r"\b[0-9a-f]{7,64}\b")
_QUOTED = late(r'["“](.*)["”]([^"”]*)|["“](.*)')
# The subject that git gave the revert, which a squash moves into the body.
_QUOTING_LINE = late(r'(?m)^(?:\* )?Revert "(.+)"[^"\n]*$')
# Where a subject turns from what was reverted to why.
_REMARK = late(r"(?i)[,:] |[，：]| [-–—]+ | (?=because|since|due to|as it|porque|ya que)")


def is_revert(subject: str) -> bool:
    return says("revert", subject)


class RevertMessage:
    def __init__(self, message: Message) -> None:
        self._message = message
        self.topic, self.remark, self._is_quoted = _parts(message.subject)
        """What the subject is about, which may be what went or what stayed, and whatever else it says."""
        self.ids = {named[:7].lower() for named in _REVERTED_ID.findall(message.text)}
        self._quoted_below = {same_change(subject) for subject in _QUOTING_LINE.findall(message.text)}

    @property
    def quoted(self) -> str:
        """The subject of the reverted commit, where the revert's own quotes it as git does."""
        is_sure = self._is_quoted and not says("restoring", self.remark.strip()[:8])
        return self.topic if is_sure and not says("partial", self.remark) else ""

    @property
    def relanded(self) -> str:
        """The change that lands again, where this takes back a revert."""
        return _parts(self.topic)[0] if is_revert(self.topic) else ""

    @property
    def subjects(self) -> set[str]:
        """What the reverted commit's subject may be, in the form of `same_change`."""
        subjects = set(self._quoted_below)
        if self.quoted or not says("restoring", self.topic):  # "workers to 2" may be what it restores
            subjects.add(same_change(self.topic))
        return subjects - {""}

    @property
    def names(self) -> set[str]:
        """All that may name the reverted commit: short ids, a pull request's number and subjects."""
        return {*self.ids, *re.findall(r"^#\d+$", self.topic), *self.subjects}

    @property
    def is_whole(self) -> bool:
        """Whether it takes back all of one commit, as far as its words tell."""
        text = self._message.text
        lines_with_ids = "\n".join(line for line in text.split("\n") if _REVERTED_ID.search(line))
        ids = {named[:7] for named in _ANY_ID.findall(lines_with_ids)}
        return len(ids) <= 1 and len(self._quoted_below) <= 1 and not says("partial", text)

    @property
    def explanation(self) -> str:
        """The body, less the lines that only say again what was reverted."""
        topic = same_change(self.topic)
        lines = self._message.explanation(is_revert).split("\n")
        kept = (
            line
            for line in lines
            if not _QUOTING_LINE.match(line)
            and not (is_revert(line) and same_change(_parts(line)[0]) == topic)
        )
        return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip()


def _parts(subject: str) -> tuple[str, str, bool]:
    """Return what follows the word "revert", the rest of the subject, and whether the first is quoted."""
    rest = pattern("revert").sub("", subject, count=1).strip()
    if quoted := _QUOTED.fullmatch(rest):
        return quoted[1] or quoted[3] or "", quoted[2] or "", True
    topic, *remark = _REMARK.split(gist(rest), maxsplit=1)
    return topic, "".join(remark), False
