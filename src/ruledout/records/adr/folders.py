"""Find the folders where a repository keeps its ADRs. Runs no git command: hooks cannot afford one."""

import os
import re

from ruledout.repo.files import read_bytes
from ruledout.repo.root import PORQUE_CONFIG_FILE, Repo

_ADR_FOLDERS = frozenset(
    (
        "adr",
        "adrs",
        "decisions",
        "decision-records",
        "decision-log",
        "architecture-decisions",
        "architectural-decisions",
        "architecture-decision-records",
        "architectural-decision-records",
        "decisiones",
        "entscheidungen",
        "architekturentscheidungen",
    )
)
_DOC_FOLDERS = frozenset(
    (
        "doc",
        "docs",
        "documentation",
        "architecture",
        "arch",
        "design",
        "dev-docs",
        "developer-docs",
        "documentacion",
        "arquitectura",
        "dokumentation",
        "architektur",
        ".github",
    )
)
_PACKAGE_GROUPS = frozenset(
    ("packages", "apps", "services", "libs", "modules", "crates", "components", "plugins", "projects")
)
_NOT_OURS = frozenset(
    (
        "node-modules",
        "vendor",
        "third-party",
        "venv",
        "dist",
        "build",
        "target",
        "test",
        "tests",
        "testdata",
        "fixtures",
        "example",
        "examples",
        "templates",
    )
)
_DOC_DEPTH = 3
"""As in docs/source/developers/architecture/decisions."""
_MOST_FOLDERS = 400
_MOST_ENTRIES = 5_000
_MOST_WATCHED = 40
_POINTER_LIMIT = 64 * 1024
_ADR_TOOLS_POINTER = ".adr-dir"
_LOG4BRAINS_CONFIG = ".log4brains.yml"
POINTER_FILES = (_ADR_TOOLS_POINTER, _LOG4BRAINS_CONFIG)


def find_adr_folders(repo: Repo) -> tuple[dict[str, tuple[str, ...]], list[str]]:
    """Each ADR folder with the scope of its records, and the folders where a new one would show first."""
    found: dict[str, tuple[str, ...]] = {}
    watched: list[str] = []
    # (folder, the package that it belongs to, levels left). Breadth first, so a limit drops the least likely.
    queue = [("", "", 1)]
    for folder, package, levels in queue:
        names, subfolders = _entries(repo.path(folder))
        if folder and ".git" in names:  # another repository's records are read only when `sources` says so
            continue
        if not package or package != folder:
            watched.append(folder)
        if package == folder:
            found |= _configured(repo, folder, names)
        for name in subfolders:
            path, kind = _join(folder, name), _kind(name)
            if kind in _ADR_FOLDERS or ("adr" in kind.split("-") and package != folder):
                if path != "decisions" or PORQUE_CONFIG_FILE not in names:
                    found.setdefault(path, _scope(package))
            elif len(queue) < _MOST_FOLDERS and (step := _step(folder, name, package, levels)):
                queue.append(step)
    return _outermost(found), watched[:_MOST_WATCHED]


def _step(folder: str, name: str, package: str, levels: int) -> tuple[str, str, int] | None:
    path, kind = _join(folder, name), _kind(name)
    if kind in _DOC_FOLDERS and folder == package:
        return path, package, _DOC_DEPTH
    if not levels or name.startswith(".") or kind in _NOT_OURS:
        return None
    if folder != package:
        return path, package, levels - 1
    return path, path, int(kind in _PACKAGE_GROUPS or name.startswith("@"))


def _entries(folder: str) -> tuple[set[str], list[str]]:
    """Every name in the folder, and its real subfolders: a link could lead anywhere."""
    try:
        with os.scandir(folder) as scan:
            entries = [entry for _, entry in zip(range(_MOST_ENTRIES), scan, strict=False)]
        subfolders = sorted(entry.name for entry in entries if entry.is_dir(follow_symlinks=False))
    except OSError:
        return set(), []
    return {entry.name for entry in entries}, subfolders


def _configured(repo: Repo, package: str, names: set[str]) -> dict[str, tuple[str, ...]]:
    """The folders that adr-tools and log4brains were told to use."""
    named: list[tuple[str, str]] = []
    if _ADR_TOOLS_POINTER in names:
        named.append((_read(repo, _join(package, _ADR_TOOLS_POINTER)).strip(), ""))
    if _LOG4BRAINS_CONFIG in names:
        # Two plain keys do not pay for importing a YAML parser in a hook.
        for item in re.split(r"(?m)^\s*-\s|^\s*packages:", _read(repo, _join(package, _LOG4BRAINS_CONFIG))):
            keys = dict(re.findall(r"""(?m)^[ \t]*(adrFolder|path):[ \t]*["']?([^"'#\r\n]+)""", item))
            named.append((keys.get("adrFolder", "").strip(), keys.get("path", "").strip()))
    folders = {}
    for folder, owner in named:
        path = repo.relative(_join(package, folder))
        if folder and path and ".git" not in path.lower().split("/") and os.path.isdir(repo.path(path)):
            folders[path] = _scope(repo.relative(_join(package, owner)) or "")
    return folders


def _read(repo: Repo, file: str) -> str:
    if repo.relative(file) is None:
        return ""
    try:
        return read_bytes(repo.path(file), _POINTER_LIMIT).decode("utf-8-sig")
    except (OSError, ValueError):
        return ""


def _outermost(found: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    """A folder is read with its subfolders, so one inside another would be read twice."""
    return {
        folder: scope
        for folder, scope in found.items()
        if not any(folder.startswith(f"{other}/") for other in found)
    }


def _kind(name: str) -> str:
    """`09_Architecture Decisions` is `architecture-decisions`."""
    return name.lower().replace("_", "-").replace(" ", "-").lstrip("0123456789-")


def _scope(package: str) -> tuple[str, ...]:
    return (f"{package}/**",) if package else ()


def _join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name
