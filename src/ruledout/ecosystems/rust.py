"""Rust: Cargo.toml, paths that begin with a crate's name, and `cargo add`."""

from __future__ import annotations

import re

from ruledout.ecosystems import syntax
from ruledout.ecosystems.ecosystem import Ecosystem
from ruledout.ecosystems.source import Source, Sources, string, table, version_in
from ruledout.ecosystems.use import IMPORT, INSTALL, MANIFEST, Use, repository_name
from ruledout.repo.work_tree import WorkTree, folders_above
from ruledout.shell.arguments import Arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ruledout.ecosystems.syntax import Node

_SECTIONS = ("dependencies", "dev-dependencies", "build-dependencies")
_TARGET_OPTIONS = "-p --package --manifest-path -C"
_VALUED_OPTIONS = "-F --features --rename --git --branch --tag --rev --registry --target --path --version"
_NOT_CRATES = ("crate", "self", "super", "std", "core", "alloc", "clippy", "rustfmt")


class Rust(Ecosystem):
    catalogs = ("Cargo.toml",)
    runtime_names = ("rust", "rustc")

    def uses_in(self, source: Source) -> Iterator[Use]:
        return _dependencies(source) if source.name == "cargo.toml" else _imports(source)

    def installs(self, program: str, arguments: Sequence[str]) -> Iterator[Use]:
        words = [word for word in arguments if not word.startswith("+")]  # a toolchain or a feature
        given = Arguments(words, f"{_TARGET_OPTIONS} {_VALUED_OPTIONS}")
        if given.has("--path"):
            return
        if given.operands == ["add"] and given.has("--git"):
            given.operands.append(repository_name(given.value("--git")))
        for crate in given.after("add", "install"):
            name, _, version = crate.partition("@")
            use = Use(ecosystem="rust", name=name, version=version, kind=INSTALL)
            yield use.but(is_global=given.operands[0] == "install", target=given.value(_TARGET_OPTIONS))

    def normalize(self, name: str) -> str:
        return name.lower().replace("_", "-")

    def is_local(self, use: Use, path: str, tree: WorkTree) -> bool:
        name = re.escape(self.normalize(use.name))
        manifests = self.normalize(
            "\n".join(tree.read(folder, "Cargo.toml") for folder in folders_above(path))
        )
        if re.search(rf'(?m)^name *= *"{name}"|^{name}(?:\.| *=.*\b)path *=', manifests):
            return True
        # A glob import may have brought a module of this crate into scope.
        if use.kind != IMPORT or not re.search(r"use (?:super|crate)::[\w:]*\*", tree.read(path)):
            return False
        files = (f"{use.name}.rs", f"{use.name}/mod.rs")
        return any(tree.has(folder, file) for folder in folders_above(path) for file in files)

    def runtime_version(self, manifest: Source, files: Sources) -> str:
        own = string(manifest.toml, "package", "rust-version")
        holders = files.above(manifest.path, "Cargo.toml")
        inherited = (string(each.toml, "workspace", "package", "rust-version") for each in holders)
        return own or next(filter(None, inherited), "")


ECOSYSTEM = Rust()


def _dependencies(source: Source) -> Iterator[Use]:
    manifest = source.toml
    workspace = table(manifest, "workspace")
    for holder in (manifest, workspace, *table(manifest, "target").values()):
        for section in _SECTIONS:
            source.seek(f"[{section}" if holder is manifest else f".{section}")
            for key, entry in table(holder, section).items():
                if "path" in table(entry):
                    continue
                name = string(entry, "package") or key
                use = Use(ecosystem="rust", name=name, version=version_in(entry), kind=MANIFEST)
                if holder is workspace:
                    use = use.but(catalog_keys=(key,))
                elif "workspace" in table(entry):
                    use = use.but(from_catalog=key)
                yield source.locate(use, key)


def _imports(source: Source) -> Iterator[Use]:
    root = source.code("rust")
    own = {syntax.field_text(module, "name") for module in syntax.find(root, "mod_item")}
    starts = [crate.field("name") for crate in syntax.find(root, "extern_crate_declaration")]
    imported: set[str] = set()
    for declaration in syntax.find(root, "use_declaration"):
        for tree in _use_trees(declaration.field("argument")):
            first, *rest = re.findall(r"\w+", tree.text()) or [""]
            if first not in own:
                starts.append(tree)
            imported |= set(rest) - {first}
    own |= imported  # after `use std::time`, `time::Instant` is not the crate
    paths = syntax.find(root, "scoped_identifier", "scoped_type_identifier", starting=r"[a-z_0-9]+::\w+$")
    for tokens in syntax.find(root, "token_tree"):
        paths += _path_starts(tokens.children())
    starts += (path for path in paths if path.text().partition("::")[0] not in own)
    for node in filter(None, starts):
        name = re.findall(r"\w+|$", node.text())[0]
        if name not in _NOT_CRATES and not name[:1].isupper():
            yield source.place(Use(ecosystem="rust", name=name, kind=IMPORT), syntax.line_of(node))


def _path_starts(tokens: list[Node]) -> Iterator[Node]:
    """Find where paths start among the arguments of a macro or an attribute, which are left as tokens."""
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if after.kind() == "::" and token.kind() == "identifier" and before.kind() not in ("::", "$"):
            yield token


def _use_trees(argument: Node | None) -> list[Node]:
    if argument is None:
        return []
    trees = argument.named_children() if argument.kind() == "use_list" else [argument]
    return [tree for tree in trees if not tree.kind().endswith("comment")]
