"""Read one entry of `forbid` into rules. Whatever is wrong with it is raised with the key and the cure."""

from __future__ import annotations

from ruledout.locales.translation import tr
from ruledout.records import scopes
from ruledout.rules.kind import Kind, Rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ruledout.records.record import Check

COMMON_KEYS = ("scope", "unless", "except_tests")
_MOST_VALUES = 200
_CURLY_QUOTES = ("\u2018", "\u201c", "\u201e")
_DASHES = ("\u2013", "\u2014")


def rules_in(check: Check, name: str, kind: Kind, records_scope: tuple[str, ...]) -> list[Rule]:
    """Return a rule for each value of a check, or one for all its globs. Raises ValueError."""
    inherited = records_scope if kind.takes_the_records_scope else ()
    rule = Rule(
        kind=name,
        value="",
        scope=globs(check, "scope") if "scope" in check else inherited,
        unless=globs(check, "unless") if kind.value_is == "globs" else texts(check, "unless"),
        except_tests=switch(check, "except_tests"),
        options={key: value for key, value in check.items() if key not in (name, *COMMON_KEYS)},
    )
    if not check[name]:
        raise ValueError(tr("`{key}` is empty. Give it a value", key=name))
    if kind.value_is == "globs":
        patterns = globs(check, name)
        return [rule.but(value=", ".join(patterns), globs=patterns)]
    if kind.value_is == "mapping":
        given = check[name]
        import json  # the hook reads checks from the cache

        return [rule.but(value=json.dumps(each)) for each in (given if isinstance(given, list) else [given])]
    return [rule.but(value=value) for value in texts(check, name)]


def unknown_keys(check: Check, name: str, kind: Kind) -> list[str]:
    """Name each key that a check of this kind cannot have."""
    known = (name, *kind.keys, *COMMON_KEYS)
    return [
        tr(
            "a `{kind}` check has no key `{key}`. {cure}",
            kind=name,
            key=key,
            cure=choose_among(key, known[1:]),
        )
        for key in check
        if key not in known
    ]


def choose_among(word: str, known: Iterable[str]) -> str:
    """Offer the known word that was probably meant, or else all of them."""
    from difflib import get_close_matches  # slow to import, and only a mistake needs it

    choices = list(known)
    if close := get_close_matches(word, choices, n=1, cutoff=0.7):
        return tr("Did you mean `{word}`?", word=close[0])
    return tr("Use one of: {words}", words=", ".join(choices))


def texts(check: Check, key: str) -> tuple[str, ...]:
    """Read a key that takes one text or a list of them."""
    given = check.get(key) or []
    items = given if isinstance(given, list) else [given]
    found = tuple(item for item in items if isinstance(item, str) and item.strip())
    if len(found) != len(items):
        raise ValueError(tr("`{key}` must be a text or a list of texts. Put each in quotes", key=key))
    if len(found) > _MOST_VALUES:
        raise ValueError(
            tr("`{key}` passes the limit of {number} values. Split it", key=key, number=_MOST_VALUES)
        )
    return found


def globs(check: Check, key: str) -> tuple[str, ...]:
    patterns = texts(check, key)
    for pattern in patterns:
        refuse_typography(pattern)
    return tuple(map(scopes.normalise, patterns))


def refuse_typography(text: str) -> None:
    """Raise ValueError for a path or a command whose quotes or hyphens a word processor has changed."""
    for word in text.split():
        if word.startswith(_CURLY_QUOTES) or (word.startswith(_DASHES) and word[1:2].isalpha()):
            raise ValueError(
                tr(
                    "`{text}` has a typographic {mark}, so it would never match. Type plain quotes and hyphens",
                    text=text,
                    mark=word[0],
                )
            )


def switch(check: Check, key: str, *, default: bool = False) -> bool:
    given = check.get(key, default)
    if not isinstance(given, bool):
        raise ValueError(tr("`{key}` must be true or false", key=key))
    return given
