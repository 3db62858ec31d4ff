"""What the page needs to answer a typed path as `why PATH` does. `assets/paths.js` reads it.

Scopes are taken apart here, so the script knows nothing of their syntax.
"""

import re
from collections.abc import Sequence

from ruledout.records import scopes
from ruledout.repo import git
from ruledout.repo.root import Repo

# As `fnmatch` reads a pattern: a set in brackets, or else one character.
_STEP = re.compile(r"\[(!?+)(\]?+[^\]]*)\]|.", re.DOTALL)
_RANGE = re.compile(r"(.)(?:-(.))?", re.DOTALL)
_ANY_NUMBER = None
"""In place of a step: any number of folders in a path, or of characters in a name."""


def scope_data(scope: Sequence[str]) -> dict[str, object]:
    """Return a scope's patterns as lists of steps, and the folders at which they start."""
    return {
        "included": [list(map(_name_step, segments)) for segments in scopes.included_segments(scope)],
        "excluded": [list(map(_name_step, segments)) for segments in scopes.excluded_segments(scope)],
        "starts": sorted(scopes.fixed_folders(scope)) if scope else [],
    }


def telling_paths(repo: Repo) -> list[tuple[str, bool]]:
    """Return (path, is a folder) for the tracked paths whose spelling does not tell what they are.

    Those are the names at the top, paths with a space, folders with a dot, and files without one.
    """
    # The page gets published, and the name of a file that git does not track is private.
    try:
        files = git.list_files(repo, tracked_only=True) if repo.git_dir else []
    except git.GitError:
        return []
    folders = {folder for file in files for folder in scopes.ancestors(file)[1:-1]}
    is_folder = dict.fromkeys(files, False) | dict.fromkeys(folders, True)
    return [
        (path, is_folder[path])
        for path in sorted(is_folder)
        if "/" not in path or " " in path or is_folder[path] == ("." in path.rpartition("/")[2])
    ]


def _name_step(segment: str) -> list[object] | None:
    """Return the segment's own text, and then each of its readings as steps of one character."""
    if segment == "**":
        return _ANY_NUMBER
    readings = (_STEP.finditer(reading) for reading in scopes.readings(segment))
    return [segment, *(list(map(_character_step, steps)) for steps in readings)]


def _character_step(step: re.Match[str]) -> object:
    """Return a character, or whether a set is negated and then its ranges of code points."""
    if step[0] == "*":
        return _ANY_NUMBER
    if step[0] == "?":
        return [True]
    if step[2] is None:
        return step[0]
    ranges = ([ord(first), ord(last or first)] for first, last in _RANGE.findall(step[2]))
    return [bool(step[1]), *ranges]
