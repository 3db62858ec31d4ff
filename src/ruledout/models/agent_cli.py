"""Run an agent's CLI as a plain model: away from the repository, with our own hooks silenced."""

import json
import os
from collections.abc import Mapping, Sequence

from ruledout.locales.translation import tr
from ruledout.models.backend import ModelError, Request, timed_out
from ruledout.repo import programs


def is_installed(program: str) -> bool:
    return programs.find(program) is not None


def json_argument(value: object) -> str:
    """Return JSON that a batch file passes on whole."""
    return json.dumps(value).translate({ord(each): f"\\u{ord(each):04x}" for each in programs.CMD_ACTS_ON})


def run(
    command: Sequence[str],
    request: Request,
    folder: str,
    *,
    stdin: str = "",
    env: Mapping[str, str] | None = None,
) -> programs.CompletedProcess[str]:
    """Run the CLI to its end. `folder` is a scratch one, so that no project's settings are loaded."""
    if not is_installed(command[0]):
        raise ModelError(
            tr("`{program}` is not on PATH. Install it, or use another with --model.", program=command[0])
        )
    try:
        done = programs.run(
            command,
            cwd=folder,
            env={**os.environ, **(env or {}), "RULEDOUT_NESTED": "1"},
            stdin=stdin.encode(errors="replace"),
            timeout=request.timeout,
        )
    except programs.TimeoutExpired:
        raise timed_out(request) from None
    except programs.UnsafeArgumentError as error:
        raise ModelError(str(error)) from None
    except programs.ProgramError as error:
        raise ModelError(tr("{cause} Install it again.", cause=error)) from None
    stdout, stderr = done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")
    return programs.CompletedProcess(command, done.returncode, stdout, stderr)
