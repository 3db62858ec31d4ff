"""JavaScript and TypeScript: package.json and its catalogs, imports, and npm, pnpm, yarn, bun and deno."""

from __future__ import annotations

import re

from ruledout.ecosystems import syntax
from ruledout.ecosystems.components import is_component, scripts_alone
from ruledout.ecosystems.ecosystem import Ecosystem
from ruledout.ecosystems.languages import language_of
from ruledout.ecosystems.node_projects import is_mapped, package_of, settings_in, workspaces_in
from ruledout.ecosystems.source import Source, Sources, string, table
from ruledout.ecosystems.stylesheets import imports_in_style_blocks, is_own_stylesheet
from ruledout.ecosystems.use import IMPORT, INSTALL, MANIFEST, Names, Use, UseKind, prefixes, repository_name
from ruledout.repo.work_tree import WorkTree, folders_above
from ruledout.shell.arguments import Arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

_SECTIONS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_YAML_CATALOGS = ("pnpm-workspace.yaml", ".yarnrc.yml")
_LOCAL_VERSIONS = ("workspace:", "file:", "link:", "portal:", ".", "/")
_VERSION_ALONE = r"[\^~<>=*]|v?\d+(\.|$)|latest$"
_REPOSITORY = r"(git\+\w+|git|github|gitlab|bitbucket):|git@|https?://(github|gitlab)\.com/"

# Each program's options that take a value: those that say where to install, and the rest.
_TARGET_OPTIONS = {
    "npm": "--prefix -C --workspace -w",
    "pnpm": "--prefix -C --dir --filter -F --filter-prod",
    "yarn": "--cwd",
    "bun": "--cwd --filter -F",
}
_OTHER_OPTIONS = {
    "npm": "--registry --tag --cache --loglevel --omit --include --location --save-prefix --before "
    "--install-strategy --userconfig --cpu --os --libc",
    "pnpm": "--registry --loglevel --save-prefix --reporter --store-dir --allow-build --save-catalog-name "
    "--cpu --os --libc",
    "yarn": "--registry --mode --cache-folder --modules-folder --network-timeout",
    "bun": "--registry --omit --backend --cache-dir --linker --cpu --os",
    "deno": "-c --config -n --name --root",
}

_BUILT_IN = (
    "assert buffer child_process cluster console crypto dgram dns domain events fs http http2 https module "
    "net os path process punycode querystring readline stream timers tls tty url util vm worker_threads zlib"
)
_CDN = r"^https://(esm\.sh|unpkg\.com|cdn\.skypack\.dev)/"


class JavaScript(Ecosystem):
    catalogs = (*_YAML_CATALOGS, "package.json")
    shared_endings = _YAML_CATALOGS
    runtime_names = ("node", "nodejs", "node.js")
    runtime_files = (".nvmrc", ".node-version")

    def uses_in(self, source: Source) -> Iterator[Use]:
        if source.name == "package.json":
            yield from _dependencies(source)
            yield from _bun_catalogs(source)
        elif source.name in _YAML_CATALOGS:
            yield from _yaml_catalogs(source)
        elif source.name in ("deno.json", "deno.jsonc"):
            yield from _import_map(source)
        elif is_component(source.path):
            yield from _imports(source, source.with_text(scripts_alone(source.text)))
            yield from imports_in_style_blocks(source)
        else:
            yield from _imports(source, source)

    def installs(self, program: str, arguments: Sequence[str]) -> Iterator[Use]:
        target_options = _TARGET_OPTIONS.get(program, "")
        given = Arguments(arguments, f"{target_options} {_OTHER_OPTIONS.get(program, '')}")
        target = given.value(target_options)
        if program == "yarn" and given.operands[:1] == ["workspace"]:
            target, given.operands = "".join(given.operands[1:2]), given.operands[2:]
        is_global = given.has("-g --global") or "global" in (given.value("--location"), *given.operands[:1])
        settings = (setting.partition(".") for setting in given.after("pkg set"))
        specifiers = [entry.replace("=", "@", 1) for section, _, entry in settings if section in _SECTIONS]
        for specifier in specifiers or given.after("add", "install", "i", "a", "in", "global add"):
            name, version = _split(specifier)
            if re.match(_REPOSITORY, specifier):
                name, version = repository_name(specifier), ""
            if not name.startswith(_LOCAL_VERSIONS) and not version.startswith(_LOCAL_VERSIONS):
                yield _use(name, version, INSTALL).but(is_global=is_global, target=target)

    def normalize(self, name: str) -> str:
        return name.lower().removeprefix("node:")

    def names_of(self, use: Use) -> Names:
        name = self.normalize(use.name)
        paths = prefixes(name, "/")
        if name != package_of(name):  # `lodash/fp.js` is `lodash/fp`
            paths.append(name.removesuffix(".js"))
        if not name.startswith("@"):
            return Names(exact=set(paths), loose=set())
        return Names(exact=set(paths[1:]), loose={paths[0], paths[0][1:]})

    def is_local(self, use: Use, path: str, tree: WorkTree) -> bool:
        is_style = language_of(path) in ("css", "scss", "less") or use.text.startswith("@")
        if is_style and is_own_stylesheet(use.name, path, tree):
            return True
        for folder in folders_above(path):
            if _is_own_package(package_of(use.name), folder, tree):
                return True
            if use.kind == IMPORT and is_mapped(use.name, folder, tree):
                return True
        return False

    def runtime_version(self, manifest: Source, files: Sources) -> str:
        if manifest.name != "package.json":
            return ""
        return string(manifest.json, "engines", "node") or string(manifest.json, "volta", "node")


ECOSYSTEM = JavaScript()


def _dependencies(source: Source) -> Iterator[Use]:
    for section in _SECTIONS:
        source.seek(f'"{section}"')
        for name, version in table(source.json, section).items():
            if not isinstance(version, str) or version.startswith(_LOCAL_VERSIONS):
                continue
            use = _use(name, version, MANIFEST)
            if version.startswith("catalog:"):
                use = use.but(from_catalog=_catalog_key(version.removeprefix("catalog:"), name))
            yield source.locate(use, f'"{name}"')


def _bun_catalogs(source: Source) -> Iterator[Use]:
    for holder in (source.json, table(source.json, "workspaces")):
        for catalog, entries in {"": holder.get("catalog"), **table(holder, "catalogs")}.items():
            source.seek(f'"{catalog or "catalog"}"')
            for name, version in table(entries).items():
                yield source.locate(_catalog_entry(catalog, name, string(version)), f'"{name}"')


def _yaml_catalogs(source: Source) -> Iterator[Use]:
    for keys, version, line in syntax.yaml_values(source.text):
        match keys[1:]:
            case ("catalog", str(name)):
                yield source.place(_catalog_entry("", name, version), line)
            case ("catalogs", str(catalog), str(name)):
                yield source.place(_catalog_entry(catalog, name, version), line)


def _catalog_entry(catalog: str, name: str, version: str) -> Use:
    return _use(name, version, MANIFEST).but(catalog_keys=(_catalog_key(catalog, name),))


def _catalog_key(catalog: str, name: str) -> str:
    return f"{catalog or 'default'}:{name}"


def _import_map(source: Source) -> Iterator[Use]:
    for name, address in table(source.json_with_comments, "imports").items():
        if isinstance(address, str) and address.startswith(("npm:", "jsr:")):
            yield source.locate(_use(*_split(address), MANIFEST), f'"{name}"')


def _use(name: str, version: str, kind: UseKind) -> Use:
    """Make a use. `npm:` starts an alias, whose package is on the right, unless only a version follows."""
    if version.startswith("npm:"):
        version = version.removeprefix("npm:")
        if not re.match(_VERSION_ALONE, version):
            name, version = _split(version)
    return Use(ecosystem="javascript", name=name, version=version, kind=kind)


def _split(specifier: str) -> tuple[str, str]:
    """Split `@scope/name@version` into its name and its version."""
    specifier = specifier.removeprefix("npm:").removeprefix("jsr:")
    name, _, version = specifier[1:].partition("@")
    return specifier[:1] + name, version


def _imports(source: Source, code: Source) -> Iterator[Use]:
    # Only TypeScript's own grammar reads `<T>value`, and only the other reads JSX.
    root = code.code("typescript" if language_of(source.path) == "typescript" else "tsx")
    statements = syntax.find(root, "import_statement", "export_statement", "import_require_clause")
    literals = [statement.field("source") for statement in statements]
    for call in syntax.find(root, "call_expression", starting="require|import"):
        if syntax.field_text(call, "function") in ("require", "import"):
            literals += syntax.arguments_of(call)[:1]
    for node in filter(None, literals):
        name, _ = _split(re.sub(_CDN, "", syntax.literal(node)))
        if name and not name.startswith((".", "/", "#", "~", "$", "@/")):
            is_standard = name.startswith("node:") or name.partition("/")[0] in _BUILT_IN.split()
            use = Use(ecosystem="javascript", name=name, kind=IMPORT, is_standard=is_standard)
            yield source.place(use, syntax.line_of(node))


def _is_own_package(package: str, folder: str, tree: WorkTree) -> bool:
    """Tell whether the folder is that package, links to it, or has it as a workspace."""
    manifest = settings_in(tree, folder, "package.json")
    return (
        manifest.get("name") == package
        or any(string(manifest, section, package).startswith(_LOCAL_VERSIONS) for section in _SECTIONS)
        or any(
            settings_in(tree, each, "package.json").get("name") == package
            for each in workspaces_in(tree, folder)
        )
    )
