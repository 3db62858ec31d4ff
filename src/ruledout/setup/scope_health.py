"""`doctor`'s check that each live record's scope, and each of its checks, still bears on some file."""

import json
import os

from ruledout.history.moved_scopes import RecentMoves
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.records import scopes
from ruledout.records.path_index import PathIndex
from ruledout.records.record import Record
from ruledout.repo.root import Repo
from ruledout.rules.all_kinds import checks_of, kind_named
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
            continue
        if record.scope:
            _check_for_matches(memory.repo, record, files, findings)
        if not record.flaws:  # which may keep its checks from being read at all
            _check_languages(record, files, findings)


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


def _check_languages(record: Record, files: PathIndex, findings: Findings) -> None:
    """Find the checks that fit none of the files in scope, such as a JavaScript pattern among TypeScript."""
    for rule in checks_of(record) if not record.flaws else ():
        kind = kind_named(rule.kind)
        if files.has_match(rule.scope) and not any(
            kind.bears_on(rule, path) for path in files.matches(rule.scope)
        ):
            findings.doubt(
                tr(
                    "{file}: no file in its scope is in the language of the check `{check}`, so that stops "
                    "nothing yet. Correct `language` or the scope, unless such files are still to come.",
                    file=record.file,
                    check=kind.describe(rule),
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
