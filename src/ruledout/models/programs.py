"""Run an agent's CLI as a plain model: away from the repository, with our own hooks silenced."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence

from ruledout.models.backend import ModelError, Request, timed_out


def find(program: str) -> str | None:
    found = shutil.which(program)
    # Windows also looks in the current folder, where a clone could have planted one.
    return found if found and os.path.isabs(found) else None


def run(
    command: Sequence[str],
    request: Request,
    folder: str,
    *,
    stdin: str = "",
    env: Mapping[str, str] | None = None,
) -> subprocess.CompletedProcess[str]:
    """`folder` is a scratch one, so that no project's settings are loaded."""
    program = find(command[0])
    if program is None:
        raise ModelError(f"`{command[0]}` is not on PATH. Install it, or use another with --model.")
    try:
        process = subprocess.Popen(
            [program, *command[1:]],
            cwd=folder,
            env={**os.environ, **(env or {}), "RULEDOUT_NESTED": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
    except OSError as error:
        raise ModelError(f"{program} cannot be started ({error.strerror}). Install it again.") from None
    with process:
        try:
            stdout, stderr = process.communicate(stdin, timeout=request.timeout)
        except subprocess.TimeoutExpired:
            raise timed_out(request) from None
        finally:
            if process.returncode is None:
                _end(process)
    return subprocess.CompletedProcess(command, process.returncode, stdout, stderr)


def _end(process: subprocess.Popen[str]) -> None:
    """With its children: npm's launchers run the real program as one."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
    else:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
