"""The most memory that `ruledout check`, or a git process that it starts, takes on many large changed files.

The branch also adds one rejected import, and the run fails unless it is found. No rule reads a CSV file. Every
Python file is read, and has no word that would get it parsed. Not for Windows.
"""

import json
import sys
import tempfile
from pathlib import Path

import click

from tests.support.project import RULEDOUT, Project

# A process of its own, so that the peak is not that of the git commands which built the repository.
MEASURE = """
import json, resource, subprocess, sys
report = json.loads(subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, check=True).stdout)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(json.dumps([report["records"][0]["verdict"], used.ru_maxrss, used.ru_utime + used.ru_stime]))
"""
FILE_BYTES = 1_900_000
PEAK_UNIT = 1 if sys.platform == "darwin" else 1024


def write_files(project: Project, number: int, ending: str, version: int) -> None:
    rows = "".join(f"{row},{row * 7919 % 100_003},{row * 31 % 977}\n" for row in range(FILE_BYTES // 10))
    for n in range(number):
        project.write(f"data/part{n}.{ending}", f"{n},{version}\n{rows}"[:FILE_BYTES])


@click.command(help=__doc__)
@click.option("--files", default=100, show_default=True)
def main(files: int) -> None:
    for ending in ("csv", "py"):
        with tempfile.TemporaryDirectory() as base:
            project = Project.create(Path(base))
            project.git("config", "core.compression", "1")
            project.record("no-yup", rejects=["yup"])
            write_files(project, files, ending, version=1)
            project.commit("Before")
            project.git("switch", "--quiet", "--create", "feature")
            write_files(project, files, ending, version=2)
            project.write("src/a.ts", 'import "yup";\n')
            project.commit("After")
            verdict, peak, cpu = json.loads(project.python("-c", MEASURE, RULEDOUT, "check", "--json").stdout)
            if verdict != "contradicts":
                raise click.ClickException("The rejected import was not found")
            click.echo(
                f"{files} changed .{ending} files of 1.9 MB: {peak * PEAK_UNIT / 1e6:.0f} MB, {cpu:.1f} s CPU"
            )


if __name__ == "__main__":
    main()
