"""Hold a finding against the conversation and the repository, keeping only what they bear out."""

import os
import re
import time
from contextlib import suppress
from datetime import UTC

import msgspec
from dateutil.parser import parse

from ruledout.cache.word_index import FULL_LIST
from ruledout.capture.any_package import speaks_of_any_package
from ruledout.capture.finding import Alternative, Claim, Finding
from ruledout.capture.passages import Passage, scrub
from ruledout.capture.proof import telling_words
from ruledout.capture.quotes import Said, said_in, users_own_words
from ruledout.capture.scope import scope_of
from ruledout.compiler.by_model import WrittenExample
from ruledout.ecosystems.requirement import read_requirement
from ruledout.hosts.conversations import Transcript
from ruledout.hosts.transcript import Message
from ruledout.lifecycle.package_names import covers, mentions
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.rules.package import ANY_NEW
from ruledout.struct import Struct
from ruledout.text.code_words import names_in, parts_of_name
from ruledout.text.plain import clip, one_line
from ruledout.text.standing_orders import has_a_standing_order

_LINE_BYTES, _PROSE_BYTES, _NAME_BYTES, _MAX_ITEMS = 160, 1500, 80, 12
_PACKAGE_NAME = re.compile(r"@?\w[\w.+#:/-]*(?: [\w.+#-]+)?")


class Setting(Struct):
    """Where a passage was said."""

    transcript: Transcript
    memory: Memory
    files: list[str]
    turn_ends: list[tuple[float, str]]
    """When each turn ended and on which branch, for hosts whose messages name none."""


def conversation_of(transcript: Transcript) -> str:
    return transcript.opening.session or os.path.basename(transcript.path)


def verify(finding: Finding, passage: Passage, setting: Setting) -> Claim | None:
    """Return the claim, or None if its quote was not said."""
    said = said_in(passage, finding.quote)
    if said is None:
        return None
    transcript, repo = setting.transcript, setting.memory.repo
    moment = _moment(said.message.time, transcript.saved_at)
    scope, scope_doubt = scope_of(finding.scope[:_MAX_ITEMS], passage.text, repo, setting.files)
    found = _borne_out(finding, said, passage)
    if scope_doubt and not scope:  # it would be enforced everywhere
        found = msgspec.structs.replace(found, rejects=[], checks=[])
    messages = list(passage.new.values())
    ended_on = next((branch for ended, branch in setting.turn_ends if ended >= moment), "")
    last_branch = setting.turn_ends[-1][1] if setting.turn_ends else ""
    users_words = telling_words(_what_checks_may_rest_on(found, said, passage))
    return Claim(
        finding=msgspec.structs.replace(found, scope=scope),
        by_user=said.by_user,
        day=min(time.strftime("%Y-%m-%d", time.gmtime(moment)), setting.memory.today),
        branch=_branch_at_end_of_turn(said.message, messages)
        or ended_on
        or last_branch
        or transcript.opening.branch,
        later_branch=last_branch or messages[-1].branch,
        source=f"{transcript.host} session {one_line(conversation_of(transcript))[:8]}",
        conversation=conversation_of(transcript),
        root=repo.root,
        users_words=" ".join(sorted(users_words & telling_words(" ".join(found.checks)))),
        doubt=_doubt_about(finding, said) or scope_doubt or _doubt_about_rejects(finding, found),
    )


def _what_checks_may_rest_on(finding: Finding, said: Said, passage: Passage) -> str:
    """Return the user's words. In "rename it to run_manifest", they reach to the old name, whoever said that."""
    if not (said.by_user and said.is_telling):
        return ""
    new_names = set(names_in(said.quote)) & set(names_in(finding.instead))
    is_a_renaming = any(parts_of_name(name)[1:] for name in new_names)
    return passage.text if is_a_renaming else users_own_words(passage)


def _doubt_about(finding: Finding, said: Said) -> str:
    if not said.is_telling:
        return tr("its quote says too little")
    return tr("the choice was tentative") if finding.is_tentative else ""


def _doubt_about_rejects(finding: Finding, borne_out: Finding) -> str:
    if ANY_NEW in finding.rejects and not borne_out.rejects:
        return tr("it stops no install, since your words do not clearly rule out every new dependency")
    return ""


def _borne_out(finding: Finding, said: Said, passage: Passage) -> Finding:
    quote = said.quote
    is_for_good = finding.type == "rejected" and not finding.rejects and has_a_standing_order(quote)
    return msgspec.structs.replace(
        finding,
        quote=clip(quote, _PROSE_BYTES),
        title=_line(finding.title) or _line(quote),
        type="constraint" if is_for_good else finding.type,
        decision=_prose(finding.decision),
        why=_prose(finding.why) or _prose(said.reason),
        consequences=_prose(finding.consequences),
        alternatives=[
            Alternative(_line(each.option), _prose(each.reason))
            for each in finding.alternatives[:_MAX_ITEMS]
            if _line(each.option)
        ],
        chooses=_names(finding.chooses),
        rejects=[name for name in _names(finding.rejects) if _is_turned_down(name, finding, said, passage)],
        instead=_line(finding.instead, _PROSE_BYTES),
        checks=_names(finding.checks, _PROSE_BYTES),
        examples=[
            WrittenExample(each.outcome, _prose(each.command), _line(each.path), _prose(each.text))
            for each in finding.examples[:_MAX_ITEMS]
        ],
        tags=_names(finding.tags),
        keywords=_names([keyword.replace(",", " ") for keyword in finding.keywords], most=FULL_LIST),
        revisit_when=_prose(finding.revisit_when),
        amends=_line(finding.amends, _PROSE_BYTES),
        supersedes=_names(finding.supersedes, _PROSE_BYTES),
    )


def _line(text: str, limit: int = _LINE_BYTES) -> str:
    return clip(one_line(scrub(text)), limit)


def _prose(text: str) -> str:
    return clip(scrub(text).strip(), _PROSE_BYTES)


def _names(names: list[str], limit: int = _NAME_BYTES, most: int = _MAX_ITEMS) -> list[str]:
    return list(dict.fromkeys(filter(None, (_line(name, limit) for name in names[:most]))))


def _is_turned_down(name: str, finding: Finding, said: Said, passage: Passage) -> bool:
    """Tell whether a name was surely rejected. A wrong one pauses an agent's work."""
    if name == ANY_NEW:
        return said.by_user and speaks_of_any_package(said.quote)
    try:
        wanted = read_requirement(name)
    except ValueError:
        return False
    if not (mentions(passage.text, wanted.name) and _PACKAGE_NAME.fullmatch(wanted.name)):
        return False
    if wanted.comparison:  # the package itself may well be chosen, in another version
        return name not in finding.chooses
    if any(covers(name, chosen) for chosen in finding.chooses):
        return False
    if finding.type == "decision" and mentions(f"{finding.title}\n{finding.decision}", name):
        return any(mentions(each.option, name) for each in finding.alternatives)
    return True


def _moment(written: str, fallback: float) -> float:
    with suppress(ValueError, OverflowError):
        moment = parse(written)
        return max((moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp(), 0)
    return fallback


def _branch_at_end_of_turn(message: Message, said: list[Message]) -> str:
    """Return the branch that the turn ended on, since an agent often starts one for what was decided."""
    branch = message.branch
    for later in said[said.index(message) + 1 :]:
        if later.by_user and not later.is_answer:
            break
        branch = later.branch
    return "" if branch == "HEAD" else branch
