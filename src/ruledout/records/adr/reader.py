"""Read an ADR as a record: Nygard's format, MADR, log4brains, and what people make of them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import chain

from ruledout.records.adr.decision import DECISION_BYTES, deciding_text, in_own_words, is_decided_again
from ruledout.records.adr.document import Document, extract, meaning_of, plain
from ruledout.records.adr.losers import Outcome, affirmed, merits_of
from ruledout.records.adr.markup import as_markdown
from ruledout.records.adr.status import AdrStatus, status_of
from ruledout.records.adr.vocabulary import Words, tokens
from ruledout.records.dates import read_date
from ruledout.records.markdown import Section, readable_start, sections
from ruledout.records.record import Record, stem
from ruledout.text.plain import clip

_NOT_RECORD, _GENERIC, _PLACEHOLDER = Words("not_record"), Words("generic"), Words("placeholder")
_TITLE_BYTES = 240
_WHY_BYTES = 360
_NUMBERED = r"(?i)(?:[a-z]+[-_ ]){0,4}(?:adr[-_ ]?\d|\d{3})"
# What opens a title in "ADR-0007: ", "Shop - [Decision 7] ", "0007 " and "7. ".
_NUMBERING = re.compile(
    r"(?i)(?:.{0,30}? - )??\[?(?:(?:\w{1,9}-)?(?:adr|(?:architectur\w+ )?decision(?: record)?)[ #_‑-]{0,2}"
    r"(?:\d+(?:-\d+)*[a-z]?\b|\d+|[xn]{3,4}\b|(?=[:：]))|0\d+|\d{1,4}(?=[.:)](?!\d)| [-—–] ))\]?[\s.:：)·|—–-]*"
)
# 2021-03-04, 2021年3月4日, 04.03.2021, 4 de marzo de 2021, March 4th, 2021
_DATE = re.compile(
    r"\d{4} ?[-/.年‑] ?\d\d? ?[-/.月‑] ?\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}"
    r"|\d\d?(?:st|nd|rd|th|\.)?[ -](?:de |of )?[^\W\d]{3,10}\.?,?[ -](?:de )?\d{4}"
    r"|[^\W\d]{3,10}\.?[ -]\d\d?(?:st|nd|rd|th)?,?[ -]\d{4}"
)


def read_adr(text: str, file: str, front_matter: Mapping[str, object]) -> Record | None:
    """Return the record, or None for a template, an index or anything else that is no record."""
    if names_a_template(file):
        return None
    document = _document(text, file, front_matter)
    title = _title(document, file)
    status = status_of(document, file)
    if _is_placeholder(title) or not _decides_something(document, title, status, file):
        return None
    choice, because = deciding_text(document, affirmed(title))
    outcome = Outcome(document, title, choice)
    decision, losers = _decision(choice, outcome), outcome.losers()
    if is_decided_again(document):
        decision, because, losers = "", "", ()
    record = Record(
        id=stem(file),
        file=file,
        origin="adr",
        title=title,
        created=_date(document, file),
        decision=decision,
        why=_why(document, decision, because),
        consequences=extract(document.passage("consequences"), _WHY_BYTES),
        tags=tuple(re.findall(r"\w[^,，、`\[\]]*", plain(next(document.header_values("tags"), "")))[:20]),
        supersedes=status.supersedes,
        superseded_by=status.superseded_by,
        body=text.strip(),
    )
    if status.stage == "rejected":
        # Its text still argues for the proposal, and replaces nothing.
        verdict = clip(status.as_written, _WHY_BYTES).rstrip(".")
        decision = ": ".join(filter(None, (verdict, decision)))
        return record.but(type="rejected", decision=decision, supersedes=())
    return record.but(status=status.stage or "live", alternatives=losers)


def whole_decision(record: Record) -> str:
    """Return an ADR's decision sections as they are written, with their tables and code."""
    found: list[Section] = []
    for section in sections(as_markdown(readable_start(record.body), record.file)):
        is_inside = found and section.level > found[-1].level and section.text in found[-1].text
        if section.level > 1 and meaning_of(section.title) in ("decision", "proposal") and not is_inside:
            found.append(section)
    return "\n\n".join(f"{'#' * section.level} {section.title}\n\n{section.text}" for section in found)


def names_a_template(file: str) -> bool:
    """Tell whether the path alone shows a template or an index."""
    return _names_no_record(stem(file)) or "templates" in file.lower().split("/")[-2:-1]


def has_adr_form(text: str, file: str) -> bool:
    """Tell whether a file has what ADRs have and our records lack: a serial number, a context or a status."""
    if re.match(_NUMBERED, stem(file)) and not re.match(r"\d{4}-\d\d-\d\d", stem(file)):
        return True
    document = _document(text, file, {})
    return bool(document.sections_on("context", "options") or any(document.header_values("status")))


def _document(text: str, file: str, front_matter: Mapping[str, object]) -> Document:
    return Document(as_markdown(readable_start(text), file), front_matter)


def _names_no_record(name: str) -> bool:
    """Tell `adr-template`, `Decision log` and `0000-our-template` from `0012-email-template` and `0013-log`."""
    words = _GENERIC.removed_from(tuple(word for word in tokens(name) if word.strip("0xn")))
    is_number_zero = re.search(r"(?<!\d)000+(?!\d)", name) and _NOT_RECORD.exactly(words[-1:])
    return bool(is_number_zero or (words and not _NOT_RECORD.removed_from(words)))


def _is_placeholder(title: str) -> bool:
    is_bracketed = re.fullmatch(r"\{[^{}]*\}+|\{\{.*\}\}|\[[^\[\]]*\]|<[^<>]*>", title)
    words = _GENERIC.removed_from(tokens(re.sub(r"^\w+-[NX]{3,4}\b", "", title)))
    return bool(is_bracketed or (words and not _PLACEHOLDER.removed_from(words)))


def _decides_something(document: Document, title: str, status: AdrStatus, file: str) -> bool:
    """Tell whether this is an ADR. A numbered file needs only some text, and any other the parts of one."""
    if _names_no_record(title) and _GENERIC.first(tokens(title)):  # "Changelog" alone may be a decision
        return False
    if re.match(_NUMBERED, stem(file)):
        return bool(document.opening or document.sections or status.stage)
    has_reasons = document.passage("context", "consequences", "why")
    return sum(map(bool, (status.stage, document.passage("decision"), has_reasons))) >= 2


def _title(document: Document, file: str) -> str:
    stated = (plain(value.strip().partition("\n")[0]) for value in document.header_values("title"))
    first_line = plain(document.opening.partition("\n")[0])
    from_name = re.sub(r"^\d{4}-?\d\d-?\d\d|^\d{3,}(?=[-_])|[-_]+", " ", stem(file)).strip()
    heading = document.heading
    below = plain(document.sections[0].title) if document.sections else ""
    if not _GENERIC.removed_from(tokens(heading)) and below.upper().startswith("ADR"):
        heading = below  # the first names the whole collection
    for title in (heading, *stated, first_line if _NUMBERING.match(first_line) else "", from_name):
        numbering = _NUMBERING.match(title)
        if bare := title[numbering.end() if numbering else 0 :]:
            return clip(bare, _TITLE_BYTES)
    return plain(stem(file))


def _date(document: Document, file: str) -> str | None:
    """Return the stated date, or None rather than a guess: nothing depends on it but the record's age."""
    in_name = re.sub(r"^(20\d\d)(\d\d)(\d\d)\b", r"\1-\2-\3", stem(file))
    stated = (value for field in ("date", "status") for value in document.header_values(field))
    for text in (*stated, in_name, *document.header_values("changed")):
        if written := _DATE.search(plain(text[:300])):
            dotted = re.fullmatch(r"(\d\d?)\.(\d\d?)\.(\d{4})", written[0])  # always day first
            with suppress(ValueError):
                return read_date("-".join(reversed(dotted.groups())) if dotted else written[0])
    return None


def _decision(choice: str, outcome: Outcome) -> str:
    """Return the decision as one short line, or nothing where it is not sure."""
    stated = re.sub(r'^["“]([^"“”]*?),?["”][.,]?$', r"\1", extract(choice, DECISION_BYTES))
    stated = re.sub(r"(?<=[.!]) [^.!]{1,30}:$|,$", "", stated)  # "Specifically:", before what was left out
    decision = in_own_words(stated, outcome.options()) or outcome.marked_winner()
    return clip(decision, DECISION_BYTES)


def _why(document: Document, decision: str, because: str) -> str:
    """Return the stated reason, or else the start of the context."""
    stated = (because, *document.passages("why"), merits_of(document, decision[:_TITLE_BYTES]))
    reasons = chain(stated, document.passages("context", "drivers"))
    return next(filter(None, (extract(text, _WHY_BYTES) for text in reasons)), "")
