"""Give a captured record those of its checks that rest on the user's words and pass the compiler's proof."""

import re

from ruledout.capture.finding import Claim
from ruledout.compiler.by_model import check_of, example_of
from ruledout.errors import RuledoutError
from ruledout.guard.examples import failures_of
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.records import store
from ruledout.records.check_values import CHECKS
from ruledout.records.record import Example, Record
from ruledout.rules.all_kinds import checks_of
from ruledout.text.code_words import code_words

_SHORTEST_WORD = 2
_ESCAPE = re.compile(r"\\[bBsSwWdD]")
"""A regex's, which is no part of the name after it."""
_SAY_NOTHING = code_words("the and or not no to of in on is it be use do kind pattern has inside end stop by")


def telling_words(text: str) -> set[str]:
    return {word for word in code_words(_ESCAPE.sub(" ", text)) if len(word) >= _SHORTEST_WORD} - _SAY_NOTHING


def with_its_checks(
    draft: Record, claim: Claim, memory: Memory, replaced: list[Record]
) -> tuple[Record, list[str]]:
    """Return the record, and why each check that it lacks was left out.

    What the records that it replaces stop need not be said again, and a check taken over whole needs no new proof.
    """
    earlier_words = telling_words(" ".join(rule.value for old in replaced for rule in checks_of(old)))
    words = earlier_words | set(claim.users_words.split())
    examples = [example_of(each) for each in claim.finding.examples]
    kept, causes = draft, []
    for written in claim.finding.checks:
        try:
            forbid = CHECKS.read([check_of(written)])
            alone = store.checked(draft.but(forbid=forbid, rejects=(), alternatives=()), memory.config)
            is_proved = claim.is_plain or any(
                check in old.forbid for old in replaced for check in alone.forbid
            )
            cause = "" if is_proved else _why_not(alone, examples, words, memory)
        except (RuledoutError, ValueError) as error:
            cause = str(error)
        if cause:
            causes.append(tr("The check {check} is left out: {cause}", check=written, cause=cause))
        else:
            kept = kept.but(forbid=(*kept.forbid, *alone.forbid))
    if kept.forbid:
        kept = kept.but(examples=tuple(each for each in examples if _holds(each, kept, memory)))
    if claim.finding.needs_consent and (kept.forbid or kept.rejects):
        kept = kept.but(enforce="ask")
    return kept, causes


def _why_not(record: Record, examples: list[tuple[str, Example]], words: set[str], memory: Memory) -> str:
    """Judge a record of one check. Each near miss must pass it, and some example must be stopped by it."""
    near_misses = tuple(each for each in examples if each[0] == "allow")
    if failures := failures_of(memory.repo, record.but(examples=near_misses)):
        return failures[0]
    values = " ".join(rule.value for rule in checks_of(record))
    if telling_words(values).isdisjoint(words):
        return tr("it does not rest on your own words.")
    if not any(each[0] == "stop" and _holds(each, record, memory) for each in examples):
        return tr("it stops none of its examples.")
    return ""


def _holds(example: tuple[str, Example], record: Record, memory: Memory) -> bool:
    return not failures_of(memory.repo, record.but(examples=(example,)))
