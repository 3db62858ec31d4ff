"""What a change introduces that a record rules out. The hook and `check` both ask here."""

from __future__ import annotations

import re

from ruledout.cache.rule_index import INFERRED, Rejections
from ruledout.ecosystems import installs
from ruledout.ecosystems.all_ecosystems import ecosystem_named
from ruledout.ecosystems.use import MANIFEST, Use
from ruledout.guard.comparison import PATTERN, Comparison, Sighting, is_meant
from ruledout.records.manifest_scope import home_of, serves
from ruledout.records.record import Record
from ruledout.records.scopes import covers
from ruledout.repo.work_tree import WorkTree
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from ruledout.cache.rule_index import Target
    from ruledout.repo.root import Repo
    from ruledout.rules.action import Change

_CHOICE = (
    r"(?m)(?:^|[.;:,] |\bwe (?:will )?)(?:use|prefer|keep|adopt|switch to|usa|usar|usamos) `?([\w@./:-]+)"
)
"""A name after `use` or the like at the start of a clause, so not after `do not use`."""


class Finding(Struct):
    record: Record
    target: str
    """The name or pattern, as the record has it."""
    kind: str
    """A kind of Use, or PATTERN."""
    path: str
    """For an install command, the folder whose manifest it changes."""
    line: int
    """0 for an install command."""
    text: str
    is_declared: bool
    """In `rejects` or `forbid`, and not only among the rejected alternatives."""
    in_scope: bool
    """False for a manifest, image or script outside the scope. Code outside it gives no finding."""

    @property
    def is_blocked(self) -> bool:
        return self.is_declared and self.in_scope and self.record.enforce == "block"


def find_in_changes(repo: Repo, records: Sequence[Record], changes: Sequence[Change]) -> list[Finding]:
    """For records that need not be in the cache. All of them are enforced, whatever their state."""
    return Engine(repo, Rejections.of(records), changes).in_files()


class Engine:
    def __init__(self, repo: Repo, rejections: Rejections, changes: Sequence[Change]) -> None:
        """The paths of `changes` are from the root."""
        self._rejections = rejections
        self._tree = WorkTree(repo, {change.path: change.after for change in changes})
        self._files = [Comparison(change, rejections) for change in changes if change.before != change.after]

    def in_files(self) -> list[Finding]:
        gains: dict[Target, list[tuple[Comparison, list[Sighting]]]] = {}
        for file in self._files:
            for target in sorted(file.targets()):
                gained = [seen for seen in file.gained(target) if not self._is_local(seen.use, file.path)]
                if gained:
                    gains.setdefault(target, []).append((file, gained))
        findings: list[Finding] = []
        for target, gainers in gains.items():
            donors = [file for file in self._files if file.had(target)]
            for record in self._rejections.records_for(target):
                findings += self._for_record(record, target, gainers, donors)
        return _distinct(findings)

    def in_install(self, use: Use, start: str) -> list[Finding]:
        """For a package that a command, run in the folder `start`, would install."""
        targets = [target for target in sorted(self._rejections.cued_by(use.name)) if is_meant(target, use)]
        if not targets:
            return []
        folder = installs.folder_changed_by(use, start, self._tree)
        if folder is None or self._is_local(use, f"{folder}/-".lstrip("/")):
            return []
        present = installs.declared_in(folder, use.ecosystem, self._tree)
        seen = Sighting(kind=use.kind, line=0, text=use.text, use=use)
        return _distinct(
            _finding(record, target, folder, seen, self._serves(folder, use, record))
            for target in targets
            if not any(is_meant(target, other) for other in present)  # else it only changes the version
            for record in self._rejections.records_for(target)
            if not _is_chosen(record, target, use)
        )

    def _for_record(
        self,
        record: Record,
        target: Target,
        gainers: list[tuple[Comparison, list[Sighting]]],
        donors: list[Comparison],
    ) -> Iterator[Finding]:
        """Leaves out what only moved: from a file that lost it, or along with the code around it."""
        donors = [file for file in donors if self._in_scope(record, file.path, file.had(target)[0])]
        losses = [seen.is_code for file in donors for seen in file.lost(target)]
        cut = {line for file in donors for line in file.lines_removed()}
        in_scope_first = sorted(gainers, key=lambda gain: not covers(record.scope, gain[0].path))
        for file, gained in in_scope_first:
            if cut and file.is_made_of(cut):
                continue
            # A name counts once in a file, however often it is used. Each match of a pattern counts.
            for group in [[seen] for seen in gained] if gained[0].kind == PATTERN else [gained]:
                if group[0].is_code in losses:
                    losses.remove(group[0].is_code)
                    continue
                for seen in group:
                    in_scope = self._in_scope(record, file.path, seen)
                    if (in_scope or not seen.is_code) and not _is_chosen(record, target, seen.use):
                        yield _finding(record, target, file.path, seen, in_scope)

    def _in_scope(self, record: Record, path: str, seen: Sighting) -> bool:
        if covers(record.scope, path):
            return True
        if seen.use is None or seen.kind != MANIFEST:
            return False
        return self._serves(home_of(path), seen.use, record)

    def _serves(self, folder: str, use: Use, record: Record) -> bool:
        return serves(
            folder, record.scope, lambda each: installs.manifests_of(each, use.ecosystem, self._tree)
        )

    def _is_local(self, use: Use | None, path: str) -> bool:
        return use is not None and ecosystem_named(use.ecosystem).is_local(use, path, self._tree)


def _is_chosen(record: Record, target: Target, use: Use | None) -> bool:
    """The record `Use ioredis, not redis` rejects one client, and names another that would count as Redis too."""
    from ruledout.ecosystems.names import is_exactly

    if use is None or is_exactly(target[1], use):
        return False
    choices = re.findall(_CHOICE, f"{record.title}\n{record.decision}".lower())
    return any(is_exactly(name.rstrip(".:"), use) for name in choices)


def _finding(record: Record, target: Target, path: str, seen: Sighting, in_scope: bool) -> Finding:
    return Finding(
        record=record,
        target=target[1],
        kind=seen.kind,
        path=path,
        line=seen.line,
        text=seen.text,
        is_declared=target[0] != INFERRED,
        in_scope=in_scope,
    )


def _distinct(findings: Iterable[Finding]) -> list[Finding]:
    """One for each record and line, in order of file and line. A declared name wins."""
    ordered = sorted(
        findings, key=lambda found: (found.path, found.line, found.record.file, found.is_declared)
    )
    return list({(found.path, found.line, found.record.file): found for found in ordered}.values())
