"""Find the files that a shell command prints whole or in part, such as `cat FILE`."""

from __future__ import annotations

from ruledout.shell.arguments import Arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.shell.command import Command

_SEARCHES = ("grep", "egrep", "rg")
SEARCH_OPTIONS = (
    "-e --regexp -f --file -m --max-count -A -B -C --context --after-context --before-context --include "
    "--exclude --exclude-dir -g --glob --iglob -t --type -T --type-not --max-depth --sort -j -M -d"
)
"""Those that take a value."""
NO_LINES = "-l -L -c -q --files --files-with-matches --files-without-match --count --quiet --name-only"
"""The options with which a search prints only names or counts."""
# Program -> its options that take a value.
PRINTERS = {
    **dict.fromkeys(("cat", "tac", "nl", "less", "more", "strings", "sort", "type", "gc", "get-content"), ""),
    **dict.fromkeys(("xxd", "od", "hexdump", "base64", "diff", "paste"), ""),
    "head": "-n -c",
    "tail": "-n -c",
    "bat": "-r --line-range -l --language",
    "cut": "-d -f -c",
    "sed": "-e -f --expression --file",
    "awk": "-F -v -f",
    "jq": "-f --indent --arg --argjson",
    "yq": "-f -o -p --arg --argjson",
    **dict.fromkeys(_SEARCHES, SEARCH_OPTIONS),
}
_START_WITH_A_SCRIPT = ("sed", "awk", "jq", "yq", *_SEARCHES)


def names_printed(command: Command) -> list[str]:
    """Return the names as written, so perhaps with wildcards."""
    if command.program not in PRINTERS or command.output_file or edits_in_place(command):
        return []
    given = Arguments(command.arguments, PRINTERS[command.program])
    if command.program in _SEARCHES and given.has(NO_LINES):
        return []
    names = given.operands
    if command.program == "yq" and len(names) > 2 and names[0] in ("e", "eval", "ea", "eval-all"):
        names = names[1:]
    # To jq, `-e` is a switch, and `--arg` takes a second value.
    if command.program in _START_WITH_A_SCRIPT and not given.value("-e -f --expression --file --regexp"):
        names = names[1 + len(given.values("--arg --argjson")) :]
    return [name for name in (*names, command.input_file) if name]


def edits_in_place(command: Command) -> bool:
    options = (word for word in command.arguments if word.startswith("-"))
    return command.program in ("sed", "perl") and any(
        word.startswith("--in-place") or word[1:].lstrip("Ealnprswz07")[:1] == "i" for word in options
    )
