"""Bring each language's `.po` file into line with the source, and compile it.

python -m scripts.catalogues [NEW-LANGUAGE...]
python -m scripts.catalogues --check
"""

import argparse
import ast
import io
import re
import sys
from datetime import UTC, datetime
from pathlib import Path

import click
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from ruledout.cli.click_language import TranslatingFormatter
from ruledout.cli.main import cli

PACKAGE = Path(__file__).parent.parent / "src/ruledout"
LOCALES = PACKAGE / "locales"
_TEXTS_TAKEN = {"tr": 1, "phrase": 1, "tr_n": 2, "phrase_n": 2, "phrase_as": 2}
_FIXED_DATE = datetime(2026, 1, 1, tzinfo=UTC)
"""So that building twice gives the same bytes."""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("new", nargs="*", metavar="NEW-LANGUAGE", help="start a catalogue, such as `fr`")
    parser.add_argument("--check", action="store_true", help="fail if a compiled catalogue is out of date")
    options = parser.parse_args()
    for language in {*options.new, *(file.stem for file in LOCALES.glob("*.po"))}:
        source, compiled = LOCALES / f"{language}.po", LOCALES / f"{language}.mo"
        if wrong := with_wrong_fields(read(language)):
            sys.exit(
                f"{source}: give these translations the {{fields}} of their English:\n" + "\n".join(wrong)
            )
        if not options.check:
            with io.BytesIO() as written:
                write_po(written, updated(language), width=110, no_location=True, sort_output=True)
                source.write_bytes(written.getvalue())
            compiled.write_bytes(_compile(read(language)))
        elif not compiled.exists() or compiled.read_bytes() != _compile(read(language)):
            sys.exit(f"{compiled} is out of date. Run `make locales`.")


def read(language):
    """Return a language's catalogue as its `.po` file has it, or an empty one."""
    source = LOCALES / f"{language}.po"
    if not source.exists():
        return Catalog()
    with source.open("rb") as file:
        return read_po(file, abort_invalid=True)


def updated(language):
    """Return a catalogue of every sentence in the source, with the translations that the language has."""
    known = read(language)
    catalogue = Catalog(
        locale=language,
        header_comment="# ruledout's sentences. After editing, run `make locales`.",
        project="ruledout",
        version="",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=" ",
        creation_date=_FIXED_DATE,
        revision_date=_FIXED_DATE,
        fuzzy=False,
    )
    if known.locale:
        catalogue.mime_headers = [("Plural-Forms", known.plural_forms)]
    for file in sorted(PACKAGE.rglob("*.py")):
        for message, context in marked_sentences(file):
            catalogue.add(message, context=context)
    for piece in help_pieces(click.Context(cli, info_name="ruledout")):
        catalogue.add(piece)
    for entry in list(catalogue)[1:]:  # the first is the header
        translated = known.get(entry.id, entry.context)
        if translated and translated.id == entry.id:
            entry.string = translated.string
        entry.flags.clear()
    return catalogue


def marked_sentences(file):
    """Yield the message and the context of each sentence that a module passes to `tr` or its kin."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if not isinstance(node, ast.Call):
            continue
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        texts = node.args[: _TEXTS_TAKEN.get(name, 0)]
        if any(map(_is_put_together, texts)):
            sys.exit(f"{file}:{node.lineno}: give `{name}` a plain string, with {{fields}} for what varies.")
        if not texts or not all(isinstance(text, ast.Constant) for text in texts):
            continue  # another function, or a sentence that is marked where it is stored
        first, last = texts[0].value, texts[-1].value
        if name == "phrase_as":
            yield last, first
        elif len(texts) == 2:
            yield (first, last), None
        else:
            yield first, None


def _is_put_together(text):
    """Tell whether an argument builds its sentence at run time, so that no catalogue could list it."""
    if isinstance(text, ast.IfExp):
        return isinstance(text.body, ast.Constant) or isinstance(text.orelse, ast.Constant)
    return isinstance(text, ast.JoinedStr | ast.BinOp)


class _Collector(TranslatingFormatter):
    def __init__(self):
        super().__init__()
        self.pieces = []

    def translate(self, text):
        self.pieces.append(text)
        return text


def help_pieces(context):
    """Yield each text that is translated when the help of a command, or of one under it, is shown."""
    command, collector = context.command, _Collector()
    command.format_help(context, collector)
    yield from collector.pieces
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            yield from help_pieces(click.Context(command.get_command(context, name), context, name))


def with_wrong_fields(catalogue):
    """Return the English of each translation that lacks one of its {fields}, or has another."""
    return [str(entry.id) for entry in catalogue if entry.id and not _has_its_fields(entry)]


def _has_its_fields(entry):
    if not entry.pluralizable:
        return not entry.string or _fields(entry.string) == _fields(entry.id)
    # A language may spell the number out in any form but its last: "un registro".
    singular, plural = map(_fields, entry.id)
    allowed = [fields - {"{number}"} for fields in (singular, plural)]
    *earlier, last = entry.string
    if last and _fields(last) != plural:
        return False
    return all(_fields(form) - {"{number}"} in allowed for form in earlier if form)


def _fields(text):
    """Return a text's fields as written, and any stray brace, which would fail when they are filled in."""
    return set(re.findall(r"\{[^{}]*\}|[{}]", text.replace("{{", "").replace("}}", "")))


def _compile(catalogue):
    with io.BytesIO() as compiled:
        write_mo(compiled, catalogue)
        return compiled.getvalue()


if __name__ == "__main__":
    main()
