"""Work out which manifests the code in a scope gets its packages from."""

from __future__ import annotations

from ruledout.ecosystems.all_ecosystems import ecosystem_named, manifest_ecosystem
from ruledout.records.scopes import ancestors, covers, fixed_folders, overlaps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

MANIFEST_FOLDERS = ("gradle", "requirements")
"""They hold manifests for the folder above."""


def home_of(manifest: str) -> str:
    """Return the folder that a manifest declares packages for."""
    folder = manifest.rpartition("/")[0]
    above, _, name = folder.rpartition("/")
    return above if name in MANIFEST_FOLDERS else folder


def serves(folder: str, scope: Sequence[str], manifests_of: Callable[[str], Sequence[str] | None]) -> bool:
    """Tell whether code in scope gets its packages from this folder, and not from a manifest nearer to it."""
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
    """Return those that code in scope gets its packages from. They may be of any ecosystem, or lockfiles."""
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
    """Return a manifest's kind. Only one of the same kind hides another further up."""
    ecosystem, name = manifest_ecosystem(path), path.rpartition("/")[2]
    if not ecosystem or name.endswith(ecosystem_named(ecosystem).shared_endings):
        return name
    return ecosystem
