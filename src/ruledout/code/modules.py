"""Work out where an import leads: to which modules by name, and to which paths in the repository."""

from __future__ import annotations

import os
import posixpath
import re

from ruledout.code.imports import family_of
from ruledout.ecosystems.node_projects import paths_of
from ruledout.once import DoesWorkOnce
from ruledout.repo.work_tree import WorkTree, folders_above, join

Parts = tuple[str, ...]
_SOURCE_ROOTS = ("", "src", "lib", "include", "java", "kotlin", "scala", "Sources", "lua", "app")
_SEPARATOR_BY_FAMILY = {
    "python": ".",
    "java": ".",
    "csharp": ".",
    "elixir": ".",
    "lua": ".",
    "rust": "::",
    "php": "\\",
}
_ENDING = r"(/index|/__init__|/mod)?\.(py|[cm]?[jt]sx?|vue|svelte|go|rs|rb|java|kt|cs|php|dart|lua|ex)$"
_INDEX_FILE = r"(^|/)(index\.[cm]?[jt]sx?|__init__\.py)$"


def is_an_index_file(name: str) -> bool:
    return bool(re.search(_INDEX_FILE, name))


class Modules(DoesWorkOnce):
    """The names that a file can import by."""

    def __init__(self, path: str, tree: WorkTree) -> None:
        self._path = path
        self._folder = posixpath.dirname(path)
        self._tree = tree
        self._family = family_of(path)

    def is_under(self, module: str, name: str) -> bool:
        """Tell whether a module, as this file writes it, is the named module or path, or lies under it."""
        if _starts_with(self._parts(module), self._parts(name)):
            return True
        homes = self.homes_of(name)
        paths = self._paths_of(module) if homes else []
        return any(_lies_in(path, home) for path in paths for home in homes) or (
            self._family not in ("javascript", "go") and self._is_found_from_a_source_root(module, name)
        )

    def is_itself(self, module: str, member: str, name: str) -> bool:
        """Tell whether an import leads to the named module's own index or package, and to none of its parts."""
        paths = self._paths_of(module) or self.homes_of(module)
        if self._family == "python" and any(
            self._tree.has(path, file)
            for path in paths
            for file in (f"{member}.py", f"{member}/__init__.py")
            if member
        ):
            return False
        return not set(map(_module_at, paths)).isdisjoint(map(_module_at, self.homes_of(name)))

    def is_inside(self, name: str, path: str = "") -> bool:
        """Tell whether a path, or else this file, is itself part of what is named."""
        return any(_lies_in(path or self._path, home) for home in self.homes_of(name))

    def homes_of(self, name: str) -> list[str]:
        """Return the paths from the root that a check's name may stand for."""
        return self.once(name, lambda: self._homes_of(name))

    def _homes_of(self, name: str) -> list[str]:
        as_a_path = [name.strip("/").removeprefix("./")] if "/" in name or self._exists(name) else []
        if name.startswith("."):
            return as_a_path
        if self._family == "python":
            return as_a_path + [join(root, *self._parts(name)) for root in self._python_roots()]
        return as_a_path + self._paths_of(name)

    def _parts(self, module: str) -> Parts:
        separator = _SEPARATOR_BY_FAMILY.get(self._family, "/")
        plain = module.removeprefix("node:").removeprefix("package:")
        if self._family == "rust":
            plain = plain.replace("-", "_")
        return tuple(plain.removeprefix(separator if separator != "." else "").rstrip("/").split(separator))

    def _paths_of(self, module: str) -> list[str]:
        if self._family == "python":
            dots = len(module) - len(module.lstrip("."))
            return (
                [join(self._folder, "../" * (dots - 1), module.lstrip(".").replace(".", "/"))] if dots else []
            )
        if self._family == "rust":
            return self._rust_paths(self._parts(module))
        if module.startswith("."):
            return [join(self._folder, module)]
        if self._family == "javascript":
            return paths_of(module, self._path, self._tree)
        if self._family == "go":
            return self._below_the_manifest(module, "go.mod", r"(?m)^module\s+(\S+)", "")
        if self._family == "dart" and ":" in module:
            return self._below_the_manifest(
                module.removeprefix("package:"), "pubspec.yaml", r"(?m)^name:\s*(\w+)", "lib"
            )
        return [join(self._folder, module)] if self._family in ("c", "dart", "css") else []

    def _below_the_manifest(self, module: str, manifest: str, own_name: str, sources: str) -> list[str]:
        """Place a module whose name starts with that of the package which a manifest above declares."""
        for folder in folders_above(self._path):
            declared = re.search(own_name, self._tree.read(folder, manifest))
            if declared and f"{module}/".startswith(f"{declared[1]}/"):
                return [join(folder, sources, module[len(declared[1]) + 1 :])]
        return []

    def _rust_paths(self, parts: Parts) -> list[str]:
        if parts[0] == "crate":
            crate = next(
                (each for each in folders_above(self._path) if self._tree.has(each, "Cargo.toml")), ""
            )
            return [join(crate, "src", *parts[1:])]
        if parts[0] not in ("self", "super"):
            return []
        own = re.sub(r"(/mod|/lib|/main)?\.rs$", "", self._path)
        return [join(own, *({"self": ".", "super": ".."}.get(part, part) for part in parts))]

    def _python_roots(self) -> list[str]:
        above = [each for each in folders_above(self._path) if not self._tree.has(each, "__init__.py")]
        return [*above, "src"]

    def _is_found_from_a_source_root(self, module: str, name: str) -> bool:
        """Match `shop.web.views` to the path `src/shop/web`, by the part that they share."""
        folders = re.sub(_ENDING, "", name).strip("/").split("/") if "/" in name else []
        parts = tuple(part.lower() for part in self._parts(module))
        for start in range(len(folders)):
            root = "/".join(folders[:start])
            is_a_root = root.rpartition("/")[2] in _SOURCE_ROOTS
            if self._family == "python":
                is_a_root = root in self._python_roots() or root.endswith("/src")
            if is_a_root and _starts_with(parts, tuple(folder.lower() for folder in folders[start:])):
                return True
        return False

    def _exists(self, path: str) -> bool:
        return self._tree.once(("exists", path), lambda: os.path.exists(self._tree.repo.path(path)))


def _starts_with(parts: Parts, start: Parts) -> bool:
    return parts[: len(start)] == start


def _module_at(path: str) -> str:
    return re.sub(r"(^|/)(index|__init__)$", "", re.sub(_ENDING, "", path))


def _lies_in(path: str, home: str) -> bool:
    """Tell whether a path is the other or under it, whatever ending either is written with."""
    return f"{re.sub(_ENDING, '', path)}/".startswith(f"{re.sub(_ENDING, '', home)}/")
