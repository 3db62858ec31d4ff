"""Tell whether what was said on one branch holds on the one that is checked out, and what is recorded there."""

import re
from collections.abc import Iterator

from ruledout.capture.finding import Claim
from ruledout.check.blobs import open_blobs
from ruledout.check.committed_records import records_in
from ruledout.check.trees import read_tree
from ruledout.memory.memory import Memory
from ruledout.records.record import Record
from ruledout.repo import git
from ruledout.repo.root import Repo

_MAIN_BRANCHES = ("main", "master")
_MOST_COMMITS = 1000
_MOST_PATHS = 50


def holds_here(repo: Repo, claim: Claim) -> bool:
    here = git.current_branch(repo)
    # Talk often begins on the main branch, and a branch is then made for what was decided.
    has_moved_here = claim.branch in _MAIN_BRANCHES and claim.later_branch == here
    if claim.branch in ("", here) or has_moved_here:
        return True
    return claim.branch not in _MAIN_BRANCHES and _is_merged(repo, claim.branch, claim.day)


def committed_elsewhere(memory: Memory, claim: Claim) -> Iterator[tuple[str, list[Record]]]:
    """Yield each other branch that the conversation was on, with the live records that only it has."""
    repo, top = memory.repo, memory.repo.top()
    for branch in sorted({claim.branch, claim.later_branch} - {"", git.current_branch(repo)}):
        if tip := git.ask(repo, "rev-parse", "--verify", "--quiet", f"refs/heads/{branch}"):
            with open_blobs(top) as blobs:
                tree = read_tree(top, blobs, tip).below(top.relative(repo.root) or "")
                records = records_in(tree, memory, memory.records())
            yield branch, [each for each in records if each.state == "live" and not memory.in_file(each.file)]


def _is_merged(repo: Repo, branch: str, day: str) -> bool:
    """A merged branch is often deleted, so the history is asked before the branch itself."""
    if not git.has_commits(repo):
        return False
    since, name = f"--since={day}T00:00:00Z", re.escape(branch)
    merges = git.run(repo, "log", "--merges", "--format=%s", since, "HEAD", "--")
    merges += git.run(repo, "log", "--walk-reflogs", "--format=%gs", since, *_own_ref(repo), "--")
    merging = rf"(?m)^(?:Merge .*?(?:branch '(?:origin/)?{name}'|from [^/\s]+/{name}$)|Merged in {name} |merge {name}:)"
    if re.search(merging, merges):
        return True
    refs = git.run(repo, "for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes").splitlines()
    named = (ref for ref in refs if re.fullmatch(f"refs/(?:heads|remotes/[^/]+)/{name}", ref))
    return any(_has_its_work(repo, ref) for ref in named)


def _own_ref(repo: Repo) -> list[str]:
    """HEAD's own log would also have the merges into other branches."""
    here = git.current_branch(repo)
    return [f"refs/heads/{here}" if here else "HEAD"]


def _has_its_work(repo: Repo, ref: str) -> bool:
    fork = git.ask(repo, "merge-base", "HEAD", ref)
    if not fork:
        return False
    if fork == git.ask(repo, "rev-parse", ref):
        moves = git.run(repo, "log", "--walk-reflogs", "--format=%gs", ref, "--").splitlines()
        return not (moves and all(move.startswith("branch: ") for move in moves))  # or it never had any
    paths = git.run(repo, "diff", "--name-only", "-z", fork, ref, "--").split("\0")[:-1][:_MOST_PATHS]
    squashed = _patch_ids(repo, "diff", fork, ref, "--", *paths)
    commits = ("log", "--patch", "--format=medium", f"--max-count={_MOST_COMMITS}", f"{fork}..HEAD")
    # After a rebase the branch's commits are here one by one, and after a squash as one.
    is_rebased = "+" not in git.run(repo, "cherry", "HEAD", ref)
    return is_rebased or not squashed.isdisjoint(_patch_ids(repo, *commits, "--", *paths))


def _patch_ids(repo: Repo, command: str, *arguments: str) -> set[bytes]:
    patches = git.run_bytes(repo, command, "--no-ext-diff", "--no-textconv", *arguments)
    return {
        line.split()[0] for line in git.run_bytes(repo, "patch-id", "--stable", stdin=patches).splitlines()
    }
