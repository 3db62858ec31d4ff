""".NET: project files, `using` directives, and `dotnet add package`."""

from __future__ import annotations

import re

from ruledout.ecosystems import syntax
from ruledout.ecosystems.ecosystem import Ecosystem
from ruledout.ecosystems.source import Source, Sources
from ruledout.ecosystems.use import IMPORT, INSTALL, MANIFEST, Names, Use, prefixes
from ruledout.ecosystems.versions import with_variables
from ruledout.repo.work_tree import WorkTree, folders_above
from ruledout.shell.arguments import Arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

_REFERENCES = ("packagereference", "packageversion", "globalpackagereference", "package")
_SHARED_FILES = ("Directory.Packages.props", "Directory.Build.props", "Directory.Build.targets")
_VALUED_OPTIONS = (
    "-v --version -Version -f --framework -s --source --package-directory --project -ProjectName"
)


class DotNet(Ecosystem):
    catalogs = _SHARED_FILES
    shared_endings = (".props", ".targets")
    runtime_names = ("dotnet", ".net")

    def uses_in(self, source: Source) -> Iterator[Use]:
        return _imports(source) if source.name.endswith(".cs") else _references(source)

    def installs(self, program: str, arguments: Sequence[str]) -> Iterator[Use]:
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

    def names_of(self, use: Use) -> Names:
        family = set(prefixes(self.normalize(use.name), "."))
        return Names(exact=family if use.kind == IMPORT else {self.normalize(use.name)}, loose=family)

    def is_local(self, use: Use, path: str, tree: WorkTree) -> bool:
        first = use.name.partition(".")[0]
        if use.kind != IMPORT or first in ("System", "Microsoft"):
            return False
        projects = (file for folder in folders_above(path) for file in tree.children(folder))
        return re.search(rf"\bnamespace +{re.escape(first)}\b", tree.read(path)) is not None or any(
            file.endswith(".csproj") and file.rpartition("/")[2].startswith(f"{first}.") for file in projects
        )

    def version_of(self, use: Use, manifest: Source, files: Sources) -> str:
        return _with_properties(use.version, manifest, files)

    def runtime_version(self, manifest: Source, files: Sources) -> str:
        properties = _properties(manifest)
        frameworks = properties.get("targetframeworks") or properties.get("targetframework", "")
        frameworks = _with_properties(frameworks, manifest, files)
        # `net48` is the .NET Framework 4.8, and `netstandard2.0` is no runtime.
        found = re.findall(r"\bnet(?:coreapp)?(?:(\d+\.\d+)|(\d)(\d))", frameworks)
        return " || ".join(modern or f"{major}.{minor}" for modern, major, minor in found)


ECOSYSTEM = DotNet()


def _references(source: Source) -> Iterator[Use]:
    for element in source.xml:
        if element.path[-1] not in _REFERENCES:
            continue
        name = element.values.get("include") or element.values.get("id", "")
        version = element.values.get("versionoverride") or element.values.get("version", "")
        use = Use(ecosystem="dotnet", name=name, version=version, kind=MANIFEST)
        if element.path[-1] == "packageversion":
            use = use.but(catalog_keys=(name.lower(),))
        elif not version:
            use = use.but(from_catalog=name.lower())
        yield source.place(use, element.line)


def _properties(source: Source) -> dict[str, str]:
    groups = (element.values for element in source.xml if element.path[-1] == "propertygroup")
    return {name: value for group in groups for name, value in group.items()}


def _with_properties(text: str, manifest: Source, files: Sources) -> str:
    """Fill in each `$(Property)`, from the manifest itself or else from the nearest shared file."""

    def value_of(name: str) -> str:
        holders = (manifest, *files.above(manifest.path, *_SHARED_FILES))
        return next(filter(None, (_properties(holder).get(name.lower()) for holder in holders)), "")

    return with_variables(text, value_of)


def _imports(source: Source) -> Iterator[Use]:
    for node in syntax.find(source.code("csharp"), "using_directive"):
        if found := re.search(r"using\s+(?:static\s+)?(?:\w+\s*=\s*)?(?:global::)?([\w.]+)", node.text()):
            is_standard = found[1].partition(".")[0] == "System"
            use = Use(ecosystem="dotnet", name=found[1], kind=IMPORT, is_standard=is_standard)
            yield source.place(use, syntax.line_of(node))
