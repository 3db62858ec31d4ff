"""Compare the names of packages and technologies as people say them."""

import re
from functools import cache

from ruledout.ecosystems.names import aliases_of, known_names
from ruledout.text.letters import letters


@cache
def technologies() -> frozenset[str]:
    """Return the well-known ones, in lower case."""
    return frozenset(name.lower() for name in known_names())


def covers(rejected: str, other: str) -> bool:
    """Tell whether turning down the first turns down the second: Redis covers ioredis."""
    if rejected == "*" or re.search("[<>=]", rejected):  # `pydantic<2` has the letters of Pydantic 2
        return rejected == other
    return letters(other) in spellings(rejected)


def mentions(text: str, name: str) -> bool:
    """Tell whether a text has the name as whole words, however spaced: "Day.js" mentions `dayjs`."""
    spelled = "|".join("[-_./ ]?".join(spelling) for spelling in spellings(name))
    return bool(spelled and re.search(rf"(?<![a-z0-9])(?:{spelled})(?![a-z0-9])", text.casefold()))


@cache
def spellings(name: str) -> frozenset[str]:
    """Return the letters of each name that it covers."""
    # People leave off a technical ending: Mongo, Tailwind, Moment.
    short = re.sub(r"(?<=.{5})(?:db|css|js)$", "", letters(name))
    return frozenset((*map(letters, (name, *aliases_of(name))), short)) - {""}
