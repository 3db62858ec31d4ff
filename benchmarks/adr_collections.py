"""Labelled ADR collections, as `adr` and `recall` take them.

Each subfolder of FOLDER has `records/` with the Markdown, `records.jsonl` and `queries.jsonl`.
"""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from tests.support.project import Project

folder_argument = click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))


def labelled(folder: Path, labels: str) -> list[tuple[Path, list[dict]]]:
    files = sorted(folder.glob(f"*/{labels}"))
    if not files:
        raise click.ClickException(f"No subfolder of {folder} has a {labels}.")
    return [(file.parent, list(map(json.loads, file.read_bytes().splitlines()))) for file in files]


def files_of(collection: Path) -> dict[str, bytes]:
    records = collection / "records"
    return {file.relative_to(records).as_posix(): file.read_bytes() for file in sorted(records.rglob("*.md"))}


def place_of(file: str) -> str:
    """A collection from a monorepo keeps its own paths."""
    return file if "docs/adr/" in file else f"docs/adr/{file}"


@contextmanager
def project_with(files: dict[str, bytes]) -> Iterator[Project]:
    with tempfile.TemporaryDirectory() as base:
        project = Project.create(Path(base))
        for file, content in files.items():
            project.write(place_of(file), content)
        yield project


def share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes)}/{len(outcomes)} {sum(outcomes) / len(outcomes):.0%}" if outcomes else "-"


def print_table(rows: dict[str, dict[str, list[bool]]], columns: tuple[str, ...]) -> None:
    total = {column: [outcome for row in rows.values() for outcome in row[column]] for column in columns}
    print(f"{'':12}", *(f"{column:>14}" for column in columns))
    for name, row in (rows | {"all": total} if len(rows) > 1 else rows).items():
        print(f"{name:12}", *(f"{share(row[column]):>14}" for column in columns))
