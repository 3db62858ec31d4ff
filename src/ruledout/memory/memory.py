"""The repository's records as they stand today. Every door asks here."""

from __future__ import annotations

import marshal
import time

from ruledout.cache import database
from ruledout.cache.snapshot import Snapshot, is_current, read_snapshot, seems_current
from ruledout.errors import RuledoutError
from ruledout.locales.translation import speak
from ruledout.records.record import Record, was_once_live
from ruledout.repo import clock
from ruledout.repo.config import Config
from ruledout.repo.root import Repo
from ruledout.repo.stamps import stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from sqlite3 import Connection

    from ruledout.records.folders import Folders

_SELECT = (
    "SELECT row, state, derived, record, stamp FROM records"
    " CROSS JOIN contents USING (row) CROSS JOIN files USING (file) WHERE state != '' AND "
)
_CANDIDATES_NAMED = 8


class StaleCache(Exception):  # noqa: N818
    """After the quick check, a record turned out to have changed. Refresh, and ask again."""


class CacheNotReady(RuledoutError):  # noqa: N818
    def __init__(self) -> None:
        super().__init__("The records are still being indexed. Try again in a moment.")


class Memory:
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

    def refresh(self, *, quick: bool = False) -> None:
        """Check the cache against the files. A damaged one is rebuilt; an unwritable one is kept in memory."""
        for is_second_try in (False, True):
            try:
                if is_second_try:
                    database.discard(self._path)
                if not self._is_connected:
                    self.db, self._is_connected = database.connect(self._path, self._patience), True
                return self._bring_up_to_date(quick)
            except (OSError, *database.DAMAGE) as error:
                self.close()
                cause = getattr(error, "sqlite_errorname", "")
                if cause.startswith("SQLITE_BUSY"):
                    raise CacheNotReady from None
                if cause.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR")):
                    break
        self.db, self._is_connected = database.connect_in_memory(self._path), True
        return self._bring_up_to_date(quick=False)

    def rebuild(self) -> None:
        """For damage that only a later query came upon."""
        self.close()
        database.discard(self._path)
        self.refresh()

    def close(self) -> None:
        if self._is_connected:
            self.db.close()
        self._is_connected = False

    def _bring_up_to_date(self, quick: bool) -> None:
        snapshot = read_snapshot(self.db)
        self._is_quick = bool(quick and snapshot and seems_current(snapshot, self.today))
        if not snapshot or not (self._is_quick or is_current(self.repo, snapshot, self.today)):
            from ruledout.cache.refresh import step

            give_up_at = time.monotonic() + self._patience
            while not (snapshot := step(self.db, self.repo, self.today)):
                if time.monotonic() > give_up_at:
                    raise CacheNotReady
        self._snapshot = snapshot
        speak(self.config.lang)

    def select(self, condition: str, *values: object) -> list[Record]:
        """The records that meet an SQL condition on the `records` table, which may end in ORDER BY."""
        return list(self._by_row(condition, values).values())

    def records(self, *states: str) -> list[Record]:
        """Newest first; in every state when none is named."""
        wanted = f"state IN ({','.join('?' * len(states))})" if states else "1"
        return self.select(f"{wanted} ORDER BY created DESC, id DESC, file", *states)

    def load(self, rows: Iterable[int]) -> list[Record]:
        return list(self.by_row(rows).values())

    def by_row(self, rows: Iterable[int]) -> dict[int, Record]:
        """In the order given."""
        rows = list(rows)
        found = self._by_row(f"row IN ({','.join(map(str, rows))})", ()) if rows else {}
        return {row: found[row] for row in rows if row in found}

    def _by_row(self, condition: str, values: Sequence[object]) -> dict[int, Record]:
        found = {}
        for row, state, derived, packed, packed_stamp in self.db.execute(
            _SELECT + condition, values
        ).fetchall():
            record = Record(**(marshal.loads(packed) | marshal.loads(derived) | {"state": state}))
            if self._is_quick and database.packed(stamp(self.repo.path(record.file))) != packed_stamp:
                raise StaleCache
            found[row] = record
        return found

    def get(self, record_id: str) -> Record | None:
        return next(iter(self.select("id = ? ORDER BY state != 'live', file", record_id)), None)

    def in_file(self, file: str) -> Record | None:
        return next(iter(self.select("file = ?", file)), None)

    def resolve(self, fragment: str, *, live_only: bool = False) -> Record:
        """The one record that an id, a file, or a part of an id or title names."""
        wanted = fragment.strip().replace("\\", "/").removeprefix("./").casefold()
        rows = self.db.execute(
            "SELECT row, id, file, title FROM records WHERE state = 'live' OR ?", (not live_only,)
        )
        named = [
            (row, id_.casefold(), f"/{file.casefold()}", title.casefold()) for row, id_, file, title in rows
        ]
        tiers = (
            [row for row, id_, _, _ in named if wanted == id_],
            [row for row, _, file, _ in named if file.endswith((f"/{wanted}", f"/{wanted}.md"))],
            [row for row, id_, _, _ in named if id_.isdecimal() and id_.lstrip("0") == wanted.lstrip("0")],
            [row for row, id_, file, _ in named if wanted in id_ or wanted in file.rpartition("/")[2]],
            [row for row, _, _, title in named if wanted in title],
        )
        found = next(filter(None, tiers), []) if wanted else []
        if not found:
            raise RuledoutError(f"No record matches `{fragment}`. `ruledout list` shows their ids.")
        records = self.load(found[:_CANDIDATES_NAMED])
        if len(found) > 1:
            # An agent may be the one who asks, so those out of its sight are only counted.
            listed = [f"\n  {record.file}" for record in records if record.state == "live"]
            rest = len(found) - len(listed)
            others = f"\n  and {rest} more: `ruledout list --all` shows them" if rest else ""
            raise RuledoutError(
                f"`{fragment}` matches {len(found)} records. Give more of the id or file name:{''.join(listed)}{others}"
            )
        return records[0]

    def ids(self) -> list[str]:
        return [record_id for (record_id,) in self.db.execute("SELECT DISTINCT id FROM records ORDER BY id")]

    def count(self, state: str) -> int:
        return int(self.db.execute("SELECT count(*) FROM records WHERE state = ?", (state,)).fetchone()[0])

    def folders(self) -> list[str]:
        return list(self.layout)

    def hidden_files(self) -> dict[str, str]:
        """File -> id of what an agent must not read. Unlike a retired file, an expired one says it is live."""
        return {record.file: record.id for record in self.select("state = 'expired'")}

    def problems(self) -> list[str]:
        """One message for each file that cannot be read."""
        return [text for (text,) in self.db.execute("SELECT problem FROM files WHERE problem IS NOT NULL")]

    def successor_in_force(self, record: Record) -> Record | None:
        """The live record at the end of a superseded one's chain. Only then may an agent see the old title."""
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


def open_memory(repo: Repo, *, quick: bool = False, patience_seconds: float = 300) -> Memory:
    memory = Memory(repo, patience_seconds)
    memory.refresh(quick=quick)
    return memory
