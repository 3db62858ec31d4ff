"""Hold a finding against the conversation and the repository, keeping only what they bear out."""

import os
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC

import msgspec
from dateutil.parser import parse

from ruledout.capture.extraction import Alternative, Finding
from ruledout.capture.passages import Passage, scrub
from ruledout.capture.quotes import find_quote
from ruledout.hosts.conversations import Transcript
from ruledout.hosts.transcript import Message
from ruledout.lifecycle.package_names import covers, mentions
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.records import scopes
from ruledout.records.record import Record
from ruledout.repo.root import Repo
from ruledout.rules.package import could_match
from ruledout.text.letters import letters
from ruledout.text.plain import clip, one_line, size

_SHORTEST_TELLING_QUOTE = 7
"""Bytes of letters: "No Redis" tells what was decided, "yes" and "ok" could stand behind anything."""
_LINE_BYTES, _PROSE_BYTES, _NAME_BYTES, _MAX_ITEMS = 160, 1500, 80, 12
_PACKAGE_NAME = re.compile(r"@?\w[\w.+#:/-]*(?: [\w.+#-]+)?")


class Claim(msgspec.Struct):
    """A finding that rests on words which were really said."""

    finding: Finding
    by_user: bool
    day: str
    branch: str
    source: str
    root: str
    doubt: str = ""
    """Why a person should look at it first."""

    def as_record(self) -> Record:
        found = self.finding
        return Record(
            title=found.title,
            type=found.type,
            created=self.day,
            decision=found.decision,
            why=found.why or found.quote,
            consequences=found.consequences,
            alternatives=tuple((each.option, each.reason) for each in found.alternatives),
            rejects=tuple(filter(could_match, found.rejects)),
            scope=tuple(found.scope),
            tags=tuple(found.tags),
            keywords=tuple(found.keywords),
            revisit_when=found.revisit_when or None,
            quote=found.quote,
            source=self.source,
            confidence=found.confidence,
        )


def verify(
    finding: Finding, passage: Passage, transcript: Transcript, memory: Memory, files: list[str], branch: str
) -> Claim | None:
    """Return the claim, or None if its quote was not said. `branch` is for hosts whose messages name none."""
    said = list(passage.new.values())
    for message in sorted(said, key=lambda message: not message.by_user):
        quote = find_quote(finding.quote, message.text)
        is_telling = size(letters(finding.quote)) >= _SHORTEST_TELLING_QUOTE
        if quote and (is_telling or letters(quote) == letters(finding.quote)):
            break
    else:
        return None
    session = transcript.opening.session or os.path.basename(transcript.path)
    return Claim(
        finding=_borne_out(finding, quote, passage, memory.repo, files),
        by_user=message.by_user,
        day=min(_day(message.time, transcript.saved_at), memory.today),
        branch=_branch_at_end_of_turn(message, said) or branch or transcript.opening.branch,
        source=f"{transcript.host} session {one_line(session)[:8]}",
        root=memory.repo.root,
        doubt="" if is_telling else tr("its quote says too little"),
    )


def _borne_out(finding: Finding, quote: str, passage: Passage, repo: Repo, files: list[str]) -> Finding:
    return msgspec.structs.replace(
        finding,
        quote=clip(quote, _PROSE_BYTES),
        title=_line(finding.title) or _line(quote),
        decision=_prose(finding.decision),
        why=_prose(finding.why),
        consequences=_prose(finding.consequences),
        alternatives=[
            Alternative(_line(each.option), _prose(each.reason))
            for each in finding.alternatives[:_MAX_ITEMS]
            if _line(each.option)
        ],
        chooses=_names(finding.chooses),
        rejects=[name for name in _names(finding.rejects) if _is_turned_down(name, finding, passage)],
        scope=list(dict.fromkeys(_real_scopes(finding.scope[:_MAX_ITEMS], repo, files))),
        tags=_names(finding.tags),
        keywords=_names(finding.keywords),
        revisit_when=_prose(finding.revisit_when),
        supersedes=_names(finding.supersedes, _PROSE_BYTES),
    )


def _line(text: str, limit: int = _LINE_BYTES) -> str:
    return clip(one_line(scrub(text)), limit)


def _prose(text: str) -> str:
    return clip(scrub(text).strip(), _PROSE_BYTES)


def _names(names: list[str], limit: int = _NAME_BYTES) -> list[str]:
    return list(dict.fromkeys(filter(None, (_line(name, limit) for name in names[:_MAX_ITEMS]))))


def _is_turned_down(name: str, finding: Finding, passage: Passage) -> bool:
    """Tell whether a name was surely rejected. A wrong one pauses an agent's work."""
    if not (mentions(passage.text, name) and _PACKAGE_NAME.fullmatch(name)):
        return False
    if any(covers(name, chosen) for chosen in finding.chooses):
        return False
    if finding.type == "decision" and mentions(f"{finding.title}\n{finding.decision}", name):
        return any(mentions(each.option, name) for each in finding.alternatives)
    return True


def _real_scopes(patterns: list[str], repo: Repo, files: list[str]) -> Iterable[str]:
    """Yield the patterns that cover some of the repository's files, and not all."""
    for written in map(one_line, patterns):
        from_the_root = repo.relative(written) if os.path.isabs(written) else None
        with suppress(ValueError):
            pattern = scopes.normalise(from_the_root or written)
            is_narrowing = pattern != "**" and not pattern.startswith("!")
            if is_narrowing and any(scopes.covers([pattern], file) for file in files):
                yield pattern


def _day(written: str, fallback: float) -> str:
    with suppress(ValueError, OverflowError):
        moment = parse(written)
        return (moment.astimezone(UTC) if moment.tzinfo else moment).date().isoformat()
    return time.strftime("%Y-%m-%d", time.gmtime(fallback))


def _branch_at_end_of_turn(message: Message, said: list[Message]) -> str:
    """Return the branch that the turn ended on, since an agent often starts one for what was decided."""
    branch = message.branch
    for later in said[said.index(message) + 1 :]:
        if later.by_user and not later.is_answer:
            break
        branch = later.branch
    return "" if branch == "HEAD" else branch
