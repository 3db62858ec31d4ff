"""The repository's records as they stand today. Every door asks here."""

from __future__ import annotations

import os
import time

from ruledout.cache import database, queries
from ruledout.cache.snapshot import Snapshot, has_new_facts, is_current, read_snapshot, seems_current
from ruledout.errors import RuledoutError
from ruledout.locales.translation import speak, tr, tr_n
from ruledout.records.record import STATES, Record, State, was_once_live
from ruledout.repo import clock
from ruledout.repo.config import Config
from ruledout.repo.root import Repo, real_path, with_slashes
from ruledout.repo.stamps import stamp
from ruledout.repo.state import personal_views

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Literal

    from ruledout.cache.database import Connection
    from ruledout.memory.missing_stores import MissingStore
    from ruledout.records.folders import Folders

    Care = Literal["quick", "known files", "full"]
    """How a large store is checked: by its folders alone, by each file that it had too, or by listing it again."""

_CANDIDATES_NAMED = 8


class StaleCache(Exception):  # noqa: N818
    """After the quick check, a record turned out to have changed. Refresh, and ask again."""


class CacheNotReady(RuledoutError):  # noqa: N818
    def __init__(self) -> None:
        super().__init__(tr("The records are still being indexed. Try again in a moment."))


class Memory:
    """One repository's cache, with the look-ups that give records. `open_memory` makes one."""

    db: Connection
    _snapshot: Snapshot

    def __init__(self, repo: Repo, patience_seconds: float) -> None:
        self.repo = repo
        self.today = clock.today()
        self._patience = patience_seconds
        self._path = database.cache_path(repo)
        self._is_connected = self._is_quick = False

    @property
    def config(self) -> Config:
        return self._snapshot.config

    @property
    def layout(self) -> Folders:
        return self._snapshot.folders

    @property
    def version(self) -> str:
        """Return a text that changes whenever a record's file does."""
        return str(self._snapshot.digest)

    def refresh(self, care: Care = "full") -> None:
        """Check the cache against the files. A damaged one is rebuilt; an unwritable one is kept in memory."""
        for is_second_try in (False, True):
            try:
                if is_second_try:
                    database.discard(self._path)
                if not self._is_connected:
                    self.db, self._is_connected = database.connect(self._path, self._patience), True
                return self._bring_up_to_date(care)
            except (OSError, *database.DAMAGE) as error:
                self.close()
                cause = getattr(error, "sqlite_errorname", "")
                if cause.startswith("SQLITE_BUSY"):
                    raise CacheNotReady from None
                if cause.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR")):
                    break
        self.db, self._is_connected = database.connect_in_memory(self._path), True
        return self._bring_up_to_date("full")

    def rebuild(self) -> None:
        """Build the cache afresh, after a query came upon damage."""
        self.close()
        database.discard(self._path)
        self.refresh()

    def close(self) -> None:
        if self._is_connected:
            self.db.close()
        self._is_connected = False

    def _bring_up_to_date(self, care: Care) -> None:
        snapshot, quick = read_snapshot(self.db, self.repo), care == "quick"
        self._is_quick = bool(quick and snapshot and seems_current(snapshot, self.today))
        rejudge = bool(snapshot and not quick and has_new_facts(self.repo, snapshot))
        if not snapshot or rejudge or not (self._is_quick or self._is_current(snapshot, care)):
            from ruledout.cache.refresh import step

            give_up_at = time.monotonic() + self._patience
            while not (snapshot := step(self.db, self.repo, self.today, rejudge=rejudge)):
                if time.monotonic() > give_up_at:
                    raise CacheNotReady
        self._snapshot = snapshot
        speak(self.config.lang)

    def _is_current(self, snapshot: Snapshot, care: Care) -> bool:
        return is_current(self.db, self.repo, snapshot, self.today, trusts_folders=care == "known files")

    def records(self, *states: State) -> list[Record]:
        """Return the records in these states, or in any. Newest first."""
        return self.load(queries.in_states(self.db, states or STATES))

    def load(self, rows: Iterable[int]) -> list[Record]:
        """Return the records at the cache's rows, as a list."""
        return list(self.by_row(rows).values())

    def by_row(self, rows: Iterable[int]) -> dict[int, Record]:
        """Return the records at the cache's rows, in the order given."""
        rows = list(rows)
        found = queries.records_at(self.db, rows) if rows else {}
        if self._is_quick:
            for record, stamp_when_read in found.values():
                if database.packed(stamp(self.repo.path(record.file))) != stamp_when_read:
                    raise StaleCache
        return {row: found[row][0] for row in rows if row in found}

    def get(self, record_id: str) -> Record | None:
        return next(iter(self.with_id(record_id)), None)

    def with_id(self, record_id: str) -> list[Record]:
        """Return every record with this id, a live one first. Two stores or branches may share one."""
        return self.load(queries.with_id(self.db, record_id))

    def link_to(self, record: Record) -> str:
        """Return its id, or its file where another record has the same id."""
        return record.id if len(self.with_id(record.id)) == 1 else record.file

    def in_file(self, file: str) -> Record | None:
        return next(iter(self.load(queries.in_file(self.db, file))), None)

    def resolve(self, fragment: str, *, live_only: bool = False) -> Record:
        """Return the one record that an id, a file, or a part of an id or title names."""
        rows = _rows_named(fragment, queries.names(self.db, ("live",) if live_only else STATES))
        if not rows:
            message = tr("No record matches `{name}`. `ruledout list` shows their ids.", name=fragment)
            if not self.repo.is_personal and personal_views([self.repo]):
                message += " " + tr("A personal record is found only with --user.")
            raise RuledoutError(message)
        records = self.load(rows[:_CANDIDATES_NAMED])
        # An addition that was turned down has its record's title for good, and must not hide it.
        meant = [each for each in records if not (each.amends and each.state == "retired")] or records
        if len(meant) > 1 or len(rows) > len(records):
            raise RuledoutError(_ask_which(fragment, records, len(rows)))
        return meant[0]

    def ids(self) -> list[str]:
        return queries.ids(self.db)

    def count(self, state: State) -> int:
        return queries.count(self.db, state)

    def folders(self) -> list[str]:
        return list(self.layout)

    def name_of(self, path: str) -> str | None:
        """Return an absolute path as a record's `file` would have it, or None if no record could lie there."""
        for folder in filter(os.path.isabs, self.layout):
            real = with_slashes(real_path(path)) if "\0" not in path else ""
            if f"{real}/".startswith(f"{folder}/"):
                return real
        return self.repo.relative(path)

    def hidden_files(self) -> dict[str, str]:
        """Return file -> id for what an agent must not read: expired files, which say that they are live."""
        return {record.file: record.id for record in self.records("expired")}

    def problems(self) -> list[str]:
        """Return one message for each folder of records that is missing, and each file that cannot be read."""
        return [store.message for store in self.missing_stores()] + self.unreadable()

    def unreadable(self) -> list[str]:
        """Return one message for each file that cannot be read."""
        return queries.problems(self.db)

    def missing_stores(self) -> list[MissingStore]:
        """Return the folders of records that should be here and are not. In a sparse checkout this runs git."""
        from ruledout.memory.missing_stores import missing_stores  # of the hooks, only a session's start asks

        return missing_stores(self.repo, self.config, self.layout)

    def version_warnings(self) -> list[str]:
        """Return a message if the config's `requires` asks for another ruledout, or cannot be read."""
        if self.config.unmet_requirement is None:
            return []
        from ruledout.repo.required_version import complaint  # slow to import, and rarely needed

        message = complaint(self.config.unmet_requirement)
        return [message] if message else []

    def flawed_files(self) -> list[str]:
        """Return the files of the live records that have a flaw."""
        return queries.live_flawed_files(self.db)

    def flaws(self) -> list[str]:
        """Return one message for each part of a live or proposed record that cannot do what it says."""
        return [
            f"{record.file}: {flaw}" for record in self.load(queries.flawed(self.db)) for flaw in record.flaws
        ]

    def successor_in_force(self, record: Record) -> Record | None:
        """Return the live record that ends a superseded one's chain. Without one, the old title is hidden."""
        if not was_once_live(record):
            return None
        pending, seen = list(record.superseded_by), {record.id}
        for record_id in pending:
            if record_id not in seen and (successor := self.get(record_id)):
                if successor.state == "live":
                    return successor
                seen.add(record_id)
                pending += successor.superseded_by
        return None


def open_memory(repo: Repo, *, care: Care = "full", patience_seconds: float = 300) -> Memory:
    """Return the records as they stand. After the quick check, StaleCache may be raised."""
    memory = Memory(repo, patience_seconds)
    memory.refresh(care)
    return memory


def _rows_named(fragment: str, names: list[tuple[int, str, str, str]]) -> list[int]:
    """Return the rows that the fragment names in the most exact way that names any."""
    wanted = fragment.strip().replace("\\", "/").removeprefix("./").casefold()
    if not wanted:
        return []
    as_file = (f"/{wanted}", f"/{wanted}.md")
    named = [
        (row, id_.casefold(), f"/{file.casefold()}", title.casefold()) for row, id_, file, title in names
    ]
    return (
        [row for row, id_, _, _ in named if wanted == id_]
        or [row for row, _, file, _ in named if file in as_file]
        or [row for row, _, file, _ in named if file.endswith(as_file)]
        or [row for row, id_, _, _ in named if id_.isdecimal() and id_.lstrip("0") == wanted.lstrip("0")]
        or [row for row, id_, file, _ in named if wanted in id_ or wanted in file.rpartition("/")[2]]
        or [row for row, _, _, title in named if wanted in title]
    )


def _ask_which(fragment: str, candidates: list[Record], total: int) -> str:
    """List the live candidates and only count the rest, since an agent may be the one who asks."""
    heading = tr_n(
        "`{name}` matches {number} record. Give more of the id or file name:",
        "`{name}` matches {number} records. Give more of the id or file name:",
        total,
        name=fragment,
    )
    lines = [record.file for record in candidates if record.state == "live"]
    if rest := total - len(lines):
        lines.append(
            tr_n(
                "and {number} more: `ruledout list --all` shows it",
                "and {number} more: `ruledout list --all` shows them",
                rest,
            )
        )
    return "\n  ".join((heading, *lines))
