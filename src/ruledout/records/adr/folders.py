"""Find the folders where a repository keeps its ADRs. Runs no git command: hooks cannot afford one."""

import os
import re
from itertools import islice

from ruledout.records.record import RECORD_ENDINGS
from ruledout.repo.files import read_bytes
from ruledout.repo.root import PORQUE_CONFIG_FILE, Repo

_ADR_TOOLS_POINTER = ".adr-dir"
_LOG4BRAINS_CONFIG = ".log4brains.yml"
POINTER_FILES = (_ADR_TOOLS_POINTER, _LOG4BRAINS_CONFIG)

# Folder names, as `_kind` spells them.
_ADRS = (
    r"\.?adrs?|(?:(?:architect\w+|design|tech\w*)-)?(?:decisions|decision-(?:records?|log))"
    r"|decisiones|(?:architektur)?entscheidungen"
)
_ARCHITECTURE = "arch|architecture|architektur|arquitectura"
_DOCS = rf"(?:dev(?:eloper)?-)?docs?|do[ck]umenta\w+|design|\.github|{_ARCHITECTURE}"
_PACKAGE_GROUPS = r"packages|apps|services|libs|modules|crates|components|plugins|projects|@.*"
_NOT_OURS = (
    r"\..*|node-modules|vendor|third-party|venv|dist|build|target"
    r"|tests?|testdata|fixtures|examples?|templates?"
)
_BUSY = ("src", "lib")
"""Changed by most edits, so not worth watching."""

_DOC_DEPTH = 3
"""As in docs/source/developers/architecture/decisions."""
_MOST_FOLDERS = 400
_MOST_ENTRIES = 5_000
_MOST_WATCHED = 100
_POINTER_LIMIT = 64 * 1024


def find_adr_folders(repo: Repo) -> tuple[dict[str, tuple[str, ...]], list[str]]:
    """Return each ADR folder with its records' scope, and the paths that change when there is a new one."""
    found: dict[str, tuple[str, ...]] = {}
    watched: list[str] = []
    # (folder, the package that it belongs to, levels left). Breadth first, so a limit drops the least likely.
    queue = [("", "", 1)]
    for folder, package, levels in queue:
        names, subfolders = _entries(repo.path(folder))
        if folder and ".git" in names:  # another repository's records are read only when `sources` says so
            continue
        if folder not in _BUSY:
            watched.append(folder)
        if package == folder:
            watched += (_join(folder, name) for name in POINTER_FILES if name in names)
            found |= _configured(repo, folder, names)
        elif _holds_mostly_adrs(folder, names):
            found.setdefault(folder, _scope(package))
        for name in subfolders:
            path = _join(folder, name)
            if path == "decisions" and PORQUE_CONFIG_FILE in names:
                continue
            if _is_named_for_adrs(name, is_in_docs=package != folder):
                found.setdefault(path, _scope(package))
            elif len(queue) < _MOST_FOLDERS and (step := _step(folder, name, package, levels)):
                queue.append(step)
    return _outermost(found), watched[:_MOST_WATCHED]


def _is_named_for_adrs(name: str, *, is_in_docs: bool) -> bool:
    kind = _kind(name)
    return bool(re.fullmatch(_ADRS, kind)) or (is_in_docs and "adr" in kind.split("-"))


def _step(folder: str, name: str, package: str, levels: int) -> tuple[str, str, int] | None:
    """Return the queue's entry for a subfolder, or None where the search does not go into it."""
    path, kind = _join(folder, name), _kind(name)
    if folder == package and re.fullmatch(_DOCS, kind):
        return path, package, _DOC_DEPTH
    if not levels or re.fullmatch(_NOT_OURS, kind):
        return None
    if folder != package:
        return path, package, levels - 1
    if re.fullmatch(_PACKAGE_GROUPS, kind):
        return path, path, 1
    return path, path, 0


def _entries(folder: str) -> tuple[set[str], list[str]]:
    """Return every name in the folder, and its real subfolders: a link could lead anywhere."""
    try:
        with os.scandir(folder) as scan:
            entries = list(islice(scan, _MOST_ENTRIES))
        subfolders = sorted(entry.name for entry in entries if entry.is_dir(follow_symlinks=False))
    except OSError:
        return set(), []
    return {entry.name for entry in entries}, subfolders


def _holds_mostly_adrs(folder: str, names: set[str]) -> bool:
    """Tell whether most files are named like ADRs. A bare number counts only in an architecture folder."""
    numbered = r"(?i)adr[-_ ]?\d"
    if re.fullmatch(_ARCHITECTURE, _kind(folder.rpartition("/")[2])):  # elsewhere, guides are numbered too
        numbered += r"|0\d\d+[-_]"
    visible = [name for name in names if not name.startswith(".")]
    adrs = [name for name in visible if name.endswith(RECORD_ENDINGS) and re.match(numbered, name)]
    return 2 * len(adrs) > len(visible)


def _configured(repo: Repo, package: str, names: set[str]) -> dict[str, tuple[str, ...]]:
    """Return the folders that adr-tools and log4brains were told to use."""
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
    """Leave out each folder that lies inside another, since it would be read twice."""
    return {
        folder: scope
        for folder, scope in found.items()
        if not any(folder.startswith(f"{other}/") for other in found)
    }


def _kind(name: str) -> str:
    """Spell a folder's name plainly: `09_Architecture Decisions` is `architecture-decisions`."""
    return name.lower().replace("_", "-").replace(" ", "-").lstrip("0123456789-")


def _scope(package: str) -> tuple[str, ...]:
    return (f"{package}/**",) if package else ()


def _join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name
