"""Write a command for a person to copy. Double quotes hold in sh, PowerShell and cmd; single ones not in cmd."""

from ruledout.text.late_regex import late

_NEEDS_NONE = late(r"[\w@+=:./-]+")
_ACTS_IN_DOUBLE_QUOTES = late(r'["$`\\!]')
_OPENS_A_QUOTATION = late(r"(--[\w-]+=)?'[^']+")


def quoted(word: str) -> str:
    if _NEEDS_NONE.fullmatch(word):
        return word
    import shlex  # hooks load this module, and few have anything to quote

    return shlex.quote(word) if _ACTS_IN_DOUBLE_QUOTES.search(word) else f'"{word}"'


def split_by_cmd(arguments: list[str]) -> str:
    """Return a text in single quotes that has arrived as several arguments, as cmd passes it, or ""."""
    opening = None
    for position, argument in enumerate(arguments):
        if " " in argument:  # so the shell has kept a quotation whole
            opening = None
        elif opening is not None and argument.endswith("'"):
            return " ".join(arguments[opening : position + 1])
        elif _OPENS_A_QUOTATION.fullmatch(argument):
            opening = position
    return ""
