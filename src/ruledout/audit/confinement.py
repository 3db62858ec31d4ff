"""Hold the checks for a rule in a nested instruction file to that file's folder."""

from ruledout.audit.instruction_files import glob_from
from ruledout.records import scopes
from ruledout.records.record import Check, Record
from ruledout.rules.checks import texts

_PATH_KINDS = ("edit", "create", "read", "commit")


def confined(draft: Record, folder: str, files: list[str]) -> Record:
    """In `web/AGENTS.md`, "tests" are those of `web/`, and `dist/*` is `web/dist/*`."""
    if not folder:
        return draft
    checks = tuple(_confined_check(check, folder, files) for check in draft.forbid)
    return draft.but(scope=tuple(_scope_inside(draft.scope, folder)), forbid=checks)


def _confined_check(check: Check, folder: str, files: list[str]) -> Check:
    changed = dict(check)
    if "scope" in check:
        changed["scope"] = [*_scope_inside(texts(check, "scope"), folder)]
    for kind in check.keys() & _PATH_KINDS:
        paths = [_path_inside(glob, folder, files) for glob in texts(check, kind)]
        changed[kind] = [*paths] if paths[1:] else paths[0]
    return changed


def _scope_inside(scope: tuple[str, ...], folder: str) -> list[str]:
    inside = []
    for glob in scope:
        if not _matches_anywhere(glob):
            inside.append(glob)
        elif scopes.covers([glob], f"{folder}_"):  # the folder itself is what it names
            inside.append(f"{folder}**")
        else:
            inside.append(glob_from(folder, glob))
    return [*dict.fromkeys(inside)]


def _path_inside(glob: str, folder: str, files: list[str]) -> str:
    """A path that git has no file for, such as a build's output, is written from the folder."""
    if glob.startswith((folder, "!", "/", "..")) or _matches_anywhere(glob):
        return glob
    return glob if any(scopes.covers([glob], file) for file in files) else folder + glob


def _matches_anywhere(glob: str) -> bool:
    return glob.startswith("**/") or ("*" in glob and "/" not in glob and not glob.startswith("!"))
