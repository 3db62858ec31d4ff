"""How many breaking actions and near misses the hook stops, when each rule is given only as its sentence.

    .venv/bin/python -m benchmarks.sentences [CASES.jsonl ...] [--answers FILE [--ask-in FILE]]
    .venv/bin/python -m benchmarks.sentences [CASES.jsonl ...] --rulewarden

Each sentence goes through `ruledout rule`, and each action through the hook; see `benchmarks.rules` for the cases.
With no model by default. With --answers, a model's saved answers are replayed: see `benchmarks.replay`.
With --rulewarden, that peer is installed from PyPI, and takes the place of ruledout, with no network. Linux only.
"""

import argparse
import subprocess
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

from benchmarks import peers
from benchmarks.guard import read_cases
from benchmarks.replay import add_options, replaying
from benchmarks.rules import CASE_FILES, calls_of
from tests.guard.batch import denials
from tests.support.project import Project


def our_denials(model, project, sentence, calls):
    project.run("rule", "--yes", "--model", model.name, "--", sentence, env=model.env)
    return denials(project, [(project.root, tool, arguments) for tool, arguments in calls])


def stops_of(case, project, judge):
    """Return (whether it should stop, whether it did, its arguments) for each of the case's actions."""
    for path, text in case["files"].items():
        project.write(path, text)
    project.commit("Lay out")
    calls = calls_of(case, project)
    told = judge(project, case["sentence"], [(tool, arguments) for _, tool, arguments in calls])
    return [
        (label, bool(denial), arguments) for (label, _, arguments), denial in zip(calls, told, strict=True)
    ]


def report(path, judge):
    outcomes, judgement_stops = Counter(), 0
    for case in read_cases(path):
        with tempfile.TemporaryDirectory() as folder:
            for should_stop, is_stopped, arguments in stops_of(case, Project.create(Path(folder)), judge):
                outcomes[should_stop, is_stopped] += 1
                judgement_stops += is_stopped and case["kind"] == "judgement"
                if is_stopped and not should_stop:
                    print(f"  {case['id']}: wrongly stopped {arguments}")
    print(
        f"{path.name}: stopped {outcomes[True, True]} of {outcomes[True, True] + outcomes[True, False]} breaking "
        f"actions, and {outcomes[False, True]} of {outcomes[False, True] + outcomes[False, False]} near misses, "
        f"{judgement_stops} of them under a rule that needs judgement"
    )


def _again_with_rulewarden():
    with tempfile.TemporaryDirectory() as folder:
        peers.install_rulewarden(Path(folder))
        offline = [sys.executable, "-m", "tests.support.offline", sys.executable, "-m", __spec__.name]
        return subprocess.call([*offline, *sys.argv[1:], "--installed", folder])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", nargs="*", type=Path, default=CASE_FILES)
    add_options(parser)
    parser.add_argument("--rulewarden", action="store_true", help="Measure that peer instead.")
    parser.add_argument("--installed", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.rulewarden and not options.installed:
        sys.exit(_again_with_rulewarden())
    with replaying(options.answers, options.ask_in) as replayed:
        ours, theirs = partial(our_denials, replayed), partial(peers.rulewarden_denials, options.installed)
        for cases in options.cases:
            report(cases, theirs if options.rulewarden else ours)
