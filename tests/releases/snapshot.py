"""Turn a scratch repository and its HOME into plain text, and back.

As text, a released settings file is no live config for this checkout, and neither git nor a package build can
drop it or change its line ends.
"""

import os
import re
import sqlite3
from contextlib import closing
from fnmatch import fnmatch

_LOCAL_STATE = ("*/.git/ruledout/*", "home/.cache/*")
_GIT_FILES_WE_WRITE = ("*/.git/ruledout/*", "*/.git/hooks/*", "*/.git/info/exclude")
_NOT_KEPT = (
    "*/ruledout/cache-*",  # named for the installed code, so no other release opens it
    "*/ruledout/sessions/*",
    "*/.cache/ruledout/personal/*",
    "*.lock",
    "*.sample",
)
_SQLITE_HEADER = b"SQLite format 3\0"


def pack(project):
    """Return the git history and every file. Paths start with the repository's folder, or with `home`."""
    packed = {"history": project.git("fast-export", "--all") + "\n", "files": {}, "databases": {}}
    paths = _paths(project)
    for name, path in paths.items():
        if path.is_dir():
            continue
        if path.read_bytes().startswith(_SQLITE_HEADER):
            packed["databases"][name] = _as_sql(path)
        else:
            packed["files"][name] = path.read_bytes().decode()
    packed["executable"] = [name for name in packed["files"] if os.access(paths[name], os.X_OK)]
    packed["empty_folders"] = [name for name, path in paths.items() if _is_empty_folder(path)]
    return packed


def unpack(packed, project):
    """Fill a project that was created without git."""
    base = project.root.parent
    project.git("init", "--quiet", "--initial-branch=main")
    project.git("fast-import", "--quiet", stdin=packed["history"])
    project.git("reset", "--quiet")
    for name, text in packed["files"].items():
        project.write(base / name, text)
    for name, sql in packed["databases"].items():
        with closing(sqlite3.connect(project.write(base / name, b""))) as db:
            db.executescript(sql)
    for name in packed["executable"]:
        (base / name).chmod(0o755)
    for name in packed["empty_folders"]:
        (base / name).mkdir(parents=True, exist_ok=True)


def users_files(project):
    """Return the text of each file that is not ruledout's local state, and None for each empty folder."""
    return {
        name: path.read_bytes().decode() if path.is_file() else None
        for name, path in _paths(project).items()
        if (path.is_file() or _is_empty_folder(path)) and not _matches(name, _LOCAL_STATE)
    }


def with_placeholders(value, project):
    """Replace the scratch folder's path in every text, so that the value holds on any machine."""
    for placeholder, spelling in _spellings(project).items():
        value = _replace(value, spelling, placeholder)
    return value


def with_paths(value, project):
    for placeholder, spelling in _spellings(project).items():
        value = _replace(value, placeholder, spelling)
    return value


def dashed(path):
    """Spell a path as hosts do, in the name of the folder for its transcripts."""
    return re.sub(r"[^A-Za-z0-9]", "-", str(path))


def _spellings(project):
    base = project.root.parent
    return {"<base>": base.as_posix(), "<dashed-base>": dashed(base)}


def _replace(value, old, new):
    if isinstance(value, dict):
        return {_replace(key, old, new): _replace(item, old, new) for key, item in value.items()}
    if isinstance(value, list):
        return [_replace(item, old, new) for item in value]
    return value.replace(old, new) if isinstance(value, str) else value


def _paths(project):
    found = {}
    for path in sorted([*project.root.rglob("*"), *project.home.rglob("*")]):
        name = path.relative_to(project.root.parent).as_posix()
        is_gits_own = "/.git/" in name and not _matches(name, _GIT_FILES_WE_WRITE)
        if not (is_gits_own or _matches(name, _NOT_KEPT)):
            found[name] = path
    return found


def _matches(name, patterns):
    return any(fnmatch(name, pattern) for pattern in patterns)


def _is_empty_folder(path):
    return path.is_dir() and not any(path.iterdir())


def _as_sql(path):
    """Dump a database, with its blobs as text: in hex they would hide the scratch folder's path."""
    with closing(sqlite3.connect(path)) as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        sql = "\n".join([f"PRAGMA user_version = {version};", *db.iterdump(), ""])
    return re.sub(r"\bX'([0-9A-F]*)'", _blob_as_text, sql)


def _blob_as_text(match):
    text = bytes.fromhex(match[1]).decode().replace("'", "''")
    return f"CAST('{text}' AS BLOB)"
