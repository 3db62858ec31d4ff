"""Print records for a person at a terminal, or as JSON."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from ruledout.cli.common import current_memory, print_json, styled, tell, warn
from ruledout.context.record_text import labelled_parts
from ruledout.history.links import Commit, commit_json
from ruledout.memory.memory import Memory
from ruledout.memory.visibility import for_agent
from ruledout.records.fields import record_json
from ruledout.records.record import NEVER, Record
from ruledout.repo.clock import days_between
from ruledout.search.lookup import Answer, Match, Question, answer
from ruledout.text.plain import clip, count

SHOWN_BY_DEFAULT = 10
_PART_BYTES = 400
_LINKS_SHOWN = 5


def print_search(words: Sequence[str], tags: Sequence[str], as_json: bool) -> None:
    """whynot's `check WORDS`: live records with any of the words."""
    memory = current_memory()
    found = answer(memory, Question(words=" ".join(words), tags=tags))
    live = [match for match in found.matches if match.record.state == "live"]
    print_answer(memory, found.but(matches=live), as_json=as_json)


def print_answer(memory: Memory, found: Answer, *, as_json: bool, include_hidden: bool = False) -> None:
    if found.history_failure:
        warn(found.history_failure)
    if as_json:
        print_json_in_sight(memory, answer_json(found), include_hidden=include_hidden)
        return
    print_matches(memory, found.matches, include_hidden=include_hidden)
    if not found.matches:
        tell("No record matches." if include_hidden else "No live record matches.")
    if found.more:
        tell(f"{found.more} more: raise --limit to see them.\n")
    if found.history:
        styled(("Recent commits", "bold"))
    for commit in found.history:
        print_commit(commit, 2)


def print_matches(memory: Memory, matches: list[Match], *, include_hidden: bool) -> None:
    for match in matches:
        for text, style in _lines(memory, match):
            styled((text if include_hidden else for_agent(memory, text), style))


def print_json_in_sight(memory: Memory, value: object, *, include_hidden: bool) -> None:
    print_json(value if include_hidden else _with_each_text(cache(partial(for_agent, memory)), value))


def _with_each_text(change: Callable[[str], str], value: object) -> object:
    if isinstance(value, dict):
        return {key: _with_each_text(change, item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_with_each_text(change, item) for item in value]
    return change(value) if isinstance(value, str) else value


def print_commit(commit: Commit, margin: int) -> None:
    """Its line, and under that the records behind it."""
    indent = " " * margin
    styled(
        (f"{indent}{commit.commit[:8]} {commit.date} ", "dim"),
        (commit.subject, ""),
        (f" ({commit.author})", "dim"),
    )
    for link in commit.records[:_LINKS_SHOWN]:
        flag = "" if link.state == "live" else f" [{link.state}]"
        styled(
            (f"{indent}↳ {link.title}{flag}", "yellow" if flag else "green"),
            (f"  {link.id} ({', '.join(link.linked_by)})", "dim"),
        )
    if commit.records[_LINKS_SHOWN:]:
        styled((f"{indent}  and {len(commit.records) - _LINKS_SHOWN} more, which --json lists", "dim"))


def answer_json(found: Answer) -> dict[str, object]:
    return {
        "records": matches_json(found.matches),
        "history": list(map(commit_json, found.history)),
    }


def matches_json(matches: list[Match]) -> list[dict[str, object]]:
    return [record_json(match.record) | {"matched": match.matched} for match in matches]


def standing(record: Record, today: str) -> str:
    """Its state, and how long that has held or will hold."""
    if record.state == "superseded":
        return f"superseded by {', '.join(record.superseded_by)}" if record.superseded_by else "superseded"
    if record.state == "expired":
        return f"expired: {record.tripped} holds" if record.tripped else f"expired on {record.expires_on}"
    if record.state != "live":
        return f"{record.state} on {record.retired_on}" if record.retired_on else record.state
    if record.expires_on is None or record.expires_on == NEVER:
        return "live, no expiry"
    return f"live until {record.expires_on} ({count(days_between(today, record.expires_on), 'day')})"


def _lines(memory: Memory, match: Match) -> list[tuple[str, str]]:
    record = match.record
    if match.successor:
        return [(f"{record.title}  [superseded by {match.successor.id}]", "dim"), ("", "")]
    parts = labelled_parts(record, _PART_BYTES)
    return [
        (record.title, "bold"),
        (
            f"  {record.type}, {standing(record, memory.today)}",
            "green" if record.state == "live" else "yellow",
        ),
        *((f"  {clip(part, _PART_BYTES)}", "") for part in parts),
        *([(f"  Matched {'; '.join(match.matched)}", "dim")] if match.matched else []),
        (f"  {record.file}", "dim"),
        ("", ""),
    ]
