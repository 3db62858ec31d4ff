"""Time `ruledout mine --dry-run` on clones of real repositories, and print its proposals to be judged.

Whether a proposal is worth a maintainer's look is for a reader to say: this prints what they would see.
"""

import os
import tempfile
import time
from pathlib import Path

import click

from tests.support.project import Project


@click.command(help=__doc__)
@click.argument(
    "clones", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
def main(clones: tuple[Path, ...]) -> None:
    with tempfile.TemporaryDirectory() as base:
        user = Project.create(Path(base), git=False)
        user.today = time.strftime("%Y-%m-%d")
        for clone in clones:
            project = user.at(clone.resolve())
            before = os.times()
            records = project.json("mine", "--dry-run")["records"]
            after = os.times()
            cpu = after.children_user + after.children_system - before.children_user - before.children_system
            commits = int(project.git("rev-list", "--count", "HEAD"))
            wall = after.elapsed - before.elapsed
            print(f"{clone.name}: {commits:,} commits, {cpu:.1f} s CPU, {wall:.1f} s wall")
            for rank, record in enumerate(records, 1):
                print(f"{rank:4}. {record['title']} ({record['commit'][:9]}, {record['committed_on']})")
                print(f"      {' '.join(record['why'].split())[:300]}")


if __name__ == "__main__":
    main()
