"""Python: requirements files, pyproject.toml and its relatives, imports, notebooks, and the installers."""

from __future__ import annotations

import re
import sys

from ruledout.ecosystems import syntax
from ruledout.ecosystems.ecosystem import Ecosystem
from ruledout.ecosystems.shell_scripts import uses_in_script
from ruledout.ecosystems.source import Source, Sources, invalid, string, strings, table, version_in
from ruledout.ecosystems.use import IMPORT, INSTALL, MANIFEST, Names, Use, UseKind, prefixes, repository_name
from ruledout.repo.work_tree import WorkTree, folders_above, join
from ruledout.shell.arguments import Arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

# Each program's options that take a value: those that say where to install, and the rest.
_TARGET_OPTIONS = {
    "pip": "-t --target",
    "uv": "--directory --project --package -t --target",
    "poetry": "-C --directory -P --project",
    "pdm": "-p --project",
    "rye": "--pyproject",
    "pixi": "-m --manifest-path",
}
_PIP_OPTIONS = (
    "-r --requirement -c --constraint -e --editable -i --index-url --extra-index-url -f --find-links --python "
    "--prefix --root --src --platform --python-version --implementation --abi --only-binary --no-binary "
    "--upgrade-strategy --trusted-host --cache-dir --proxy --timeout --retries --cert --log --report --group "
    "-C --config-settings --progress-bar --root-user-action --use-feature"
)
_UV_OPTIONS = (
    "-r --requirement --requirements -c --constraint --constraints --override --overrides --excludes -b "
    "--build-constraints -i --index --default-index --index-url --extra-index-url --index-strategy -f "
    "--find-links -p --python --python-version --python-platform --prefix --group --optional --extra --tag "
    "--branch --rev -m --marker --script --bounds --cache-dir --config-file -C --config-setting --link-mode "
    "--resolution --prerelease --exclude-newer --exclude-newer-package -P --upgrade-package "
    "--reinstall-package --refresh-package --no-binary-package --no-build-package "
    "--no-build-isolation-package --no-install-package --torch-backend"
)
_CONDA_OPTIONS = "-n --name -p --prefix -c --channel --file --solver --revision -r --root-prefix --clone"
_OTHER_OPTIONS = {
    "pip": _PIP_OPTIONS,
    "uv": _UV_OPTIONS,
    "uv pip": f"{_UV_OPTIONS} -e --editable --only-binary --no-binary",
    "poetry": "-G --group -E --extras --optional --python --platform --markers --source --with --without --only",
    "pdm": "-G --group -e --editable -L --lockfile -k --skip --venv --without",
    "pipenv": "-r --requirements -e --editable -i --index --python --categories --extra-pip-args",
    "rye": "--git --url --path --tag --rev --branch --features --optional --pin",
    "pipx": "--python -i --index-url --pip-args --suffix",
    "pixi": "-f --feature -p --platform -e --environment -g --git --branch --tag --rev -s --subdir",
    "conda": _CONDA_OPTIONS,
    "mamba": _CONDA_OPTIONS,
    "micromamba": _CONDA_OPTIONS,
}

_TOML_MANIFESTS = ("pyproject.toml", "pipfile", "pixi.toml")
_PIXI_SECTIONS = ("dependencies", "pypi-dependencies", "host-dependencies", "build-dependencies")
_REQUIREMENT = r"([A-Za-z0-9][\w.-]*) *(?:\[[^\]]*\])? *($|[(<>=!~^@;,#\\-].*)"
_ADDRESS = r"(?:(?:-e|--editable)[ =]*)?((?:(?:git|hg|svn|bzr)\+(?!file:)|https?://)\S+)"
_BUILT_PACKAGE = r"/([A-Za-z][\w.-]*?)-\d[^/]*\.(?:whl|tar\.gz)(?:$|[#?])"
_INCLUDED_FILE = r"(?m)^ *(?:-r|--requirement)[ =]*(\S+)"
_NOTEBOOK_MAGIC = r"(?m)^[ \t]*[%!](.*)"
_NAMESPACES = ("google", "azure", "opentelemetry", "ruamel", "zope", "backports", "jaraco", "sphinxcontrib")
"""Their packages are named after a dotted path. Elsewhere `flask.session` is not Flask-Session."""


class Python(Ecosystem):
    runtime_names = ("python",)
    runtime_files = (".python-version",)

    def uses_in(self, source: Source) -> Iterator[Use]:
        if source.name in _TOML_MANIFESTS:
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
            root = source.code("python")
            yield from _imports(source, root)
            yield from _script_metadata(source)
            if source.name == "setup.py":
                yield from _setup_py(source, root)

    def installs(self, program: str, arguments: Sequence[str]) -> Iterator[Use]:
        target_options = _TARGET_OPTIONS.get(program, "")
        tool = "uv pip" if program == "uv" and "pip" in arguments else program
        given = Arguments(arguments, f"{target_options} {_OTHER_OPTIONS[tool]}")
        is_global = program == "pipx" or given.operands[:1] in (["tool"], ["global"])
        # An editable install is of a folder, unless it is of an address.
        given.operands += (each for each in given.values("-e --editable") if re.match(_ADDRESS, each))
        requirements = given.after("install", "add", "pip install", "tool install", "global install")
        if program in ("conda", "mamba", "micromamba"):  # a new environment's Python is no dependency
            requirements += (
                each for each in given.after("create") if _use(each, INSTALL).name not in ("python", "pip")
            )
        for requirement in requirements:
            yield _use(requirement, INSTALL).but(is_global=is_global, target=given.value(target_options))

    def normalize(self, name: str) -> str:
        return name.lower().replace("_", "-")

    def names_of(self, use: Use) -> Names:
        name = self.normalize(use.name)
        if use.kind != IMPORT:
            return Names(exact={name, re.sub(r"[-.]+", "-", name), re.sub(r"[-.]+", ".", name)}, loose=set())
        paths = prefixes(name, ".")
        dashed = [path.replace(".", "-") for path in paths] if paths[0] in _NAMESPACES else []
        return Names(exact={*paths, *dashed}, loose=set())

    def is_local(self, use: Use, path: str, tree: WorkTree) -> bool:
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

    def lists_more_elsewhere(self, manifest: Source, manifests: Sequence[Source]) -> bool:
        folder = manifest.path.rpartition("/")[0]
        if manifest.name.endswith((".txt", ".in")):
            included = {join(folder, name) for name in re.findall(_INCLUDED_FILE, manifest.text)}
            return not included <= {each.path for each in manifests}
        # What computes its list nearly always reads the plain one beside it.
        return _is_computed(manifest) and not any(
            each.path.startswith(join(folder, "requirements"))
            or (each.path.startswith(join(folder, "setup.")) and _is_written_out(each))
            for each in manifests
        )

    def runtime_version(self, manifest: Source, files: Sources) -> str:
        if manifest.name in _TOML_MANIFESTS:
            listed = (version_in(entries.get("python")) for _, entries in _dependency_tables(manifest))
            return (
                string(manifest.toml, "project", "requires-python")
                or string(manifest.toml, "requires", "python_version")
                or next(filter(None, listed), "")
            )
        if manifest.name in ("setup.py", "setup.cfg"):
            found = re.search(r"""(?m)^[^#\n]*\bpython_requires *= *["']?([^"'\n]+)""", manifest.text)
            return found[1] if found else ""
        return ""


ECOSYSTEM = Python()


def _use(requirement: str, kind: UseKind) -> Use:
    """Make a use of a requirement. It has no name if that is an option or a path."""
    requirement = requirement.strip()
    if address := re.match(_ADDRESS, requirement):
        requirement = _package_at(address[1])
    found = re.match(_REQUIREMENT, requirement.rpartition("#egg=")[2].rpartition("::")[2], re.ASCII)
    if not found or re.match(r"@ *(file:|\.|/)", found[2]):
        return Use(ecosystem="python", name="", kind=kind)
    version = re.split(r"[;#\\]|--", found[2])[0].strip(" @()")
    return Use(ecosystem="python", name=found[1], version=version, kind=kind)


def _is_computed(manifest: Source) -> bool:
    """Tell whether a manifest leaves its list of dependencies to code, or to another file."""
    if manifest.name == "pyproject.toml":
        return "dependencies" in strings(table(manifest.toml, "project").get("dynamic"))
    if manifest.name == "setup.cfg":
        return bool(re.search(r"install_requires *= *file:", manifest.text))
    is_a_literal = re.search(r"(?i)(install_requires|\brequire(s|ments)) *= *[\[(]\s*[\"'#\]]", manifest.text)
    return manifest.name == "setup.py" and "install_requires" in manifest.text and not is_a_literal


def _is_written_out(setup_file: Source) -> bool:
    return "install_requires" in setup_file.text and not _is_computed(setup_file)


def _package_at(address: str) -> str:
    """Name the package at an address, by the surest sign that it has."""
    for sign in (r"[#&]egg=([^&]+)", r"[#&]subdirectory=(?:[^&]*/)?([^&/]+)", _BUILT_PACKAGE):
        if found := re.search(sign, address):
            return found[1]
    return repository_name(address)


def _requirements(source: Source) -> Iterator[Use]:
    """Read a requirements file, leaving out what is only there because another entry needs it.

    pip-compile and uv say below each entry what needs it. It is direct if that is a `(manifest)`, or a file
    other than a `.txt` one, which is read itself and is often compiled too.
    """
    for entry in re.finditer(r"(?m)^ *([^\s#].*(?:(?<=\\)\n.*)*)((?:\n +#.*)*)", source.text):
        via = entry[0].partition("# via")[2]
        if not via or re.search(r"-r (?!\S+\.txt\b)|\(", via):
            yield source.place(_use(entry[1].partition("\n")[0], MANIFEST), source.line_at(entry.start()))


def _project(source: Source) -> Iterator[Use]:
    own = _own_packages(source.toml)
    for heading, requirements in _requirement_lists(source.toml):
        source.seek(heading)
        for requirement in strings(requirements):
            use = _use(requirement, MANIFEST)
            if use.name and ECOSYSTEM.normalize(use.name) not in own:
                yield source.locate(use, use.name)
    for heading, entries in _dependency_tables(source):
        source.seek(heading)
        for name, entry in entries.items():
            if ECOSYSTEM.normalize(name) not in own and not _is_path(entry):
                use = Use(ecosystem="python", name=name, version=version_in(entry), kind=MANIFEST)
                yield source.locate(use, name)


def _own_packages(document: dict[str, Any]) -> set[str]:
    """Return the names that are no dependency: the project's, its workspace's, and Python's."""
    linked = [name for name, entry in table(document, "tool", "uv", "sources").items() if _is_path(entry)]
    return set(map(ECOSYSTEM.normalize, ("python", string(document, "project", "name"), *linked)))


def _is_path(entry: object) -> bool:
    return "path" in table(entry) or "workspace" in table(entry)


def _requirement_lists(document: dict[str, Any]) -> Iterator[tuple[str, object]]:
    """Find (its heading, its requirements) for each list of dependencies."""
    yield "\ndependencies", table(document, "project").get("dependencies")
    yield "[build-system]", table(document, "build-system").get("requires")
    yield "dev-dependencies", table(document, "tool", "uv").get("dev-dependencies")
    for keys in ("project optional-dependencies", "dependency-groups", "tool pdm dev-dependencies"):
        yield from ((f"\n{name} =", group) for name, group in table(document, *keys.split()).items())
    for name, environment in table(document, "tool", "hatch", "envs").items():
        yield f"envs.{name}]", table(environment).get("dependencies")


def _dependency_tables(source: Source) -> Iterator[tuple[str, dict[str, Any]]]:
    """Find (its heading, its entries) for each table of dependencies: Poetry's, Pipenv's and pixi's."""
    poetry = table(source.toml, "tool", "poetry")
    for name in ("dependencies", "dev-dependencies"):
        yield f"poetry.{name}", table(poetry, name)
    for name, group in table(poetry, "group").items():
        yield f"group.{name}.dependencies", table(group, "dependencies")
    for name in ("packages", "dev-packages"):
        yield f"[{name}]", table(source.toml, name)
    pixi = source.toml if source.name == "pixi.toml" else table(source.toml, "tool", "pixi")
    for feature in (pixi, *table(pixi, "feature").values()):
        for holder in (feature, *table(feature, "target").values()):
            yield from ((f"{name}]", table(holder, name)) for name in _PIXI_SECTIONS)


def _setup_cfg(source: Source) -> Iterator[Use]:
    import configparser  # slow to import, and the hook seldom needs it

    settings = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        settings.read_string(source.text)
    except configparser.Error as error:
        raise invalid("INI", error) from None
    lists = [settings.get("options", key, fallback="") for key in ("install_requires", "tests_require")]
    if settings.has_section("options.extras_require"):
        lists += settings["options.extras_require"].values()
    source.seek("[options")
    uses = (_use(line, MANIFEST) for line in "\n".join(lists).split("\n"))
    return (source.locate(use, use.name) for use in uses if use.name)


def _setup_py(source: Source, root: syntax.Node) -> Iterator[Use]:
    lists = r"(?i:\w*(requires?|requirements))\s*="
    for assignment in syntax.find(root, "keyword_argument", "assignment", starting=lists):
        for node in syntax.find(assignment, "string"):
            if (parent := node.parent()) and parent.kind() in ("list", "tuple"):
                yield source.place(_use(syntax.literal(node), MANIFEST), syntax.line_of(node))


def _conda_environment(source: Source) -> Iterator[Use]:
    for keys, value, line in syntax.yaml_values(source.text):
        if keys[1:2] == ("dependencies",):
            yield source.place(_use(value, MANIFEST), line)


def _notebook(source: Source) -> Iterator[Use]:
    cells = source.json.get("cells")
    for cell in map(table, cells if isinstance(cells, list) else ()):
        text = string(cell, "source") or "".join(strings(cell.get("source")))
        if cell.get("cell_type") != "code" or re.match(r"%%(?!time|capture)", text):
            continue
        commands = source.with_text("\n".join(re.findall(_NOTEBOOK_MAGIC, text)))
        code = source.with_text(re.sub(_NOTEBOOK_MAGIC, "", text))
        for use in (*uses_in_script(commands, commands.text, 1), *_imports(code, code.code("python"))):
            yield source.locate(use, use.text.partition('"')[0].strip()).but(text=use.text)


def _script_metadata(source: Source) -> Iterator[Use]:
    """Read a script's inline dependencies. Each serves that script alone, so it counts as an import."""
    header, found, rest = f"\n{source.text}".partition("\n# /// script\n")
    if found and all(line[:1] in ("", "#") for line in header.split("\n")):
        metadata = source.with_text(re.sub(r"(?m)^# ?", "", rest.partition("\n# ///")[0]))
        for requirement in strings(metadata.toml.get("dependencies")):
            use = _use(requirement, IMPORT)
            yield source.place(use, header.count("\n") + 1 + metadata.locate(use, use.name).line)


def _imports(source: Source, root: syntax.Node) -> Iterator[Use]:
    imported = []
    for statement in syntax.find(root, "import_statement", "import_from_statement"):
        imported += [(name, statement) for name in _modules_in(statement)]
    for call in syntax.find(root, "call", starting=r"(importlib\.)?import_module\(|__import__\("):
        imported += [(syntax.literal(argument), call) for argument in syntax.arguments_of(call)[:1]]
    for name, node in imported:
        if not name.startswith("."):
            is_standard = name.partition(".")[0] in sys.stdlib_module_names
            use = Use(ecosystem="python", name=name, kind=IMPORT, is_standard=is_standard)
            yield source.place(use, syntax.line_of(node))


def _modules_in(statement: syntax.Node) -> list[str]:
    """Return `a.b` and `a.c` for `from a import b, c`."""
    module = syntax.field_text(statement, "module_name")
    names = [syntax.field_text(node, "name") or node.text() for node in statement.field_children("name")]
    if not module:
        return names
    return [f"{module}.{name}" for name in names] or [module]
