"""Follow an import through a JavaScript project's own settings: its workspaces, and the compiler's `paths`."""

from __future__ import annotations

import posixpath
import re

from ruledout.ecosystems.source import Source, string, strings, table
from ruledout.repo.work_tree import WorkTree, folders_above, join

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_MODULE_ENDINGS = (".ts", ".tsx", ".js", ".jsx", "/index.ts", "/index.tsx", "/index.js", "/index.jsx")
_COMPILER_SETTINGS = ("tsconfig.json", "tsconfig.base.json", "tsconfig.app.json", "jsconfig.json")
_SETTINGS = ("package.json", "pnpm-workspace.yaml", *_COMPILER_SETTINGS)
_DEEPEST_WORKSPACE = 3


def paths_of(name: str, importer: str, tree: WorkTree) -> list[str]:
    """Return the paths from the root to which an import may lead. There are none for another's package."""
    for folder in _folders_with_settings(importer, tree):
        if found := _paths_set_in(folder, name, tree):
            return found
    return []


def _folders_with_settings(importer: str, tree: WorkTree) -> list[str]:
    def has_settings(folder: str) -> bool:
        return tree.once(("has settings", folder), lambda: any(tree.has(folder, name) for name in _SETTINGS))

    key = ("with settings", importer.rpartition("/")[0])
    return tree.once(key, lambda: list(filter(has_settings, folders_above(importer))))


def _paths_set_in(folder: str, name: str, tree: WorkTree) -> list[str]:
    """Ask one folder's settings, once for all the files below it."""
    return tree.once(
        ("paths", folder, name),
        lambda: _mapped_paths(name, folder, tree) or _workspace_paths(name, folder, tree),
    )


def is_mapped(name: str, folder: str, tree: WorkTree) -> bool:
    """Tell whether the settings in a folder lead an import to the repository's own code."""
    return bool(_mapped_paths(name, folder, tree))


def package_of(name: str) -> str:
    """Return the package that an import names, without any path inside it."""
    return "/".join(name.split("/")[: 2 if name.startswith("@") else 1])


def _mapped_paths(name: str, folder: str, tree: WorkTree) -> list[str]:
    if name.startswith("#"):
        subpaths = table(settings_in(tree, folder, "package.json"), "imports")
        return [join(folder, place) for place in _substituted(name, subpaths)]
    for home, options in tree.once(
        ("compiler options", folder), lambda: list(_compiler_options(folder, tree))
    ):
        base = join(home, string(options, "baseUrl"))
        places = _substituted(name, table(options, "paths"))
        if places and "node_modules" not in "".join(places):
            return [join(base, place) for place in places]
        if "baseUrl" in options and any(tree.has(base, name + ending) for ending in _MODULE_ENDINGS):
            return [join(base, name)]
    return []


def _substituted(name: str, mappings: dict[str, Any]) -> list[str]:
    """Apply the longest key that matches. A lone `*` says nothing about where a package comes from."""
    for key in sorted((key for key in mappings if key == name or "*" in key), key=len, reverse=True):
        start, star, end = key.partition("*")
        if name == key or (star and start and name.startswith(start) and name.endswith(end)):
            places = strings(mappings[key]) or strings([mappings[key]])
            return [place.replace("*", name.removeprefix(start).removesuffix(end)) for place in places]
    return []


def _workspace_paths(name: str, folder: str, tree: WorkTree) -> list[str]:
    def homes() -> dict[str, str]:
        return {
            string(settings_in(tree, each, "package.json"), "name"): each
            for each in workspaces_in(tree, folder)
        }

    package = package_of(name)
    subpath = name.removeprefix(package).lstrip("/")
    home = tree.once(("workspaces", folder), homes).get(package)
    return [] if home is None else [join(home, subpath), join(home, "src", subpath)]


def settings_in(tree: WorkTree, *path: str) -> dict[str, Any]:
    """Read a JSON file that may have comments. A broken one makes nothing local."""

    def read() -> dict[str, Any]:
        text = tree.read(*path)
        try:
            return Source("", text).json_with_comments if text else {}
        except (ValueError, RecursionError):
            return {}

    return tree.once(("settings", join(*path)), read)


def workspaces_in(tree: WorkTree, folder: str) -> Iterator[str]:
    listed = settings_in(tree, folder, "package.json").get("workspaces")
    globs = strings(listed) + strings(table(listed).get("packages"))
    if for_pnpm := tree.read(folder, "pnpm-workspace.yaml"):
        globs += re.findall(r"(?m)^ *- *['\"]?([\w./*@-]+)", for_pnpm)
    for glob in globs:
        parent, star, rest = glob.rstrip("/").partition("*")
        if star:
            goes_deeper = "*" in rest or "/" in rest
            yield from _packages_below(tree, join(folder, parent), _DEEPEST_WORKSPACE if goes_deeper else 1)
        else:
            yield join(folder, parent)


def _packages_below(tree: WorkTree, folder: str, depth: int) -> Iterator[str]:
    for child in tree.children(folder):
        if depth == 1 or tree.has(child, "package.json"):
            yield child
        elif not posixpath.basename(child).startswith((".", "node_modules")):
            yield from _packages_below(tree, child, depth - 1)


def _compiler_options(folder: str, tree: WorkTree) -> Iterator[tuple[str, dict[str, Any]]]:
    """Find (its folder, its options) for each settings file in a folder, and for those that they extend."""
    files = [join(folder, name) for name in _COMPILER_SETTINGS]
    for file in files:
        settings, home = settings_in(tree, file), posixpath.dirname(file)
        yield home, table(settings, "compilerOptions")
        for parent in strings(settings.get("extends")) or [string(settings, "extends")]:
            extended = join(home, parent.removesuffix(".json") + ".json")
            if parent.startswith(".") and extended not in files:
                files.append(extended)
