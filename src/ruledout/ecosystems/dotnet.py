""".NET: project files, `using` directives, and `dotnet add package`."""

from __future__ import annotations

import re

from ruledout.ecosystems.source import Source, xml_elements
from ruledout.ecosystems.use import IMPORT, INSTALL, MANIFEST, Names, Use, prefixes
from ruledout.repo.work_tree import WorkTree, folders_above
from ruledout.shell.arguments import Arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

_REFERENCES = ("packagereference", "packageversion", "globalpackagereference", "package")
_VALUED_OPTIONS = (
    "-v --version -Version -f --framework -s --source --package-directory --project -ProjectName"
)


def uses_in(source: Source) -> Iterator[Use]:
    return _imports(source) if source.name.endswith(".cs") else _references(source)


def installs(program: str, arguments: Sequence[str]) -> Iterator[Use]:
    given = Arguments(arguments, _VALUED_OPTIONS)
    target = given.value("--project -ProjectName")
    if given.operands[:1] == ["add"] and given.operands[2:3] == ["package"]:
        target = given.operands.pop(1)
    subcommands = {"dotnet": ("add package", "package add", "tool install"), "nuget": ("install",)}
    for package in given.after(*subcommands.get(program, ("",)))[:1]:
        name, _, version = package.partition("@")
        version = version or given.value("-v --version -Version")
        use = Use(ecosystem="dotnet", name=name, version=version, kind=INSTALL)
        yield use.but(is_global=given.has("-g --global"), target=target)


def normalize(name: str) -> str:
    return name.lower()


def names_of(use: Use) -> Names:
    family = set(prefixes(normalize(use.name), "."))
    return Names(exact=family if use.kind == IMPORT else {normalize(use.name)}, loose=family)


def is_local(use: Use, path: str, tree: WorkTree) -> bool:
    first = use.name.partition(".")[0]
    if use.kind != IMPORT or first in ("System", "Microsoft"):
        return False
    projects = (file for folder in folders_above(path) for file in tree.children(folder))
    return re.search(rf"\bnamespace +{re.escape(first)}\b", tree.read(path)) is not None or any(
        file.endswith(".csproj") and file.rpartition("/")[2].startswith(f"{first}.") for file in projects
    )


def _references(source: Source) -> Iterator[Use]:
    for element in xml_elements(source):
        if element.path[-1] in _REFERENCES:
            name = element.values.get("include") or element.values.get("id", "")
            use = Use(ecosystem="dotnet", name=name, version=element.values.get("version", ""), kind=MANIFEST)
            yield source.place(use, element.line)


def _imports(source: Source) -> Iterator[Use]:
    from ruledout.ecosystems import syntax

    for node in syntax.find(source.code("csharp"), "using_directive"):
        if found := re.search(r"using\s+(?:static\s+)?(?:\w+\s*=\s*)?(?:global::)?([\w.]+)", node.text()):
            is_standard = found[1].partition(".")[0] == "System"
            use = Use(ecosystem="dotnet", name=found[1], kind=IMPORT, is_standard=is_standard)
            yield source.place(use, syntax.line_of(node))
