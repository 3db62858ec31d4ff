"""Python: requirements files, pyproject.toml and its elders, imports, notebooks, and the installers."""

from __future__ import annotations

import re
import sys

from ruledout.ecosystems.source import Source, strings, table, version_in
from ruledout.ecosystems.use import IMPORT, INSTALL, MANIFEST, Names, UnparsableError, Use, prefixes
from ruledout.repo.work_tree import WorkTree, folders_above, join
from ruledout.shell.arguments import Arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

_TARGET_OPTIONS = "--directory --project --package -C -t --target"
_VALUED_OPTIONS = (
    "-r --requirement --requirements -c --constraint --constraints --channel -e --editable -i --index "
    "--index-url --extra-index-url -f --find-links --file -p --python --prefix --root --platform -n --name "
    "-G --group --optional --extra --extras -E --source --only-binary --no-binary --upgrade-strategy "
    "--trusted-host --cache-dir --proxy --timeout --tag --branch --rev --marker --script --feature"
)
_NAMESPACES = ("google", "azure", "opentelemetry", "ruamel", "zope", "backports", "jaraco", "sphinxcontrib")
"""Their packages are named after a dotted path. Elsewhere `flask.session` is not Flask-Session."""


def uses_in(source: Source) -> Iterator[Use]:
    if source.name in ("pyproject.toml", "pipfile"):
        yield from _project(source)
    elif source.name == "setup.cfg":
        yield from _setup_cfg(source)
    elif source.name.endswith((".yml", ".yaml")):
        yield from _conda_environment(source)
    elif source.name.endswith((".txt", ".in")):
        yield from _requirements(source)
    elif source.name.endswith(".ipynb"):
        yield from _notebook(source)
    else:
        yield from _code(source)
        yield from _script_metadata(source)


def installs(program: str, arguments: Sequence[str]) -> Iterator[Use]:
    given = Arguments(arguments, f"{_TARGET_OPTIONS} {_VALUED_OPTIONS}")
    is_global = program == "pipx" or given.operands[:1] in (["tool"], ["global"])
    for requirement in given.after("install", "add", "pip install", "tool install", "global install"):
        yield _use(requirement, INSTALL).but(is_global=is_global, target=given.value(_TARGET_OPTIONS))


def normalize(name: str) -> str:
    return name.lower().replace("_", "-")


def names_of(use: Use) -> Names:
    name = normalize(use.name)
    if use.kind != IMPORT:
        return Names(exact={name, re.sub(r"[-.]+", "-", name), re.sub(r"[-.]+", ".", name)}, loose=set())
    paths = prefixes(name, ".")
    dashed = [path.replace(".", "-") for path in paths] if paths[0] in _NAMESPACES else []
    return Names(exact={*paths, *dashed}, loose=set())


def is_local(use: Use, path: str, tree: WorkTree) -> bool:
    if use.kind != IMPORT:
        return False
    module = use.name.partition(".")[0]
    # A package's own folder is not on the path: `from celery import Celery` in app/celery.py is the real one.
    roots = [folder for folder in folders_above(path) if not (folder and tree.has(folder, "__init__.py"))]
    return any(
        join(root, layout, file) != path and tree.has(root, layout, file)
        for root in roots
        for layout in ("", "src", f"packages/{module}/src")
        for file in (f"{module}.py", f"{module}/__init__.py")
    )


def _use(requirement: str, kind: str) -> Use:
    """Nameless for an option, a path or a bare address."""
    requirement = requirement.strip().rpartition("#egg=")[2].rpartition("::")[2]
    found = re.match(r"([A-Za-z0-9][\w.-]*) *(?:\[[^\]]*\])? *($|[(<>=!~^@;,#\\-].*)", requirement, re.ASCII)
    if not found or re.match(r"@ *(file:|\.|/)", found[2]):
        return Use(ecosystem="python", name="", kind=kind)
    version = re.split(r"[;#\\]|--", found[2])[0].strip(" @()")
    return Use(ecosystem="python", name=found[1], version=version, kind=kind)


def _requirements(source: Source) -> Iterator[Use]:
    # pip-compile and uv say below each entry what needs it. Only a file (`-r`, a `(manifest)`) is direct.
    # Not a `.txt` one, which is read itself and is often compiled too.
    for entry in re.finditer(r"(?m)^ *([^\s#].*(?:(?<=\\)\n.*)*)((?:\n +#.*)*)", source.text):
        via = entry[0].partition("# via")[2]
        if not via or re.search(r"-r (?!\S+\.txt\b)|\(", via):
            yield source.place(_use(entry[1].partition("\n")[0], MANIFEST), source.line_at(entry.start()))


def _project(source: Source) -> Iterator[Use]:
    document = source.toml()
    own = {table(document, "project").get("name", ""), "python"} if _is_named(document) else {"python"}
    own |= {name for name, entry in table(document, "tool", "uv", "sources").items() if _is_path(entry)}
    own = {normalize(name) for name in own}
    for heading, requirements in _requirement_lists(document):
        source.seek(heading)
        uses = (_use(requirement, MANIFEST) for requirement in strings(requirements))
        yield from (
            source.locate(use, use.name) for use in uses if use.name and normalize(use.name) not in own
        )
    for heading, entries in _dependency_tables(document):
        source.seek(heading)
        for name, entry in entries.items():
            if normalize(name) not in own and not _is_path(entry):
                use = Use(ecosystem="python", name=name, version=version_in(entry), kind=MANIFEST)
                yield source.locate(use, name)


def _is_named(document: dict[str, Any]) -> bool:
    return isinstance(table(document, "project").get("name"), str)


def _is_path(entry: object) -> bool:
    return "path" in table(entry) or "workspace" in table(entry)


def _requirement_lists(document: dict[str, Any]) -> Iterator[tuple[str, object]]:
    yield "\ndependencies", table(document, "project").get("dependencies")
    yield "[build-system]", table(document, "build-system").get("requires")
    yield "dev-dependencies", table(document, "tool", "uv").get("dev-dependencies")
    for keys in ("project optional-dependencies", "dependency-groups", "tool pdm dev-dependencies"):
        yield from ((f"\n{name} =", group) for name, group in table(document, *keys.split()).items())
    for name, environment in table(document, "tool", "hatch", "envs").items():
        yield f"envs.{name}]", table(environment).get("dependencies")


def _dependency_tables(document: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    poetry = table(document, "tool", "poetry")
    for name in ("dependencies", "dev-dependencies"):
        yield f"poetry.{name}", table(poetry, name)
    for name, group in table(poetry, "group").items():
        yield f"group.{name}.dependencies", table(group, "dependencies")
    for name in ("packages", "dev-packages"):
        yield f"[{name}]", table(document, name)


def _setup_cfg(source: Source) -> Iterator[Use]:
    import configparser

    settings = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        settings.read_string(source.text)
    except configparser.Error as error:
        raise UnparsableError(str(error)) from None
    lists = [settings.get("options", key, fallback="") for key in ("install_requires", "tests_require")]
    if settings.has_section("options.extras_require"):
        lists += settings["options.extras_require"].values()
    source.seek("[options")
    uses = (_use(line, MANIFEST) for line in "\n".join(lists).split("\n"))
    return (source.locate(use, use.name) for use in uses if use.name)


def _conda_environment(source: Source) -> Iterator[Use]:
    from ruledout.ecosystems.syntax import yaml_values

    for keys, value, line in yaml_values(source.text):
        if keys[1:2] == ("dependencies",):
            yield source.place(_use(value, MANIFEST), line)


def _notebook(source: Source) -> Iterator[Use]:
    from ruledout.ecosystems.all_ecosystems import uses_in_script

    cells = source.json().get("cells")
    for cell in map(table, cells if isinstance(cells, list) else ()):
        written = cell.get("source")
        code = written if isinstance(written, str) else "".join(strings(written))
        if cell.get("cell_type") != "code" or re.match(r"%%(?!time|capture)", code):
            continue
        magic = r"(?m)^[ \t]*[%!](.*)"
        commands = source.with_text("\n".join(re.findall(magic, code)))
        for use in (
            *uses_in_script(commands, commands.text, 1),
            *_code(source.with_text(re.sub(magic, "", code))),
        ):
            yield source.locate(use, use.text.partition('"')[0].strip()).but(text=use.text)


def _script_metadata(source: Source) -> Iterator[Use]:
    opening = "\n# /// script\n"
    header, found, rest = f"\n{source.text}".partition(opening)
    if found and all(line[:1] in ("", "#") for line in header.split("\n")):
        metadata = source.with_text(re.sub(r"(?m)^# ?", "", rest.partition("\n# ///")[0]))
        for use in (_use(entry, IMPORT) for entry in strings(metadata.toml().get("dependencies"))):
            # It serves this script alone, as an import does.
            yield source.place(use, header.count("\n") + 1 + metadata.locate(use, use.name).line)


def _code(source: Source) -> Iterator[Use]:
    from ruledout.ecosystems import syntax

    root = source.code("python")
    imported = []
    for statement in syntax.find(root, "import_statement", "import_from_statement"):
        module = syntax.field_text(statement, "module_name")
        names = [syntax.field_text(node, "name") or node.text() for node in statement.field_children("name")]
        imported += [(f"{module}.{name}" if module else name, statement) for name in names]
        imported += [] if names else [(module, statement)]
    for call in syntax.find(root, "call", starting=r"(importlib\.)?import_module\(|__import__\("):
        imported += [(syntax.literal(argument), call) for argument in syntax.arguments_of(call)[:1]]
    for name, node in imported:
        if not name.startswith("."):
            is_standard = name.partition(".")[0] in sys.stdlib_module_names
            use = Use(ecosystem="python", name=name, kind=IMPORT, is_standard=is_standard)
            yield source.place(use, syntax.line_of(node))
    if source.name == "setup.py":
        lists = r"(?i:\w*(requires?|requirements))\s*="
        for assignment in syntax.find(root, "keyword_argument", "assignment", starting=lists):
            for node in syntax.find(assignment, "string"):
                if (parent := node.parent()) and parent.kind() in ("list", "tuple"):
                    yield source.place(_use(syntax.literal(node), MANIFEST), syntax.line_of(node))
