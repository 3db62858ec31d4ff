"""Give each of OpenCode's sessions a file, since capture knows a conversation by its path.

OpenCode keeps all sessions in one database. The file only says where: none of the words are copied.
"""

import os

from ruledout.repo.files import write_text
from ruledout.repo.state import fingerprint, user_dir
from ruledout.text import quick_json

ROW_TYPE = "opencode.session"


def path_for(session: str) -> str:
    return os.path.join(user_dir(), "opencode", f"{fingerprint(session)}.jsonl")


def save(session: str, folder: str) -> str:
    """Write the session's file, and return its path."""
    row = {"type": ROW_TYPE, "id": session, "directory": folder, "database": database_path()}
    path = path_for(session)
    write_text(path, quick_json.dumps(row) + "\n")
    return path


def database_path() -> str:
    """Return where OpenCode keeps its sessions, which is the same on every system."""
    data = os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")
    return os.path.normpath(os.path.join(data, "opencode", os.environ.get("OPENCODE_DB") or "opencode.db"))
