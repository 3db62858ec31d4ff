"""Keep the ids and titles of records that are out of an agent's sight out of the text that it reads."""

from ruledout.cache import queries
from ruledout.memory.memory import Memory
from ruledout.text.plain import runs_in

_REMOVED = "[…]"
_SHORTEST_TELLING_TITLE = 12


def for_agent(memory: Memory, text: str) -> str:
    """Remove the ids and file names of hidden records."""
    possible_ids = {word for word in runs_in(text, "_-") if word.startswith("0") or "-" in word}
    for word in sorted(possible_ids, key=len, reverse=True):
        states = queries.states_of_name(memory.db, word.strip("-_"))
        if states and "live" not in states.values() and not _any_in_sight(memory, list(states)):
            import re  # slow to import, and few texts name a hidden record

            text = re.sub(rf"(?<![\w-]){re.escape(word)}(?![\w-])", _REMOVED, text)
    return text


def without_hidden_titles(memory: Memory, text: str) -> str:
    """Remove their titles too, which commit messages often repeat."""
    import re

    lowered = text.lower()
    for row, title in queries.lapsed_titles(memory.db, _SHORTEST_TELLING_TITLE):
        if title.lower() in lowered and not _any_in_sight(memory, [row]):
            text = re.sub(re.escape(title), _REMOVED, text, flags=re.IGNORECASE)
    return for_agent(memory, text)


def _any_in_sight(memory: Memory, rows_not_live: list[int]) -> bool:
    return any(map(memory.successor_in_force, memory.load(rows_not_live)))
