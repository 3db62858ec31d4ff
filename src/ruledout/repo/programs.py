"""The one door to other programs. They are found on PATH alone, so a clone can never supply one."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from subprocess import DEVNULL, PIPE, CompletedProcess, Popen, TimeoutExpired

from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.repo.root import Repo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "CMD_ACTS_ON",
    "PIPE",
    "CompletedProcess",
    "Popen",
    "ProgramError",
    "TimeoutExpired",
    "UnsafeArgumentError",
    "detach",
    "find",
    "own_command",
    "run",
    "start",
]

CMD_ACTS_ON = "&|<>^%\r\n"


class ProgramError(RuledoutError):
    """A program is not installed, or cannot be started."""


class UnsafeArgumentError(ProgramError):
    """A batch file would run a part of an argument as a command."""


def find(name: str) -> str | None:
    """Return the absolute path of a program on PATH. `shutil.which` would try the working folder too."""
    endings = [""]
    if sys.platform == "win32":
        endings = os.environ.get("PATHEXT", ".EXE").split(os.pathsep)
    for folder in _folders_on_path():
        for ending in endings:
            path = os.path.join(folder, name + ending)
            if os.path.isfile(path) and os.access(path, os.X_OK):
                return path
    return None


def start(
    command: Sequence[str], *, cwd: str, env: Mapping[str, str] | None = None, **options: Any
) -> Popen[bytes]:
    """Start a program, given by its name or its absolute path. `options` are those of `Popen`."""
    name, *arguments = command
    program = name if os.path.isabs(name) else find(name)
    if program is None:
        raise ProgramError(tr("`{program}` is not on PATH. Install it and try again.", program=name))
    if sys.platform == "win32" and program.lower().endswith((".cmd", ".bat")):
        _refuse_what_cmd_acts_on(program, arguments)
    # The programs that it starts in turn must not come from its working folder either.
    environment = {**(os.environ if env is None else env), "PATH": os.pathsep.join(_folders_on_path())}
    try:
        return Popen([program, *arguments], cwd=cwd, env=environment, **options)
    except OSError as error:
        raise ProgramError(
            tr("{program} cannot be started ({cause}).", program=program, cause=error.strerror)
        ) from None


def run(
    command: Sequence[str],
    *,
    cwd: str,
    env: Mapping[str, str] | None = None,
    stdin: bytes = b"",
    timeout: float | None = None,
) -> CompletedProcess[bytes]:
    """Run a program to its end. After `timeout` seconds, end it with its children and raise TimeoutExpired."""
    has_limit = timeout is not None
    pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
    with start(command, cwd=cwd, env=env, start_new_session=has_limit, **pipes) as process:
        try:
            stdout, stderr = process.communicate(stdin, timeout)
        finally:
            if has_limit and process.returncode is None:
                _end_with_children(process)
    return CompletedProcess(command, process.returncode, stdout, stderr)


def own_command(*arguments: str) -> list[str]:
    """Return the command line that runs ruledout. -P keeps a clone's own `json.py` from being imported."""
    return [sys.executable, "-P", "-m", "ruledout", *arguments]


def detach(repo: Repo, *arguments: str) -> Popen[bytes]:
    """Start one of our commands so that it outlives the hook and its host."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    # It may wait for minutes, so it stays out of a worktree that someone may want to remove.
    folder, arguments = os.path.dirname(sys.executable), ("--root", repo.root, *arguments)
    silent: dict[str, Any] = {"stdin": DEVNULL, "stdout": DEVNULL, "stderr": DEVNULL}
    return start(own_command(*arguments), cwd=folder, start_new_session=True, creationflags=flags, **silent)


def _refuse_what_cmd_acts_on(program: str, arguments: list[str]) -> None:
    """Windows has cmd read a batch file's arguments, as with all that npm installs. No quoting is safe there."""
    for argument in arguments:
        if any(character in argument for character in CMD_ACTS_ON):
            raise UnsafeArgumentError(
                tr(
                    "{program} was not started, since cmd would act on a character in {argument!r}. "
                    "Change that text, or install the program as an .exe.",
                    program=program,
                    argument=argument,
                )
            )


def _folders_on_path() -> list[str]:
    """Return PATH without its relative and empty entries, which start from the working folder."""
    return [folder for folder in os.get_exec_path() if os.path.isabs(folder)]


def _end_with_children(process: Popen[bytes]) -> None:
    """End a process and those that it started. npm's launchers run the real program as a child."""
    if sys.platform == "win32":
        run(["taskkill", "/F", "/T", "/PID", str(process.pid)], cwd=os.curdir)
    else:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
