"""The prompt with which the user's own agent compiles a repository's rules, needing no key and no further vendor."""

from ruledout.memory.memory import Memory
from ruledout.text import word_lists
from ruledout.text.plain import one_line

_MOST_RECORDS = 100


def agent_prompt(memory: Memory, instruction_files: list[str]) -> str:
    """Name only live records, and leave out those that have been compiled, wait for review or were turned down."""
    tried = {record.amends for record in memory.records("proposed", "retired")}
    live = [record for record in memory.records("live") if record.kept_in != "shared"]
    files = [record.file for record in live if not record.keywords and record.file not in tried]
    parts = [
        word_lists.read("compiler/for_an_agent.txt"),
        _listed("Instruction files", instruction_files),
        _listed("Records", files[:_MOST_RECORDS]),
    ]
    if files[_MOST_RECORDS:]:
        parts.append(f"Tell the user that {len(files[_MOST_RECORDS:])} more records wait for another run.\n")
    if done := [one_line(record.quote) for record in live if record.stated_in]:
        parts.append(_listed("Rules that are recorded already", done))
    return "\n".join([*parts, word_lists.read("compiler/syntax.txt")])


def _listed(heading: str, items: list[str]) -> str:
    return "".join([f"{heading}:\n", *(f"- {item}\n" for item in items or ["(none)"])])
