"""The one door to git. Every call names its repository, and a failure is raised, never taken for an answer.

Put `--end-of-options` before a ref that comes from outside, and `--` before paths.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.repo import programs
from ruledout.repo.files import is_broken_pipe
from ruledout.repo.root import Repo
from ruledout.struct import Struct
from ruledout.text.late_regex import late

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

# So that the output does not depend on the user's settings.
_SETTINGS = (
    "core.quotePath=false",
    "color.ui=false",
    "log.showSignature=false",
    "i18n.logOutputEncoding=UTF-8",
    "core.fsmonitor=false",
)
_WRITE_NOTHING = "--no-optional-locks"
_FOR_OUR_OWN_INDEX = (
    "core.untrackedCache=true",
    "status.showUntrackedFiles=all",  # or git would not use that cache
    "core.splitIndex=false",
    f"core.hooksPath={os.devnull}",  # writing an index runs a hook
)
# Git sets these for its hooks and aliases. They would send it to another repository, or change its output.
_MISLEADING_VARIABLE = late(
    "GIT_(DIR|COMMON_DIR|(IMPLICIT_)?WORK_TREE|INDEX_FILE|PREFIX|NAMESPACE|CONFIG|(ALTERNATE_)?OBJECT_.*"
    "|QUARANTINE_PATH|GRAFT_FILE|SHALLOW_FILE|REPLACE_REF_BASE|CEILING_DIRECTORIES|ATTR_SOURCE"
    "|.*_PATHSPECS|EXTERNAL_DIFF|DIFF_OPTS|FLUSH|REDIRECT_.*)"
)
_NO_ANSWER = 1
"""The exit code of `grep`, `config`, `merge-base`, `rev-parse --verify --quiet` and the like for "none"."""

_trusted: set[str | None] = set()
"""The git directories that git has agreed to use."""


class GitError(RuledoutError):
    """Git is missing, or could not do what it was asked."""


class Pipes(Struct):
    stdin: IO[bytes]
    stdout: IO[bytes]


def run_bytes(repo: Repo, *arguments: str, stdin: bytes = b"") -> bytes:
    """Return what a git command prints. Any exit code but 0 raises GitError."""
    done = _finish(repo, _command(repo, arguments), stdin)
    if done.returncode:
        raise _failure(arguments, done.stderr)
    return done.stdout


def begin(repo: Repo, *arguments: str, own_index: str = "", remember: bool = False) -> Callable[[], bytes]:
    """Start a git command, and return what waits for it and then answers as `run_bytes` does.

    `own_index` is a copy of the index. With `remember`, git writes to it which folders it has searched.
    """
    command, environment = _command(repo, arguments), _environment(repo)
    if own_index:
        at = command.index(_WRITE_NOTHING)
        settings = [part for setting in _FOR_OUR_OWN_INDEX for part in ("-c", setting)]
        command[at : at + 1] = settings if remember else [*settings, _WRITE_NOTHING]
        environment["GIT_INDEX_FILE"] = own_index
    pipes = {"stdin": programs.PIPE, "stdout": programs.PIPE, "stderr": programs.PIPE}
    with _as_git_error():
        process = programs.start(command, cwd=repo.root, env=environment, **pipes)

    def wait() -> bytes:
        stdout, stderr = process.communicate()
        if process.returncode:
            raise _failure(arguments, stderr)
        return stdout

    return wait


def run(repo: Repo, *arguments: str) -> str:
    """Return what a git command prints, as text."""
    return run_bytes(repo, *arguments).decode(errors="replace")


def ask(repo: Repo, *arguments: str) -> str:
    """Return the answer to a question that may have none: then it is empty. A failure raises GitError.

    Outside git there is no answer. Before the first commit `log` fails, so ask `has_commits` first.
    """
    if not repo.git_dir and "--no-index" not in arguments:
        return ""
    done = _finish(repo, _command(repo, arguments))
    has_no_answer = done.returncode == _NO_ANSWER and not re.search(rb"(?m)^(error|fatal):", done.stderr)
    if done.returncode and not has_no_answer:
        raise _failure(arguments, done.stderr)
    return done.stdout.decode(errors="replace").rstrip("\n")


@contextmanager
def stream(repo: Repo, *arguments: str) -> Iterator[Pipes]:
    """Talk to a git command while it runs. If it failed, leaving the block raises GitError.

    The caller may stop reading early, which ends the command.
    """
    import tempfile  # slow to import, and a hook seldom streams

    command = _command(repo, arguments)
    with tempfile.TemporaryFile() as stderr:  # a pipe that nobody reads could fill up and stall git
        with _as_git_error():
            pipes = {"stdin": programs.PIPE, "stdout": programs.PIPE, "stderr": stderr}
            process = programs.start(command, cwd=repo.root, env=_environment(repo), **pipes)
        assert process.stdin and process.stdout  # noqa: PT018
        try:
            try:
                yield Pipes(stdin=process.stdin, stdout=process.stdout)
                process.stdin.close()
            except OSError as error:
                if not is_broken_pipe(error):  # else git has ended, and its exit code tells how
                    raise
            has_failed = not process.stdout.read(1) and process.wait() != 0
        finally:
            with suppress(OSError), process:
                process.kill()
        if has_failed:
            stderr.seek(0)
            raise _failure(arguments, stderr.read())


def current_branch(repo: Repo) -> str:
    """Return the branch's name. It is empty on a detached HEAD, and outside git."""
    return ask(repo, "branch", "--show-current")


def has_commits(repo: Repo) -> bool:
    """Tell whether there is any history to read."""
    if ask(repo, "rev-parse", "--verify", "--quiet", "HEAD"):
        return True
    current_branch(repo)  # raises for a damaged branch, which is not the same as a new one
    return False


def is_committed(repo: Repo, path: str) -> bool:
    """Tell whether the last commit has this path."""
    return has_commits(repo) and bool(run(repo, "ls-tree", "HEAD", "--", path))


def is_shallow(repo: Repo) -> bool:
    """Tell whether the clone lacks the older part of its history."""
    return ask(repo, "rev-parse", "--is-shallow-repository") == "true"


def blame(repo: Repo, *arguments: str) -> str:
    """Return what `git blame` prints, with or without the user's list of commits to pass over."""
    try:
        return run(repo, "blame", *arguments)
    except GitError:  # `blame.ignoreRevsFile` is often set for every repository, and few have that file
        return run(repo, "blame", "--no-ignore-revs-file", *arguments)


def ignored(repo: Repo, files: Iterable[str]) -> list[str]:
    """Return the files that `git add` would pass over. They need not exist yet."""
    paths = [f"./{file}" for file in files]
    if not repo.git_dir or not paths:
        return []
    # With the index, git would refuse to look at a path inside a submodule.
    matched = ask(repo, "--no-literal-pathspecs", "check-ignore", "--no-index", "--", *paths)
    found = [path.removeprefix("./") for path in matched.splitlines()]
    tracked = run(repo, "ls-files", "-z", "--", *found).split("\0") if found else []
    return [file for file in found if file not in tracked]


def list_files(repo: Repo, *, tracked_only: bool = False) -> list[str]:
    """Return every file from the root that git tracks or does not ignore; outside git, every visible one."""
    if repo.git_dir:
        others = () if tracked_only else ("--others", "--exclude-standard")
        listed = run(repo, "ls-files", "-z", "--cached", *others)
        return sorted({name for name in listed.split("\0") if name})
    found: list[str] = []
    for folder, children, names in os.walk(repo.root):
        children[:] = [child for child in children if not child.startswith(".") and child != "node_modules"]
        prefix = folder[len(repo.root) + 1 :].replace(os.sep, "/")
        found += (f"{prefix}/{name}" if prefix else name for name in names)
    return sorted(found)


def _command(repo: Repo, arguments: tuple[str, ...]) -> list[str]:
    """Return the whole command line. Left to search, git takes any folder with HEAD, objects and refs."""
    place = [f"--git-dir={os.devnull}"]
    if repo.git_dir:
        _require_trust(repo)
        place = [f"--git-dir={repo.git_dir}", f"--work-tree={repo.git_top}"]
    settings = [part for setting in _SETTINGS for part in ("-c", setting)]
    return ["git", *place, "--literal-pathspecs", _WRITE_NOTHING, *settings, *arguments]


def _require_trust(repo: Repo) -> None:
    """Let git find the repository once, from its top: it applies `safe.directory` only to what it finds."""
    if repo.git_dir in _trusted:
        return
    arguments = ("rev-parse", "--git-dir")
    done = _finish(repo.but(root=repo.git_top), ["git", *arguments])
    if done.returncode:
        raise _failure(arguments, done.stderr)
    _trusted.add(repo.git_dir)


def _finish(repo: Repo, command: list[str], stdin: bytes = b"") -> programs.CompletedProcess[bytes]:
    with _as_git_error():
        return programs.run(command, cwd=repo.root, env=_environment(repo), stdin=stdin)


def _environment(repo: Repo) -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if not _MISLEADING_VARIABLE.fullmatch(name)}
    if index := _index_being_committed(repo):
        kept["GIT_INDEX_FILE"] = index
    return {**kept, "LANGUAGE": "en"}  # `ask` tells an error from a warning by git's own word for it


def _index_being_committed(repo: Repo) -> str | None:
    """Return the index that git named for its hook, unless it belongs to another repository or worktree."""
    named = os.environ.get("GIT_INDEX_FILE")
    if not named or not repo.git_top or not repo.git_dir:
        return None
    index = os.path.realpath(os.path.join(repo.git_top, named))  # hooks start at the top
    folder = os.path.dirname(index)
    is_anothers = folder != os.path.realpath(repo.git_dir) and os.path.exists(os.path.join(folder, "HEAD"))
    return index if os.path.isfile(index) and not is_anothers else None


def _failure(arguments: tuple[str, ...], stderr: bytes) -> GitError:
    subcommand = next(word for word in arguments if not word.startswith("-"))
    cause = stderr.decode(errors="replace").strip()
    return GitError(tr("git {command} failed: {cause}", command=subcommand, cause=cause))


@contextmanager
def _as_git_error() -> Iterator[None]:
    try:
        yield
    except programs.ProgramError as error:
        raise GitError(str(error)) from None
