"""Start one of our commands so that it outlives the hook and its host."""

import subprocess
import sys

from ruledout.repo.root import Repo


def detach(repo: Repo, *arguments: str) -> None:
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    subprocess.Popen(
        # -P: a clone's own `ruledout.py` or `json.py` must not be imported from the working folder.
        [sys.executable, "-P", "-m", "ruledout", *arguments],
        cwd=repo.root,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=flags,
    )
