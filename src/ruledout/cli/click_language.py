"""Make click speak the repository's language, in help and in its own errors.

Help is written in English where each command is defined, and is translated as it is printed.
"""

import re
from collections.abc import Iterable

import click

from ruledout.locales.translation import phrase, phrase_n, template, template_n

# As click words them. Its other sentences are for programmers, or for features that we do not use.
CLICK_SENTENCES = (
    phrase("Aborted!"),
    phrase("Error: invalid input"),
    phrase("Error: {message}"),
    phrase("Invalid value for {param_hint}: {message}"),
    phrase("Invalid value: {message}"),
    phrase("Missing argument"),
    phrase("Missing command."),
    phrase("Missing option"),
    phrase("No such command {name!r}."),
    phrase("No such option {name!r}."),
    phrase("Option {name!r} does not take a value."),
    phrase("Try '{command} {option}' for help."),
    phrase("Usage:"),
    phrase("default: {default}"),
    phrase("{value!r} is not a valid {number_type}."),
    phrase("{value} is not in the range {range}."),
)
CLICK_PLURALS = (
    phrase_n("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    phrase_n("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    phrase_n("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    phrase_n("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
)
_KEEP_LINES = "\b"
"""click's mark for a paragraph that it must not wrap."""
_BEFORE_LIMITS = "  ["
"""What click puts between an option's help and its range."""


class TranslatingFormatter(click.HelpFormatter):
    """Translates help a heading, a paragraph or an option at a time."""

    def translate(self, text: str) -> str:
        """Translate one piece of help. `scripts/catalogues.py` overrides this to collect them."""
        return template(text)

    def write_heading(self, heading: str) -> None:
        super().write_heading(self.translate(heading))

    def write_text(self, text: str) -> None:
        super().write_text("\n\n".join(map(self._paragraph, re.split(r"\n\s*\n", text))))

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        translated = []
        for name, description in rows:
            sentences, separator, limits = description.partition(_BEFORE_LIMITS)
            translated.append((name, self._paragraph(sentences) + separator + limits))
        super().write_dl(translated, col_max, col_spacing)

    def _paragraph(self, text: str) -> str:
        if not text.strip():
            return text
        if not text.startswith(_KEEP_LINES):
            return self.translate(" ".join(text.split()))
        # Under a label such as "Examples:", the indented lines are commands.
        lines = text.splitlines()[1:]
        labelled = (line if line.startswith(" ") else self.translate(line) for line in lines)
        return "\n".join((_KEEP_LINES, *labelled))


def translate_click() -> None:
    """Send all that click prints through our catalogues.

    Left alone, its modules ask gettext's global domain, which follows the user's locale and not the repository.
    """
    click.Context.formatter_class = TranslatingFormatter
    for module in (click.core, click.exceptions, click.formatting, click.parser, click.termui, click.types):
        vars(module).update(_=_click_sentence, ngettext=template_n)


def _click_sentence(message: str) -> str:
    """Translate only what we list. click asks for others on every run, which must not cost a read of the config."""
    return template(message) if message in CLICK_SENTENCES else message
