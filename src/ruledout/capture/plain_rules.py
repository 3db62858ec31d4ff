"""Find, with no model, the sentences in which the user states a rule that the sentence compiler can enforce."""

import json
import re
from collections.abc import Iterator

from ruledout.capture.finding import Finding
from ruledout.capture.passages import Passage
from ruledout.compiler import grammar
from ruledout.compiler.outline import Outline
from ruledout.compiler.plain import MAX_CHARACTERS, compile_plainly
from ruledout.guard import policy
from ruledout.locales.translation import tr
from ruledout.records.record import Record
from ruledout.text.plain import clip
from ruledout.text.sentences import sentences

_MAX_WHY_BYTES = 600
_SENTENCES_OF_WHY = 4
_ITEM_NUMBER = re.compile(r"^\d+\.\s+")
_QUOTATION = re.compile(r'"[^"]*"|“[^”]*”')


def plain_rules(passage: Passage, outline: Outline) -> Iterator[Finding]:
    for message in passage.new.values():
        if not message.by_user or message.is_answer:
            continue
        said = [_ITEM_NUMBER.sub("", sentence) for sentence in sentences(message.text)]
        for number, sentence in enumerate(said):
            if draft := _compiled(sentence, outline):
                why = clip(" ".join(said[number : number + _SENTENCES_OF_WHY]), _MAX_WHY_BYTES)
                yield _as_a_finding(draft, sentence, why)


def _compiled(sentence: str, outline: Outline) -> Record | None:
    """Try the sentence without its small talk, and then without a last remark that makes no exception."""
    if len(sentence) > MAX_CHARACTERS or sentence.endswith(("?", "？")):
        return None
    rule = grammar.pattern("^(?:<small_talk>,? )+(?=.*<negative>)").sub("", sentence.replace("’", "'"))
    if not grammar.pattern("<negative>").search(_QUOTATION.sub("", rule)):
        return None
    start, _, remark = rule.rpartition(", ")
    # "No url, just a blank page" is a bug report.
    is_a_mere_remark = start and not (grammar.has("narrows", remark) or start.lower().startswith("no "))
    for text in (rule, start) if is_a_mere_remark else (rule,):
        draft = compile_plainly(text, outline)
        if draft.forbid or draft.rejects:
            return draft
    return None


def _as_a_finding(draft: Record, quote: str, why: str) -> Finding:
    # One title for a package however it was worded, so that a reminder does not pass for a new decision.
    names = tr(" or ").join(draft.rejects)
    is_a_rejection = not (draft.forbid or draft.scope or "*" in names)
    return Finding(
        quote=quote,
        title=tr("Do not use {names}", names=names) if is_a_rejection else draft.title,
        type="rejected" if is_a_rejection else "constraint",
        why=why,
        instead=draft.instead or "",
        scope=list(draft.scope),
        rejects=[name.lower() for name in draft.rejects],
        checks=[json.dumps(check, ensure_ascii=False) for check in draft.forbid],
        needs_consent=policy.is_asking(draft),
    )
