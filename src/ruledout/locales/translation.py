"""Say our own sentences in the repository's language, from the gettext catalogues beside this file.

The source is written in English, which needs no catalogue and no import. A sentence that a catalogue lacks
stays English. Sentences have `str.format` fields, so a literal brace is doubled.
"""

from __future__ import annotations

import os
from functools import cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from gettext import GNUTranslations

ENGLISH = "en"
_FOLDER = os.path.dirname(__file__)
_AFTER_CONTEXT = "\x04"  # as gettext itself joins a context to its message

_spoken: str | Callable[[], str] = ENGLISH


def speak(language: str | Callable[[], str]) -> None:
    """Set the language of all that follows. Opening a repository's records does this.

    A function that finds the language is called only if a sentence is needed before then.
    """
    global _spoken
    _spoken = language


def spoken() -> str:
    """Return the code of the language in use."""
    global _spoken
    if not isinstance(_spoken, str):
        find_language, _spoken = _spoken, ENGLISH  # finding it may call for a sentence in turn
        _spoken = find_language()
    return _spoken


def languages() -> tuple[str, ...]:
    """Return English, and the code of each catalogue."""
    compiled = (name for name in os.listdir(_FOLDER) if name.endswith(".mo"))
    return (ENGLISH, *sorted(name.removesuffix(".mo") for name in compiled))


def tr(message: str, /, **values: object) -> str:
    """Translate a sentence and fill in its fields."""
    return template(message).format(**values)


def tr_n(singular: str, plural: str, number: int, /, **values: object) -> str:
    """Translate a sentence in the form that `number` calls for, which also fills its `{number}`."""
    return template_n(singular, plural, number).format(number=number, **values)


def template(message: str) -> str:
    """Translate a text and leave its braces alone, as for help or a sentence that click fills in."""
    return _translated(message, spoken())


def template_n(singular: str, plural: str, number: int) -> str:
    """Translate a text in the form that `number` calls for, and leave its braces alone."""
    if spoken() == ENGLISH:
        return singular if number == 1 else plural
    return _catalogue(spoken()).ngettext(singular, plural, number)


def phrase(message: str) -> str:
    """Mark a sentence for the catalogues where it is only stored. `tr` translates it later."""
    return message


def phrase_n(singular: str, plural: str) -> tuple[str, str]:
    """Mark a stored sentence that counts something. `tr_n` translates it later."""
    return singular, plural


def phrase_as(context: str, message: str) -> str:
    """Mark words whose translation depends on their use, such as "Retired" of one record or of many."""
    return f"{context}{_AFTER_CONTEXT}{message}"


def in_every_language(message: str) -> list[str]:
    """Return each translation, for reading what a teammate with another setting wrote."""
    return [_translated(message, language) for language in languages()]


def language_name() -> str:
    """Return the spoken language's name in English, for telling a model which one to write in."""
    return tr(phrase_as("the English name of this catalogue's language", "English"))


def _translated(message: str, language: str) -> str:
    if language != ENGLISH:
        message = _catalogue(language).gettext(message)
    return message.rpartition(_AFTER_CONTEXT)[2]


@cache
def _catalogue(language: str) -> GNUTranslations:
    from gettext import GNUTranslations  # which a hook in English never needs

    with open(os.path.join(_FOLDER, f"{language}.mo"), "rb") as file:
        return GNUTranslations(file)
