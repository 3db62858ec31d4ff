"""Which manifests the code in a scope gets its packages from."""

from __future__ import annotations

from ruledout.ecosystems.all_ecosystems import manifest_ecosystem
from ruledout.records.scopes import ancestors, covers, fixed_folders, overlaps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

MANIFEST_FOLDERS = ("gradle", "requirements")
"""They hold manifests for the folder above."""


def home_of(manifest: str) -> str:
    folder = manifest.rpartition("/")[0]
    above, _, name = folder.rpartition("/")
    return above if name in MANIFEST_FOLDERS else folder


def serves(folder: str, scope: Sequence[str], manifests_of: Callable[[str], Sequence[str] | None]) -> bool:
    """Whether code in scope gets its packages from this folder, and not from a manifest nearer to it."""
    if not overlaps(scope, folder):
        return False
    if any(covers(scope, manifest) for manifest in manifests_of(folder) or ()):
        return True
    depth = len(ancestors(folder))
    return any(
        not any(map(manifests_of, ancestors(start)[depth:]))
        for start in fixed_folders(scope)
        if folder in ancestors(start) or start in ancestors(folder)
    )


def manifests_serving(scope: Sequence[str], manifests: Sequence[str]) -> list[str]:
    """For manifests of any ecosystem, and for lockfiles."""
    kinds: dict[str, dict[str, list[str]]] = {}
    for path in manifests:
        kinds.setdefault(_kind(path), {}).setdefault(home_of(path), []).append(path)
    return sorted(
        path
        for homes in kinds.values()
        for home, paths in homes.items()
        if serves(home, scope, homes.get)
        for path in paths
    )


def _kind(path: str) -> str:
    """Only a manifest of the same kind hides one further up: a module still draws on its version catalog."""
    ecosystem, name = manifest_ecosystem(path), path.rpartition("/")[2]
    stands_apart = ecosystem in ("", "docker") or name.endswith((".versions.toml", ".props"))
    return name if stands_apart else ecosystem
