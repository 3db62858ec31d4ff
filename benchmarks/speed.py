"""Whole processes, interleaved, as CPU over a bare `python -c pass` from the same clean venv. Linux only.

python -m benchmarks.speed [--sizes 100 1000 10000] [--runs 30] [--no-peers] [--keep FOLDER]
python -m benchmarks.speed --checks --sizes 1000
"""

import argparse
import itertools
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks import peers
from benchmarks.checks import with_checks
from benchmarks.installing import install_into
from benchmarks.stores import FILE, SOURCE, records, write_store
from tests.support.project import Project

_SLOW_PEERS = ("adrkit", "rulewarden")
_SLOW_PEER_RUNS = 3
_COLD_RUNS = 5
_PEAK_MEMORY = """
import os, sys
usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)[2]
print(usage.ru_maxrss, file=sys.stderr)
"""
_sessions = itertools.count()


class Case(NamedTuple):
    command: list
    event: dict | None = None
    expected: str = ""
    """What its output must hold."""
    earlier: tuple = ()
    """The events that its session has had, which are not timed."""
    forbidden: str | None = None
    """What its output must not hold."""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 1000, 10_000])
    parser.add_argument("--runs", type=int, default=30)
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--checks", action="store_true", help="time tool calls against 300 checks instead")
    parser.add_argument("--keep", type=Path, help="install and build here, and leave it for profiling")
    parser.add_argument("--installed", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.installed:
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # ratios are steadier on one core
        return _print_table({size: _measure(options, size) for size in options.sizes})
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        _install(folder, options)
        offline = [sys.executable, "-m", "tests.support.offline", sys.executable, "-m", "benchmarks.speed"]
        return subprocess.call([*offline, *sys.argv[1:], "--keep", folder, "--installed"])


def _install(folder, options):
    install_into(folder / "venv", "-c", "requirements.lock", ".")
    if not (options.no_peers or options.checks):
        peers.install(folder)


def _measure(options, size):
    folder = options.keep
    shutil.rmtree(folder / f"store-{size}", ignore_errors=True)
    project = Project.create(folder, f"store-{size}")
    store = records(size, project.today)
    write_store(project, with_checks(store) if options.checks else store)
    cases = _cases_with_checks(folder, project) if options.checks else _cases(folder, project, store, options)
    time.sleep(0.1)

    builds = sorted(_cold_build(folder, project) for _ in range(_COLD_RUNS))
    column = {"Cold build": f"{statistics.median(builds):.1f} s ({builds[0]:.1f} to {builds[-1]:.1f})"}

    bare = Case([folder / "venv/bin/python", "-c", "pass"])
    bare_times, ratios = [], {name: [] for name in cases}
    for run in range(options.runs + 1):
        for name, case in cases.items():
            if run <= _SLOW_PEER_RUNS or not name.startswith(_SLOW_PEERS):
                seconds = _run(project, case)
                # At once, since a shared machine's speed keeps changing.
                bare_times.append(_run(project, bare))
                ratios[name].append(seconds / bare_times[-1])
    hooks = [case for case in cases.values() if case.command[:2] == [folder / "venv/bin/ruledout", "hook"]]
    return {
        **{name: f"{statistics.median(each[1:]):.1f}x" for name, each in ratios.items()},
        "Peak memory of a hook": f"{max(_peak_megabytes(folder, project, case) for case in hooks):.0f} MB",
        **column,
        "Bare python": f"{statistics.median(bare_times) * 1000:.1f} ms",
    }


def _cold_build(folder, project):
    shutil.rmtree(project.root / ".git/ruledout", ignore_errors=True)
    started = time.perf_counter()
    _run(project, Case([folder / "venv/bin/ruledout", "why", FILE], expected="zod"))
    return time.perf_counter() - started


def _cases(folder, project, store, options):
    """Name -> its case. Each run is a new session, so nothing is skipped."""
    ours = folder / "venv/bin/ruledout"
    hook = [ours, "hook", "claude-code"]
    path = str(project.root / FILE)
    denied = _tool("Write", file_path=path, content=f'import * as yup from "yup";\n{SOURCE}')
    harmless = _tool("Bash", command="git status && npm test")
    install = _tool("Bash", command="cd services/api && npm install yup")
    cases = {
        "Tool event, nothing to parse": (hook, harmless, ""),
        "Read that brings its records": (hook, _tool("Read", file_path=path), "additionalContext"),
        "Edit that the guard parses and stops": (hook, denied, "deny"),
        "Install that the guard parses and stops": (hook, install, "deny"),
        "Prompt, unrelated": (hook, _prompt("Fix the typo in the footer and rerun the linter"), ""),
        "Prompt that brings records": (
            hook,
            _prompt("Add request validation with yup to the api handlers"),
            "yup",
        ),
        "Session start": (
            hook,
            {"hook_event_name": "SessionStart", "source": "startup"},
            "additionalContext",
        ),
        "`ruledout why PATH`": ([ours, "why", FILE], None, "Recent commits"),
    }
    if not options.no_peers:
        selvedge = peers.selvedge(folder, project, store)
        cases["selvedge, unwatched tool event"] = (selvedge, harmless, "")
        cases["selvedge, watched edit"] = (selvedge, denied, "")
        cases["adrkit `explain PATH`"] = (peers.adrkit(folder, project, store), None, "via path")
        rulewarden = peers.rulewarden(folder, project, store)
        cases["rulewarden, command that it passes"] = Case(rulewarden, harmless, forbidden="deny")
        cases["rulewarden, edit that it stops"] = (rulewarden, denied, "Drop yup")
        cases["rulewarden, install that it stops"] = (rulewarden, install, "Drop yup")
    return {name: Case(*case) for name, case in cases.items()}


def _cases_with_checks(folder, project):
    """Calls in a turn that has had its prompt and, but for the last two, has taken its baseline."""
    hook = [folder / "venv/bin/ruledout", "hook", "claude-code"]
    prompt, tests = _prompt("Carry on"), _tool("Bash", command="npm test")

    def edit(line):
        old = "  return z.string().min(7).parse(value);"
        return _tool(
            "Edit", file_path=str(project.root / FILE), old_string=old, new_string=f"  {line}\n{old}"
        )

    def document(text):
        return _tool("Write", file_path=str(project.root / "docs/signup.md"), content=text)

    def passes(event, earlier):
        return Case(hook, event, earlier=earlier, forbidden="permissionDecision")

    def is_stopped(event, by):
        return Case(hook, event, f"Matched {by}", earlier=(prompt, tests))

    shell, harmless = _tool("Bash", command="git status && npm test"), edit("assertPresent(value);")
    with_paths = _tool("Bash", command=f"npx vitest run {FILE} 2>&1 | tail -20")
    return {
        "Shell call that no check concerns": passes(shell, (prompt, tests)),
        "The same, with a path to read": passes(with_paths, (prompt, tests)),
        "Edit that no check concerns": passes(document("Signing up is by email."), (prompt, tests)),
        "Edit that a regex check reads and passes": passes(document("# Signing up"), (prompt, tests)),
        "Edit that import checks read and pass": passes(harmless, (prompt, tests)),
        "Stopped command": is_stopped(_tool("Bash", command="git push -uf origin topic"), "running"),
        "Stopped symbol": is_stopped(edit("console.log(value);"), "using `console.log`"),
        "A turn's first writing call: shell": passes(shell, (prompt,)),
        "A turn's first writing call: edit": passes(harmless, (prompt,)),
    }


def _tool(name, **arguments):
    return {"hook_event_name": "PreToolUse", "tool_name": name, "tool_input": arguments}


def _prompt(text):
    return {"hook_event_name": "UserPromptSubmit", "prompt": text}


def _begin_session(project, case):
    """Send the earlier events, and return the payload to time."""
    shared = {"session_id": f"s{next(_sessions)}", "cwd": str(project.root)}
    for event in case.earlier:
        project.call(*case.command, stdin=json.dumps(event | shared))
    return json.dumps(case.event | shared) if case.event else ""


def _run(project, case):
    """CPU seconds, user and system, of the process and its children."""
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as output:
        stdin.write(_begin_session(project, case).encode())
        stdin.seek(0)
        process = subprocess.Popen(
            case.command, stdin=stdin, stdout=output, stderr=output, cwd=project.root, env=project.env
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        printed = output.read().decode()
    is_right = case.expected in printed and not (case.forbidden and case.forbidden in printed)
    if process.returncode or not is_right or (project.root / ".git/ruledout/log").exists():
        sys.exit(f"{case.command} did not do its work (exit {process.returncode}):\n{printed[:2000]}")
    return usage.ru_utime + usage.ru_stime


def _peak_megabytes(folder, project, case):
    # Through a small parent, since a child starts with its parent's peak.
    done = project.call(
        folder / "venv/bin/python", "-c", _PEAK_MEMORY, *case.command, stdin=_begin_session(project, case)
    )
    return int(done.stderr) / 1024


def _print_table(columns):
    print(f"| Warm call | {' | '.join(f'{size:,} records' for size in columns)} |")
    print("|---" * (len(columns) + 1) + "|")
    for name in next(iter(columns.values())):
        print(f"| {name} | {' | '.join(column[name] for column in columns.values())} |")


if __name__ == "__main__":
    sys.exit(main())
