"""`doctor`'s check that each pattern of a live record's scope still names some file."""

import json
import os

from ruledout.history.moved_scopes import RecentMoves
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.records import scopes
from ruledout.records.path_index import PathIndex
from ruledout.records.record import Record
from ruledout.repo.root import Repo
from ruledout.setup.diagnosis import Findings


def check_scopes(memory: Memory, files: PathIndex, findings: Findings) -> None:
    """Find the scopes whose files have moved, which is a problem, and those that may be for files to come."""
    moves = RecentMoves(memory.repo, files)
    for record in memory.records("live"):
        if moved := moves.follow(record.scope):
            findings.problems.append(
                tr(
                    "{file}: files of its scope ({scope}) have moved, so it no longer governs them. "
                    "Write `scope: {new_scope}`.",
                    file=record.file,
                    scope=", ".join(record.scope),
                    new_scope=json.dumps(moved, ensure_ascii=False),
                )
            )
        elif record.scope:
            _check_for_matches(memory.repo, record, files, findings)


def _check_for_matches(repo: Repo, record: Record, files: PathIndex, findings: Findings) -> None:
    included = [pattern for pattern in record.scope if not pattern.startswith("!")]
    if any(_is_beyond_git(repo, pattern, files) for pattern in included):
        return
    if not files.has_match(record.scope):
        findings.doubt(
            tr(
                "{file}: its scope ({scope}) matches no file, so it governs nothing yet. "
                "Correct the scope, unless those files are still to come.",
                file=record.file,
                scope=", ".join(record.scope),
            )
        )
    elif empty := [pattern for pattern in included if not files.has_match([pattern])]:
        findings.doubt(
            tr(
                "{file}: a part of its scope ({patterns}) matches no file. "
                "Correct that part, unless those files are still to come.",
                file=record.file,
                patterns=", ".join(empty),
            )
        )


def _is_beyond_git(repo: Repo, pattern: str, files: PathIndex) -> bool:
    """Tell whether the pattern starts at something on disk that git does not list: ignored, or in a submodule."""
    for start in scopes.fixed_folders([pattern]) - {""}:
        path = repo.path(start)
        holds_something = os.path.isfile(path) or any(names for _, _, names in os.walk(path))
        is_listed = files.has_match([f"{start}/*"] if os.path.isdir(path) else [start])
        if holds_something and not is_listed:
            return True
    return False
