"""The hook after a new file, in a large repository with dependency tripwires. CPU time. Linux only.

python -m benchmarks.tripwires CLONE [--runs 15]

The clone is left alone: the records and files go into a copy.
"""

import argparse
import itertools
import json
import resource
import statistics
import tempfile
import time
from pathlib import Path

from tests.support.project import Project

_TRIPWIRES = (
    {"dependency": "@babel/core>=99"},
    {"dependency": "typescript>=99"},
    {"dependency": "no-such-package"},
    {"dependency_missing": "typescript"},
)
_EVENTS = {
    "Tool event": {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "ls"}},
    "Prompt": {"hook_event_name": "UserPromptSubmit", "prompt": "Rename that variable"},
}
_CHANGES = {
    "Nothing changed": "",
    "A new file in the root": "notes-{}.txt",
    "A new folder": "scripts/new-{}/a.js",
    "A new manifest": "scripts/package-{}/package.json",
}
_SETTLING_SECONDS = 0.05
_numbers = itertools.count()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("--runs", type=int, default=15)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        project = Project.create(Path(scratch), git=False)
        project.git("clone", "--quiet", "--shared", options.clone.resolve(), ".")
        for number, tripwire in enumerate(_TRIPWIRES):
            project.record(f"tripwire-{number}", lapses_when=tripwire)
        times = {(change, event): [] for change in _CHANGES for event in _EVENTS}
        for _ in range(options.runs):
            for change, event in times:
                times[change, event].append(_seconds_after(project, _CHANGES[change], _EVENTS[event]))
        records = project.json("list", "--all")["records"]
        assert all(record["state"] == "live" and not record["flaws"] for record in records), records
        assert not list(project.root.glob(".git/ruledout/**/log"))
    print(f"| Median CPU time | {' | '.join(_EVENTS)} |\n|---|---|---|")
    for change in _CHANGES:
        cells = (f"{statistics.median(times[change, event]) * 1000:.0f} ms" for event in _EVENTS)
        print(f"| {change} | {' | '.join(cells)} |")


def _seconds_after(project, new_file, event):
    """Warm the cache, create the file, and time the very next hook, with the programs that it starts."""
    project.run("list")
    if new_file:
        project.write(new_file.format(next(_numbers)), "{}")
    time.sleep(_SETTLING_SECONDS)
    payload = json.dumps({**event, "session_id": f"s{next(_numbers)}", "cwd": str(project.root)})
    before = _children_seconds()
    project.run("hook", "claude-code", stdin=payload)
    return _children_seconds() - before


def _children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    main()
