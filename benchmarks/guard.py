"""Precision and recall of the guard, through the real hook command.

    .venv/bin/python -m benchmarks.guard [CASES.jsonl ...]

Each line is a case: `rejected` (a name), `scope` (globs), `expect` (`flag` or `pass`), `why` (`kind: reason`),
and an `action`, either {"kind": "edit", "path", "before", "after"} or {"kind": "shell", "command"}. It may add
`files`, the rest of its repository. The cases in data/ are model-written and model-labelled. Every `pass` is
a near miss on purpose, so precision here is not the false-alarm rate of everyday work. No command is run.
They are also tests, and their misses were fixed, so only cases from elsewhere measure the guard afresh.
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path

from tests.support.claude_hook import ClaudeHook
from tests.support.project import Project

CASE_FILES = sorted((Path(__file__).parent / "data").glob("guard_*.jsonl"))


def read_cases(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def lay_out(case, project):
    """Write the case's record and files. Returns its tool call."""
    project.record("ruled-out", type="rejected", rejects=[case["rejected"]], scope=case["scope"])
    action = case["action"]
    for path, text in case.get("files", {}).items():
        project.write(path, text)
    if action["kind"] == "shell":
        return "Bash", {"command": action["command"]}
    if action["before"] is not None:
        project.write(action["path"], action["before"])
    return "Write", {"file_path": str(project.root / action["path"]), "content": action["after"]}


def is_flagged(case, folder):
    project = Project.create(folder, git=False)
    tool, arguments = lay_out(case, project)
    return bool(ClaudeHook(project).tool(tool, **arguments).denial)


def report(path):
    outcomes = Counter()
    for case in read_cases(path):
        with tempfile.TemporaryDirectory() as folder:
            got = "flag" if is_flagged(case, Path(folder)) else "pass"
        outcomes[case["expect"], got] += 1
        if got != case["expect"]:
            print(f"  {case['id']}: expected {case['expect']} for {case['rejected']} ({case['why']})")
    caught, false_alarms, missed = (
        outcomes["flag", "flag"],
        outcomes["pass", "flag"],
        outcomes["flag", "pass"],
    )
    print(
        f"{path.name}: {outcomes.total()} cases, precision {caught / max(caught + false_alarms, 1):.3f}, "
        f"recall {caught / max(caught + missed, 1):.3f} ({false_alarms} false alarms, {missed} missed)"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", nargs="*", type=Path, default=CASE_FILES)
    for cases in parser.parse_args().cases:
        report(cases)
