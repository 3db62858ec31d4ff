"""Check a branch against every store that applies, and join what they say into one result."""

import os
import posixpath
from collections.abc import Iterator

from ruledout.cache import queries
from ruledout.check.branch import Branch
from ruledout.check.committed_records import submodules_with_records
from ruledout.check.differences import is_code
from ruledout.check.exceptions import faults_in, read_exceptions
from ruledout.check.result import Entry, RecordChange, Result, gravity
from ruledout.check.verdicts import SecondOpinion, StoreCheck, Verdicts
from ruledout.errors import RuledoutError
from ruledout.locales.translation import speak, tr, tr_n
from ruledout.memory.memory import Memory, open_memory
from ruledout.records.record import STATES, Record
from ruledout.records.scopes import ancestors
from ruledout.repo.root import ROOT_MARKERS
from ruledout.text.quoting import quoted


def check_branch(stores: list[Branch], memory: Memory, *, strict: bool, ask: SecondOpinion | None) -> Result:
    """Check the changes below the first store, whose records `memory` holds."""
    home = stores[0]
    exceptions = read_exceptions(home.top, home.base)
    joined = _Joined(home, strict=strict)
    for store in stores:
        try:
            records = memory if store is home else open_memory(store.repo)
        except RuledoutError as error:
            speak(memory.config.lang)
            joined.errors.append(joined.placed(store, str(error)))
            continue
        speak(memory.config.lang)  # opening a store sets the language to its own
        joined.add_faults(store, records)
        joined.add_verdicts(store, StoreCheck(records, store, home.folder, exceptions).verdicts(ask))
        if store is not home:
            records.close()
    joined.warnings += faults_in(exceptions, joined.known_names)
    return joined.result()


class _Joined:
    """Gathers the stores' verdicts, with paths that start at the first store. Two stores may read one file."""

    def __init__(self, home: Branch, *, strict: bool) -> None:
        self._home = home
        self.warnings: list[str] = []
        self.errors: list[str] = []
        self._gaps = self.errors if strict else self.warnings
        """What may hide a contradiction."""
        self.known_names: set[str] = set()
        self._entries: dict[str, Entry] = {}
        self._record_changes: dict[str, RecordChange] = {}
        self._causes: dict[str, str] = {}
        self._suspects: dict[str, set[str]] = {}
        self._expired: dict[str, set[tuple[str, int]]] = {}

    def add_faults(self, store: Branch, memory: Memory) -> None:
        """Note what keeps the store's records from being read, or from working."""
        if not os.path.isdir(store.repo.root):  # deleted or not checked out, so git's copies are all there is
            return
        missing = memory.missing_stores()
        self._gaps += (self.placed(store, each.message) for each in missing)
        self._add_dropped_submodules(store, memory, [each.folder for each in missing])
        for problem in memory.unreadable():
            self._gaps.append(self.placed(store, tr("A record cannot be read: {problem}", problem=problem)))
        for folder in memory.config.shared:
            if not any(queries.files_starting(memory.db, f"{folder}/", state) for state in STATES):
                self.warnings.append(
                    tr("{folder}: holds no record. Check that it is the right folder.", folder=folder)
                )
        for flaw in memory.flaws():
            self.warnings.append(self.placed(store, tr("Part of a record has no effect: {flaw}", flaw=flaw)))

    def _add_dropped_submodules(self, store: Branch, memory: Memory, explained: list[str]) -> None:
        """Note the base's records that cannot be read, because the branch drops the submodule that holds them."""
        for submodule in submodules_with_records(store.base_tree, memory):
            is_explained = any(submodule in ancestors(folder) for folder in explained)
            if is_explained or os.path.lexists(store.repo.path(f"{submodule}/.git")):
                continue
            if submodule in store.index.submodules:
                cure = tr("Run `git submodule update --init {folder}`.", folder=quoted(submodule))
            else:
                cure = tr("Restore it, or remove it in a branch that changes no code.")
            cause = tr(
                "{folder}: the base reads records from this submodule, which is not here, so they were not checked.",
                folder=submodule,
            )
            hides_code = any(is_code(path) for path in store.paths if path not in ROOT_MARKERS)
            (self._gaps if hides_code else self.warnings).append(self.placed(store, f"{cause} {cure}"))

    def add_verdicts(self, store: Branch, verdicts: Verdicts) -> None:
        self.known_names |= verdicts.known_names
        if verdicts.failure:
            self.errors.append(verdicts.failure)
        for entry in verdicts.entries:
            self._add_entry(self._relocated(store, entry))
        for change in verdicts.record_changes:
            record = self._record(store, change.record)
            self._record_changes.setdefault(record.file, change.but(record=record))
        for unread in verdicts.unread:
            path = self._path(store, unread.path)
            self._causes.setdefault(path, unread.cause.rstrip("."))
            self._suspects.setdefault(path, set()).update(record.id for record in unread.suspects)
        for finding in verdicts.expired:
            places = self._expired.setdefault(self._path(store, finding.record.file), set())
            places.add((self._path(store, finding.path), finding.line))

    def placed(self, store: Branch, message: str) -> str:
        """Say which store a message is about, since its paths and commands start there."""
        if store is self._home:
            return message
        return tr("In `{folder}`: {message}", folder=self._path(store, ""), message=message)

    def result(self) -> Result:
        for message, is_suspect in self._unread_files():
            (self._gaps if is_suspect else self.warnings).append(message)
        entries = sorted(self._entries.values(), key=gravity)
        found = {(line.path, line.line) for entry in entries for line in entry.findings}
        return Result(
            base=self._home.base.name,
            is_staged=self._home.is_staged,
            changed_files=len(self._home.changes),
            unread_files=len(self._causes),
            entries=entries,
            record_changes=list(self._record_changes.values()),
            expired_contradicted=len([places for places in self._expired.values() if places - found]),
            warnings=list(dict.fromkeys(self.warnings)),
            errors=list(dict.fromkeys(self.errors)),
        )

    def _unread_files(self) -> Iterator[tuple[str, bool]]:
        for path, cause in self._causes.items():
            if suspects := sorted(self._suspects[path]):
                message = tr_n(
                    "{path} was not checked: {cause}. Its new text names what {ids} rules out. "
                    "Make it readable, or add `Decision-Exception: {ids} <reason>` to a commit message.",
                    "{path} was not checked: {cause}. Its new text names what these records rule out: {ids}. "
                    "Make it readable, or add `Decision-Exception: ID <reason>` for each to a commit message.",
                    len(suspects),
                    path=path,
                    cause=cause,
                    ids=", ".join(suspects),
                )
            else:
                message = tr("{path} was not checked: {cause}.", path=path, cause=cause)
            yield message, bool(suspects)

    def _add_entry(self, entry: Entry) -> None:
        other = self._entries.get(entry.record.file)
        if other is None or gravity(entry) < gravity(other):
            self._entries[entry.record.file] = entry
        elif other.verdict == entry.verdict:
            other.findings += tuple(line for line in entry.findings if line not in other.findings)

    def _relocated(self, store: Branch, entry: Entry) -> Entry:
        if store is self._home:
            return entry
        return entry.but(
            record=self._record(store, entry.record),
            root=self._path(store, ""),
            files=tuple(self._path(store, path) for path in entry.files),
            findings=tuple(
                line.but(path=line.path and self._path(store, line.path)) for line in entry.findings
            ),
        )

    def _record(self, store: Branch, record: Record) -> Record:
        if os.path.isabs(record.file):  # in a shared folder
            return record
        return record.but(file=self._path(store, record.file))

    def _path(self, store: Branch, path: str) -> str:
        return posixpath.relpath(posixpath.join("/", store.folder, path), f"/{self._home.folder}")
