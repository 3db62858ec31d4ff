"""CPU seconds of each command on a store and on one ten times as large. Exits 1 if one grows over 15-fold.

python -m benchmarks.growth [--records 1000]
"""

import argparse
import resource
import sys
import tempfile
from pathlib import Path

from benchmarks.stores import FILE, SOURCE, records, write_store
from tests.support.project import Project

_MOST_GROWTH = 15
_COMMANDS = (
    *(
        "list --all",
        "list --json",
        "show ID",
        "why validation",
        "why services",
        "check",
        "stale",
        "sync",
        "doctor",
    ),
    *(f"blame {FILE}", "stats --all", "report -o -", "review", "audit", "mine", "init --host all"),
    *("add T --why w", "renew ID", "retire ID"),
)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=1000)
    size = parser.parse_args().records
    small, large = _measure(size), _measure(10 * size)
    print(f"| Command | {size:,} records | {10 * size:,} | Growth |\n|---|---|---|---|")
    for command, before in small.items():
        print(f"| `{command}` | {before:.2f} s | {large[command]:.2f} s | {large[command] / before:.1f}x |")
    return any(large[command] > _MOST_GROWTH * small[command] for command in _COMMANDS)


def _measure(size):
    with tempfile.TemporaryDirectory() as scratch:
        project = Project.create(Path(scratch))
        store = records(size, project.today)
        write_store(project, store)
        project.write(FILE, f'import * as yup from "yup";\n{SOURCE}')
        project.write("AGENTS.md", "Never use moment.\n")
        project.run("list")
        return {command: _cpu(project, command.replace("ID", store[0].id).split()) for command in _COMMANDS}


def _cpu(project, arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert project.run(*arguments, exits=None).returncode in (0, 1)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


if __name__ == "__main__":
    sys.exit(main())
