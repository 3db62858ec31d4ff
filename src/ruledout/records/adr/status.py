"""Read an ADR's status, and which records it replaces or was replaced by.

A clause counts only when it opens with the statement. "Superseded by ADR-7" ends a record, and "the naming
rule is superseded by ADR-7" does not.
"""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from ruledout.records.adr.document import BULLET, LINK, OPTION_LISTS, Document, own_text, plain, table_rows
from ruledout.records.adr.vocabulary import Tokens, Words, table, tokens
from ruledout.records.record import RECORD_ENDINGS, place_of, stem
from ruledout.records.values import MOST_ITEMS
from ruledout.struct import Literal, Struct, get_args

_STATUSES = table("status")
_SUCCESSION = table("succession")
_FILLER = Words("filler")
_PARTLY = Words("partly")
# A link, an address, a file's stem (0007-mail), a number (ADR-7) or a padded one (0007).
_REFERENCE = re.compile(
    rf"{LINK.pattern}|https?://\S+"
    r"|(?<![a-z\d#§.-])(?:(?P<stem>(?:[a-z]{1,9}-){0,2}(?:adr)?\d{3,8}(?:-\d\d-\d\d)?[-_][a-z][\w-]*)(?:\.md)?"
    r"|(?:[a-z]{1,9}-)?adr[ #_‑-]{0,2}(?P<number>\d{1,5})(?!\d|-\d)|(?P<padded>0\d{2,4})(?!\d|-\d))",
    re.IGNORECASE | re.ASCII,
)
# A reference stands in the text as one private-use character, so that its punctuation ends no clause.
_FIRST_MARK, _MOST_MARKS = 0xF0000, 60_000
_MARK = "[\U000f0000-\U000ffffd]"
# Several references in a row: "ADR-1, ADR-2 and ADR-3".
_MARK_RUN = re.compile(rf"{_MARK}(?:[\s,、`*&/和と及与]{{0,6}}(?:(?:and|y|und)\s)?[\s`*]{{0,3}}{_MARK})*")
_SENTENCE_END = re.compile(r"[.!](?=[\s*]|$)|[。\n]")
_CLAUSE_END = re.compile(
    rf"{_SENTENCE_END.pattern}|[;；()（）→·]|->|\s[-—–]+\s|[,，](?![\s`*]{{0,3}}{_MARK})"
)


Stage = Literal["proposed", "live", "rejected", "retired", "superseded"]
_LIFECYCLE: tuple[Stage, ...] = get_args(Stage)
_STAGE_NAMED: dict[str | None, Stage] = {stage: stage for stage in _LIFECYCLE}


class AdrStatus(Struct):
    stage: Stage | None
    """None when the ADR does not say."""
    as_written: str
    supersedes: tuple[str, ...]
    superseded_by: tuple[str, ...]


class _Clause(Struct):
    words: Tokens
    """Without fillers and numbers. Each run of references is `@`."""
    references: tuple[str, ...]
    """Of the first run."""
    is_partial: bool

    @property
    def relation(self) -> str | None:
        """Return the key of `[succession]` that it opens with, also after a word such as "Accepted"."""
        relation = _SUCCESSION.opening(self.words)
        if not relation and _STATUSES.exactly(self.words[:1]):
            return _SUCCESSION.opening(self.words[1:])
        return relation


def status_of(document: Document, file: str) -> AdrStatus:
    """Return what the ADR says of its status, or else what its folder's name says."""
    stated = [_ticked(text) for text in document.header_values("status")]
    as_written = next(filter(_stage, stated), "")
    stage = _stage(as_written)
    # Further down, "superseded by" marks one paragraph, and an aside may speak of other records.
    links = map(own_text, document.sections_on("links"))
    about_itself = "\n\n".join((*stated, *_keys_as_lines(document), document.header, *links))
    claims = list(_clauses(about_itself))
    successors = _related(claims, "superseded_by")
    if stage == "superseded" and not successors:
        others = (clause for clause in _clauses(as_written) if clause.relation != "supersedes")
        successors = next((clause.references for clause in others if clause.references), ())
    folder_name = posixpath.basename(posixpath.dirname(place_of(file)))
    claims += _clauses(_naming_a_number(_without_options(document)), _SENTENCE_END)
    return AdrStatus(
        stage=stage or _STAGE_NAMED.get(_STATUSES.exactly(tokens(folder_name))),
        as_written=plain(as_written.partition("\n\n")[0]),
        supersedes=_related(claims, "supersedes"),
        superseded_by=successors,
    )


def _ticked(text: str) -> str:
    """Reduce a menu of statuses to the one that is ticked, in bold or not struck out."""
    marked = re.findall(r"\[[xX]\](?!\()(.*)", text)
    if not marked and re.search(r" [|/] .* [|/] ", text):
        marked = re.findall(r"\*\*([^*|/]+)\*\*", text)
    return "\n\n".join(marked) or re.sub(r"~~[^~]*~~", "", text)


def _stage(text: str) -> Stage | None:
    """Return the first one named, unless a later one stands alone, as in "Accepted 2021. Deprecated 2024"."""
    found: list[Stage] = []
    badges = " ".join(re.findall(r"shields\.io/badge/([\w-]+)", text))
    for clause in _clauses(f"{text[:1500]}\n\n{badges}"):
        if clause.relation == "superseded_by" and not clause.is_partial:
            found.append("superseded")
        elif not found and _SUCCESSION.opening(clause.words) != "supersedes":
            stage = _STAGE_NAMED.get(_STATUSES.first(clause.words))
            if clause.is_partial and stage in ("retired", "superseded"):
                found.append("live")
            elif stage:
                found.append(stage)
        elif stage := _STAGE_NAMED.get(_STATUSES.exactly(clause.words)):
            found.append(stage)
    is_menu = len(set(found)) > 3
    if is_menu:
        return found[0]
    return max(found, key=_LIFECYCLE.index, default=None)


def _keys_as_lines(document: Document) -> Iterator[str]:
    """Yield the links in front matter, table rows and short sections as a sentence would say them."""
    rows = ((row[0], row[1]) for row in table_rows(document.header) if len(row) > 1)
    headed = ((section.title, own_text(section)) for section in document.sections if len(section.text) < 300)
    for key, value in (*document.front_matter.items(), *rows, *headed):
        if _SUCCESSION.exactly((*_FILLER.removed_from(tokens(key)), "@")):
            items = value if isinstance(value, list) else str(value).split("\n")
            for item in (BULLET.sub("", str(each), count=1).strip() for each in items):
                if re.fullmatch(r"\d{1,5}|\d{4}-\d\d-\d\d-[\w-]+|[\w./-]+\.md", item):  # an id or a file
                    yield f"{key}: [{item}]({item.removesuffix('.md')}.md)"
                else:
                    yield f"{key}: {item}"


def _without_options(document: Document) -> str:
    """Return the text without its lists of options, where "Supersede ADR-7" is only something weighed."""
    text = document.text
    for section in document.sections_on(*OPTION_LISTS):
        text = text.replace(section.text, "", 1)
    return text


def _naming_a_number(text: str) -> str:
    """Keep the paragraphs that could refer to a record, which most cannot."""
    return "\n\n".join(paragraph for paragraph in text.split("\n\n") if re.search(r"\d|\.md", paragraph))


def _related(clauses: list[_Clause], relation: str) -> tuple[str, ...]:
    whole = (clause for clause in clauses if clause.relation == relation and not clause.is_partial)
    references = dict.fromkeys(reference for clause in whole for reference in clause.references)
    return tuple(references)[:MOST_ITEMS]


def _clauses(text: str, end: re.Pattern[str] = _CLAUSE_END) -> Iterator[_Clause]:
    """Cut the text at each `end`, with every reference to a record kept whole."""
    references: list[str] = []

    def marked(match: re.Match[str]) -> str:
        reference = _reference(match)
        if not reference or len(references) == _MOST_MARKS:
            return match[1] or ""
        references.append(reference)
        return chr(_FIRST_MARK + len(references) - 1)

    text = _REFERENCE.sub(marked, re.sub(f"{_MARK}|@", "", text))
    # A wrapped line goes on; a new item or label does not.
    text = re.sub(r"(?<=[^\n ])\n(?![ >]*(?:[-*+] |\n|#|\*\*|[^\n:：]{1,20}[:：]))", " ", text)
    return (_clause(clause, references) for clause in end.split(text) if clause)


def _clause(text: str, references: list[str]) -> _Clause:
    run = _MARK_RUN.search(text)
    marks, tail = [], ""
    if run:
        marks = re.findall(_MARK, run[0])
        # What follows a colon or a quotation mark after the reference is the other record's title.
        tail = re.split(r"[:：\"“「]", text[run.end() :])[0]
        text = text[: run.end()] + tail
    words = tokens(_MARK_RUN.sub(" @ ", text)[:300])
    return _Clause(
        words=_FILLER.removed_from(tuple(word for word in words if not word.isdecimal())),
        references=tuple(references[ord(mark) - _FIRST_MARK] for mark in marks),
        is_partial=bool(_PARTLY.first(words) or re.match(r"[`*]*(?:['’]s\b| ?§)", tail)),
    )


def _reference(match: re.Match[str]) -> str | None:
    """Return the stem, relative path or number that is referred to. A web address is another project's record."""
    target = unquote((match[2] or "").partition("#")[0])
    if target.lower().endswith(RECORD_ENDINGS) and "://" not in target:
        path = posixpath.normpath(target)
        return path if "/" in path else stem(path)
    if match[1] is not None:
        named = _REFERENCE.match(match[1].strip("`* "))
        return named and (named["stem"] or named["number"] or named["padded"])
    return match["stem"] or match["number"] or match["padded"]
