"""The commit that a branch is compared with. Not finding one is an error, never an empty comparison."""

import os

from ruledout.errors import RuledoutError
from ruledout.repo import git
from ruledout.repo.root import Repo
from ruledout.struct import Struct

_USUAL_BASES = ("origin/main", "origin/master", "main", "master")
_FETCH_ALL = (
    "Run `git remote set-branches origin '*'` and `git fetch --unshallow`, "
    "or in GitHub Actions give actions/checkout `fetch-depth: 0`."
)


class Base(Struct):
    name: str
    commit: str
    """Where the branch left it. Before the first commit, the empty tree."""
    heads: tuple[str, ...] = ()
    """What the next commit will stand on: HEAD and, during a merge, MERGE_HEAD."""


def find_base(repo: Repo, named: str | None, *, staged: bool) -> Base:
    if not repo.git_dir:
        raise RuledoutError(
            f"{repo.root} is not in a git repository, so there is no branch to check. "
            "To search the records, add words: `ruledout check redis`."
        )
    heads: tuple[str, ...] = ("HEAD",) if git.has_commits(repo) else ()
    if _resolve(repo, "MERGE_HEAD"):
        heads += ("MERGE_HEAD",)
    if named is None and not heads:
        empty_tree = git.run(repo, "hash-object", "-t", "tree", "--stdin").strip()
        return Base(name="HEAD", commit=empty_tree)
    if named is None:
        # What pre-commit's --from-ref, or the pull request, says that the base is.
        named = os.environ.get("PRE_COMMIT_FROM_REF", "HEAD") if staged else _pull_request_base()
    candidates = _usual_bases(repo) if named is None else (named, f"origin/{named}")
    for name in candidates:
        if tip := _commit(repo, name):
            return Base(name=name, commit=_fork_point(repo, name, tip, heads), heads=heads)
    missing = f"None of {', '.join(candidates)} exists" if named is None else f"The base `{named}` is unknown"
    cure = _FETCH_ALL if git.is_shallow(repo) else "Fetch it, or name another branch or commit with --base."
    raise RuledoutError(f"{missing} in this clone, so nothing was checked. {cure}")


def _pull_request_base() -> str | None:
    target = os.environ.get("GITHUB_BASE_REF")
    return f"origin/{target}" if target else None


def _usual_bases(repo: Repo) -> tuple[str, ...]:
    """In a clone of a single branch, origin/HEAD can be that very branch."""
    default = git.ask(repo, "symbolic-ref", "--quiet", "refs/remotes/origin/HEAD")
    is_this_branch = default == f"refs/remotes/origin/{git.current_branch(repo)}"
    return _USUAL_BASES if is_this_branch else (*_USUAL_BASES, "origin/HEAD")


def _commit(repo: Repo, name: str) -> str:
    """Left to itself, git prefers a stray tag `main`, or a local branch `origin/main`, to the real one."""
    places = ("refs/remotes/", "refs/heads/", "")
    return next(filter(None, (_resolve(repo, place + name) for place in places)), "")


def _resolve(repo: Repo, name: str) -> str:
    found = git.ask(repo, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}")
    return found if found.isalnum() else ""  # `^main` verifies too


def _fork_point(repo: Repo, name: str, tip: str, heads: tuple[str, ...]) -> str:
    if commit := git.ask(repo, "merge-base", tip, *heads):
        return commit
    if git.is_shallow(repo):
        raise RuledoutError(
            f"This shallow clone does not reach the merge base with `{name}`, so nothing was checked. "
            + _FETCH_ALL
        )
    raise RuledoutError(
        f"`{name}` shares no history with HEAD, so nothing was checked. Name the right branch with --base."
    )
