"""Find the files that a git command would stage or commit."""

from __future__ import annotations

import os
from fnmatch import fnmatchcase

from ruledout.repo import git
from ruledout.shell.invocation import Invocation, invocation_of
from ruledout.shell.touches import expanded, touched_by

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ruledout.repo.root import Repo
    from ruledout.repo.work_tree import WorkTree
    from ruledout.shell.command import Command

_EXCLUDING = (":!", ":^", ":(exclude)")
_IGNORE_FILES = ("/.gitignore", "/.git/info/exclude")


def files_staged(command: Command, earlier: Sequence[Command], cwd: str, tree: WorkTree) -> list[str]:
    """Return their paths from the root. A file that is only being removed is not among them."""
    repo, given = tree.repo, invocation_of(("git", *command.arguments))
    verb = given.subcommand
    if verb not in ("add", "commit") or given.has("--dry-run", "--help"):
        return []
    names = given.operands[1:]
    places = _places(command, [name for name in names if not name.startswith(_EXCLUDING)], cwd, repo)
    found = [place for place in places if not os.path.isdir(repo.path(place)) and "*" not in place]
    if repo.git_dir:
        if not names and given.has("--all", "--update"):
            places = [""]
        if len(places) > len(found):
            changed = _changed(repo, given, _written_by(earlier, cwd, repo) if verb == "add" else [])
            found += (path for path in changed if _is_among(path, places))
        if verb == "commit" and not names:
            found += git.run(
                repo, "diff", "--cached", "--relative", "--name-only", "--diff-filter=d", "-z"
            ).split("\0")[:-1]
    left_out = _places(
        command, [_less_magic(name) for name in names if name.startswith(_EXCLUDING)], cwd, repo
    )
    left_out += _deleted_among([path for path in found if path in places], earlier, cwd, repo)
    for each in earlier:
        left_out += _taken_away_by(each, cwd, repo, counts_unstaging=verb == "commit" and not places)
    return [path for path in dict.fromkeys(found) if not _is_among(path, left_out)]


def _places(command: Command, names: Sequence[str], cwd: str, repo: Repo) -> list[str]:
    """Return paths from the root. A wildcard that matches no file here is kept, since git expands it too."""
    places = []
    for name in names:
        paths = [repo.root] if name == ":/" else expanded(command, name, cwd)
        if "*" in name and (pattern := command.locate(name, cwd)):
            paths.append(pattern)
        places += [place for path in paths if (place := repo.own_path(path)) is not None]
    return places


def _is_among(path: str, places: list[str]) -> bool:
    return any(
        not place or f"{path}/".startswith(f"{place}/") or fnmatchcase(path, place) for place in places
    )


def _changed(repo: Repo, given: Invocation, written: list[str]) -> list[str]:
    """Return what the command would pick up from a folder, with what the same call writes before it."""
    # Only running the call would tell which new files its own .gitignore leaves.
    is_unknown = not given.has("--force") and any(f"/{path}".endswith(_IGNORE_FILES) for path in written)
    takes_new_files = given.subcommand == "add" and not given.has("--update") and not is_unknown
    options = ["--modified", *(["--others"] if takes_new_files else [])]
    if not given.has("--force"):
        options.append("--exclude-standard")
    listed = [
        path
        for path in git.run(repo, "ls-files", "-z", *options).split("\0")[:-1]
        if os.path.lexists(repo.path(path))
    ]
    if takes_new_files and written:
        ignored = [] if given.has("--force") else _ignored_among(repo, written)
        listed += (path for path in written if path not in ignored)
    return listed


def _deleted_among(paths: list[str], earlier: Sequence[Command], cwd: str, repo: Repo) -> list[str]:
    """Return those that the last commit has and that are gone, so that naming one stages its removal."""
    missing = {path for path in paths if not os.path.lexists(repo.path(path))}
    missing.difference_update(_written_by(earlier, cwd, repo))
    if not (missing and repo.git_dir and git.has_commits(repo)):
        return []
    return git.run(repo, "ls-tree", "-z", "--name-only", "HEAD", "--", *missing).split("\0")[:-1]


def _ignored_among(repo: Repo, paths: list[str]) -> list[str]:
    return git.ask(repo, "--no-literal-pathspecs", "check-ignore", "--", *paths).split("\n")


def _written_by(commands: Sequence[Command], cwd: str, repo: Repo) -> list[str]:
    touched = (each for command in commands for each in touched_by(command, cwd) if each.how == "write")
    return [path for each in touched if (path := repo.own_path(each.path))]


def _taken_away_by(command: Command, cwd: str, repo: Repo, *, counts_unstaging: bool) -> list[str]:
    """Return what an earlier command deletes, or takes out of the index."""
    removed = [
        path
        for each in touched_by(command, cwd)
        if each.how == "remove" and (path := repo.own_path(each.path))
    ]
    if command.program != "git" or not counts_unstaging:
        return removed
    given = invocation_of(("git", *command.arguments))
    if given.subcommand == "reset" and not given.has("--soft"):
        return _places(command, [name for name in given.operands[1:] if name != "HEAD"] or [":/"], cwd, repo)
    if given.subcommand == "rm" or (given.subcommand == "restore" and given.has("--staged")):
        return _places(command, given.operands[1:], cwd, repo)
    return removed


def _less_magic(pathspec: str) -> str:
    return next(pathspec.removeprefix(magic) for magic in _EXCLUDING if pathspec.startswith(magic))
