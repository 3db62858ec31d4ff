"""`doctor`'s check that each live record's scope, and each of its checks, still bears on some file."""

import json

from ruledout.check.idle_rules import IdleRules
from ruledout.history.moved_scopes import RecentMoves
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.records.path_index import PathIndex
from ruledout.records.record import Record
from ruledout.setup.diagnosis import Findings


def check_scopes(memory: Memory, files: PathIndex, findings: Findings) -> None:
    """Find the scopes whose files have moved, which is a problem, and those that may be for files to come."""
    moves, idle = RecentMoves(memory.repo, files), IdleRules(memory.repo, files)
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
            _check_for_matches(record, files, idle, findings)
        for doubt in idle.doubts_about(record):
            findings.doubt(f"{record.file}: {doubt}")


def _check_for_matches(record: Record, files: PathIndex, idle: IdleRules, findings: Findings) -> None:
    included = [pattern for pattern in record.scope if not pattern.startswith("!")]
    if any(map(idle.is_beyond_git, included)):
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
