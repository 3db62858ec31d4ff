"""How long `ruledout doctor` takes on a large repository, with many wildcard scopes.

It works in a scratch clone of REPOSITORY. Half of the scopes are made from the repository's own paths, so that they
match. The others are made from its commonest names and match nothing, which is the slow case. The run fails unless
`doctor` names exactly those. "Cold" starts without the cache.
"""

import json
import os
import random
import shutil
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

import click

from ruledout.records.scopes import covers
from tests.support.project import Project

_SHAPES = (
    "**/{b}/**/*.{ending}",
    "{a}/*/{b}/*.{ending}",
    "**/{b}/{c}",
    "{a}/**/{b}/**/{c}",
    "**/*{b}*/*.{{{ending},xyz}}",
    "*{c}",
)


def choose_scopes(files: list[str], number: int) -> dict[str, bool]:
    """Return each scope, and whether it matches a file by the plain rule, tried on every file that could."""
    choose = random.Random(1).choice
    deep = [parts for file in files if len(parts := file.split("/")) > 2]
    common = [name for name, _ in Counter(name for parts in deep for name in parts).most_common(60)]
    chosen: dict[str, bool] = {}
    while len(chosen) < number:
        should_match = len(chosen) % 2 == 0
        parts = choose(deep)
        b, c = (choose(parts[1:-1]), parts[-1]) if should_match else (choose(common), choose(common))
        shape = choose(_SHAPES)
        scope = shape.format(a=parts[0], b=b, c=c, ending=choose(deep)[-1].rpartition(".")[2])
        needed = [name for field, name in (("{b}", b), ("{c}", c)) if field in shape]
        possible = (file for file in files if all(name in file for name in needed))
        if scope not in chosen and any(covers([scope], file) for file in possible) == should_match:
            chosen[scope] = should_match
    return chosen


def timed_doctor(project: Project, unmatched: set[str], ids: list[str]) -> tuple[float, float]:
    """Return CPU seconds, git's included, and wall seconds."""
    cpu, wall = sum(os.times()[2:4]), time.perf_counter()
    output = project.run("doctor", "--json", exits=None).stdout
    cost = sum(os.times()[2:4]) - cpu, time.perf_counter() - wall
    report = json.loads(output)
    said = "\n".join(report["problems"] + report["advice"])
    named = {record_id for record_id in ids if f"{record_id}.md" in said}
    if named != unmatched:
        raise click.ClickException(f"Wrong about {sorted(named ^ unmatched)}")
    return cost


@click.command(help=__doc__)
@click.argument("repository", type=click.Path(exists=True, file_okay=False, resolve_path=True))
@click.option("--scopes", default=200, show_default=True)
@click.option("--runs", default=5, show_default=True)
def main(repository: str, scopes: int, runs: int) -> None:
    with tempfile.TemporaryDirectory() as base:
        project = Project.create(Path(base), git=False)
        project.git("clone", "--quiet", "--shared", repository, ".")
        files = project.git("ls-files", "-z").split("\0")[:-1]
        chosen = choose_scopes(files, scopes)
        ids = [project.record(f"rule-{n}", scope=[scope], rejects=["yup"]) for n, scope in enumerate(chosen)]
        unmatched = {id_ for id_, matches in zip(ids, chosen.values(), strict=True) if not matches}
        project.git("status")  # settles the index, as any work in the clone would
        click.echo(f"{len(files)} files, {scopes} scopes, {len(unmatched)} with no match; median of {runs}")
        for cache in ("cold", "warm"):
            costs = []
            for _ in range(runs):
                if cache == "cold":
                    shutil.rmtree(project.root / ".git/ruledout", ignore_errors=True)
                costs.append(timed_doctor(project, unmatched, ids))
            cpu, wall = map(statistics.median, zip(*costs, strict=True))
            click.echo(f"{cache}: {cpu:.2f} s CPU, {wall:.2f} s wall")


if __name__ == "__main__":
    main()
