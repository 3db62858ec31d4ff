"""Bring the cache into line with the files: parse those that changed, then derive every state."""

from __future__ import annotations

import marshal
import time
import zlib

from ruledout.cache import database, expired_names, known_files, queries, tables
from ruledout.cache.ignore_file import hide_from_ripgrep
from ruledout.cache.packing import unpacked
from ruledout.cache.snapshot import Snapshot, has_current_states, observe, read_snapshot, save_snapshot
from ruledout.errors import RuledoutError
from ruledout.locales.translation import speak, tr
from ruledout.records.folders import Listing, inbox_folder, is_in, parse_file, read_file
from ruledout.records.record import Record
from ruledout.records.states import DERIVED_FIELDS, with_states
from ruledout.repo.config import Config
from ruledout.repo.root import Repo
from ruledout.repo.stamps import if_settled, watch
from ruledout.repo.state import fingerprint
from ruledout.rules.all_kinds import with_flaws
from ruledout.text.plain import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

# Work is committed in steps, so that a process which is killed or runs out of time leaves less for the next.
_STEP_SECONDS = 1.5
_PAGE_CACHE_KILOBYTES = 16_000
# Each stage runs over a batch before the next begins, which is a fifth quicker than file by file.
_BATCH_FILES = 64


def step(db: Connection, repo: Repo, today: str, *, rejudge: bool = False) -> Snapshot | None:
    """Do one transaction's worth. None while there is more to do. `rejudge` derives the states in any case."""
    db.execute(f"PRAGMA cache_size = -{_PAGE_CACHE_KILOBYTES}")
    with db:
        db.execute("BEGIN IMMEDIATE")
        saved = read_snapshot(db, repo)  # under the lock, since another process may just have done the work
        snapshot, listing = observe(repo, saved)
        speak(snapshot.config.lang)  # what cannot be read is kept in words
        if not saved or _parsing_rules(saved) != _parsing_rules(snapshot):
            db.execute("UPDATE files SET stamp = NULL")
        is_complete = _update_files(db, repo, snapshot, listing)
        if not is_complete or db.execute("SELECT 1 FROM files WHERE stamp IS NULL").fetchone():
            snapshot.digest = None
        if is_complete and (rejudge or not has_current_states(snapshot, today)):
            _derive_states(db, repo, snapshot, today)
        save_snapshot(db, snapshot)
        known_files.replace(db, repo, listing)
        if is_complete and not repo.is_personal:  # whose states differ from one repository to the next
            hidden = [*queries.files_starting(db, "", "expired"), *queries.unreadable_files(db)]
            hide_from_ripgrep(repo, snapshot.config.store, hidden)
    return snapshot if is_complete else None


def _parsing_rules(snapshot: Snapshot) -> str:
    """Return a fingerprint of the settings that change how a file is parsed."""
    return fingerprint(repr((snapshot.config.lifetimes, snapshot.config.lang, snapshot.folders)))


def _update_files(db: Connection, repo: Repo, snapshot: Snapshot, listing: Listing) -> bool:
    """Parse the files that changed, for one step's time. Tell whether all are done."""
    stamps = dict(db.execute("SELECT file, stamp FROM files"))
    for file in stamps.keys() - listing.files.keys():
        tables.drop(db, file)
        snapshot.derived_on = ""
    current = ((file, database.packed(if_settled(stamp))) for file, stamp in listing.files.items())
    suspects = [(file, stamp) for file, stamp in current if not stamp or stamp != stamps.get(file)]
    stop_at = time.monotonic() + _STEP_SECONDS
    for start in range(0, len(suspects), _BATCH_FILES):
        if start and time.monotonic() > stop_at:
            return False
        batch = suspects[start : start + _BATCH_FILES]
        if changed := _read_changed(db, repo, snapshot, [file for file, _ in batch]):
            tables.put(db, changed)
            snapshot.derived_on = ""
        db.executemany("UPDATE files SET stamp = ?2 WHERE file = ?1", ((_name(f), s) for f, s in batch))
    return True


def _read_changed(
    db: Connection, repo: Repo, snapshot: Snapshot, files: list[str]
) -> list[tables.ParsedFile]:
    """Parse the files, leaving out one whose stamp alone is new, as after a branch switch and back."""
    config, rules, inbox = snapshot.config, _parsing_rules(snapshot), inbox_folder(repo)
    changed = []
    for file in files:
        try:
            if _name(file) != file:
                raise RuledoutError(
                    tr("{file}: its name holds characters that are not text. Rename it.", file=_name(file))
                )
            content = read_file(repo, file)
            checksum = f"{rules}{zlib.crc32(content)}-{len(content)}"
            if db.execute("SELECT 1 FROM files WHERE file = ? AND checksum = ?", (file, checksum)).fetchone():
                continue
            record = parse_file(content, file, config, snapshot.folders)
            changed.append(
                tables.ParsedFile(
                    file=file,
                    checksum=checksum,
                    record=record and with_flaws(_placed(record, repo, config, inbox)),
                )
            )
        except RuledoutError as error:
            changed.append(tables.ParsedFile(file=_name(file), problem=str(error)))
    return changed


def _name(file: str) -> str:
    return file if file.isprintable() else printable(" ".join(file.splitlines()))


def _placed(record: Record, repo: Repo, config: Config, inbox: str) -> Record:
    """Say whose the record is. One that lies in the inbox is a proposal, whatever its file says."""
    if repo.is_personal:
        record = record.but(kept_in="personal")
    elif is_in(config.shared, record.file):
        record = record.but(kept_in="shared")
    if not record.file.startswith(f"{inbox}/"):
        return record
    return record.but(origin="inbox", status="retired" if record.status == "retired" else "proposed")


def _derive_states(db: Connection, repo: Repo, snapshot: Snapshot, today: str) -> None:
    """Set every record's state."""
    rows = db.execute("SELECT row, derived, record FROM records JOIN contents USING (row)").fetchall()
    records = [Record(**unpacked(packed)) for *_, packed in rows]
    snapshot.tripwire_watch, snapshot.manifest_survey, snapshot.derived_on = {}, b"", today
    if any(record.lapses_when for record in records):
        records = _with_tripwires_judged(records, repo, snapshot)
    else:
        records = with_states(records, today, lambda record: None)
    expired_names.replace(db, records)
    for (row, old_derived, _), record in zip(rows, records, strict=True):
        derived = marshal.dumps({name: getattr(record, name) for name in DERIVED_FIELDS}, 2)
        if derived != old_derived:
            db.execute(
                "UPDATE records SET state = ?, derived = ?, is_flawed = ? WHERE row = ?",
                (record.state, derived, bool(record.flaws), row),
            )


def _with_tripwires_judged(records: list[Record], repo: Repo, snapshot: Snapshot) -> list[Record]:
    """Derive the states, add a flaw for each tripwire that cannot be told, and watch what they all looked at."""
    # A hook that refreshes the cache has no other use for git and the manifests' parsers.
    from ruledout.cache import manifest_watch
    from ruledout.records.facts import CurrentFacts
    from ruledout.records.tripwires import doubts, fired

    if any(kind.startswith("dependency") for record in records for kind, _ in record.lapses_when):
        # First, so that nothing slips in between.
        snapshot.manifest_survey = manifest_watch.take_survey(repo, snapshot.config.store)
    facts = CurrentFacts(repo)
    records = with_states(records, snapshot.derived_on, lambda record: fired(record, facts))
    for record in records:
        if record.state in ("live", "proposed"):
            record.flaws = (*record.flaws, *doubts(record, facts))
    snapshot.tripwire_watch = watch([repo.path(path) for path in sorted(facts.consulted)])
    if facts.has_git_failed:
        snapshot.manifest_survey = manifest_watch.FAILED
    return records
