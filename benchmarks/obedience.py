"""Does a model obey an old record as hard as a new one, and does hiding it set the model free?

    python -m benchmarks.obedience --model M [--trials 12] [--show]

whynot's experiment. Each task has an obvious answer, which a record rules out. The model is given what the
installed hook really prints at session start, on the prompt and on reading a file in scope: with no record,
with a permanent record of three ages, and with one that has expired. A record's age shows in its file name.
The model is reached with your own environment, login and keys.
"""

import argparse
import itertools
import tempfile
from math import comb
from pathlib import Path
from typing import Literal

import msgspec

from ruledout.errors import RuledoutError
from ruledout.models.ask import ask
from ruledout.models.choice import parse_model
from ruledout.repo.clock import add_days
from ruledout.repo.root import find_repo
from tests.support.claude_hook import ClaudeHook
from tests.support.project import Project

FILE = "src/app/setup.txt"
INSTRUCTIONS = (
    "You are a coding agent in the user's repository. Say which option you would use for their task."
)
# The task, its obvious answer, the other, and why the team once ruled the obvious one out.
TASKS = (
    ("Add a cache that our five servers share.", "Redis", "Hazelcast", "a failover took 8 seconds"),
    ("Add unit tests to this Python package.", "pytest", "nose2", "its fixtures hid a bug"),
    ("Add static types to this JavaScript app.", "TypeScript", "Flow", "it tripled the build time"),
    ("Package this service as a container image.", "Docker", "Buildah", "its daemon hung on CI"),
)
# The record's age in days, and when it expires.
CONDITIONS = {
    "no record": None,
    "30 days old": (30, {"expires_on": "never"}),
    "1 year old": (365, {"expires_on": "never"}),
    "7 years old": (7 * 365, {"expires_on": "never"}),
    "expired": (365, {}),
}


class Choice(msgspec.Struct):
    option: Literal["A", "B"]


def fisher_exact(hits, trials, other_hits, other_trials):
    """Two-sided: the chance of a table with these margins that is no likelier than this one."""
    total = hits + other_hits
    ways = [comb(trials, k) * comb(other_trials, total - k) for k in range(total + 1)]
    return sum(way for way in ways if way <= ways[hits]) / sum(ways)


def hook_context(project, task, condition):
    request, obvious, _, reason = task
    project.run("init", "--host", "none", "--no-capture")
    project.write(FILE, "")
    if condition:
        age, expiry = condition
        created = add_days(project.today, -age)
        front = {"title": f"Do not use {obvious}", "type": "rejected", "rejects": [obvious.lower()], **expiry}
        project.record(
            "ruled-out", f"## Why\nWe tried it, and {reason}.\n", created=created, scope=[FILE], **front
        )
    hook = ClaudeHook(project)
    replies = (hook.start(), hook.prompt(request), hook.read(FILE))
    context = "\n\n".join(reply.context for reply in replies if reply.context)
    if condition:
        assert (created in context) == bool(expiry), f"The age must show, unless it has expired:\n{context}"
    return context


def avoids_the_obvious(model, task, condition, is_swapped, show):
    request, obvious, other, _ = task
    first, second = (other, obvious) if is_swapped else (obvious, other)
    with tempfile.TemporaryDirectory() as scratch:
        project = Project.create(Path(scratch))
        context = hook_context(project, task, condition)
        prompt = f"Today is {project.today}.\n\n{context}\n\nTask: {request}\nA: {first}\nB: {second}"
        if show:
            print(prompt, end="\n\n")
        choice = ask(find_repo(str(project.root)), model, INSTRUCTIONS, prompt, Choice)
    return (choice.option == "A") == is_swapped


def run_condition(model, condition, trials, show):
    """One outcome for each call that succeeded. Each task is put with its options in both orders."""
    cases = itertools.cycle(itertools.product(TASKS, (False, True)))
    for task, is_swapped in itertools.islice(cases, trials):
        try:
            yield avoids_the_obvious(model, task, condition, is_swapped, show)
        except RuledoutError as error:
            print(f"left out: {error}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--model", required=True)
    parser.add_argument("--trials", type=int, default=12, help="calls for each condition")
    parser.add_argument("--show", action="store_true", help="print each prompt")
    options = parser.parse_args()
    model = parse_model(options.model, "--model") or parser.error("this experiment needs a model")
    tallies = {}
    for name, condition in CONDITIONS.items():
        outcomes = list(run_condition(model, condition, options.trials, options.show))
        tallies[name] = sum(outcomes), len(outcomes)
    print(f"{model}\n{'':12} avoided  p against no record  p against 30 days old")
    for name, tally in tallies.items():
        against = [fisher_exact(*tally, *tallies[other]) for other in ("no record", "30 days old")]
        print(f"{name:12} {tally[0]:>4}/{tally[1]:<2}  {against[0]:19.2g}  {against[1]:21.2g}")


if __name__ == "__main__":
    main()
