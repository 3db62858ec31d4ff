"""What is claimed to have been decided: first as a model says it, then as the conversation bears it out."""

from typing import Literal

import msgspec

from ruledout.compiler.by_model import WrittenExample
from ruledout.records.record import Record
from ruledout.rules.package import could_match


class Alternative(msgspec.Struct):
    option: str
    reason: str = ""


class Finding(msgspec.Struct):
    """What a model, or the sentence compiler, claims was decided."""

    quote: str
    title: str
    type: Literal["decision", "rejected", "constraint"] = "decision"
    is_tentative: bool = False
    decision: str = ""
    why: str = ""
    consequences: str = ""
    alternatives: list[Alternative] = []
    chooses: list[str] = []
    rejects: list[str] = []
    scope: list[str] = []
    instead: str = ""
    checks: list[str] = []
    examples: list[WrittenExample] = []
    needs_consent: bool = False
    tags: list[str] = []
    keywords: list[str] = []
    revisit_when: str = ""
    amends: str = ""
    supersedes: list[str] = []
    confidence: Literal["high", "medium", "low"] = "medium"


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
    conversation: str = ""
    later_branch: str = ""
    """The one that the conversation went on to."""
    users_words: str = ""
    """Those words of its checks that the user said."""
    is_plain: bool = False
    """The sentence compiler made it, and has proved its checks."""

    def as_record(self) -> Record:
        """Return it without its checks, which have yet to be proved."""
        found = self.finding
        return Record(
            title=found.title,
            type=found.type,
            created=self.day,
            decision=found.decision,
            why=found.why or ("" if found.decision else found.quote),
            consequences=found.consequences,
            alternatives=tuple((each.option, each.reason) for each in found.alternatives),
            rejects=tuple(filter(could_match, found.rejects)),
            scope=tuple(found.scope),
            instead=found.instead or None,
            tags=tuple(found.tags),
            keywords=tuple(found.keywords),
            revisit_when=found.revisit_when or None,
            quote=found.quote,
            source=self.source,
            confidence=found.confidence,
        )
