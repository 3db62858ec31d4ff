"""Print records for a person at a terminal, or as JSON."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from ruledout.cli.common import current_memory, print_json, styled, tell, warn
from ruledout.cli.status import state_colour, state_name, type_and_status
from ruledout.context.record_text import labelled_parts
from ruledout.history.links import Commit, commit_json
from ruledout.locales.translation import tr, tr_n
from ruledout.memory.memory import Memory
from ruledout.memory.visibility import for_agent
from ruledout.records.fields import record_json
from ruledout.search.lookup import EVERYWHERE, Answer, Match, Question, answer
from ruledout.text.plain import clip

SHOWN_BY_DEFAULT = 10
_PART_BYTES = 400
_LINKS_SHOWN = 5


def print_search(words: Sequence[str], tags: Sequence[str], as_json: bool) -> None:
    """Print the live records that have any of the words, as whynot's `check WORDS` does."""
    memory = current_memory()
    found = answer(memory, Question(words=" ".join(words), tags=tags))
    live = [match for match in found.matches if match.record.state == "live"]
    print_answer(memory, found.but(matches=live), as_json=as_json)


def print_answer(memory: Memory, found: Answer, *, as_json: bool, include_hidden: bool = False) -> None:
    """Print the records that a question found, then the commits."""
    if found.history_failure:
        warn(found.history_failure)
    if as_json:
        print_json_in_sight(memory, answer_json(found), include_hidden=include_hidden)
        return
    print_matches(memory, found.matches, include_hidden=include_hidden)
    if not found.matches:
        tell(tr("No record matches.") if include_hidden else tr("No live record matches."))
    if found.more:
        tell(
            tr_n(
                "{number} more: raise --limit to see it.",
                "{number} more: raise --limit to see them.",
                found.more,
            )
        )
        tell("")
    if found.history:
        styled((tr("Recent commits"), "bold"))
    for commit in found.history:
        print_commit(commit, 2)


def print_matches(memory: Memory, matches: list[Match], *, include_hidden: bool) -> None:
    for match in matches:
        for text, style in _lines(memory, match):
            styled((text if include_hidden else for_agent(memory, text), style))


def print_json_in_sight(memory: Memory, value: object, *, include_hidden: bool) -> None:
    """Print JSON that names no hidden record unless asked to, since an agent may be the one who reads it."""
    if not include_hidden:
        value = _with_each_text(cache(partial(for_agent, memory)), value)
    print_json(value)


def _with_each_text(change: Callable[[str], str], value: object) -> object:
    if isinstance(value, dict):
        return {key: _with_each_text(change, item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_with_each_text(change, item) for item in value]
    return change(value) if isinstance(value, str) else value


def print_commit(commit: Commit, margin: int) -> None:
    """Print a commit's line, and under that the records behind it."""
    indent = " " * margin
    styled(
        (f"{indent}{commit.commit[:8]} {commit.date} ", "dim"),
        (commit.subject, ""),
        (f" ({commit.author})", "dim"),
    )
    for link in commit.records[:_LINKS_SHOWN]:
        flag = "" if link.state == "live" else f" [{state_name(link.state)}]"
        styled(
            (f"{indent}↳ {link.title}{flag}", state_colour(link.state)),
            (f"  {link.id} ({', '.join(link.linked_by)})", "dim"),
        )
    if rest := len(commit.records[_LINKS_SHOWN:]):
        more = tr_n("and {number} more, which --json lists", "and {number} more, which --json lists", rest)
        styled((f"{indent}  {more}", "dim"))


def answer_json(found: Answer) -> dict[str, object]:
    return {
        "records": matches_json(found.matches),
        "history": list(map(commit_json, found.history)),
    }


def matches_json(matches: list[Match]) -> list[dict[str, object]]:
    return [record_json(match.record) | {"matched": match.matched} for match in matches]


def _lines(memory: Memory, match: Match) -> list[tuple[str, str]]:
    """Return the (text, style) of each line of a match, with a blank one at the end."""
    record = match.record
    if match.successor:
        replacement = tr("superseded by {ids}", ids=", ".join(record.superseded_by))
        return [(f"{record.title}  [{replacement}]", "dim"), ("", "")]
    lines = [
        (record.title, "bold"),
        (f"  {type_and_status(record, memory.today)}", state_colour(record.state)),
    ]
    for part in labelled_parts(record, _PART_BYTES):
        lines.append((f"  {clip(part, _PART_BYTES)}", ""))
    if match.matched:
        reasons = (tr(reason) if reason == EVERYWHERE else reason for reason in match.matched)
        lines.append(("  " + tr("Matched {reasons}", reasons="; ".join(reasons)), "dim"))
    return [*lines, (f"  {record.file}", "dim"), ("", "")]
