"""Work out which lines of which files a search would print."""

from __future__ import annotations

import re
from fnmatch import fnmatchcase

from ruledout.errors import UnjudgedError
from ruledout.records.scopes import covers
from ruledout.shell.arguments import Arguments
from ruledout.shell.reads import NO_LINES, SEARCH_OPTIONS
from ruledout.shell.regexes import in_python
from ruledout.struct import Struct
from ruledout.text.foreign_regex import ForeignRegex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.shell.command import Command

_GREPS = ("grep", "egrep", "fgrep", "ugrep", "ack", "rg", "ag")
_LONGEST_LINE = 2000
_MARKDOWN_TYPES = ("md", "markdown", "all")


class Search(Struct):
    pattern: str
    """In Python's syntax."""
    places: tuple[str, ...] = ()
    """As written. None are given to a search that filters a pipe."""
    is_recursive: bool = True
    is_inverted: bool = False
    obeys_ignore_files: bool = True
    enters_dot_folders: bool = True
    globs: tuple[str, ...] = ()
    """File names to keep, or after `!` names of files and folders to leave out."""

    def finds_below(self, path: str, *, is_ignored: bool) -> bool:
        """Tell whether a walk would open the file at this path from the folder searched."""
        parts = path.split("/")
        wanted = [glob for glob in self.globs if not glob.startswith("!")]
        unwanted = [glob[1:].removeprefix("./") for glob in self.globs if glob.startswith("!")]
        return (
            self.is_recursive
            and (self.enters_dot_folders or not any(part.startswith(".") for part in parts))
            and not any(covers([glob, f"**/{glob}"], path) for glob in unwanted)
            # For ripgrep, a glob outranks an ignore file.
            and (covers(wanted, path) or any(fnmatchcase(parts[-1], glob) for glob in wanted))
            and (bool(wanted) or not (is_ignored and self.obeys_ignore_files))
        )

    def kept(self, lines: list[str]) -> list[str]:
        """Return the lines that it would print: all of them if that takes too long to tell."""
        try:
            expression = ForeignRegex(self.pattern)
            return [
                line for line in lines if bool(expression.matches(line[:_LONGEST_LINE])) != self.is_inverted
            ]
        except ValueError:  # the tool will most likely refuse it too
            return []
        except UnjudgedError:
            return lines


def is_search(command: Command) -> bool:
    return command.program in _GREPS or (command.program == "git" and command.arguments[:1] == ("grep",))


def search_in(command: Command) -> Search | None:
    """Return None for another program, or for a search that prints only names or counts."""
    if not is_search(command):
        return None
    is_git = command.program == "git"
    given = Arguments(command.arguments[1:] if is_git else command.arguments, SEARCH_OPTIONS)
    patterns = given.values("-e --regexp")
    places = given.operands if patterns else given.operands[1:]
    patterns = patterns or given.operands[:1]
    if not patterns or given.has(f"{NO_LINES} -f --file --help --max-depth"):
        return None
    is_ripgrep = command.program in ("rg", "ag")
    if is_ripgrep and not _types_include_markdown(given):
        return None
    unrestricted = len(given.values("-u --unrestricted"))
    left_out = [place[2:] for place in places if place.startswith((":!", ":^"))]
    left_out += given.values("--exclude --exclude-dir")
    return Search(
        pattern=_in_python(patterns, command.program, given),
        places=tuple(place for place in places if not place.startswith(":")),
        is_recursive=is_ripgrep or command.program in ("git", "ack") or given.has("-r -R --recursive"),
        is_inverted=given.has("-v --invert-match"),
        obeys_ignore_files=is_ripgrep and not (unrestricted or given.has("--no-ignore --no-ignore-dot")),
        enters_dot_folders=not is_ripgrep or unrestricted > 1 or given.has("--hidden -."),
        globs=(*given.values("--include -g --glob --iglob"), *(f"!{name}" for name in left_out)),
    )


def _types_include_markdown(given: Arguments) -> bool:
    wanted, unwanted = given.values("-t --type") or ["all"], given.values("-T --type-not")
    return any(name in _MARKDOWN_TYPES for name in wanted) and not any(
        name in _MARKDOWN_TYPES for name in unwanted
    )


def _in_python(patterns: list[str], program: str, given: Arguments) -> str:
    if program == "fgrep" or given.has("-F --fixed-strings"):
        patterns = [re.escape(pattern) for pattern in patterns]
    else:
        is_extended = program not in ("grep", "git") or given.has("-E -P --extended-regexp --perl-regexp")
        patterns = [in_python(pattern, is_extended=is_extended) for pattern in patterns]
    either = "|".join(patterns)
    if given.has("-w --word-regexp"):
        either = rf"\b(?:{either})\b"
    if given.has("-x --line-regexp"):
        either = f"^(?:{either})$"
    is_smart = given.has("-S --smart-case") and either == either.lower()
    return f"(?i){either}" if is_smart or given.has("-i --ignore-case") else either
