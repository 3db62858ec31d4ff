"""The parsers, called directly: exact results for tricky text, and no crash on any."""

import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.guard import CASE_FILES, read_cases
from ruledout.ecosystems import names
from ruledout.ecosystems.all_ecosystems import ecosystem_named, uses_in_command, uses_in_file
from ruledout.ecosystems.use import Use
from ruledout.ecosystems.versions import lowest_version
from ruledout.guard.rulebook import Rulebook
from ruledout.guard.searches import search_in
from ruledout.records.record import Record
from ruledout.repo.root import Repo
from ruledout.rules.pattern import check_pattern
from ruledout.shell.parser import commands_in
from ruledout.shell.writes import files_written

ACTIONS = [case["action"] for path in CASE_FILES for case in read_cases(path)]
FILES = [(action["path"], action["after"]) for action in ACTIONS if action["kind"] == "edit"]
COMMANDS = [action["command"] for action in ACTIONS if action["kind"] == "shell"]
COMMANDS += ["grep -rwi 'a\\|b' . --include=*.md", "sed -i -E 's/(a)/\\1&/g' a", "printf -- '%s\\n' a b > c"]
NOISE = st.sampled_from(
    [*"\"'`\\$(){}[]<>|&;#=:@/.-*,\n\t\r \0é\ud800", "", "<<", "$(", "/*", "null", "[]", "{}"]
)


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(NOISE) + text[start + draw(st.sampled_from([0, 1, 5, 20, 1000])) :]
    return text


@settings(max_examples=1200)
@given(st.data())
def test_a_damaged_file_gives_uses_on_real_lines_or_none(data):
    path, text = data.draw(st.sampled_from(FILES))
    text = data.draw(damaged(text))
    for use in uses_in_file(path, text, strict=data.draw(st.booleans())) or ():
        assert 1 <= use.line <= text.count("\n") + 1
        assert ecosystem_named(use.ecosystem).names_of(use)
        assert set(lowest_version(use) or "") <= set("0123456789.")


@settings(max_examples=800)
@given(st.sampled_from(COMMANDS).flatmap(damaged))
def test_a_damaged_command_is_parsed_or_refused(script):
    commands = commands_in(script) or []
    for command in commands:
        assert all(use.name for use in uses_in_command(command))
        assert (search := search_in(command)) is None or search.kept(["a"]) in ([], ["a"])
    assert all(change.path for change in files_written(Repo(root="/no/such"), commands, "/no/such"))


@given(st.lists(st.text(st.characters(exclude_characters="\r")), max_size=5))
def test_quoted_words_come_back_as_they_went_in(words):
    [command] = commands_in(shlex.join(["run", *words]))
    assert command.arguments == tuple(words)


@pytest.mark.parametrize(
    "script", ["echo 'open", 'echo "open', "$(" * 500, "eval " * 500, "a" * 3_000_000], ids=range(5)
)
def test_a_script_past_the_limits_is_refused(script):
    assert commands_in(script) is None


def test_the_index_finds_every_package_in_the_alias_file():
    records = [Record(title=name, rejects=(name,)) for name in names.known_names()]
    rulebook = Rulebook.of_records(records)
    for name in names.known_names():
        for ecosystem, package in names._packages(name):
            use = Use(ecosystem=ecosystem, name=package.replace("*", "x"), kind="import")
            forms = [use, use.but(kind="manifest"), use.but(name=f"github.com/{use.name}")]
            assert any(names.means(name, form) for form in forms), (name, package)
            assert name in [rule.value for rule in rulebook.woken_by_text(use.name) if not rule.is_inferred]


@pytest.mark.parametrize(
    ("ecosystem", "constraint", "lowest"),
    [
        ("javascript", "^19.0.0", "19.0.0"),
        ("javascript", "^18.2 || ^19", "18.2"),
        ("javascript", ">= 1.10 <2", "1.10"),
        ("javascript", "1.2.x", "1.2"),
        ("javascript", "1.2 - 3.4", "1.2"),
        ("javascript", "19.0.0-rc.1", "19.0.0"),
        ("javascript", "<3 || >=4", None),
        ("javascript", "*", None),
        ("javascript", "github:a/b#v2", None),
        ("python", "!=1.5,>=1.9,>=1.10,<3", "1.10"),
        ("python", "~=2.1", "2.1"),
        ("ruby", "~> 7.1, >= 7.1.3", "7.1.3"),
        ("go", "v0.0.0-20240101-abc", "0.0.0"),
        ("jvm", "[1.5,2.0)", "1.5"),
        ("jvm", "(,2.0]", None),
        ("jvm", "${boot.version}", None),
        ("php", "^7.4|^8.0", "7.4"),
        ("docker", "7.2-alpine3.20", "7.2"),
        ("actions", "8e5e7e5ab8b370d6c329ec480221332ada57f0ab", None),
    ],
)
def test_the_lowest_version(ecosystem, constraint, lowest):
    assert lowest_version(Use(ecosystem=ecosystem, name="a", kind="manifest", version=constraint)) == lowest


@pytest.mark.parametrize(
    ("pattern", "language"),
    [
        ("parseFloat($$$)", "TypeScript"),
        ("$X as any", "ts"),
        ("enum $NAME { $$$ }", "typescript"),
        ("import $A from $B", "js"),
        ("try { $$$ } catch ($E) {}", "javascript"),
        ("<Foo $$$ />", "tsx"),
        ("f($$$, x, $$$)", "python"),
        ("class $C(Base): $$$", "python"),
        ("from $M import *", "python"),
        ("$X.unwrap()", "rust"),
        ("println!($$$)", "rust"),
        ("panic($$$)", "go"),
        ("System.out.println($$$)", "java"),
        ("new Date()", "java"),
        ("DateTime.Now", "c#"),
        ("var_dump($$$)", "php"),
        ("$X!!", "kotlin"),
        ("binding.pry", "ruby"),
        ("f(')')", "python"),
    ],
)
def test_a_pattern_that_parses_is_accepted(pattern, language):
    assert check_pattern(pattern, language) is None


@pytest.mark.parametrize(
    ("pattern", "language", "cause"),
    [
        ("parseFloat($$$", "ts", "does not parse"),
        ("a; b", "ts", "does not parse"),
        ("= = 1", "python", "does not parse"),
        ("$A", "ts", "all code"),
        ("", "ts", "all code"),
        ("f()", "cobol", "not a known language"),
    ],
)
def test_any_other_pattern_is_refused_with_its_cause(pattern, language, cause):
    with pytest.raises(ValueError, match=cause):
        check_pattern(pattern, language)
