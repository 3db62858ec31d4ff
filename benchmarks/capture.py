"""Does capture keep the conversations that decide something, and record nothing from the rest?

    python -m benchmarks.capture [--model M] [--cases N] [FILE.yaml ...]

The cue test is always measured. Records come from the installed command, by default with no model. A model
is reached with your own environment, login and keys, at up to one call for each conversation.
"""

import argparse
import itertools
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

from ruledout.capture.cues import has_cue
from ruledout.capture.passages import passages
from ruledout.hosts.conversations import Bookmark, Transcript
from tests.support.conversation import Conversation
from tests.support.project import RULEDOUT, Project

BATCHES = sorted(Path(__file__).with_name("conversations").glob("*.yaml"))


def is_kept(conversation):
    messages = Transcript(str(conversation.path)).messages(Bookmark())
    return any(map(has_cue, passages(messages, lambda _: True)))


def is_about(record, case):
    text = " ".join((record["title"], record["decision"], *record["rejects"])).casefold()
    return any(word in text for word in case["about"])


def run_case(case, model):
    with tempfile.TemporaryDirectory() as scratch:
        project = Project.create(Path(scratch))
        conversation = Conversation(project).turns(*case["turns"])
        command = [
            RULEDOUT,
            "capture",
            "--transcript",
            conversation.path,
            "--model",
            model,
            "--json",
            "--quiet",
        ]
        env = project.env if model == "none" else project.env | dict(os.environ)
        # Not `project.run`, whose time limit is too short for a local model.
        done = subprocess.run(command, cwd=project.root, env=env, stdout=subprocess.PIPE, check=False)
        report = json.loads(done.stdout or sys.exit(done.returncode))
        return {**case, **report, "is_kept": is_kept(conversation)}


def alternating(cases):
    """With and without a decision in turn, so that the first few hold both."""
    pairs = itertools.zip_longest(
        *([c for c in cases if ("about" in c) == wanted] for wanted in (True, False))
    )
    return [case for pair in pairs for case in pair if case]


def show(label, results, test, *, list_when):
    outcomes = [(result["name"], bool(test(result))) for result in results]
    names = ", ".join(name for name, outcome in outcomes if outcome == list_when)
    listed = f"  ({'' if list_when else 'missed: '}{names})" if names else ""
    print(f"  {label}: {sum(outcome for _, outcome in outcomes)}/{len(outcomes)}{listed}")


def report(results):
    deciding, idle = ([r for r in results if ("about" in r) == wanted] for wanted in (True, False))
    show("cue test keeps, with a decision", deciding, lambda r: r["is_kept"], list_when=False)
    show("cue test keeps, with none", idle, lambda r: r["is_kept"], list_when=True)
    show("decision recorded", deciding, lambda r: any(is_about(x, r) for x in r["records"]), list_when=False)
    show("junk recorded", idle, lambda r: r["records"], list_when=True)
    show(
        "wrong name in `rejects`",
        results,
        lambda r: {name.lower() for x in r["records"] for name in x["rejects"]} - set(r.get("rejects", ())),
        list_when=True,
    )
    dropped = [entry["reason"] for result in results for entry in result["dropped"]]
    failures = [failure for result in results for failure in result["failures"]]
    print(f"  model calls: {sum(r['model_calls'] for r in results)}, failed: {len(failures)}")
    for reason in sorted({*dropped, *failures}):
        print(f"    {[*dropped, *failures].count(reason)} x {reason}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("batches", nargs="*", type=Path, default=BATCHES, metavar="FILE.yaml")
    parser.add_argument("--model", default="none")
    parser.add_argument("--cases", type=int, help="run only this many of each batch")
    options = parser.parse_args()
    for batch in options.batches:
        cases = alternating(yaml.safe_load(batch.read_text("utf-8")))[: options.cases]
        print(f"{batch.name}: {len(cases)} conversations, model {options.model}")
        report([run_case(case, options.model) for case in cases])


if __name__ == "__main__":
    main()
