"""Swift packages: Package.swift, imports, and `swift package add-dependency`."""

from __future__ import annotations

import re

from ruledout.ecosystems import syntax
from ruledout.ecosystems.ecosystem import Ecosystem
from ruledout.ecosystems.use import IMPORT, INSTALL, MANIFEST, Use, repository_name
from ruledout.repo.work_tree import WorkTree, folders_above
from ruledout.shell.arguments import Arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ruledout.ecosystems.source import Source, Sources

_VALUED_OPTIONS = "--package-path --exact --from --to --up-to-next-minor-from --branch --revision --type"
_STANDARD = (
    "AppKit Combine CoreData Dispatch Foundation Observation OSLog SwiftData SwiftUI Testing UIKit XCTest os"
)
# How a manifest words a constraint -> how `versions.py` reads it.
_CONSTRAINTS = {
    r'"([\d.]+)" *\.\.< *"([\d.]+)"': ">={} <{}",
    r'"([\d.]+)" *\.\.\. *"([\d.]+)"': ">={} <={}",
    r'upToNextMinor\(from: *"([\d.]+)': "~{}",
    r'from: *"([\d.]+)': "^{}",
    r'exact[:(] *"([\d.]+)': "{}",
}


class Swift(Ecosystem):
    runtime_names = ("swift",)
    runtime_files = (".swift-version",)

    def uses_in(self, source: Source) -> Iterator[Use]:
        return _dependencies(source) if source.name.startswith(("package.", "package@")) else _imports(source)

    def installs(self, program: str, arguments: Sequence[str]) -> Iterator[Use]:
        given = Arguments(arguments, _VALUED_OPTIONS)
        for address in given.after("package add-dependency"):
            if given.value("--type") != "path" and not address.startswith((".", "/")):
                version = f"^{given.value('--from')}" if given.has("--from") else given.value("--exact")
                use = Use(ecosystem="swift", name=_package_at(address), version=version, kind=INSTALL)
                yield use.but(target=given.value("--package-path"))

    def normalize(self, name: str) -> str:
        """By convention the package `swift-argument-parser` has the module `ArgumentParser`."""
        return re.sub(r"^swift-|[-.]swift$|-ios(?:-sdk)?$|[-_]", "", name.lower())

    def is_local(self, use: Use, path: str, tree: WorkTree) -> bool:
        targets = (f"{folder}/Sources/{use.name}".lstrip("/") for folder in folders_above(path))
        return use.kind == IMPORT and any(map(tree.children, targets))

    def runtime_version(self, manifest: Source, files: Sources) -> str:
        found = re.match(r"// *swift-tools-version: *([\d.]+)", manifest.text)
        return f">={found[1]}" if found else ""


ECOSYSTEM = Swift()


def _package_at(address: str) -> str:
    """Name the package of a git address, or of a registry's `scope.name`."""
    return repository_name(address.removeprefix("git@")) if ":" in address else address.rpartition(".")[2]


def _dependencies(source: Source) -> Iterator[Use]:
    for call in syntax.find(source.code("swift"), "call_expression", starting=r"[\w.]*\.package\("):
        if address := re.search(r'\b(?:url|id): *"([^"]+)"', call.text()):
            use = Use(
                ecosystem="swift", name=_package_at(address[1]), version=_version(call.text()), kind=MANIFEST
            )
            yield source.place(use, syntax.line_of(call))


def _version(call: str) -> str:
    for wording, constraint in _CONSTRAINTS.items():
        if found := re.search(wording, call):
            return constraint.format(*found.groups())
    return ""


def _imports(source: Source) -> Iterator[Use]:
    for declaration in syntax.find(source.code("swift"), "import_declaration"):
        for path in (node for node in declaration.named_children() if node.kind() == "identifier"):
            name = path.text().partition(".")[0]
            use = Use(ecosystem="swift", name=name, kind=IMPORT, is_standard=name in _STANDARD.split())
            yield source.place(use, syntax.line_of(path))
