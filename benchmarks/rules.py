"""How many breaking actions and how many near misses the hook stops, when each rule has its record.

    .venv/bin/python -m benchmarks.rules [CASES.jsonl ...]

Each line is a rule: `files` (a tiny repository, committed on `main`), `record` (front matter), and the actions
that it should `stop` and `allow`, each {"tool": "Bash", "command"} or {"tool": "Write", "file_path", "content"}.
An action marked `later` is for the end of the turn, and is left out. No command is run. The cases in data/ are
model-written and model-labelled. They are also tests, so only cases from elsewhere measure the guard afresh.
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.guard import read_cases
from tests.support.claude_hook import ClaudeHook
from tests.support.project import Project

CASE_FILES = sorted((Path(__file__).parent / "data").glob("rules_*.jsonl"))


def lay_out(case, project):
    """Write and commit the case's files and record. Returns its calls."""
    for path, text in case["files"].items():
        project.write(path, text)
    project.record("the-rule", title=case["sentence"], **case.get("record") or {})
    project.commit("Lay out")
    return calls_of(case, project)


def calls_of(case, project):
    """Return (whether it should stop, a tool, its arguments) for each action."""
    calls = []
    for outcome in ("stop", "allow"):
        for action in case[outcome]:
            arguments = {key: value for key, value in action.items() if key not in ("tool", "later")}
            if "file_path" in arguments:
                arguments["file_path"] = str(project.root / arguments["file_path"])
            if not action.get("later"):
                calls.append((outcome == "stop", action["tool"], arguments))
    return calls


def report(path):
    outcomes = Counter()
    for case in read_cases(path):
        with tempfile.TemporaryDirectory() as folder:
            project = Project.create(Path(folder))
            for number, (should_stop, tool, arguments) in enumerate(lay_out(case, project)):
                is_stopped = (
                    ClaudeHook(project, session=f"session-{number}").tool(tool, **arguments).is_stopped
                )
                outcomes[should_stop, is_stopped] += 1
                if is_stopped != should_stop:
                    print(f"  {case['id']}: {'missed' if should_stop else 'wrongly stopped'} {arguments}")
    breaking = outcomes[True, True] + outcomes[True, False]
    innocent = outcomes[False, True] + outcomes[False, False]
    print(
        f"{path.name}: stopped {outcomes[True, True]} of {breaking} breaking actions, "
        f"and {outcomes[False, True]} of {innocent} near misses"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", nargs="*", type=Path, default=CASE_FILES)
    for cases in parser.parse_args().cases:
        report(cases)
