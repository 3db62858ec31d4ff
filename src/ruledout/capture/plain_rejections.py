"""With no model: find the sentences in which the user plainly turns something down."""

import re
from collections.abc import Iterator

from ruledout.capture.extraction import Finding
from ruledout.capture.naming import mentions
from ruledout.capture.passages import Passage
from ruledout.capture.quotes import sentences
from ruledout.repo.text import clip

_NAME = r"[`\"']?(?P<name>@?[A-Za-z][A-Za-z0-9_+#/-]*+(?:\.[A-Za-z]++)*+)[`\"']?"
_END_OF_NAME = (
    r"\s*(?:[^\sA-Za-z0-9]|$)"
    r"| (?:for|here|in|on|to|or|and|please|because|since|again|anymore|anywhere|last|para|por|porque|en|ni|aquí)\b"
)
_CLAUSE = r"(?:^|[,;:] )(?:(?:please|so|and|but|ok|okay|also|por favor|y|pero),? )*"
_REJECTIONS = [
    re.compile(pattern.replace("NAME", _NAME), re.IGNORECASE)
    for pattern in (
        _CLAUSE
        + r"(?:do not|don['’]?t|never|let['’]?s not|stop) (?:ever )?(?:use|using|introduce|install) NAME",
        r"\bwe(?: are|['’]re| will| should| can| do| must)?(?: not| never|n['’]t|not| won['’]t| can['’]t) "
        r"(?:going to |be )?(?:use|using) NAME",
        r"\b(?:we|I)(?: have|['’]ve)? (?:ruled out|rejected|decided against|decided not to use) NAME",
        r"\b(?:use|go with|going with|stick with) \S+(?: instead of| rather than|, not) NAME",
        _CLAUSE + r"NAME is (?:ruled out|off the table|banned|not an option|out(?= because|\W*$))",
        _CLAUSE + r"(?:no|nunca) (?:uses|usemos|usar|utilices|usaremos|vamos a usar) NAME",
        _CLAUSE + r"(?:nada de|descartamos|descarto) NAME",
        r"\b(?:usa|usemos|vamos con) \S+ en (?:vez|lugar) de NAME",
        r"(?:不要使?用|不要引入|[别別]再?用|不能使?用|禁止使用|不再使?用|放弃|不用) ?NAME",
    )
]
_HINTS = (
    "no |not |n't |n’t |dont |never |stop |ruled out|rejected|against|instead|rather| is out|the table|banned"
    "|nunca |nada de|descart|vez de|lugar de|不|别|別|禁止|放弃"
)
_BARE_NO = re.compile(rf"^no (?:more )?{_NAME}(?={_END_OF_NAME})", re.IGNORECASE)
_NEVER = re.compile(
    _CLAUSE + r"never (?:use|store|put|keep|log|send|call|expose|import|add) \w", re.IGNORECASE
)
_PASSING = re.compile(
    r"[?？]|\b(?:if|yet|today|this time|right now|si|todav[ií]a|hoy)\b|如果|暂时|先[别不]|吗", re.IGNORECASE
)
_NO_NAMES = re.compile(
    r"it|that|this|those|these|them|the|an?|any(?:thing)?|my|your|our|so|too|more|other"
    r"|es[oae]s?|est[oae]s?|el|l[ao]s?|una?|nada|m[aá]s?|otr[oa]"
    r"|problem|worries|idea|clue|thanks|way|luck|rush|need|changes?|errors?|output|good|wait|ok|pasa|funciona",
    re.IGNORECASE,
)
_MAX_TITLE_BYTES = 100
_MAX_WHY_BYTES = 600


def may_reject(passage: Passage) -> bool:
    """A quick test, which spares most passages the search for secrets and for rejections."""
    said = "\n".join(message.text for message in passage.new.values() if message.by_user).lower()
    return any(hint in said for hint in _HINTS.split("|"))


def plain_rejections(passage: Passage) -> Iterator[Finding]:
    suggested = "".join(message.text for message in passage.earlier if not message.by_user)
    for message in passage.new.values():
        if not message.by_user:
            suggested = message.text
            continue
        said = [message.text[start:end] for start, end in sentences(message.text)]
        for number, sentence in enumerate(said):
            matches = _rejections(sentence, suggested)
            if (matches or _NEVER.search(sentence)) and not _PASSING.search(sentence):
                yield Finding(
                    quote=sentence,
                    title=clip(sentence[0].upper() + sentence[1:].rstrip(".!。！"), _MAX_TITLE_BYTES),
                    type="rejected",
                    why=clip(" ".join(said[number : number + 4]), _MAX_WHY_BYTES),
                    rejects=[match["name"].lower() for match in matches if _is_a_whole_name(match)],
                )


def _rejections(sentence: str, suggested: str) -> list[re.Match[str]]:
    matches = [match for pattern in _REJECTIONS for match in pattern.finditer(sentence)]
    # "No" stands before any noun, so this one must look like a name or answer the agent's suggestion.
    bare = _BARE_NO.match(sentence)
    if bare and (not bare["name"].islower() or mentions(suggested, bare["name"])):
        matches.append(bare)
    return [match for match in matches if not _NO_NAMES.fullmatch(match["name"])]


def _is_a_whole_name(match: re.Match[str]) -> bool:
    """Not the first word of "global state", which is a package too."""
    return re.match(_END_OF_NAME, match.string[match.end() :]) is not None
