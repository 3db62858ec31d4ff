"""How long, and how much memory, does capture take on a very large transcript?

    python -m benchmarks.transcript [--megabytes 200] [--model M]

Times the installed command, then again after one more turn. A model is called for all of the talk, so give one
only with a small size. Needs Linux or macOS.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.conversation import Conversation
from tests.support.project import RULEDOUT, Project

MEGABYTE = 1024 * 1024
WORDS = (
    "the a test file function returns value when request is empty and handler reads config from cache then "
    "writes result to log line error fixed added module import path user order total page query index column"
)


def prose(dice, words):
    return " ".join(dice.choices(WORDS.split(), k=words))


def working_turn(talk, dice):
    """Shaped like a real one: mostly tool output and bookkeeping."""
    yield talk.line("user", f"Fix {prose(dice, 30)}.")
    for _ in range(6):
        output = prose(dice, dice.choice((40, 200, 1500)))
        yield talk.line("assistant", [{"type": "text", "text": prose(dice, 25)}])
        yield talk.line("assistant", [{"type": "tool_use", "name": "Read", "input": {"file_path": "a.py"}}])
        yield talk.line(
            "user", [{"type": "tool_result", "content": output}], toolUseResult={"stdout": output}
        )
        yield json.dumps({"type": "api-request-blob", "message": {"content": prose(dice, 200)}}) + "\n"
    yield talk.line("assistant", [{"type": "text", "text": prose(dice, 200)}])


def talking_turn(talk, dice):
    """The worst case: every row is words that must be read."""
    yield talk.line("user", f"Fix {prose(dice, 60)}.")
    yield talk.line("assistant", [{"type": "text", "text": prose(dice, 400)}])


def measure(project, talk, model):
    """The cost of one run, in words."""
    command = [RULEDOUT, "capture", "--transcript", talk.path, "--model", model, "--json", "--quiet"]
    env = project.env | ({} if model == "none" else dict(os.environ))
    started = time.perf_counter()
    with subprocess.Popen(command, cwd=project.root, env=env, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, _, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - started
    peak = usage.ru_maxrss / (MEGABYTE if sys.platform == "darwin" else 1024)
    report = json.loads(output)
    assert model != "none" or len(report["records"]) == 1, report
    cost = f"{usage.ru_utime + usage.ru_stime:.2f} s CPU, {wall:.2f} s wall, {peak:.0f} MB"
    return f"{cost}, {report['model_calls']} model calls, {len(report['records'])} recorded"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--megabytes", type=int, default=200)
    parser.add_argument("--model", default="none")
    options = parser.parse_args()
    for shape, turn in (("working session", working_turn), ("nothing but talk", talking_turn)):
        with tempfile.TemporaryDirectory() as scratch:
            project = Project.create(Path(scratch))
            talk, dice = Conversation(project), random.Random(0)
            with talk.path.open("w", encoding="utf-8") as file:
                while file.tell() < options.megabytes * MEGABYTE:
                    file.writelines(turn(talk, dice))
            talk.user("No Redis. Failover took 8 seconds.")
            print(f"{shape}, {options.megabytes} MB: {measure(project, talk, options.model)}")
            talk.user("Do not use moment, it doubles the bundle.")
            print(f"  one more turn: {measure(project, talk, options.model)}")


if __name__ == "__main__":
    main()
