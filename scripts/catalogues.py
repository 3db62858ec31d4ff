"""Bring each language's `.po` file into line with the source, and compile it.

python -m scripts.catalogues [NEW-LANGUAGE...]
python -m scripts.catalogues --check
"""

import argparse
import io
import sys
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).parent.parent / "src/ruledout"
LOCALES = PACKAGE / "locales"
_MARKERS = {"tr": (1,), "phrase": (1,), "tr_n": (1, 2), "phrase_as": ((1, "c"), 2)}
_FIXED_DATE = datetime(2026, 1, 1, tzinfo=UTC)
"""So that building twice gives the same bytes."""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("new", nargs="*", metavar="NEW-LANGUAGE", help="start a catalogue, such as `fr`")
    parser.add_argument("--check", action="store_true", help="fail if a compiled catalogue is out of date")
    options = parser.parse_args()
    for language in {*options.new, *(file.stem for file in LOCALES.glob("*.po"))}:
        source, compiled = LOCALES / f"{language}.po", LOCALES / f"{language}.mo"
        if not options.check:
            with io.BytesIO() as written:
                write_po(written, updated(language), width=110, no_location=True, sort_output=True)
                source.write_bytes(written.getvalue())
            compiled.write_bytes(_compile(read(language)))
        elif not compiled.exists() or compiled.read_bytes() != _compile(read(language)):
            sys.exit(f"{compiled} is out of date. Run `make locales`.")


def read(language):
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
    for _, _, message, _, context in extract_from_dir(PACKAGE, keywords=_MARKERS):
        translated = known.get(message, context)
        entry = catalogue.add(message, translated.string if translated else "", context=context)
        entry.flags.clear()
    return catalogue


def _compile(catalogue):
    with io.BytesIO() as compiled:
        write_mo(compiled, catalogue)
        return compiled.getvalue()


if __name__ == "__main__":
    main()
