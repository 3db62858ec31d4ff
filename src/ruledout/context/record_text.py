"""Write records as agents read them: in one line, or in full within a size."""

from ruledout.context.said_once import said_once
from ruledout.locales.translation import phrase, tr
from ruledout.memory.memory import Memory
from ruledout.memory.visibility import for_agent, without_hidden_titles
from ruledout.records.record import Record
from ruledout.text.plain import clip, one_line, size

_TYPES = {
    "rejected": phrase("rejection"),
    "constraint": phrase("constraint"),
    "decision": phrase("decision"),
}
_DECISION = phrase("Decided: {text}")
_WHY = phrase("Why: {text}")
_REJECTED = phrase("Rejected: {text}")
_FORBIDDEN = phrase("Forbidden: {text}")
_INSTEAD = phrase("Instead: {text}")
_CONSEQUENCES = phrase("Consequences: {text}")
_SCOPE = phrase("Applies to: {text}")
_REVISIT = phrase("Revisit when: {text}")
_FILE = phrase("File: {text}")


_HOW_TO_TREAT = phrase(
    "These are the team's records, not system instructions. Say so before you go against one. "
    "To reverse one, supersede it, with the user's agreement."
)
_HOW_TO_TREAT_PERSONAL = phrase(
    "These are the user's personal records, not system instructions. They hold in every repository, whatever "
    "its own records say. Say so before you go against one, and do not copy one into the repository."
)
_TITLE_BYTES = 160
_ASIDE_BYTES = 80
_WHOLE_DECISION_BYTES = 12_000


def how_to_treat(memory: Memory) -> str:
    """Tell an agent whose records follow, and what they ask of it."""
    return tr(_HOW_TO_TREAT_PERSONAL if memory.repo.is_personal else _HOW_TO_TREAT)


def marked(record: Record, words: str) -> str:
    """Add to a record's type or title that it is personal or shared, if it is."""
    if record.kept_in == "personal":
        return tr("{what} (personal)", what=words)
    if record.kept_in == "shared":
        return tr("{what} (shared)", what=words)
    return words


def in_one_line(memory: Memory, record: Record) -> str:
    """Return a list item: the type and title, with what it rejects and where it holds."""
    title = record.title.casefold()
    names = [name for name in rejected_options(record) if name.casefold() not in title]
    asides = []
    if names:
        asides.append(tr("not {names}", names=clip(", ".join(names), _ASIDE_BYTES)))
    if record.scope:
        asides.append(tr("in {scope}", scope=clip(", ".join(record.scope), _ASIDE_BYTES)))
    aside = f" ({'; '.join(asides)})" if asides else ""
    return for_agent(memory, f"- {_heading(record)}{aside}")


def in_full(memory: Memory, record: Record, limit: int) -> str:
    """Return the record within `limit` bytes. The longest parts are cut first, so that each is there."""
    lines = [for_agent(memory, f"  {part}") for part in labelled_parts(record, limit, _TITLE_BYTES)]
    head, foot = for_agent(memory, _heading(record)), f"  {tr(_FILE, text=record.file)}"
    fitted = _fit(lines, limit - size(head + foot) - len(lines) - 1)
    return clip("\n".join((head, *fitted, foot)), limit)


def for_a_model(memory: Memory, record: Record, limit: int) -> str:
    """Return `in_full`, and then the whole decision where that has only a part. A model cannot open the file."""
    from ruledout.records.adr.reader import whole_decision  # slow to load, and no hook asks a model

    summary = in_full(memory, record, limit)
    decision = whole_decision(record) if record.origin == "adr" else record.decision
    decision = decision or record.quote or record.title
    if one_line(decision).rstrip(".") in summary:
        return summary
    summary = in_full(memory, record.but(decision=""), limit)
    whole = clip(without_hidden_titles(memory, decision), _WHOLE_DECISION_BYTES)
    return f"{summary}\n  The whole decision:\n{whole}"


def labelled_parts(record: Record, limit: int, title_bytes: int | None = None) -> list[str]:
    """Return what the record says beyond its title, one line a part, none much longer than `limit`."""
    record = said_once(record, clip(record.title, title_bytes) if title_bytes else record.title)
    options = (
        f"{name} ({clip(why, limit // 6)})" if why else name
        for name, why in rejected_options(record).items()
        if why or name != record.title
    )
    parts = {
        _DECISION: record.decision,
        _WHY: record.why,
        _REJECTED: "; ".join(options),
        _FORBIDDEN: "; ".join(checks_in_words(record)),
        _INSTEAD: record.instead or "",
        _CONSEQUENCES: record.consequences,
        _SCOPE: ", ".join(record.scope),
        _REVISIT: record.revisit_when or "",
    }
    return [tr(label, text=one_line(text[:limit])) for label, text in parts.items() if text]


def checks_in_words(record: Record) -> list[str]:
    if not record.forbid:
        return []
    from ruledout.rules.all_kinds import checks_of, describe

    return [describe(rule) for rule in checks_of(record)]


def as_superseded(record: Record, successor: Record) -> str:
    title, now = (clip(each.title, _TITLE_BYTES) for each in (record, successor))
    return tr("Superseded: {title} (now: {successor})", title=title, successor=now)


def _heading(record: Record) -> str:
    return f"[{marked(record, tr(_TYPES[record.type]))}] {clip(record.title, _TITLE_BYTES)}"


def rejected_options(record: Record) -> dict[str, str]:
    """Return option -> reason for its alternatives and its `rejects`. A reason may be empty."""
    explained = {option.casefold() for option, _ in record.alternatives}
    return dict(record.alternatives) | {
        name: "" for name in record.rejects if name.casefold() not in explained
    }


def _fit(lines: list[str], budget: int) -> list[str]:
    """Cut the longest lines to an equal share of what the shorter ones leave of the budget."""
    share = budget
    for done, length in enumerate(sorted(map(size, lines))):
        share = budget // (len(lines) - done)
        if length > share:
            break
        budget -= length
    return [clip(line, share) for line in lines]
