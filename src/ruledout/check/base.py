"""Find the commit that a branch is compared with. Not finding one is an error, never an empty comparison."""

import os
import re

from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.repo import git
from ruledout.repo.root import Repo
from ruledout.struct import Struct

_USUAL_BASES = ("origin/main", "origin/master", "main", "master")
_NO_COMMIT = "0{40}|0{64}"
"""What a CI system gives as the commit before a branch's first push."""


class Base(Struct):
    name: str
    commit: str
    """Where the branch left it. Before the first commit, the empty tree."""
    heads: tuple[str, ...] = ()
    """What the next commit will stand on: HEAD and, during a merge, MERGE_HEAD."""


def find_base(repo: Repo, named: str | None, *, staged: bool) -> Base:
    """Find where the branch left its base: the named one, that of the pull request, or a usual one."""
    if not repo.git_dir:
        raise RuledoutError(
            tr(
                "{folder} is not in a git repository, so there is no branch to check. "
                "To search the records, add words: `ruledout check redis`.",
                folder=repo.root,
            )
        )
    heads: tuple[str, ...] = ("HEAD",) if git.has_commits(repo) else ()
    if _resolve(repo, "MERGE_HEAD"):
        heads += ("MERGE_HEAD",)
    if named and re.fullmatch(_NO_COMMIT, named):
        named = None
    if named is None and not heads:
        empty_tree = git.run(repo, "hash-object", "-t", "tree", "--stdin").strip()
        return Base(name="HEAD", commit=empty_tree)
    if named is None:
        named = _base_from_environment(staged)
    candidates = _usual_bases(repo) if named is None else (named, f"origin/{named}")
    for name in candidates:
        if tip := _commit(repo, name):
            return Base(name=name, commit=_fork_point(repo, name, tip, heads), heads=heads)
    if named is None:
        cause = tr(
            "None of {names} exists in this clone, so nothing was checked.", names=", ".join(candidates)
        )
    else:
        cause = tr("The base `{name}` is unknown in this clone, so nothing was checked.", name=named)
    if git.is_shallow(repo):
        raise RuledoutError(f"{cause} {_how_to_fetch_all()}")
    raise RuledoutError(f"{cause} {tr('Fetch it, or name another branch or commit with --base.')}")


def _base_from_environment(staged: bool) -> str | None:
    """Return what pre-commit's --from-ref, or the pull request, says that the base is."""
    if staged:
        return os.environ.get("PRE_COMMIT_FROM_REF", "HEAD")
    target = os.environ.get("GITHUB_BASE_REF")
    return f"origin/{target}" if target else None


def _usual_bases(repo: Repo) -> tuple[str, ...]:
    """List the names to try. origin/HEAD is left out if it is this very branch, as in a single-branch clone."""
    default = git.ask(repo, "symbolic-ref", "--quiet", "refs/remotes/origin/HEAD")
    is_this_branch = default == f"refs/remotes/origin/{git.current_branch(repo)}"
    return _USUAL_BASES if is_this_branch else (*_USUAL_BASES, "origin/HEAD")


def _commit(repo: Repo, name: str) -> str:
    """Resolve a base's name. Left to itself, git prefers a stray tag `main` to the branch."""
    places = ("refs/remotes/", "refs/heads/", "")
    return next(filter(None, (_resolve(repo, place + name) for place in places)), "")


def _resolve(repo: Repo, name: str) -> str:
    found = git.ask(repo, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}")
    return found if found.isalnum() else ""  # `^main` verifies too


def _fork_point(repo: Repo, name: str, tip: str, heads: tuple[str, ...]) -> str:
    if commit := git.ask(repo, "merge-base", tip, *heads):
        return commit
    if git.is_shallow(repo):
        cause = tr(
            "This shallow clone does not reach the merge base with `{name}`, so nothing was checked.",
            name=name,
        )
        raise RuledoutError(f"{cause} {_how_to_fetch_all()}")
    raise RuledoutError(
        tr(
            "`{name}` shares no history with HEAD, so nothing was checked. Name the right branch with --base.",
            name=name,
        )
    )


def _how_to_fetch_all() -> str:
    return tr(
        "Run `git remote set-branches origin '*'` and `git fetch --unshallow`, "
        "or in GitHub Actions give actions/checkout `fetch-depth: 0`."
    )
