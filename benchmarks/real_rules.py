"""What do a public repository's own rules stop, in its tree and in its latest commits?

    .venv/bin/python -m benchmarks.real_rules OWNER/NAME CLONE [--commits 200] [--verbose]

The rules are in data/real_rules.toml. Every stop in the history is listed, for you to judge. `review` is
no stop: a generator or a bot may have made that change. The clone is left as it is.
"""

import argparse
import json
import shlex
import subprocess
import tempfile
import tomllib
from contextlib import contextmanager
from pathlib import Path

from tests.support.project import RULEDOUT, Project

REPOSITORIES = tomllib.loads((Path(__file__).parent / "data" / "real_rules.toml").read_text())


@contextmanager
def scratch_copy(clone):
    with tempfile.TemporaryDirectory() as folder:
        project = Project.create(Path(folder), git=False)
        project.git("clone", "--quiet", "--shared", "--no-checkout", clone.resolve(), ".")
        project.git("reset", "--quiet")
        project.git("checkout-index", "--all", "--index", exits=None)  # a mirror may lack its largest files
        yield project


def forbid(project, rules, verbose=False):
    """Write each rule as the record `rule-N`, and show one that is refused."""
    for number, rule in enumerate(rules):
        done = project.run(
            "forbid", "--why", "it is their rule", *shlex.split(rule), "--id", f"rule-{number}", exits=None
        )
        if verbose or done.returncode:
            print(f"$ ruledout forbid {rule}\n{done.stdout}{done.stderr}")


def findings(project, *options):
    """Return what `scan` finds, by the rule's number."""
    # Not `project.json`, whose time limit is too short for a long history.
    command = [RULEDOUT, "scan", "--json", *map(str, options)]
    result = json.loads(subprocess.check_output(command, cwd=project.root, env=project.env))
    for warning in result["warnings"]:
        print(f"  warning: {warning}")
    return {
        int(entry["id"].rpartition("-")[2]): [
            {**each, "verdict": entry["verdict"]} for each in entry["findings"]
        ]
        for entry in result["records"]
    }


def report(rules, clone, commits, verbose):
    with scratch_copy(clone) as project:
        forbid(project, rules, verbose)
        in_tree, in_history = findings(project), findings(project, "--history", commits)
    for number, rule in enumerate(rules):
        stops = in_history.get(number, [])
        print(f"{rule}\n  {len(in_tree.get(number, []))} in the tree, {len(stops)} in the history")
        for stop in stops:
            print(f"    {stop['verdict']} {stop['commit'][:9]} {stop['path']}:{stop['line']} {stop['text']}")
    stops = [stop for each in in_history.values() for stop in each if stop["verdict"] != "review"]
    print(f"{len(stops)} stops in {len({stop['commit'] for stop in stops})} of the last {commits} commits")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("repository", choices=REPOSITORIES)
    parser.add_argument("clone", type=Path)
    parser.add_argument("--commits", type=int, default=200)
    parser.add_argument("--verbose", action="store_true", help="show what writing each record prints")
    given = parser.parse_args()
    report(REPOSITORIES[given.repository]["own"], given.clone, given.commits, given.verbose)
