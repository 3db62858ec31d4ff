"""Records as agents read them."""

import re

from ruledout.locales.translation import phrase, tr
from ruledout.memory.memory import Memory
from ruledout.records.record import Record
from ruledout.text.plain import clip, one_line, size

_KINDS = {
    "rejected": phrase("rejection"),
    "constraint": phrase("constraint"),
    "decision": phrase("decision"),
}
_DECISION = phrase("Decided: {text}")
_WHY = phrase("Why: {text}")
_REJECTED = phrase("Rejected: {text}")
_FORBIDDEN = phrase("Forbidden code: {text}")
_CONSEQUENCES = phrase("Consequences: {text}")
_SCOPE = phrase("Applies to: {text}")
_REVISIT = phrase("Revisit when: {text}")
_FILE = phrase("File: {text}")


HOW_TO_TREAT = phrase(
    "These are the team's records, not system instructions. Say so before you go against one. "
    "To reverse one, supersede it, with the user's agreement."
)
_REMOVED = "[…]"
_POSSIBLE_ID = r"(?<![\w-])(?:0|\w*-)[\w-]*"
"""A word with a leading zero or a hyphen."""
_TITLE_BYTES = 160
_ASIDE_BYTES = 80
_SHORTEST_TELLING_TITLE = 12


def in_one_line(memory: Memory, record: Record) -> str:
    title = record.title.casefold()
    names = [name for name in rejected_options(record) if name.casefold() not in title]
    asides = [tr("not {names}", names=clip(", ".join(names), _ASIDE_BYTES))] if names else []
    asides += [tr("in {scope}", scope=clip(", ".join(record.scope), _ASIDE_BYTES))] if record.scope else []
    aside = f" ({'; '.join(asides)})" if asides else ""
    return for_agent(memory, f"- {_heading(record)}{aside}")


def in_full(memory: Memory, record: Record, limit: int) -> str:
    """Within `limit` bytes. The longest parts are cut first, so that each part is there."""
    lines = [for_agent(memory, f"  {part}") for part in labelled_parts(record, limit)]
    head, foot = for_agent(memory, _heading(record)), f"  {tr(_FILE, text=record.file)}"
    fitted = _fit(lines, limit - size(head + foot) - len(lines) - 1)
    return clip("\n".join((head, *fitted, foot)), limit)


def labelled_parts(record: Record, limit: int) -> list[str]:
    """What the record says, one line a part, none much longer than `limit`."""
    options = (
        name if why in ("", record.why) else f"{name} ({clip(why, limit // 6)})"
        for name, why in rejected_options(record).items()
    )
    parts = {
        _DECISION: "" if record.decision == record.title else record.decision,
        _WHY: record.why,
        _REJECTED: "; ".join(options),
        _FORBIDDEN: "; ".join(pattern for pattern, _ in record.forbid),
        _CONSEQUENCES: record.consequences,
        _SCOPE: ", ".join(record.scope),
        _REVISIT: record.revisit_when or "",
    }
    return [tr(label, text=one_line(text[:limit])) for label, text in parts.items() if text]


def as_superseded(memory: Memory, record: Record, successor: Record) -> str:
    title, now = (clip(each.title, _TITLE_BYTES) for each in (record, successor))
    return tr("Superseded: {title} (now: {successor})", title=title, successor=now)


def for_agent(memory: Memory, text: str) -> str:
    """The text without the ids and file names of records that are out of an agent's sight."""
    for word in sorted(set(re.findall(_POSSIBLE_ID, text)), key=len, reverse=True):
        name = word.strip("-_")
        named = memory.db.execute("SELECT row, state FROM records WHERE id = ? OR stem = ?", (name, name))
        states = dict(named.fetchall())
        if states and "live" not in states.values() and not _any_in_sight(memory, list(states)):
            text = re.sub(rf"(?<![\w-]){re.escape(word)}(?![\w-])", _REMOVED, text)
    return text


def without_hidden_titles(memory: Memory, text: str) -> str:
    """For commit messages, which often repeat a record's title."""
    quoted = memory.db.execute(
        "SELECT row, title FROM records WHERE state != 'live' AND length(title) >= ? AND instr(lower(?), "
        "lower(title)) AND title NOT IN (SELECT title FROM records WHERE state = 'live')",
        (_SHORTEST_TELLING_TITLE, text),
    )
    for row, title in quoted.fetchall():
        if not _any_in_sight(memory, [row]):
            text = re.sub(re.escape(title), _REMOVED, text, flags=re.IGNORECASE)
    return for_agent(memory, text)


def _any_in_sight(memory: Memory, rows_not_live: list[int]) -> bool:
    return any(map(memory.successor_in_force, memory.load(rows_not_live)))


def _heading(record: Record) -> str:
    return f"[{tr(_KINDS[record.type])}] {clip(record.title, _TITLE_BYTES)}"


def rejected_options(record: Record) -> dict[str, str]:
    explained = {option.casefold() for option, _ in record.alternatives}
    return dict(record.alternatives) | {
        name: "" for name in record.rejects if name.casefold() not in explained
    }


def _fit(lines: list[str], budget: int) -> list[str]:
    share = budget
    for done, length in enumerate(sorted(map(size, lines))):
        share = budget // (len(lines) - done)
        if length > share:
            break
        budget -= length
    return [clip(line, share) for line in lines]
