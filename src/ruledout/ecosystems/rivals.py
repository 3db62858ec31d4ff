"""Tell which well-known tools a record chose, and so which of their rivals it passed over."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from ruledout.text import word_lists

_LONGEST_NAME = 3
_WORD_OR_STOP = re.compile(r"[^\W_]+(?:[.'’-][^\W_]+)*|[,;:.]")
_AGAINST = frozenset(
    "no not never don't dont avoid without stop ban forbid reject over instead rather vs versus sin nunca "
    "kein keine nicht statt".split()
)
# These are against only up to a "with" or a "to".
_AWAY_FROM = frozenset("from replace replacing drop remove retire deprecate reemplazar".split())
_TOWARDS = frozenset("with to by for favor favour por".split())
_CHOOSING = frozenset(
    "use uses using adopt adopting choose chose chosen option prefer select selected keep usar usamos".split()
)


@lru_cache(maxsize=8192)
def key_of(name: str) -> str:
    """Return a name as one word in lower case."""
    return "".join(filter(str.isalnum, name.lower()))


def is_well_known(key: str) -> bool:
    """Tell whether a word can only be a tool's name."""
    return key in _jobs_by_key() and not is_also_plain(key)


def is_also_plain(key: str) -> bool:
    """Tell whether a name means the tool only where it is proposed, as `express` does."""
    return key in _plain_keys()


def speaks_of_choosing(sentence: str) -> bool:
    return not _CHOOSING.isdisjoint(_WORD_OR_STOP.findall(sentence.lower()))


@lru_cache(maxsize=16)  # a decision is often one sentence, and is then asked about twice
def chosen_in(sentence: str) -> list[str]:
    """Return the keys of the tools that a title or a decision names, other than to turn them down."""
    words, found, mood = _WORD_OR_STOP.findall(sentence.lower()), [], "for"
    for position, word in enumerate(words):
        before = words[position - 1] if position else ""
        if word in _AGAINST:
            mood = "against"
        elif word in _AWAY_FROM and mood == "for":
            mood = "away"
        elif (word in _TOWARDS and mood == "away") or _starts_afresh(before, word):
            mood = "for"
        elif mood == "for" and _may_begin_a_name(word) and (key := _name_at(words, position)):
            is_proposed = before in _CHOOSING or before in ("with", "via") or len(words) == 1
            if is_proposed or not is_also_plain(key):
                found.append(key)
    return found


def rivals_of(key: str) -> Iterator[str]:
    """Yield the keys of the other tools that do this one's job."""
    for tools in _jobs_by_key().get(key, ()):
        yield from (other for keys in tools if key not in keys for other in keys)


def other_names(key: str) -> Iterator[str]:
    """Yield the keys of the same tool, such as `k8s` for `kubernetes`."""
    for tools in _jobs_by_key().get(key, ()):
        yield from (other for keys in tools if key in keys for other in keys if other != key)


def tools_by_job() -> Iterator[tuple[str, list[str]]]:
    """Yield the words for each job, with commas between them, and the keys of its tools."""
    return ((job, [key_of(name) for names in tools for name in names]) for job, tools in _jobs())


def _starts_afresh(before: str, word: str) -> bool:
    return word in (";", ".") or (word in _CHOOSING and before in (",", ":"))


def _name_at(words: list[str], start: int) -> str:
    """Return the longest name that starts here, so that React Native is not React."""
    longest = key = ""
    for word in words[start : start + _LONGEST_NAME]:
        key += key_of(word)
        if not key_of(word) or key not in _first_words():
            break
        longest = key if key in _jobs_by_key() else longest
    return longest


@lru_cache(maxsize=8192)
def _may_begin_a_name(word: str) -> bool:
    return key_of(word) in _first_words()


@cache
def _jobs() -> list[tuple[str, list[list[str]]]]:
    """Return each job with its tools, each as its names."""
    lines = (line.partition(" = ") for line in word_lists.lines("ecosystems/rivals.txt"))
    return [(job, [tool.split("/") for tool in tools.split(",")]) for job, _, tools in lines]


@cache
def _jobs_by_key() -> dict[str, list[list[list[str]]]]:
    found: dict[str, list[list[list[str]]]] = {}
    for _, job in _jobs():
        tools = [list(map(key_of, names)) for names in job]
        for key in (key for keys in tools for key in keys):
            found.setdefault(key, []).append(tools)
    return found


@cache
def _first_words() -> frozenset[str]:
    """Return what a name can begin with, however it is spaced."""
    return frozenset(key[:length] for key in _jobs_by_key() for length in range(1, len(key) + 1))


@cache
def _plain_keys() -> frozenset[str]:
    return frozenset(key_of(name) for _, job in _jobs() for names in job for name in names if "?" in name)
