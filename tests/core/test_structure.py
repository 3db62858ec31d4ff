"""Ideas that must stay in one place."""

import ast
import re
import shutil
import tomllib
from graphlib import CycleError, TopologicalSorter
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from ruledout.records.fields import FIELDS
from ruledout.records.record import Record
from tests.support.imports import PACKAGE, Import, imports_in, our_imports, our_trees, reached_from

ROOT = Path(__file__).parents[2]
PATH_IN_PROSE = re.compile(r"(?<![\w./])\w+/(?:[\w/]*\.\w+|[\w/]*(?<=/)(?![\w.]))")
SQL = re.compile(r"\b(SELECT .* FROM|INSERT (OR \w+ )?INTO|DELETE FROM|UPDATE \w+ SET|CREATE TABLE|PRAGMA) ")
PROGRAM_STARTER = re.compile(r"shutil\.which|os\.(system|popen|startfile|(exec|spawn|posix_spawn)[a-z]*)")
LOADED_BY_NAME = re.compile(r"ruledout\.(hosts\.\w+\.payloads|rules\.\w+|ecosystems\.\w+)")
POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\w,{}]+\})\+")
HEAVY_LIBRARIES = {
    *("anthropic", "openai"),  # optional, too
    *(
        "ast_grep_py",
        "dateutil",
        "filelock",
        "jinja2",
        "markdown_it",
        "mcp",
        "msgspec",
        "packaging",
        "rich",
        "yaml",
    ),
}


def modules_with(is_wanted):
    return {
        file.relative_to(PACKAGE).as_posix()
        for file, tree in our_trees().items()
        if any(map(is_wanted, ast.walk(tree)))
    }


def is_sql(node):
    if isinstance(node, ast.Attribute):
        return node.attr in ("execute", "executemany", "executescript")
    return isinstance(node, ast.Constant) and isinstance(node.value, str) and SQL.search(node.value)


def test_the_caches_sql_stays_in_its_package():
    outside = {module for module in modules_with(is_sql) if not module.startswith("cache/")}
    # Capture has a database of its own, which is kept and not rebuilt. The other is OpenCode's.
    assert outside == {"capture/progress.py", "hosts/opencode/database.py"}


def test_one_module_reads_enforce():
    assert modules_with(lambda node: getattr(node, "attr", "") == "enforce") == {"guard/policy.py"}


def test_no_pattern_repeats_a_group_possessively():
    """Before 3.11.5, as in Debian 12, Python gets `(?:ab)*+` wrong (CPython issue 106052). Write `(?>(?:ab)*)`."""
    files = (*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.toml"))
    assert [file.name for file in files if POSSESSIVE_GROUP.search(file.read_text("utf-8"))] == []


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


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: {each.module for each in imports} for module, imports in our_imports().items()}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))


def modules_on_the_hooks_path():
    """Return all that a hook may load, with the modules that registries load by name."""
    by_name = [module for module in our_imports() if LOADED_BY_NAME.fullmatch(module)]
    return {"ruledout.__main__", *reached_from("ruledout.hook.main", *by_name, through_functions=True)}


def test_an_import_inside_a_function_spares_the_hook_or_puts_off_a_heavy_library():
    without_reason = []
    for module in our_imports().keys() - modules_on_the_hooks_path():
        unloaded = HEAVY_LIBRARIES - reached_from(module, through_functions=False)
        for each in our_imports()[module]:
            if each.is_in_function and not unloaded & reached_from(each.module, through_functions=False):
                without_reason.append(f"{module}, line {each.line}: {each.module}")
    assert not without_reason, "Move these to the top of their modules:\n" + "\n".join(sorted(without_reason))


def test_imports_inside_functions_count_and_those_for_mypy_do_not():
    source = """
if TYPE_CHECKING:
    import for_mypy
from ruledout.repo import git
class Thing:
    def method(self):
        from rich.console import Console
"""
    assert list(imports_in(ast.parse(source), {"ruledout.repo.git"})) == [
        Import("ruledout.repo.git", 4, is_in_function=False),
        Import("rich", 7, is_in_function=True),
    ]


@pytest.mark.parametrize("page", ["docs/architecture.md", "CONTRIBUTING.md"])
def test_every_path_that_a_contributor_is_sent_to_exists(page):
    named = set(PATH_IN_PROSE.findall((ROOT / page).read_text("utf-8")))
    assert "records/fields.py" in named
    patterns = {path.replace("NAME", "*") for path in named}
    assert {each for each in patterns if not (*PACKAGE.glob(each), *ROOT.glob(each))} == set()


def test_the_architecture_lists_every_package():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    table = page.partition("## Packages")[2].partition("\n## ")[0]
    packages = {file.parent.name for file in PACKAGE.glob("*/__init__.py")}
    assert set(re.findall(r"`(\w+)/`", table)) == packages, "Update the table in docs/architecture.md."


def test_the_source_keeps_to_our_own_records(project):
    shutil.copytree(PACKAGE, project.root / "src/ruledout", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(ROOT / ".decisions", project.root / ".decisions", dirs_exist_ok=True)
    project.commit("Copy the source")
    project.run("scan", "--strict")
    project.write("src/ruledout/hook/new.py", "import pathlib\n")
    assert "hook/new.py" in project.run("scan", "--strict", exits=1).stdout


def test_the_list_of_commands_and_a_lookup_load_no_heavy_library():
    assert not HEAVY_LIBRARIES & reached_from(
        "ruledout.cli.main", "ruledout.cli.why", through_functions=False
    )


def test_every_declared_dependency_is_imported():
    declared = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    names = {re.match(r"[\w-]+", each)[0].lower() for each in declared["dependencies"]}
    source = "".join(file.read_text(encoding="utf-8") for file in PACKAGE.rglob("*.py"))
    modules = set(re.findall(r"(?m)^ *(?:from|import) (\w+)", source))
    providers = packages_distributions()
    assert names <= {name.lower().replace("_", "-") for each in modules for name in providers.get(each, ())}
