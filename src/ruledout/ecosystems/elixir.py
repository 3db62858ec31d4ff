"""Elixir: mix.exs, the modules that code names, and `mix igniter.install`."""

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

_SOURCES = ("git", "github")
_OWN_SOURCES = ("path", "in_umbrella")
_STANDARD = (
    "Access Agent Application Atom Base Calendar Code Config Date DateTime Duration EEx Enum ExUnit File Float "
    "GenServer IO Integer JSON Kernel Keyword List Logger Macro Map MapSet Mix Module Node Path Port Process "
    "Range Regex Registry Stream String Supervisor System Task Time Tuple URI Version"
)


class Elixir(Ecosystem):
    runtime_names = ("elixir",)

    def uses_in(self, source: Source) -> Iterator[Use]:
        return _dependencies(source) if source.name == "mix.exs" else _modules(source)

    def installs(self, program: str, arguments: Sequence[str]) -> Iterator[Use]:
        for package in Arguments(arguments, "--only").after("igniter.install", "igniter.add"):
            name, _, version = package.partition("@")
            if not version.startswith("path:"):
                yield Use(ecosystem="elixir", name=name, version=version, kind=INSTALL)

    def normalize(self, name: str) -> str:
        """By convention the package `ex_aws` has the module `ExAws`."""
        return re.sub("[_-]", "", name.lower())

    def names_of(self, use: Use) -> Names:
        modules = prefixes(self.normalize(use.name), ".")
        return Names(exact={*modules, *(module.replace(".", "") for module in modules)}, loose=set())

    def is_local(self, use: Use, path: str, tree: WorkTree) -> bool:
        if use.kind != IMPORT:
            return False
        first = use.name.partition(".")[0]
        file = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", first).lower()
        return any(
            re.search(rf"\bdefmodule +{re.escape(first)}( |\.MixProject)", tree.read(folder, name))
            for folder in folders_above(path)
            for name in ("mix.exs", f"lib/{file}.ex")
        )

    def runtime_version(self, manifest: Source, files: Sources) -> str:
        found = re.search(r'\belixir: *"([^"\n]+)"', manifest.text)
        return found[1] if found else ""


ECOSYSTEM = Elixir()


def _dependencies(source: Source) -> Iterator[Use]:
    """Find the tuples that look like one, since any function may build the list."""
    for entry in syntax.find(source.code("elixir"), "tuple", starting=r"\{\s*:\w+\s*,"):
        name, *rest = (node for node in entry.named_children() if node.kind() != "comment")
        options = {
            syntax.field_text(pair, "key").strip(": "): syntax.field_text(pair, "value")
            for pair in syntax.find(entry, "pair")
        }
        version = syntax.literal(rest[0]) if rest else ""
        has_a_version = re.match(r"[~><= ]*\d", version) or re.match(r"[^,]*,\s*@\w*version", entry.text())
        if (has_a_version or options.keys() & _SOURCES) and not options.keys() & _OWN_SOURCES:
            package = options.get("hex", name.text()).strip(':"')
            use = Use(ecosystem="elixir", name=package, version=version.replace(" or ", "||"), kind=MANIFEST)
            yield source.place(use, syntax.line_of(entry))


def _modules(source: Source) -> Iterator[Use]:
    """Find every module that is named, since a call needs no import."""
    root = source.code("elixir")
    own: set[str] = set()
    for call in syntax.find(root, "call", starting=r"(alias|defmodule)\b"):
        # After `alias Shop.Cache`, `Cache` is not the package.
        if found := re.match(
            r"alias[ (]+[\w.]+\.(?:\w+,\s*as: *)?(\w+|\{[^}]*\})|defmodule +(\w+) ", call.text()
        ):
            own.update(re.findall(r"\w+", found[1] or found[2]))
    for node in syntax.find(root, "alias"):
        first = node.text().partition(".")[0]
        is_defined = source.lines[syntax.line_of(node) - 1].lstrip().startswith("defmodule")
        if first not in own and not is_defined:
            use = Use(
                ecosystem="elixir", name=node.text(), kind=IMPORT, is_standard=first in _STANDARD.split()
            )
            yield source.place(use, syntax.line_of(node))
