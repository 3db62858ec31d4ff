"""Dart and Flutter: pubspec.yaml, `package:` imports, and `pub add`."""

from __future__ import annotations

import re

from ruledout.ecosystems import syntax
from ruledout.ecosystems.ecosystem import Ecosystem
from ruledout.ecosystems.use import IMPORT, INSTALL, MANIFEST, Names, Use, prefixes
from ruledout.repo.work_tree import WorkTree, folders_above
from ruledout.shell.arguments import Arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ruledout.ecosystems.source import Source, Sources

_SECTIONS = ("dependencies", "dev_dependencies")
_VALUED_OPTIONS = "-C --directory --path --sdk --git-url --git-ref --git-path --hosted-url"


class Dart(Ecosystem):
    runtime_names = ("dart",)

    def uses_in(self, source: Source) -> Iterator[Use]:
        return _dependencies(source) if source.name == "pubspec.yaml" else _imports(source)

    def installs(self, program: str, arguments: Sequence[str]) -> Iterator[Use]:
        given = Arguments(arguments, _VALUED_OPTIONS)
        if given.has("--path -n"):
            return
        for package in given.after("pub add", "packages add", "flutter pub add", "dart pub add"):
            name, *descriptor = re.split("[:@]", package.removeprefix("dev:"), maxsplit=1)
            version = "".join(descriptor)
            if name != "override" and not re.match(r"\{\W*path\b", version):
                use = Use(ecosystem="dart", name=name, version=version, kind=INSTALL)
                yield use.but(target=given.value("-C --directory"))

    def normalize(self, name: str) -> str:
        return name.lower().replace("-", "_").removeprefix("package:")

    def names_of(self, use: Use) -> Names:
        return Names(exact=set(prefixes(self.normalize(use.name), "/")), loose=set())

    def is_local(self, use: Use, path: str, tree: WorkTree) -> bool:
        name = re.escape(use.name.partition("/")[0])
        manifests = "\n".join(tree.read(folder, "pubspec.yaml") for folder in folders_above(path))
        return bool(re.search(rf"(?m)^name: *['\"]?{name}\b|^ +{name}:[\s{{]*path:", manifests))

    def runtime_version(self, manifest: Source, files: Sources) -> str:
        values = syntax.yaml_values(manifest.text)
        return next((value for keys, value, _ in values if keys[1:] == ("environment", "sdk")), "")


ECOSYSTEM = Dart()


def _dependencies(source: Source) -> Iterator[Use]:
    values = {keys[1:]: value for keys, value, _ in syntax.yaml_values(source.text)}
    # An entry may have no value at all, so its key is what is looked for.
    for pair in syntax.find(source.code("yaml"), "block_mapping_pair", "flow_pair"):
        holders = [each for each in (pair, *pair.ancestors()) if each.kind().endswith("_pair")]
        keys = tuple(syntax.field_text(each, "key").strip("\"'") for each in reversed(holders))
        if len(keys) == 2 and keys[0] in _SECTIONS and (*keys, "path") not in values:
            version = values.get(keys) or values.get((*keys, "version"), "")
            use = Use(ecosystem="dart", name=keys[1], version=version, kind=MANIFEST)
            yield source.place(use, syntax.line_of(pair))


def _imports(source: Source) -> Iterator[Use]:
    for node in syntax.find(source.code("dart"), "uri", starting="""['"]package:"""):
        name = node.text().strip("'\"").removeprefix("package:")
        yield source.place(Use(ecosystem="dart", name=name, kind=IMPORT), syntax.line_of(node))
