"""Add a `Decision:` trailer to a commit message for each record that the commit adds or changes."""

import os
import re
from functools import cache
from pathlib import Path

from ruledout.history.commit_log import TRAILER, trailer_ids
from ruledout.memory.memory import open_memory
from ruledout.records.folders import is_record_name
from ruledout.repo import git
from ruledout.repo.files import write_text
from ruledout.repo.root import Repo, find_repo
from ruledout.repo.state import worktree_dir

# While one of these exists, what is staged is the work of other commits.
_REPLAYING = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD")
_SCISSORS = re.compile(rb"^\S+ -{24} >8 -{24}", re.MULTILINE)


def before_editing(repo: Repo, message_file: Path, source: str) -> None:
    """Add the trailers to a message that is already written, and leave any other to `after_editing`.

    Git aborts on an empty message or an untouched template, which a trailer would prevent.
    """
    _unedited(repo).unlink(missing_ok=True)
    if source == "merge" or not (ids := _staged_ids(repo)):
        return
    words = _own_words(repo, message_file)
    if words and source != "template":
        _add(repo, message_file, ids, words)
    else:
        write_text(str(_unedited(repo)), words)


def after_editing(repo: Repo, message_file: Path) -> None:
    """Add the trailers that had to wait, if the user has written a message."""
    if not _unedited(repo).exists():
        return
    before = _unedited(repo).read_bytes().decode()
    _unedited(repo).unlink()
    words = _own_words(repo, message_file)
    if words and words != before:
        _add(repo, message_file, _staged_ids(repo), words)


def _unedited(repo: Repo) -> Path:
    return Path(worktree_dir(repo), "unedited-message")


def _staged_ids(repo: Repo) -> list[str]:
    if not repo.git_dir or any(Path(repo.git_dir, name).exists() for name in _REPLAYING):
        return []
    staged = git.run(repo, "diff", "--cached", "--name-only", "--no-relative", "-z", "--diff-filter=AMR")
    memory_at = cache(lambda root: open_memory(find_repo(root), patience_seconds=10))
    ids = []
    for name in staged.split("\0"):
        if is_record_name(name):
            path = os.path.join(repo.git_top or repo.root, name)
            memory = memory_at(find_repo(os.path.dirname(path)).root)  # a package may keep its own store
            if record := memory.in_file(memory.repo.relative(path) or ""):
                ids.append(record.id)
    return ids


def _own_words(repo: Repo, message_file: Path) -> str:
    """Return the message without what git disregards when it asks whether there is one."""
    above_the_diff = _SCISSORS.split(message_file.read_bytes())[0]
    stripped = git.run_bytes(repo, "stripspace", "--strip-comments", stdin=above_the_diff)
    return re.sub(r"(?m)^Signed-off-by: .*", "", stripped.decode(errors="replace")).strip()


def _add(repo: Repo, message_file: Path, ids: list[str], words: str) -> None:
    named = trailer_ids(words)
    trailers = [f"--trailer={TRAILER}: {record_id}" for record_id in ids if record_id not in named]
    if not trailers:
        return
    if not message_file.read_bytes().endswith(b"\n"):  # older gits would join the trailer to the subject
        with message_file.open("ab") as file:
            file.write(b"\n")
    placing = ("--no-divider", "--where=end", "--if-exists=addIfDifferent", "--if-missing=add")
    git.run(repo, "interpret-trailers", "--in-place", *placing, *trailers, "--", str(message_file))
