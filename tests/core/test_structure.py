"""Ideas that must stay in one place."""

import ast
import re
from pathlib import Path

import pytest

import ruledout
from ruledout.records.fields import FIELDS
from ruledout.records.record import Record

PACKAGE = Path(ruledout.__file__).parent
SQL = re.compile(r"\b(SELECT .* FROM|INSERT (OR \w+ )?INTO|DELETE FROM|UPDATE \w+ SET|CREATE TABLE|PRAGMA) ")
PROGRAM_STARTER = re.compile(r"shutil\.which|os\.(system|popen|startfile|(exec|spawn|posix_spawn)[a-z]*)")


def modules_with(is_wanted):
    return {
        file.relative_to(PACKAGE).as_posix()
        for file in PACKAGE.rglob("*.py")
        if any(map(is_wanted, ast.walk(ast.parse(file.read_bytes()))))
    }


def is_sql(node):
    if isinstance(node, ast.Attribute):
        return node.attr in ("execute", "executemany", "executescript")
    return isinstance(node, ast.Constant) and isinstance(node.value, str) and SQL.search(node.value)


def test_the_caches_sql_stays_in_its_package():
    outside = {module for module in modules_with(is_sql) if not module.startswith("cache/")}
    assert outside == {"capture/progress.py"}  # a database of its own, which is kept and not rebuilt


def test_one_module_reads_enforce():
    assert modules_with(lambda node: getattr(node, "attr", "") == "enforce") == {"guard/policy.py"}


def starts_a_program(node):
    if isinstance(node, ast.Import):
        return any(alias.name == "subprocess" for alias in node.names)
    if isinstance(node, ast.ImportFrom):
        return node.module == "subprocess"
    return isinstance(node, ast.Attribute) and PROGRAM_STARTER.fullmatch(ast.unparse(node))


def is_git_command(node):
    return isinstance(node, ast.List) and node.elts and getattr(node.elts[0], "value", "") == "git"


def test_other_programs_and_git_have_one_door_each():
    assert modules_with(starts_a_program) == {"repo/programs.py"}
    assert modules_with(is_git_command) == {"repo/git.py", "setup/demo.py"}  # which makes its own repository


def test_the_table_of_fields_has_every_field_of_a_record():
    assert {field.name for field in FIELDS} == set(Record.__annotations__) - {"body"}


def test_a_misspelt_field_is_an_error():
    with pytest.raises(TypeError, match="titel"):
        Record(titel="x")
    with pytest.raises(TypeError, match="stat"):
        Record(title="x").but(stat="expired")
