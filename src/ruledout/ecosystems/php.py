"""PHP: composer.json, namespaces in use, and `composer require`."""

from __future__ import annotations

import re

from ruledout.ecosystems import syntax
from ruledout.ecosystems.ecosystem import Ecosystem
from ruledout.ecosystems.source import Source, Sources, table, version_in
from ruledout.ecosystems.use import IMPORT, INSTALL, MANIFEST, Names, Use, prefixes
from ruledout.repo.work_tree import WorkTree, folders_above
from ruledout.shell.arguments import Arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence


class Php(Ecosystem):
    runtime_names = ("php",)

    def uses_in(self, source: Source) -> Iterator[Use]:
        return _requirements(source) if source.name == "composer.json" else _imports(source)

    def installs(self, program: str, arguments: Sequence[str]) -> Iterator[Use]:
        if program == "php":
            if not arguments or "composer" not in arguments[0]:
                return
            arguments = arguments[1:]
        given = Arguments(arguments, "-d --working-dir")
        for package in given.after("require", "req", "r", "global require"):
            name, *version = re.split(r"[:= ]", package, maxsplit=1)
            use = Use(ecosystem="php", name=name, version="".join(version), kind=INSTALL)
            yield use.but(is_global=given.operands[0] == "global", target=given.value("-d --working-dir"))

    def normalize(self, name: str) -> str:
        return name.lower().replace("\\", "/")

    def names_of(self, use: Use) -> Names:
        name = self.normalize(use.name)
        vendor, _, project = name.partition("/")
        if use.kind == IMPORT:
            return Names(exact={*prefixes(name, "/"), f"{vendor}/{vendor}"}, loose=set())
        return Names(exact={name, project or name.removeprefix("ext-")}, loose={vendor})

    def is_local(self, use: Use, path: str, tree: WorkTree) -> bool:
        if use.kind != IMPORT:
            return False
        vendor = re.escape(use.name.partition("\\")[0])
        manifests = "".join(tree.read(folder, "composer.json") for folder in folders_above(path))
        return bool(
            re.search(rf"\bnamespace +{vendor}\b", tree.read(path))
            or re.search(rf'"{vendor}\\\\[^"]*" *:', manifests)
        )

    def runtime_version(self, manifest: Source, files: Sources) -> str:
        return version_in(table(manifest.json, "require").get("php"))


ECOSYSTEM = Php()


def _requirements(source: Source) -> Iterator[Use]:
    manifest = source.json
    for section in ("require", "require-dev"):
        source.seek(f'"{section}"')
        for name, version in table(manifest, section).items():
            use = Use(ecosystem="php", name=name, version=version_in(version), kind=MANIFEST)
            yield source.locate(use, f'"{name}"')


def _imports(source: Source) -> Iterator[Use]:
    root = source.code("php")
    named = [(node.text(), node) for node in syntax.find(root, "qualified_name", starting=r"\\\w+\\")]
    for declaration in syntax.find(root, "namespace_use_declaration"):
        group = "".join(n.text() + "\\" for n in declaration.named_children() if n.kind() == "namespace_name")
        for clause in syntax.find(declaration, "namespace_use_clause"):
            named += [(group + name.text(), name) for name in clause.named_children()[:1]]
    for name, node in named:
        use = Use(ecosystem="php", name=name.lstrip("\\"), kind=IMPORT, is_standard="\\" not in name[1:])
        yield source.place(use, syntax.line_of(node))
