"""Find, for each run of a file's lines, the commit that wrote it, and the records behind that commit."""

import re

from ruledout.cache import citations
from ruledout.errors import RuledoutError
from ruledout.history import commit_log, links
from ruledout.history.links import Commit
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.repo import git
from ruledout.repo.files import MEGABYTE, read_bytes, why_unreadable
from ruledout.struct import Struct
from ruledout.text.quoting import quoted

_LARGEST_FILE = 8 * MEGABYTE
_LINE = re.compile(r"^([0-9a-f]{40,64}) \d+ (\d+)", re.MULTILINE)


class Run(Struct):
    """Neighbouring lines that one commit wrote."""

    start: int
    end: int
    text: str
    """Its first line that is not blank."""
    commit: Commit | None
    """None for lines that are not committed."""


def blame(memory: Memory, path: str, wanted: tuple[int, int] | None, *, include_hidden: bool) -> list[Run]:
    """Return the runs of the `wanted` lines, first to last, or of the whole file."""
    lines = _lines(memory, path)
    first, last = wanted or (1, len(lines))
    if wanted and first > len(lines):
        raise RuledoutError(
            tr("{path}: has no line {line}; it ends at line {last}.", path=path, line=first, last=len(lines))
        )
    last = min(last, len(lines))
    hashes = _hash_by_line(memory, path, first, last) if lines else {}
    found = links.commits_named(memory, set(hashes.values()), _merged_by(memory, path))
    if not include_hidden:
        found = links.in_sight(memory, found)
    commits = {each.commit: each for each in found}
    runs: list[Run] = []
    for number in range(first, last + 1):
        commit = commits.get(hashes.get(number, ""))
        if not runs or runs[-1].commit is not commit:
            runs.append(Run(start=number, end=number, text="", commit=commit))
        runs[-1].end = number
        runs[-1].text = runs[-1].text or lines[number - 1].decode(errors="replace").strip()
    return runs


def _lines(memory: Memory, path: str) -> list[bytes]:
    try:
        content = read_bytes(memory.repo.inside(path), _LARGEST_FILE)
    except OSError as error:
        raise RuledoutError(f"{path}: {why_unreadable(error)}") from None
    except ValueError as error:
        raise RuledoutError(
            tr(
                "{path}: {cause}. Try `ruledout why {typed}`.",
                path=path or ".",
                cause=error,
                typed=quoted(path or "."),
            )
        ) from None
    return content.removesuffix(b"\n").split(b"\n") if content else []


def _hash_by_line(memory: Memory, path: str, first: int, last: int) -> dict[int, str]:
    if not memory.repo.git_dir:
        raise RuledoutError(
            tr(
                "{folder}: is not a git repository. Try `ruledout why {path}`.",
                folder=memory.repo.root,
                path=quoted(path),
            )
        )
    try:
        porcelain = git.blame(memory.repo, "--porcelain", f"-L{first},{last}", "--", path)
    except git.GitError:
        if git.is_committed(memory.repo, path):
            raise
        return {}  # a new file
    return {int(number): commit for commit, number in _LINE.findall(porcelain) if commit.strip("0")}


def _merged_by(memory: Memory, path: str) -> dict[str, str]:
    """Map commits to their pull requests, for the cited ones whose merge commit blame passes over."""
    cited = citations.pull_requests(memory.db)
    if not cited or not git.has_commits(memory.repo):
        return {}
    merges = git.run(memory.repo, "log", "-z", "--merges", "--first-parent", "--format=%H%n%B", "--", path)
    merged_by: dict[str, str] = {}
    for entry in merges.split("\0"):
        merge, _, message = entry.partition("\n")
        if (number := commit_log.pull_request_of(message)) and number in cited:
            merged_by |= dict.fromkeys(git.run(memory.repo, "rev-list", f"{merge}^..{merge}").split(), number)
    return merged_by
