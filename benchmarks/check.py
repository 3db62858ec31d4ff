"""How long `ruledout check` takes on a branch of many changed files, against many records.

Every record rejects a package, and some forbid a pattern or have a tripwire. One file in fifty breaks a record,
and the run fails unless exactly those are found. "Cold" starts without the cache, as CI does.
"""

import json
import os
import random
import shutil
import statistics
import tempfile
import time
from pathlib import Path

import click

from tests.support.project import Project

MODULES = 50
LANGUAGES = {
    "typescript": (
        "ts",
        'import x from "{}";',
        "export function step{0}(a: number) {{\n  return a + {0};\n}}",
    ),
    "python": ("py", "import {}", "def step{0}(a):\n    return a + {0}\n"),
    "ruby": ("rb", 'require "{}"', "def step{0}(a)\n  a + {0}\nend"),
}


def write_records(project: Project, number: int) -> list[str]:
    ids = []
    for n in range(number):
        keys: dict = {"rejects": [f"banned{n}x"]}
        if n % 10:
            keys["scope"] = [f"src/module{n % MODULES}/**"]
        if n % 25 == 1:
            keys["forbid"] = [{"pattern": f"legacy{n}($$$)", "language": "typescript"}]
        if n % 100 == 2:
            keys["lapses_when"] = {"dependency": "react>=19"}
        body = f"## Why\n{'It failed under load. ' * 12}\n\n## Rejected alternatives\n- **other{n}x**: slow\n"
        ids.append(project.record(f"rule-{n}", body=body, **keys))
    return ids


def write_code(project: Project, number: int, imports: dict[int, str], functions: int) -> None:
    """Each file also names a rejected package in a comment, so that none can go unparsed."""
    choose = random.Random(1).choice
    for n in range(number):
        extension, import_line, function = LANGUAGES[choose(list(LANGUAGES))]
        comment = f"{'//' if extension == 'ts' else '#'} not banned{n}x"
        lines = [
            comment,
            import_line.format(imports.get(n, "shared")),
            *map(function.format, range(functions)),
        ]
        project.write(f"src/module{n % MODULES}/file{n}.{extension}", "\n".join(lines) + "\n")


def timed_check(project: Project, expected: set[str]) -> tuple[float, float]:
    """CPU seconds, git's included, and wall seconds."""
    cpu, wall = sum(os.times()[2:4]), time.perf_counter()
    output = project.run("check", "--json").stdout
    cost = sum(os.times()[2:4]) - cpu, time.perf_counter() - wall
    found = {record["id"] for record in json.loads(output)["records"] if record["verdict"] == "contradicts"}
    if found != expected:
        raise click.ClickException(f"Wrong verdicts for {sorted(found ^ expected)}")
    return cost


@click.command(help=__doc__)
@click.option("--files", default=1000, show_default=True)
@click.option("--records", default=1000, show_default=True)
@click.option("--runs", default=5, show_default=True)
def main(files: int, records: int, runs: int) -> None:
    with tempfile.TemporaryDirectory() as base:
        project = Project.create(Path(base))
        ids = write_records(project, records)
        project.write("package.json", '{"dependencies": {"react": "^18.2.0"}}')
        write_code(project, files, {}, functions=30)
        project.commit("Before")
        project.git("switch", "--quiet", "--create", "feature")
        broken = range(7, min(files, records), 50)
        write_code(project, files, {n: f"banned{n}x" for n in broken}, functions=35)
        project.commit("After")
        click.echo(f"{files} changed files, {records} records, {len(broken)} contradicted; median of {runs}")
        for cache in ("cold", "warm"):
            costs = []
            for _ in range(runs):
                if cache == "cold":
                    shutil.rmtree(project.root / ".git/ruledout", ignore_errors=True)
                costs.append(timed_check(project, {ids[n] for n in broken}))
            cpu, wall = map(statistics.median, zip(*costs, strict=True))
            click.echo(f"{cache}: {cpu:.2f} s CPU, {wall:.2f} s wall")


if __name__ == "__main__":
    main()
