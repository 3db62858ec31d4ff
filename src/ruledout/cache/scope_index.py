"""Find the records whose scope may hold a path, without looking at the others."""

from __future__ import annotations

from ruledout.cache.queries import placeholders
from ruledout.records import scopes
from ruledout.records.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

SCHEMA = """
CREATE TABLE scopes(
    folder TEXT, piece TEXT, row INTEGER, scope TEXT, PRIMARY KEY (folder, piece, row)
) WITHOUT ROWID;
CREATE INDEX scopes_by_row ON scopes(row);
"""


def add(db: Connection, row: int, record: Record) -> None:
    if record.scope:
        rows = ((*landmark, row, "\n".join(record.scope)) for landmark in scopes.landmarks(record.scope))
        db.executemany("INSERT INTO scopes VALUES (?, ?, ?, ?)", rows)


def remove(db: Connection, row: int) -> None:
    db.execute("DELETE FROM scopes WHERE row = ?", (row,))


def rows_for(db: Connection, path: str, *, is_folder: bool = False, live_only: bool = True) -> list[int]:
    """Return the records scoped to a file, or to anything in a folder: narrowest first, then newest."""
    above = scopes.ancestors(path)
    where = f"folder IN ({placeholders(above)})"
    if is_folder:
        where += " OR folder BETWEEN ? AND ?"
        above += [f"{path}/", f"{path}0"] if path else ["", "\U0010ffff"]  # "0" follows "/"
    else:
        where += " AND instr(?, piece)"
        above.append(path)
    candidates = db.execute(
        f"SELECT row, scope FROM scopes CROSS JOIN records USING (row) WHERE ({where}) AND (state = 'live' OR ?)"
        " ORDER BY length(folder) DESC, type_order, created DESC, file",
        (*above, not live_only),
    ).fetchall()
    holds = scopes.overlaps if is_folder else scopes.covers
    held = {scope for scope in {scope for _, scope in candidates} if holds(scope.split("\n"), path)}
    return list(dict.fromkeys(row for row, scope in candidates if scope in held))


def names_any(db: Connection, folders: list[str], below: str) -> bool:
    """Tell whether a scope starts at one of the folders, or somewhere under `below`."""
    found = db.execute(
        f"SELECT 1 FROM scopes WHERE folder IN ({placeholders(folders)}) OR folder BETWEEN ? AND ?",
        (*folders, f"{below}/", f"{below}0"),
    )
    return found.fetchone() is not None
