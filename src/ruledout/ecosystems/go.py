"""Go: go.mod, imports and `go get`."""

from __future__ import annotations

import re

from ruledout.ecosystems import syntax
from ruledout.ecosystems.ecosystem import Ecosystem
from ruledout.ecosystems.use import IMPORT, INSTALL, MANIFEST, Names, UnparsableError, Use, prefixes
from ruledout.locales.translation import tr
from ruledout.repo.work_tree import WorkTree, folders_above
from ruledout.shell.arguments import Arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ruledout.ecosystems.source import Source, Sources

_HOSTS_WITH_OWNERS = ("github.com", "gitlab.com", "bitbucket.org", "codeberg.org", "golang.org")


class Go(Ecosystem):
    runtime_names = ("go", "golang")

    def uses_in(self, source: Source) -> Iterator[Use]:
        return _requirements(source) if source.name == "go.mod" else _imports(source)

    def installs(self, program: str, arguments: Sequence[str]) -> Iterator[Use]:
        # Go's long options have one dash: `go mod edit -require=MODULE`.
        words = [f"-{word}" if word.startswith("-require") else word for word in arguments]
        given = Arguments(words, "-C -tags -modfile --require")
        for module in given.after("get", "install") + given.values("--require"):
            name, _, version = module.partition("@")
            if version != "none" and name != "all" and not name.startswith((".", "/")):
                use = Use(ecosystem="go", name=name.removesuffix("/..."), version=version, kind=INSTALL)
                yield use.but(is_global=given.operands[:1] == ["install"], target=given.value("-C"))

    def names_of(self, use: Use) -> Names:
        path = self.normalize(use.name)
        unversioned = re.sub(r"[/.]v\d+(?=/|$)", "", path)
        exact = {*prefixes(path, "/")[1:], *prefixes(unversioned, "/")[1:], path}
        host, *parts = unversioned.split("/")
        if use.is_standard or not parts:
            return Names(exact=exact, loose=set())
        exact |= {name.partition("/")[2] for name in exact if name.count("/") > 1}
        project = parts[:2][-1] if host in (*_HOSTS_WITH_OWNERS, "gopkg.in") else parts[0]
        return Names(exact=exact | {project}, loose={re.sub(r"^go-|[-.]go$", "", project)})

    def is_local(self, use: Use, path: str, tree: WorkTree) -> bool:
        manifests = "\n".join(tree.read(folder, "go.mod") for folder in folders_above(path))
        own = re.findall(r'(?m)^module +"?([^\s"]+)', manifests)
        own += re.findall(r"(?m)^(?:replace)?[ \t]+(\S+) (?:\S+ )?=> \.", manifests)
        return not set(own).isdisjoint(prefixes(use.name, "/"))

    def runtime_version(self, manifest: Source, files: Sources) -> str:
        found = re.search(r"(?m)^go +(\S+)", manifest.text)
        return found[1] if found else ""


ECOSYSTEM = Go()


def _requirements(source: Source) -> Iterator[Use]:
    block = ""
    for number, line in enumerate(source.lines, 1):
        code, _, comment = line.partition("//")
        words = code.replace("(", " ( ").replace('"', "").split()
        if words[1:] == ["("] or words == [")"]:
            block = words[0].strip(")")
            continue
        words = [block, *words] if block else words
        if len(words) == 3 and words[0] == "require" and not comment.strip().startswith("indirect"):
            yield source.place(Use(ecosystem="go", name=words[1], version=words[2], kind=MANIFEST), number)
        elif words[:1] == ["require"] and len(words) == 2:
            if source.strict:
                raise UnparsableError(tr("a requirement has no version"))
            yield source.place(Use(ecosystem="go", name=words[1], kind=MANIFEST), number)


def _imports(source: Source) -> Iterator[Use]:
    for node in syntax.find(source.code("go"), "import_spec"):
        name = syntax.literal(node.field("path"))
        if not name.startswith("."):
            use = Use(ecosystem="go", name=name, kind=IMPORT, is_standard="." not in name.partition("/")[0])
            yield source.place(use, syntax.line_of(node))
