"""The end of a turn, and `scan`, in a large repository of TypeScript such as babel/babel. Linux only.

python -m benchmarks.large_repository CLONE [--runs 9]

The clone is left alone: the records and edits go into a copy. Times include those of git.
"""

import argparse
import json
import os
import resource
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from benchmarks.checks import for_babel
from tests.support.claude_hook import ClaudeHook
from tests.support.project import RULEDOUT, Project

_FILES_CHANGED = (1, 10)
_SCANS = 3
# A process of its own, since a child starts with its parent's peak.
_MEASURE = """
import json, resource, subprocess, sys
report = json.loads(subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, check=True).stdout)
findings = sum(len(record["findings"]) for record in report["records"])
print(json.dumps([findings, len(report["warnings"]), resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss]))
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("--runs", type=int, default=9)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        project = Project.create(Path(scratch), git=False)
        project.git("clone", "--quiet", "--shared", options.clone.resolve(), ".")
        for number, check in enumerate(for_babel()):
            project.record(f"check-{number}", forbid=[check])
        time.sleep(1)  # git reads a file in full while the index is no newer than it
        project.git("add", "--all")
        project.git("commit", "--quiet", "--no-verify", "--message", "Add the checks")
        for files in _FILES_CHANGED:
            _time_turns(project, options.runs, files)
        _time_scans(project)


def _time_turns(project, runs, files):
    """Time a turn's first writing call and its stop, with `end_of_turn` on and off by turns."""
    sources = project.git("--glob-pathspecs", "ls-files", "packages/*/src/index.ts").split()[:files]
    times = {(step, is_on): [] for step in ("Baseline", "Stop") for is_on in (True, False)}
    for run in range(runs):
        for is_on in (True, False):
            project.write(".ruledout.toml", f"end_of_turn = {json.dumps(is_on)}\n")
            time.sleep(0.05)
            agent = ClaudeHook(project, f"{files}-{run}-{is_on}")
            agent.prompt("Carry on")
            with _timed(times["Baseline", is_on]):
                agent.bash("node scripts/codemod.js")
            for path in sources:
                project.write(path, _edited(project.read(path), is_the_first=path == sources[0]))
            with _timed(times["Stop", is_on]):
                sent_back = agent.stop().send_back
            assert ("console.log" in sent_back) == is_on, sent_back
            project.git("restore", *sources)
    for step in ("Baseline", "Stop"):
        (cpu, wall), (cpu_off, wall_off) = _medians(times[step, True]), _medians(times[step, False])
        print(
            f"{files} changed: {step} adds {cpu - cpu_off:.2f} s of CPU, {wall - wall_off:.2f} s by the clock"
        )


def _edited(text, is_the_first):
    """One file gains an import, which must be followed through the project's settings, and goes against a check."""
    if is_the_first:
        return f'import {{ added }} from "@babel/helper-added";\n{text}console.log(added);\n'
    return f"{text}export const added = 1;\n"


def _time_scans(project):
    times = []
    for _ in range(_SCANS):
        with _timed(times):
            done = project.python("-c", _MEASURE, RULEDOUT, "scan", "--json")
    findings, warnings, kilobytes = json.loads(done.stdout)
    cpu, wall = _medians(times)
    print(
        f"`scan` with {len(for_babel())} checks: {cpu:.1f} s of CPU, {wall:.1f} s by the clock, "
        f"{kilobytes / 1024:.0f} MB; {findings} findings, {warnings} warnings; load {os.getloadavg()[0]:.1f}"
    )


@contextmanager
def _timed(times):
    """Add (the CPU seconds of the processes run within, the seconds that passed) to a list."""
    before = _now()
    yield
    times.append([after - earlier for after, earlier in zip(_now(), before, strict=True)])


def _now():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime, time.perf_counter()


def _medians(times):
    return [statistics.median(column) for column in zip(*times, strict=True)]


if __name__ == "__main__":
    main()
