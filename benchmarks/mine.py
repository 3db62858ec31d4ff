"""Time `ruledout mine --dry-run` on clones of real repositories, and print its proposals to be judged.

CPU time is that of the command and of the git processes that it starts.
Whether a proposal is worth a maintainer's look is for a reader to say: this prints what they would see.
"""

import os
import statistics
import tempfile
import time
from pathlib import Path

import click

from tests.support.project import Project


@click.command(help=__doc__)
@click.argument(
    "clones", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option("--runs", default=1, help="Give the median time of this many runs.")
@click.option("--limit", default=10, help="Ask for this many proposals.")
def main(clones: tuple[Path, ...], runs: int, limit: int) -> None:
    with tempfile.TemporaryDirectory() as base:
        user = Project.create(Path(base), git=False)
        user.today = time.strftime("%Y-%m-%d")
        for clone in clones:
            project = user.at(clone.resolve())
            times = []
            for _ in range(runs):
                before = os.times()
                records = project.json("mine", "--dry-run", "--limit", limit)["records"]
                after = os.times()
                user_time = after.children_user - before.children_user
                system_time = after.children_system - before.children_system
                times.append((user_time + system_time, after.elapsed - before.elapsed))
            cpu, wall = map(statistics.median, zip(*times, strict=True))
            commits = int(project.git("rev-list", "--count", "HEAD"))
            head = project.git("rev-parse", "--short", "HEAD")
            print(f"{clone.name} at {head}: {commits:,} commits, {cpu:.1f} s CPU, {wall:.1f} s wall")
            for rank, record in enumerate(records, 1):
                print(
                    f"{rank:4}. [{record['type']}] {record['title']} ({record['commit'][:9]}, {record['committed_on']})"
                )
                print(f"      {' '.join(record['why'].split())[:300]}")


if __name__ == "__main__":
    main()
