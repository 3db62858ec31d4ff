"""Find, with no model, the sentences in which the user plainly turns something down."""

import re
from collections.abc import Iterator

from ruledout.capture.extraction import Finding
from ruledout.capture.passages import Passage
from ruledout.lifecycle.package_names import mentions, technologies
from ruledout.locales.translation import tr
from ruledout.text.plain import clip
from ruledout.text.sentences import sentences

_MAX_TITLE_BYTES = 100
_MAX_WHY_BYTES = 600
_SENTENCES_OF_WHY = 4

_NAME = r"[`\"']?(?P<name>@?[A-Za-z][A-Za-z0-9_+#/-]++(?:\.[A-Za-z]++)*+)[`\"']?"
_END_OF_NAME = (
    r"\s*(?:[^\sA-Za-z0-9]|$)"
    r"| (?:for|here|in|on|to|n?or|and|please|pls|because|since|as|again|anymore|anywhere|at all|ever|last"
    r"|para|por|porque|en|ni|aqu[ií]|ya que)\b"
)
_CLAUSE = (
    r"(?:^|[,;:] |\.\. | [-–—] )"
    r"(?:(?:please|pls|so|and|but|ok|okay|also|just|no|nope|nah|actually|wait|por favor|y|pero|mejor),? )*"
)
_DO_NOT = r"(?:do not|don['’]?t|never|let['’]?s not|stop) (?:ever )?"
_WE_DO_NOT = (
    r"\bwe(?: are|['’]?re| will| should| can| do| must)?(?: not| never|n['’]?t|not| won['’]?t| can['’]?t) "
    r"(?:going to |gonna |be |want to )?"
)


def _wordings(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern.replace("NAME", _NAME), re.IGNORECASE) for pattern in patterns]


_OF_ANY_NAME = _wordings(
    _CLAUSE + _DO_NOT + r"(?:use|using|introduce|install) NAME",
    _WE_DO_NOT + r"(?:use|using|go(?:ing)? with|adopt(?:ing)?) NAME",
    r"\b(?:we|I)(?: have|['’]ve)?(?: already)? (?:ruled out|rejected|decided against|decided not to use) NAME",
    r"\b(?:I(?: don['’]?t| do not) want to|rather not|prefer not to) use NAME",
    r"\b(?:use|go with|going with|stick with) \S+(?: instead of| rather than|, not) NAME",
    _CLAUSE + r"NAME is (?:ruled out|off the table|banned|not an option|a no.go|out(?= because|\W*$))",
    _CLAUSE + r"(?:no|nunca) (?:uses|usemos|usar|utilices|usaremos|(?:vamos a|podemos|quiero) usar) NAME",
    _CLAUSE + r"(?:nada de|descartamos|descarto) NAME",
    r"\b(?:usa|usemos|vamos con) \S+ en (?:vez|lugar) de NAME",
    r"(?:不要使?用|不要引入|[别別]再?用|不能使?用|禁止使用|不再使?用|放弃|不用) ?NAME",
)
# People say these of anything ("don't add comments"), so they count for a well-known technology alone.
_OF_A_TECHNOLOGY = _wordings(
    rf"(?:{_CLAUSE}{_DO_NOT}|{_WE_DO_NOT})(?:add(?:ing)?|import|(?:bring|pull) in|(?:switch|mov)\w* to) NAME",
    r"\b(?:I|we)(?: don['’]?t| do not) (?:want|need) NAME",
    _CLAUSE + r"(?:let['’]?s )?(?:avoid(?: using)?|ditch|get rid of|stay away from|not going with) NAME",
    _CLAUSE + r"(?:no|not|no more) NAME(?=\s*(?:[,.;!]|$)| (?:please|pls|here|because)\b)",
    _CLAUSE + r"(?:no (?:metas|añadas|agregues|instales|quiero|queremos)|evita|evitemos) NAME",
    r"(?:不要加?|[别別]加|不引入) ?NAME",
)
_ALSO_PLAIN_WORDS = {"black", "csv", "http", "less", "request", "requests", "room", "tracing", "url", "uuid"}
_BARE_NO = re.compile(rf"^no (?:more )?{_NAME}(?={_END_OF_NAME})", re.IGNORECASE)
_NEVER = re.compile(
    _CLAUSE + r"never (?:use|store|put|keep|log|send|call|expose|import|add) \w", re.IGNORECASE
)
_HINTS = (
    "no |not |n't |n’t |nt use|nt using|nt be |nt go|nt ad|dont |never |stop |ruled "
    "out|rejected|against|instead|rather| is out|the table|banned|no-go|avoid|ditch|rid of|away from|nunca "
    "|nada de|descart|vez de|lugar de|evit|不|别|別|禁止|放弃"
)

_ITEM_NUMBER = re.compile(r"^\d+\.\s+")
_ANOTHER_NAME = re.compile(rf",? (?:n?or|ni|o) {_NAME}", re.IGNORECASE)
# "for sessions" and "in the tests" narrow a rejection; "for this" and "in the project" do not.
_PURPOSE = re.compile(
    r" (?:for|in|on|to|para|en) (?!(?:this|that|it|us|now|any\w*|es[oae]|est[oae]|nada|\w+ (?:repo|pro[jy]ecto?))\b)"
    r".+?(?= (?:because|since|as|please|porque|ya que)\b| -|[,;:!(—]|\.?$)",
    re.IGNORECASE,
)
_QUOTATION = re.compile(r"(?<!\w)[\"“`][^\"“”` ]++ [^\"“”`]*+[\"”`]")  # several words, and someone else's
_PASSING = re.compile(
    r"[?？]|\b(?:if|yet|today|this time|right now|si|todav[ií]a|hoy)\b|如果|暂时|先[别不]|吗", re.IGNORECASE
)
_NO_NAMES = re.compile(
    r"it|that|this|those|these|them|the|an?|any(?:thing)?|my|your|our|so|too|more|other"
    r"|either|both|option|up|much|many|just|only|all|some|such"
    r"|es[oae]s?|est[oae]s?|el|l[ao]s?|una?|nada|m[aá]s?|otr[oa]"
    r"|problem|worries|idea|clue|thanks|way|luck|rush|need|changes?|errors?|output|good|wait|ok|pasa|funciona",
    re.IGNORECASE,
)


def may_reject(passage: Passage) -> bool:
    """Test quickly, which spares most passages the search for secrets and for rejections."""
    said = "\n".join(message.text for message in passage.new.values() if message.by_user).lower()
    return any(hint in said for hint in _HINTS.split("|"))


def plain_rejections(passage: Passage) -> Iterator[Finding]:
    suggested = "".join(message.text for message in passage.earlier if not message.by_user)
    for message in passage.new.values():
        if not message.by_user:
            suggested = message.text
            continue
        said = [_ITEM_NUMBER.sub("", sentence) for sentence in sentences(message.text)]
        for number, sentence in enumerate(said):
            own_words = _QUOTATION.sub("…", sentence)
            matches = _rejections(own_words, suggested)
            if (matches or _NEVER.search(own_words)) and not _PASSING.search(own_words):
                named = [each for match in matches for each in _listed(match) if _is_a_whole_name(each)]
                names = {match["name"].lower(): match for match in named}
                yield Finding(
                    quote=sentence,
                    title=clip(_title(list(names.values()), sentence), _MAX_TITLE_BYTES),
                    type="rejected",
                    why=clip(" ".join(said[number : number + _SENTENCES_OF_WHY]), _MAX_WHY_BYTES),
                    rejects=list(names),
                )


def _rejections(sentence: str, suggested: str) -> list[re.Match[str]]:
    matches = [match for wording in _OF_ANY_NAME for match in wording.finditer(sentence)]
    loose = (match for wording in _OF_A_TECHNOLOGY for match in wording.finditer(sentence))
    matches += filter(_names_a_technology, loose)
    # "No" stands before any noun, so this one must look like a name or answer the agent's suggestion.
    bare = _BARE_NO.match(sentence)
    if bare and (not bare["name"].islower() or mentions(suggested, bare["name"])):
        matches.append(bare)
    return [match for match in matches if not _NO_NAMES.fullmatch(match["name"])]


def _listed(match: re.Match[str]) -> Iterator[re.Match[str]]:
    """Yield each name in "Redis or Memcached"."""
    yield match
    while (another := _ANOTHER_NAME.match(match.string, match.end())) and _names_a_technology(another):
        yield (match := another)


def _title(named: list[re.Match[str]], sentence: str) -> str:
    """Return a title without the remarks around a name, by which a reminder would pass for a new decision."""
    if not named:
        return sentence[0].upper() + sentence[1:].rstrip(".!。！")
    title = tr("Do not use {names}", names=tr(" or ").join(match["name"] for match in named))
    purpose = _PURPOSE.match(named[-1].string, named[-1].end())
    return title + purpose[0] if purpose else title


def _names_a_technology(match: re.Match[str]) -> bool:
    name = match["name"].lower()
    return name in technologies() and name not in _ALSO_PLAIN_WORDS and _is_a_whole_name(match)


def _is_a_whole_name(match: re.Match[str]) -> bool:
    """Tell a name from the first word of "global state", which is a package too."""
    return re.match(_END_OF_NAME, match.string[match.end() :]) is not None
