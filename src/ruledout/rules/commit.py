"""`commit`: staging or committing a file."""

from __future__ import annotations

from ruledout.locales.translation import tr
from ruledout.rules.kind import Rule, Sighting
from ruledout.rules.paths import PathKind, sightings
from ruledout.rules.subjects import Run, Subject, Work
from ruledout.rules.wakers import Waker, by_globs, by_program

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class Commit(PathKind):
    def wakers(self, rule: Rule) -> Iterable[Waker]:
        return [*by_globs(rule.globs), *(by_program("git", verb) for verb in ("add", "stage", "commit"))]

    def find(self, rule: Rule, subject: Subject) -> Iterable[Sighting]:
        if isinstance(subject, Work) and subject.of != "turn":
            return sightings(rule, [*subject.created, *subject.edited])
        if isinstance(subject, Run) and subject.command.program == "git":
            from ruledout.shell.staging import files_staged

            run = subject
            return sightings(
                rule, run.once("staged", lambda: files_staged(run.command, run.earlier, run.cwd, run.tree))
            )
        return ()

    def describe(self, rule: Rule) -> str:
        return tr("staging or committing `{paths}`", paths=rule.value)


KIND = Commit()
