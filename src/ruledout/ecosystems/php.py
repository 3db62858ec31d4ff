"""PHP: composer.json, namespaces in use, and `composer require`."""

from __future__ import annotations

import re

from ruledout.ecosystems.source import Source, table, version_in
from ruledout.ecosystems.use import IMPORT, INSTALL, MANIFEST, Names, Use, prefixes
from ruledout.repo.work_tree import WorkTree, folders_above
from ruledout.shell.arguments import Arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence


def uses_in(source: Source) -> Iterator[Use]:
    return _requirements(source) if source.name == "composer.json" else _imports(source)


def installs(program: str, arguments: Sequence[str]) -> Iterator[Use]:
    if program == "php":
        arguments = arguments[1:] if "composer" in "".join(arguments[:1]) else ()
    given = Arguments(arguments, "-d --working-dir")
    for package in given.after("require", "req", "r", "global require"):
        name, *version = re.split(r"[:= ]", package, maxsplit=1)
        use = Use(ecosystem="php", name=name, version="".join(version), kind=INSTALL)
        yield use.but(is_global=given.operands[0] == "global", target=given.value("-d --working-dir"))


def normalize(name: str) -> str:
    return name.lower().replace("\\", "/")


def names_of(use: Use) -> Names:
    name = normalize(use.name)
    vendor, _, project = name.partition("/")
    if use.kind == IMPORT:
        return Names(exact={*prefixes(name, "/"), f"{vendor}/{vendor}"}, loose=set())
    return Names(exact={name, project or name.removeprefix("ext-")}, loose={vendor})


def is_local(use: Use, path: str, tree: WorkTree) -> bool:
    vendor = re.escape(use.name.partition("\\")[0])
    manifests = "".join(tree.read(folder, "composer.json") for folder in folders_above(path))
    return use.kind == IMPORT and bool(
        re.search(rf"\bnamespace +{vendor}\b", tree.read(path))
        or re.search(rf'"{vendor}\\\\[^"]*" *:', manifests)
    )


def _requirements(source: Source) -> Iterator[Use]:
    manifest = source.json()
    for section in ("require", "require-dev"):
        source.seek(f'"{section}"')
        for name, version in table(manifest, section).items():
            use = Use(ecosystem="php", name=name, version=version_in(version), kind=MANIFEST)
            yield source.locate(use, f'"{name}"')


def _imports(source: Source) -> Iterator[Use]:
    from ruledout.ecosystems import syntax

    root = source.code("php")
    named = [(node.text(), node) for node in syntax.find(root, "qualified_name", starting=r"\\\w+\\")]
    for declaration in syntax.find(root, "namespace_use_declaration"):
        group = "".join(n.text() + "\\" for n in declaration.named_children() if n.kind() == "namespace_name")
        for clause in syntax.find(declaration, "namespace_use_clause"):
            named += [(group + name.text(), name) for name in clause.named_children()[:1]]
    for name, node in named:
        use = Use(ecosystem="php", name=name.lstrip("\\"), kind=IMPORT, is_standard="\\" not in name[1:])
        yield source.place(use, syntax.line_of(node))
