"""JavaScript and TypeScript: package.json, imports, and npm, pnpm, yarn, bun and deno."""

from __future__ import annotations

import re

from ruledout.ecosystems.source import Source, strings, table
from ruledout.ecosystems.use import IMPORT, INSTALL, MANIFEST, Names, Use, prefixes
from ruledout.repo.work_tree import WorkTree, folders_above, join
from ruledout.shell.arguments import Arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

_SECTIONS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_LOCAL_VERSIONS = ("workspace:", "file:", "link:", "portal:", ".", "/")
_TARGET_OPTIONS = "--prefix -C --dir --cwd --filter -F --workspace"
_VALUED_OPTIONS = "--registry --tag --cache --loglevel --omit --include --location --save-prefix --reporter"
_BUILT_IN = (
    "assert buffer child_process cluster console crypto dgram dns domain events fs http http2 https module "
    "net os path process punycode querystring readline stream timers tls tty url util vm worker_threads zlib"
)
_SCRIPT_OR_COMMENT = r"""(?s)<!--.*?(?:-->|\Z)|<script\b(?:"[^"]*"|[^">]){0,200}>(.*?)(?:</script>|\Z)"""
_CDN = r"^https://(esm\.sh|unpkg\.com|cdn\.skypack\.dev)/"
_MODULE_ENDINGS = (".ts", ".tsx", ".js", ".jsx", "/index.ts", "/index.tsx", "/index.js", "/index.jsx")


def uses_in(source: Source) -> Iterator[Use]:
    if source.name == "package.json":
        return _dependencies(source)
    if source.name == "deno.json":
        return _import_map(source)
    return _imports(source)


def installs(program: str, arguments: Sequence[str]) -> Iterator[Use]:
    target_options = _TARGET_OPTIONS + (" -w" if program == "npm" else "")  # pnpm's -w takes no value
    given = Arguments(arguments, f"{target_options} {_VALUED_OPTIONS}")
    target = given.value(target_options)
    if program == "yarn" and given.operands[:1] == ["workspace"]:
        target, given.operands = "".join(given.operands[1:2]), given.operands[2:]
    is_global = given.has("-g --global") or given.value("--location") == "global"
    is_global = is_global or given.operands[:1] == ["global"]
    settings = (setting.partition(".") for setting in given.after("pkg set"))
    specifiers = [entry.replace("=", "@", 1) for section, _, entry in settings if section in _SECTIONS]
    for specifier in specifiers or given.after("add", "install", "i", "a", "in", "global add"):
        name, version = _split(specifier)
        if not name.startswith(_LOCAL_VERSIONS) and not version.startswith(_LOCAL_VERSIONS):
            yield _use(name, version, INSTALL).but(is_global=is_global, target=target)


def normalize(name: str) -> str:
    return name.lower().removeprefix("node:")


def names_of(use: Use) -> Names:
    paths = prefixes(normalize(use.name), "/")
    if not paths[0].startswith("@"):
        return Names(exact=set(paths), loose=set())
    return Names(exact=set(paths[1:]), loose={paths[0], paths[0][1:]})


def is_local(use: Use, path: str, tree: WorkTree) -> bool:
    package = "/".join(use.name.split("/")[: 2 if use.name.startswith("@") else 1])
    for folder in folders_above(path):
        manifest = _package_json(tree, folder)
        versions = (str(table(manifest, section).get(package, "")) for section in _SECTIONS)
        if (
            manifest.get("name") == package
            or any(version.startswith(_LOCAL_VERSIONS) for version in versions)
            or any(_package_json(tree, each).get("name") == package for each in _workspaces(tree, folder))
            or (use.kind == IMPORT and _is_mapped(use.name, folder, tree))
        ):
            return True
    return False


def _dependencies(source: Source) -> Iterator[Use]:
    manifest = source.json()
    for section in _SECTIONS:
        source.seek(f'"{section}"')
        for name, version in table(manifest, section).items():
            if isinstance(version, str) and not version.startswith(_LOCAL_VERSIONS):
                yield source.locate(_use(name, version, MANIFEST), f'"{name}"')


def _import_map(source: Source) -> Iterator[Use]:
    for name, address in table(source.json(), "imports").items():
        if isinstance(address, str) and address.startswith(("npm:", "jsr:")):
            yield source.locate(_use(*_split(address), MANIFEST), f'"{name}"')


def _use(name: str, version: str, kind: str) -> Use:
    if version.startswith("npm:"):  # an alias: what is installed is on the right
        name, version = _split(version)
    return Use(ecosystem="javascript", name=name, version=version, kind=kind)


def _split(specifier: str) -> tuple[str, str]:
    specifier = specifier.removeprefix("npm:").removeprefix("jsr:")
    name, _, version = specifier[1:].partition("@")
    return specifier[:1] + name, version


def _imports(source: Source) -> Iterator[Use]:
    from ruledout.ecosystems import syntax

    is_component = source.name.endswith((".vue", ".svelte", ".astro"))
    code = source.with_text(_scripts_alone(source.text)) if is_component else source
    # Only TypeScript's own grammar reads `<T>value`, and only the other reads JSX.
    root = code.code("typescript" if source.name.endswith((".ts", ".mts", ".cts")) else "tsx")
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


def _scripts_alone(component: str) -> str:
    """The component's scripts, each on the lines where it was."""
    scripts = component[3:].partition("\n---")[0] if component.startswith("---\n") else ""  # Astro
    end = len(scripts)
    for script in re.finditer(_SCRIPT_OR_COMMENT, component):
        if script[1]:
            scripts += "\n" * component.count("\n", end, script.start(1)) + script[1]
            end = script.end(1)
    return scripts


def _package_json(tree: WorkTree, folder: str) -> dict[str, Any]:
    try:
        return Source("", tree.read(folder, "package.json")).json()
    except (ValueError, RecursionError):
        return {}


def _workspaces(tree: WorkTree, folder: str) -> Iterator[str]:
    listed = _package_json(tree, folder).get("workspaces")
    globs = strings(listed) + strings(table(listed).get("packages"))
    globs += re.findall(r"(?m)^ *- *['\"]?([\w./*@-]+)", tree.read(folder, "pnpm-workspace.yaml"))
    for glob in globs:
        parent, star, _ = glob.partition("*")
        yield from tree.children(join(folder, parent)) if star else [join(folder, parent)]


def _is_mapped(name: str, folder: str, tree: WorkTree) -> bool:
    """By `paths` or `baseUrl`. These files allow comments, so they are searched and not parsed."""
    settings = "".join(
        tree.read(folder, file) for file in ("tsconfig.json", "tsconfig.base.json", "jsconfig.json")
    )
    keys = [name, *(f"{prefix}/*" for prefix in prefixes(name, "/")[:-1])]
    if any(re.search(rf'"{re.escape(key)}"\s*:\s*\[(?![^\]]*node_modules)', settings) for key in keys):
        return True
    base = re.search(r'"baseUrl"\s*:\s*"([^"]*)"', settings)
    return base is not None and any(tree.has(folder, base[1], name + ending) for ending in _MODULE_ENDINGS)
