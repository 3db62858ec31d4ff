"""Find the folders of records that this checkout should have and does not, each with its cure.

A session's start asks too, so git is loaded and run only in a sparse checkout.
"""

import os

from ruledout.locales.translation import tr
from ruledout.records.folders import Folders, is_record_name
from ruledout.repo.config import Config
from ruledout.repo.files import MEGABYTE, read_bytes
from ruledout.repo.root import CONFIG_FILE, DEFAULT_STORE, PORQUE_CONFIG_FILE, Repo
from ruledout.repo.state import personal_store
from ruledout.struct import Struct
from ruledout.text.quoting import quoted

_USUAL_ADR_FOLDERS = ("adr", "adrs", "doc*/**/adr", "doc*/**/adrs", "doc*/**/decisions")
"""A folder that is not on disk cannot be searched for, so git is asked for these."""
_LEFT_OUT = "S "
"""How `git ls-files -t` starts the entry of a file that is not checked out."""


class MissingStore(Struct):
    folder: str
    """From the root. In a sparse checkout it may be the config file. The user's own are absolute."""
    message: str
    """Names the folder, the cause and the cure."""


def missing_stores(repo: Repo, config: Config, folders: Folders) -> list[MissingStore]:
    """Return each store, source or ADR folder whose records do not apply because they are not on disk."""
    of_the_user = [MissingStore(folder=name, message=why) for name, why in config.unread_sources.items()]
    if repo.is_personal:
        return of_the_user + _personal_store_astray()
    folders = {folder: scope for folder, scope in folders.items() if not os.path.isabs(folder)}
    missing = [*_left_out_of_sparse_checkout(repo, folders), *_submodules_not_checked_out(repo, folders)]
    for source in config.sources:
        is_explained = any(_overlap(source, store.folder) for store in missing)
        if not is_explained and not os.path.isdir(repo.path(source)):
            message = tr(
                "{folder}: `sources` in {file} names it, but there is no such folder, so its records do not "
                "apply. Restore it, or take it out of `sources`.",
                folder=source,
                file=CONFIG_FILE,
            )
            missing.append(MissingStore(folder=source, message=message))
    return missing + of_the_user


def _personal_store_astray() -> list[MissingStore]:
    store = personal_store()
    if os.path.isdir(store) or not os.path.lexists(store):
        return []
    message = tr("{store}: is not a folder, so no record is read from it. Make it one.", store=store)
    return [MissingStore(folder=store, message=message)]


def _submodules_not_checked_out(repo: Repo, folders: Folders) -> list[MissingStore]:
    missing = []
    for submodule in _submodules(repo):
        if any(_overlap(submodule, folder) for folder in folders) and _is_empty(repo.path(submodule)):
            message = tr(
                "{folder}: is a submodule that is not checked out, so its records do not apply. Run "
                "`git submodule update --init {typed}`, or in GitHub Actions give actions/checkout "
                "`submodules: true`.",
                folder=submodule,
                typed=quoted(submodule),
            )
            missing.append(MissingStore(folder=submodule, message=message))
    return missing


def _submodules(repo: Repo) -> list[str]:
    """Return the path from the root of each submodule that `.gitmodules` lists."""
    if not repo.git_top:
        return []
    try:
        text = read_bytes(os.path.join(repo.git_top, ".gitmodules"), MEGABYTE).decode(errors="replace")
    except (OSError, ValueError):
        return []
    settings = (line.partition("=") for line in text.splitlines())
    paths = (value.strip().strip('"') for key, _, value in settings if key.strip().lower() == "path")
    return [inside for path in paths if (inside := repo.relative(os.path.join(repo.git_top, path)))]


def _is_empty(folder: str) -> bool:
    try:
        return not os.listdir(folder)
    except FileNotFoundError:
        return True
    except OSError:  # reading the records reports it
        return False


def _overlap(one: str, other: str) -> bool:
    """Tell whether one folder is, or lies inside, the other."""
    return f"{one}/".startswith(f"{other}/") or f"{other}/".startswith(f"{one}/")


def is_sparse(repo: Repo) -> bool:
    """Tell whether the checkout may leave files out."""
    return bool(repo.git_dir and os.path.exists(os.path.join(repo.git_dir, "info", "sparse-checkout")))


def _left_out_of_sparse_checkout(repo: Repo, folders: Folders) -> list[MissingStore]:
    if not is_sparse(repo):
        return []
    from ruledout.repo import git

    named = (*folders, CONFIG_FILE, PORQUE_CONFIG_FILE)
    pathspecs = [f":(literal){path}" for path in named]
    pathspecs += (f":(glob){folder}/*.md" for folder in (*_USUAL_ADR_FOLDERS, f"**/{DEFAULT_STORE}"))
    try:
        entries = git.run(repo, "--no-literal-pathspecs", "ls-files", "-t", "-z", "--", *pathspecs)
    except git.GitError as error:
        message = tr("{folder}: this sparse checkout may lack records: {cause}", folder=named[0], cause=error)
        return [MissingStore(folder=named[0], message=message)]
    files = (entry.removeprefix(_LEFT_OUT) for entry in entries.split("\0") if entry.startswith(_LEFT_OUT))
    holders = {_holder(file, named) for file in files if is_record_name(file) or file in named}
    return [_left_out(repo, holder) for holder in sorted(holders) if _would_apply(repo, holder, named)]


def _holder(file: str, named: tuple[str, ...]) -> str:
    """Return what to check out to get the file: a path that we read, or else the file's own folder."""
    return next((path for path in named if _overlap(file, path)), file.rpartition("/")[0])


def _would_apply(repo: Repo, holder: str, named: tuple[str, ...]) -> bool:
    """Tell whether its records matter here. Those of a package that is left out whole do not."""
    package, _, name = holder.rpartition("/")
    return holder in named or name != DEFAULT_STORE or os.path.isdir(repo.path(package))


def _left_out(repo: Repo, holder: str) -> MissingStore:
    message = tr(
        "{folder}: this sparse checkout leaves it out, so its records do not apply. "
        "Run `git sparse-checkout add {typed}` in {root}.",
        folder=holder,
        typed=quoted(holder),
        root=repo.root,
    )
    return MissingStore(folder=holder, message=message)
