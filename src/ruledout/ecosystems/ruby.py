"""Ruby: Gemfiles, gemspecs, `require`, and `bundle add`."""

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

_DECLARATIONS = ("gem", "add_dependency", "add_runtime_dependency", "add_development_dependency")
_VALUED_OPTIONS = (
    "-v --version -g --group -s --source -r --require --git --github --branch --ref --path -i "
    "--install-dir --platform --glob"
)
_RUBY_VERSION = r"""(?m)^ *(?:ruby[ (]+|\w+\.required_ruby_version *=[^"'\n]*)["']([^"'\n]+)"""
_STANDARD = (
    "base64 csv date digest erb fileutils json logger net open3 openssl securerandom set time uri yaml"
)


class Ruby(Ecosystem):
    runtime_names = ("ruby",)
    runtime_files = (".ruby-version",)

    def uses_in(self, source: Source) -> Iterator[Use]:
        for call in syntax.find(source.code("ruby"), "call", starting=r"require|gem|\w+\.add_"):
            method, arguments = syntax.field_text(call, "method"), syntax.arguments_of(call)
            name, *versions = [syntax.literal(argument) for argument in arguments] or [""]
            if method == "require" and not call.field("receiver") and not name.startswith((".", "/")):
                is_standard = name.partition("/")[0] in _STANDARD.split()
                use = Use(ecosystem="ruby", name=name, kind=IMPORT, is_standard=is_standard)
                yield source.place(use, syntax.line_of(call))
            elif method in _DECLARATIONS and not any(
                a.text().startswith(("path:", ":path")) for a in arguments
            ):
                use = Use(
                    ecosystem="ruby", name=name, version=", ".join(filter(None, versions)), kind=MANIFEST
                )
                yield source.place(use, syntax.line_of(call))

    def installs(self, program: str, arguments: Sequence[str]) -> Iterator[Use]:
        given = Arguments(arguments, _VALUED_OPTIONS)
        if given.has("--path"):
            return
        for gem in given.after("install" if program == "gem" else "add"):
            name, _, version = gem.partition(":")
            yield Use(
                ecosystem="ruby", name=name, version=version or given.value("-v --version"), kind=INSTALL
            )

    def names_of(self, use: Use) -> Names:
        paths = prefixes(self.normalize(use.name), "/")
        # By convention the gem `rspec-rails` is required as `rspec/rails`.
        return Names(exact={*paths, *(path.replace("/", "-") for path in paths)}, loose=set())

    def is_local(self, use: Use, path: str, tree: WorkTree) -> bool:
        files = (f"{folder}/lib/{use.name}.rb".lstrip("/") for folder in folders_above(path))
        return use.kind == IMPORT and any(file != path and tree.has(file) for file in files)

    def runtime_version(self, manifest: Source, files: Sources) -> str:
        found = re.search(_RUBY_VERSION, manifest.text)
        return found[1] if found else ""


ECOSYSTEM = Ruby()
