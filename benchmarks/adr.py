"""How well `ruledout list --all` reads labelled ADR collections.

Labelled options are abridged, so one counts as found when it shares half its words with a reported one, or the
reverse. "Options found" is recall, and "options right" is precision. A winner may share words with a loser too, and no
count can judge a decision's wording, so `--extracts` prints both beside their labels, to be read.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import click

from benchmarks.adr_collections import (
    files_of,
    folder_argument,
    labelled,
    place_of,
    print_table,
    project_with,
)

COLUMNS = ("is a record", "state", "title", "date", "has a decision", "options found", "options right")
STATES = {"unknown": "live", "deprecated": "retired"}


def words(text: str) -> set[str]:
    return set(re.findall(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+", text.casefold()))


def is_among(option: str, others: list[str]) -> bool:
    ours = words(option)
    return any(2 * len(ours & theirs) >= max(min(len(ours), len(theirs)), 1) for theirs in map(words, others))


def checks(label: dict, record: dict | None) -> Iterator[tuple[str, bool, object]]:
    """(column, whether it is right, what to show if not)"""
    yield "is a record", label["is_record"] == bool(record), bool(record)
    if not label["is_record"]:
        return
    record = record or defaultdict(str)
    state = "rejected" if (record["type"], record["state"]) == ("rejected", "live") else record["state"]
    yield "state", state == STATES.get(label["status"], label["status"]), state
    if "title" in label:
        yield "title", words(record["title"]) == words(label["title"]), record["title"]
    if "date" in label:
        yield "date", record["created"] == label["date"], record["created"]
    yield "has a decision", bool(record["decision"]), "none"
    reported = [alternative["option"] for alternative in record["alternatives"]]
    yield from (("options found", is_among(option, reported), option) for option in label["rejected"])
    yield from (("options right", is_among(option, label["rejected"]), option) for option in reported)


def print_extracts(label: dict, record: dict) -> None:
    print(f"{label['file']}: chose {label.get('chosen', '?')}; not {'; '.join(label['rejected'])}")
    print(f"    Decided: {record['decision']}")
    print(f"    Rejected: {'; '.join(each['option'] for each in record['alternatives'])}")


@click.command(help=__doc__)
@folder_argument
@click.option("--errors", is_flag=True, help="Print each mistake.")
@click.option("--extracts", is_flag=True, help="Print each ADR's decision and rejected options.")
def main(folder: Path, errors: bool, extracts: bool) -> None:
    rows: dict[str, dict[str, list[bool]]] = {}
    for collection, labels in labelled(folder, "records.jsonl"):
        with project_with(files_of(collection)) as project:
            records = {record["file"]: record for record in project.json("list", "--all")["records"]}
        row = rows[collection.name] = defaultdict(list)
        for label in labels:
            record = records.get(place_of(label["file"]))
            if extracts and record and label["is_record"]:
                print_extracts(label, record)
            for column, is_right, shown in checks(label, record):
                row[column].append(is_right)
                if errors and not is_right:
                    print(f"{collection.name}/{label['file']}: {column}: {shown}")
    print_table(rows, COLUMNS)


if __name__ == "__main__":
    main()
