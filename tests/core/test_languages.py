"""The catalogues, and that the terminal speaks the repository's language."""

import ast
import re
from pathlib import Path

import click
import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from ruledout.cli.click_language import CLICK_PLURALS, CLICK_SENTENCES
from ruledout.cli.main import cli
from ruledout.locales.translation import languages
from scripts import catalogues

# The installed command, with its catalogues in a folder of the test's.
WITH_CATALOGUES = """
import sys
from ruledout.__main__ import main
from ruledout.locales import translation
translation._FOLDER = sys.argv.pop(1)
main()
"""
SAID_TO_A_PERSON = {
    *("RuledoutError", "UnjudgedError", "GitError", "UsageError", "BadParameter", "ClickException"),
    *("say", "tell", "warn", "echo", "confirm", "heading"),
}
TRANSLATED = re.compile(r"«[^«»]*»")


@pytest.fixture(scope="module")
def bracketed():
    """A language whose every sentence is the English one in «brackets»."""
    catalogue = catalogues.updated("eo")
    for entry in list(catalogue)[1:]:
        entry.string = tuple(f"«{form}»" for form in entry.id) if entry.pluralizable else f"«{entry.id}»"
    return catalogue


def speaking(project, catalogue):
    """Make it the repository's language, and return a function that gives all that a command prints."""
    with (project.home / f"{catalogue.locale}.mo").open("wb") as file:
        write_mo(file, catalogue)
    project.write(".ruledout.toml", f'lang = "{catalogue.locale}"\n')

    def printed(*arguments, **options):
        done = project.python("-c", WITH_CATALOGUES, project.home, *arguments, **options)
        return done.stdout + done.stderr

    return printed


def untranslated(text):
    """Return the words outside brackets, without the flags, placeholders and example commands."""
    while TRANSLATED.search(text):
        text = TRANSLATED.sub("", text)
    text = re.sub(r"(?m)ruledout (.*\\\n)*.*|^  -.*?(  |$)", "", text)
    return set(re.findall(r"\b[A-Za-z][a-z]{2,}\b", text))


@pytest.mark.parametrize("language", languages()[1:])
def test_every_translation_has_the_fields_of_its_english(language):
    catalogue = catalogues.read(language)
    assert any(entry.string for entry in catalogue if entry.id)
    assert catalogues.with_wrong_fields(catalogue) == []


def test_spanish_has_every_sentence():
    missing = [
        repr(entry.id)
        for entry in catalogues.updated("es")
        if entry.id and not (all(entry.string) if entry.pluralizable and entry.string else entry.string)
    ]
    cure = "Run `make locales`, translate these in es.po, and run it again:"
    assert not missing, "\n".join((cure, *missing))


@pytest.mark.parametrize(
    ("english", "translation", "is_right"),
    [
        ("{a} or {b}", "{b} o {a}", True),
        ("in {file}", "en {archivo}", False),
        ("in {file}", "en un archivo", False),
        ("in {file}", "en {file} }", False),
        (("{number} day", "{number} days"), ("un día", "{number} días"), True),
        (("{number} day", "{number} days"), ("un día", "días"), False),
        (("{number} in {file}", "{number} in {file}"), ("uno", "{number} en {file}"), False),
    ],
)
def test_a_translation_with_other_fields_is_caught(english, translation, is_right):
    catalogue = Catalog(locale="es")
    catalogue.add(english, translation)
    assert (catalogues.with_wrong_fields(catalogue) == []) == is_right


def test_a_partial_catalogue_falls_back_to_english(project):
    french = Catalog(locale="fr")
    french.add("Recorded {file}", "Enregistré : {file}")
    french.add("Print JSON.", "Affiche du JSON.")
    french.add("Up to date.", "")
    french.add(
        ("Wrote {number} record to {path}", "Wrote {number} records to {path}"), ("{number} fiche", "")
    )
    printed = speaking(project, french)

    assert printed("report").startswith("0 fiche\n")  # French counts 0 as singular
    recorded = printed("reject", "yup", "--why", "weak", "--ttl", "1")
    assert "Enregistré : .decisions/" in recorded
    assert "rejected, live until 2026-03-03 (1 day)" in recorded
    assert printed("sync") == "Up to date.\n"
    assert "Affiche du JSON." in printed("list", "--help")
    assert "List the live records" in printed("list", "--help")
    project.record("second")
    assert printed("report").startswith("Wrote 2 records to ")


def test_all_help_is_translated(project, bracketed):
    printed = speaking(project, bracketed)
    names = cli.list_commands(click.Context(cli))
    allowed = {*names, "git", "commit", "msg", "prepare"}
    assert untranslated(printed("--help")) <= allowed
    for name in names:
        assert untranslated(printed(name, "--help")) <= allowed, name
    assert "«" in printed("--root", project.root, "why", "--help", cwd="..")
    assert "«" not in printed("why", "--help", cwd="..")


@pytest.mark.parametrize(
    ("arguments", "exits", "said"),
    [
        ("rejcet", 2, "«No such command 'rejcet'.» «Did you mean 'reject'?»"),
        ("list --al", 2, "«No such option '--al'.»"),
        ("show", 2, "«Missing argument»"),
        ("list --type x", 2, "«'x' is not one of"),
        ("why --limit 0", 2, "«0 is not in the range"),
        ("list --root nowhere", 2, "«nowhere is not a folder.»"),
        ("add Title", 2, "«A record needs a reason."),
        ("report --output .", 2, "«. is a folder."),
        ("show zz", 1, "«No record matches `zz`."),
    ],
)
def test_errors_are_translated(project, bracketed, arguments, exits, said):
    printed = speaking(project, bracketed)(*arguments.split(), exits=exits)
    assert said in printed
    assert untranslated(printed) == set()


@pytest.mark.parametrize(
    "arguments", ["accept zz-a", "renew zz-b", "show zz", "add zz --why zz --lapses-when path_exists:zz"]
)
def test_errors_about_records_are_translated(project, bracketed, arguments):
    printed = speaking(project, bracketed)
    project.record("zz-a")
    project.record("zz-b", status="proposed")
    project.write("zz", "")
    assert untranslated(printed(*arguments.split(), exits=1)) == set()


def test_an_error_in_the_config_is_in_the_configs_language(project, bracketed):
    printed = speaking(project, bracketed)
    project.write(".ruledout.toml", 'lang = "eo"\nindex = 7\n')
    assert "«.ruledout.toml: `index` is wrong. Use «true or false».»" in printed("list", exits=1)


@pytest.mark.parametrize(
    "arguments",
    [
        "list --all",
        "why zz",
        "stale",
        "stale --format md",
        "stats",
        "sync",
        "renew xx",
        "retire zz",
        "report",
    ],
)
def test_output_is_translated(project, bracketed, arguments):
    printed = speaking(project, bracketed)
    project.record("zz", body="## Why\nzz\n", revisit_when="zz", expires_on="2026-03-05")
    project.record("xx", body="## Why\nxx\n", expires_on="2026-01-05")
    assert untranslated(printed(*arguments.split())) <= {"decisions"}


def test_one_of_a_thing_takes_the_singular_of_its_language(project):
    spanish = Catalog(locale="es")
    spanish.mime_headers = [("Plural-Forms", catalogues.read("es").plural_forms)]
    english = (
        "{number} expired: `ruledout stale` lists it.",
        "{number} expired: `ruledout stale` lists them.",
    )
    spanish.add(english, ("{number} caducado", "{number} caducados"))
    printed = speaking(project, spanish)
    project.record("first", expires_on="2026-01-05")
    assert printed("list").endswith("\n1 caducado\n")
    project.record("second", expires_on="2026-01-05")
    assert printed("list").endswith("\n2 caducados\n")


@pytest.mark.git
def test_the_demo_and_the_commands_that_it_runs_speak_the_repositorys_language(project):
    project.write(".ruledout.toml", 'lang = "es"\n')
    recorded = catalogues.read("es")["Recorded {file}"].string.format(file=".decisions/")
    assert recorded in project.run("demo").stdout


def is_english(node):
    """Tell whether an expression is a literal with words in it, which no catalogue has seen."""
    pieces = node.values if isinstance(node, ast.JoinedStr) else [node]
    texts = (piece.value for piece in pieces if isinstance(piece, ast.Constant))
    return any(re.search(r"[a-z]{2} [a-z]{2}", str(text)) for text in texts)


def test_no_error_or_printed_sentence_skips_the_catalogues():
    skipping = [
        f"{file.name}:{node.lineno}"
        for file in catalogues.PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func).rpartition(".")[2] in SAID_TO_A_PERSON
        and any(map(is_english, node.args))
    ]
    assert skipping == []


def test_click_still_words_its_sentences_as_we_list_them():
    source = "".join(file.read_text("utf-8") for file in Path(click.__file__).parent.glob("*.py"))
    sentences = [*CLICK_SENTENCES, *(form for forms in CLICK_PLURALS for form in forms)]
    assert [sentence for sentence in sentences if f'"{sentence}"' not in source] == []
