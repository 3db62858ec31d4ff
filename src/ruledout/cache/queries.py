"""The named queries on the cache's records. Most give rows, which `Memory.load` turns into records.

A `+` before a column keeps SQLite from choosing that column's index over a better one.
"""

from __future__ import annotations

from ruledout.cache.packing import unpacked
from ruledout.records.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from sqlite3 import Connection
    from typing import Any

    from ruledout.records.record import State

MOST_VARIABLES = 900
_VOLUNTEERED = "state = 'live' AND NOT is_stated"
_NEWEST_FIRST = "ORDER BY created DESC, id DESC, file"
_REJECTIONS_FIRST = "type_order, created DESC, file"


def records_at(db: Connection, rows: Sequence[int]) -> dict[int, tuple[Record, bytes | None]]:
    """Return each row's record, with the stamp that its file had when it was read."""
    found = db.execute(
        "SELECT row, record, derived, stamp FROM records CROSS JOIN contents USING (row)"
        f" CROSS JOIN files USING (file) WHERE state != '' AND row IN ({as_sql_list(rows)})"
    )
    return {
        row: (Record(**(unpacked(packed) | unpacked(derived))), stamp)
        for row, packed, derived, stamp in found
    }


def in_states(db: Connection, states: Sequence[State]) -> list[int]:
    """Return the records in these states, newest first."""
    return _rows(db, f"state IN ({placeholders(states)}) {_NEWEST_FIRST}", *states)


def latest_volunteered(db: Connection, left_out: Sequence[str]) -> list[int]:
    """Return the records to volunteer, newest first, less those in some folders."""
    elsewhere = " AND instr(file, ? || '/') != 1" * len(left_out)
    return _rows(db, f"{_VOLUNTEERED}{elsewhere} ORDER BY created DESC, id", *left_out)


def for_briefing(db: Connection, near: Sequence[int], unenforced: str, limit: int) -> list[int]:
    """Return the records to volunteer, those that an agent would not otherwise hear of first.

    So what no check enforces leads, and then what holds everywhere or is `near`. Among equals, short titles
    go first so that more fit, and then the lot decides: a cut by name would drop whole subjects.
    """
    is_checked = "has_checks AND NOT is_flawed AND enforce IS NOT ?"
    is_far = f"is_scoped AND row NOT IN ({as_sql_list(near)})"
    order = f"{is_checked}, {is_far}, type_order, created DESC, length(title), lot"
    return _rows(db, f"{_VOLUNTEERED} ORDER BY {order} LIMIT ?", unenforced, limit)


def count_volunteered(db: Connection) -> int:
    return int(db.execute(f"SELECT count(*) FROM records WHERE {_VOLUNTEERED}").fetchone()[0])


def volunteered(db: Connection, rows: Sequence[int]) -> list[int]:
    """Return the rows, in their order, less the records that an agent reads in its instruction files anyway."""
    kept = set(_rows(db, f"row IN ({as_sql_list(rows)}) AND NOT is_stated")) if rows else set()
    return [row for row in rows if row in kept]


def unscoped(db: Connection) -> list[int]:
    return _rows(db, f"NOT is_scoped ORDER BY {_REJECTIONS_FIRST}")


def with_id(db: Connection, record_id: str) -> list[int]:
    """Return the records with this id, a live one first. A link gives the file where two have one id."""
    return _rows(db, "id = ?1 OR file = ?1 ORDER BY state != 'live', file", record_id)


def in_file(db: Connection, file: str) -> list[int]:
    return _rows(db, "file = ?", file)


def live_with_title(db: Connection, title: str) -> list[int]:
    return _rows(db, "state = 'live' AND title = ?", title)


def named_in_trailer(db: Connection, name: str) -> list[int]:
    return _rows(db, "id = ?1 OR id = lower(?1) OR stem = ?1 OR file = ?1", name)


def flawed(db: Connection) -> list[int]:
    """Return the flawed records that are, or may soon be, in force."""
    return _rows(db, "is_flawed AND +state IN ('live', 'proposed') ORDER BY +file")


def proposed(db: Connection) -> list[int]:
    """Return the proposals, oldest first."""
    return _rows(db, "state = 'proposed' ORDER BY created, id")


def expired(db: Connection) -> list[int]:
    """Return the expired records, longest expired first."""
    return _rows(db, "state = 'expired' ORDER BY expires_on, id")


def live_ending_by(db: Connection, day: str) -> list[int]:
    return _rows(db, "state = 'live' AND expires_on <= ? ORDER BY expires_on, id", day)


def endless_made_by(db: Connection, day: str) -> list[int]:
    """Return the live records that nobody has given an expiry, made by that day or undated."""
    return _rows(
        db, "state = 'live' AND expires_on IS NULL AND coalesce(created, '') <= ? ORDER BY created, id", day
    )


def count(db: Connection, state: State | None = None) -> int:
    if state is None:
        return int(db.execute("SELECT count(*) FROM records").fetchone()[0])
    return int(db.execute("SELECT count(*) FROM records WHERE state = ?", (state,)).fetchone()[0])


def state_by_row(db: Connection) -> dict[int, State]:
    return dict(db.execute("SELECT row, state FROM records"))


def states_of_name(db: Connection, name: str) -> dict[int, State]:
    """Return row -> state for the records that have this id or this file name."""
    return dict(db.execute("SELECT row, state FROM records WHERE id = ?1 OR stem = ?1", (name,)))


def rows_by_file(db: Connection, stem: str) -> dict[str, int]:
    """Return file -> row for the records whose files have this name, in any folder."""
    return dict(db.execute("SELECT file, row FROM records WHERE stem = ?", (stem,)))


def ids(db: Connection) -> list[str]:
    return [record_id for (record_id,) in db.execute("SELECT DISTINCT id FROM records ORDER BY id")]


def names(db: Connection, states: Sequence[State]) -> list[tuple[int, str, str, str]]:
    """Return (row, id, file, title) for each record in these states."""
    return db.execute(
        f"SELECT row, id, file, title FROM records WHERE state IN ({placeholders(states)})", states
    ).fetchall()


def heading_at(db: Connection, row: int) -> tuple[str, str, State, str]:
    """Return (id, title, state, file) for a row."""
    heading: tuple[str, str, State, str] = db.execute(
        "SELECT id, title, state, file FROM records WHERE row = ?", (row,)
    ).fetchone()
    return heading


def files_starting(db: Connection, start: str, state: State) -> list[str]:
    found = db.execute(
        "SELECT file FROM records WHERE file >= ? AND file < ? AND +state = ? ORDER BY file",
        (start, start + "\U0010ffff", state),
    )
    return [file for (file,) in found]


def has_expired_outside(db: Connection, folder: str) -> bool:
    query = "SELECT 1 FROM records WHERE state = 'expired' AND instr(file, ?) != 1"
    return db.execute(query, (f"{folder}/",)).fetchone() is not None


def lapsed_stems(db: Connection) -> set[str]:
    """Return the file names that no live record has."""
    found = db.execute("SELECT stem FROM records EXCEPT SELECT stem FROM records WHERE state = 'live'")
    return {stem for (stem,) in found}


def lapsed_titles(db: Connection, shortest: int) -> list[tuple[int, str]]:
    """Return (row, title) for the titles that no live record has."""
    return db.execute(
        "SELECT row, title FROM records WHERE state != 'live' AND length(title) >= ?"
        " AND title NOT IN (SELECT title FROM records WHERE state = 'live')",
        (shortest,),
    ).fetchall()


def problems(db: Connection) -> list[str]:
    return [text for (text,) in db.execute("SELECT problem FROM files WHERE problem IS NOT NULL")]


def unreadable_files(db: Connection) -> list[str]:
    found = db.execute("SELECT file FROM files INDEXED BY problems WHERE problem IS NOT NULL")
    return [file for (file,) in found]


def live_flawed_files(db: Connection) -> list[str]:
    found = db.execute("SELECT file FROM records WHERE is_flawed AND +state = 'live' ORDER BY +file")
    return [file for (file,) in found]


def as_sql_list(rows: Iterable[int]) -> str:
    return ",".join(map(str, rows))


def placeholders(values: Sequence[object]) -> str:
    return ",".join("?" * len(values))


def where_in(db: Connection, select: str, values: Iterable[str]) -> list[Any]:
    """Run a query that ends in a column's name, for the rows that have one of the values there."""
    wanted = list(values)
    found: list[Any] = []
    for start in range(0, len(wanted), MOST_VARIABLES):
        batch = wanted[start : start + MOST_VARIABLES]
        found += db.execute(f"{select} IN ({placeholders(batch)})", batch)
    return found


def _rows(db: Connection, condition: str, *values: object) -> list[int]:
    return [row for (row,) in db.execute(f"SELECT row FROM records WHERE {condition}", values)]
