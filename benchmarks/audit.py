"""Precision and recall of `ruledout audit` on labelled instruction files.

Each subfolder of FOLDER holds `rules.txt` and a `labels.json` with the file's real `path` and its `absolute`
and `borderline` lines. A reported line is a hit if absolute, ignored if borderline, and else a false alarm.
"""

import json
import tempfile
from collections import Counter
from pathlib import Path

import click

from tests.support.project import Project


def reported_lines(case: Path, path: str) -> set[int]:
    with tempfile.TemporaryDirectory() as base:
        project = Project.create(Path(base), git=False)
        project.write(path, (case / "rules.txt").read_bytes())
        return {finding["line"] for finding in project.json("audit")["findings"]}


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--errors", is_flag=True, help="Print each false alarm and each miss.")
def main(folder: Path, errors: bool) -> None:
    total: Counter[str] = Counter()
    for labels_file in sorted(folder.glob("*/labels.json")):
        case, labels = labels_file.parent, json.loads(labels_file.read_bytes())
        reported, absolute = reported_lines(case, labels["path"]), set(labels["absolute"])
        wrong = {"false": reported - absolute - set(labels["borderline"]), "missed": absolute - reported}
        counts = {"hits": len(reported & absolute), **{kind: len(lines) for kind, lines in wrong.items()}}
        total.update(counts)
        print(f"{case.name:20}", *(f"{number:3} {kind}" for kind, number in counts.items()))
        text = (case / "rules.txt").read_bytes().decode().split("\n")
        for kind, lines in wrong.items() if errors else ():
            for line in sorted(lines):
                print(f"    {kind} {line}: {text[line - 1].strip()}")
    if not total["hits"]:
        raise click.ClickException(f"No labelled rule was found under {folder}.")
    precision, recall = (total["hits"] / (total["hits"] + total[kind]) for kind in ("false", "missed"))
    print(f"precision {precision:.2f}, recall {recall:.2f} ({total['hits']} hits)")


if __name__ == "__main__":
    main()
