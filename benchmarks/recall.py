"""Recall and silence of the prompt hook, and the ranking of `why`, on labelled ADR collections.

Each prompt is sent in a session of its own. A governed prompt is a hit when a relevant record is among those
given; any other is right when nothing is. "On topic" is the share of given records that are labelled relevant
or acceptable. The short records and the everyday prompts come from benchmarks/data.

With --answers, `ruledout compile --yes` first runs on each collection, with a model's saved answers: see
`benchmarks.replay`. The short records are then left out.
"""

import json
import random
import re
import tomllib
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
from benchmarks.replay import replaying
from tests.support.claude_hook import ClaudeHook
from tests.support.project import Project

COLUMNS = ("governed", "reproposal", "why top 3", "on topic", "unrelated", "everyday")
GOVERNED = ("reproposal", "topic", "paraphrase")
DATA = Path(__file__).parent / "data"


def everyday_queries() -> list[dict]:
    prompts = tomllib.loads((DATA / "everyday_prompts.toml").read_text(encoding="utf-8"))
    return [
        {"query": text, "kind": "everyday", "relevant": []} for text in prompts["short"] + prompts["long"]
    ]


def add_short_records(project: Project) -> list[dict]:
    """Returns their queries."""
    queries = []
    for record in tomllib.loads((DATA / "short_records.toml").read_text(encoding="utf-8"))["record"]:
        slug = re.sub(r"\W+", "-", record["title"].lower())
        keys = {"title": record["title"], "rejects": record.get("rejects", [])}
        record_id = project.record(slug, f"## Why\n{record['why']}\n", **keys)
        file = f".decisions/{record_id}.md"
        queries += (
            {"query": text, "kind": kind, "relevant": [file]}
            for kind in GOVERNED
            for text in record.get(kind, ())
        )
    return queries


def checks(project: Project, query: dict, session: str) -> Iterator[tuple[str, bool]]:
    context = ClaudeHook(project, session).prompt(query["query"]).context
    given = set(re.findall(r"(?m)^  File: (.+)$", context))
    relevant = set(query["relevant"])
    if query["kind"] not in GOVERNED:
        yield query["kind"], not context
        return
    yield "governed", bool(given & relevant)
    if query["kind"] == "reproposal":
        yield "reproposal", bool(given & relevant)
    yield from (("on topic", file in relevant or file in query.get("acceptable", ())) for file in given)
    first = project.run("why", "--json", "--limit", 3, "--", query["query"]).stdout
    yield "why top 3", any(record["file"] in relevant for record in json.loads(first)["records"])


def measure(project: Project, queries: list[dict], row: dict[str, list[bool]], errors: bool) -> None:
    project.run("list")  # builds the cache
    for number, query in enumerate(queries):
        for column, is_right in checks(project, query, f"session-{number}"):
            row[column].append(is_right)
            if errors and not is_right and column not in ("reproposal", "on topic"):
                print(f"{column}: {' '.join(query['query'].split())[:150]}")


def placed(query: dict) -> dict:
    return query | {key: list(map(place_of, query[key])) for key in ("relevant", "acceptable")}


def few_of(files: dict[str, bytes], query: dict, size: int) -> dict[str, bytes]:
    """One relevant record, if there is any, and others at random."""
    others = [file for file in files if re.search(r"\d", file) and file not in query["relevant"]]
    random.Random(query["query"]).shuffle(others)
    return {file: files[file] for file in (query["relevant"][:1] + others)[:size]}


def compiled(files: dict[str, bytes], model) -> dict[str, bytes]:
    """Returns the files as `compile` leaves them. It fails where an answer is missing, which `replaying` reports."""
    with project_with(files) as project:
        done = project.run("compile", "--yes", "--model", model.name, env=model.env, exits=None)
        print((done.stdout.strip() or done.stderr.strip()).splitlines()[-1])
        return {file: (project.root / place_of(file)).read_bytes() for file in files}


@click.command(help=__doc__)
@folder_argument
@click.option("--size", type=click.IntRange(min=1), help="Ask each prompt in a store of only this many ADRs.")
@click.option(
    "--among",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Add the ADRs under this folder's records/ to every store. Prompts labelled unrelated may then not be.",
)
@click.option("--errors", is_flag=True, help="Print each miss and each false alarm.")
@click.option("--answers", type=click.Path(path_type=Path), help="A model's saved answers.")
@click.option(
    "--ask-in", type=click.Path(path_type=Path), help="Where to write the requests that have no answer."
)
def main(
    folder: Path,
    size: int | None,
    among: Path | None,
    errors: bool,
    answers: Path | None,
    ask_in: Path | None,
) -> None:
    if ask_in and not answers:
        raise click.UsageError("--ask-in needs --answers, whose file need not exist yet.")
    collections = labelled(folder, "queries.jsonl")
    stores = {collection: files_of(collection) for collection, _ in collections}
    if answers:
        with replaying(answers, ask_in) as model:
            stores = {collection: compiled(files, model) for collection, files in stores.items()}
        if ask_in and ask_in.stat().st_size:
            raise click.ClickException(f"Have the requests in {ask_in} answered, and run this again.")
    rows: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    crowd = {f"crowd/{file}": content for file, content in files_of(among).items()} if among else {}
    for collection, queries in collections:
        files = stores[collection]
        small = [(few_of(files, query, size), [placed(query)]) for query in queries] if size else []
        for store, asked in small or [(files, [*map(placed, queries), *everyday_queries()])]:
            with project_with(store | crowd) as project:
                measure(project, asked, rows[collection.name], errors)
    print_table(rows, COLUMNS)
    if not size and not answers:
        short: dict[str, list[bool]] = defaultdict(list)
        with project_with(crowd) as project:
            measure(project, add_short_records(project) + everyday_queries(), short, errors)
        print_table({"short": short}, COLUMNS)


if __name__ == "__main__":
    main()
