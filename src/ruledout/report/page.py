"""The records as one HTML page that needs nothing else."""

import os
from base64 import b64encode
from collections import Counter
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ruledout.check.result import Result
from ruledout.locales.translation import tr
from ruledout.memory.attention import needs_a_person
from ruledout.memory.memory import Memory
from ruledout.records.folders import inbox_folder
from ruledout.records.record import TYPES, Record
from ruledout.records.shared_names import SharedNames
from ruledout.report import labels, links, migration, paths, prose, timeline
from ruledout.report.article import Article
from ruledout.report.chains import chains
from ruledout.report.effect import effect_of
from ruledout.report.options import ruled_out

_TONES = ("live", "expiring", "expired", "proposed", "superseded", "retired")
_QUEUES = ("proposed", "expired", "expiring", "never_reviewed")
_SCRIPTS = ("paths.js", "search.js", "lists.js", "place.js", "controls.js")


def render_page(memory: Memory, records: list[Record], scan: Result | None = None) -> str:
    """Return the page, in the repository's language. With a scan, it tells what is left to migrate."""
    lang, today = memory.config.lang, memory.today
    words = {key: tr(phrase, day=today) for key, phrase in labels.WORDS.items()}
    names = SharedNames(memory.repo)
    remainders = migration.remainders(scan, records) if scan else {}
    remainders = {names.in_text(file): remainder for file, remainder in remainders.items()}
    successors = _successors_in_force(memory, records, names)
    records = list(map(names.in_record, records))
    by_id = {name: record for record in reversed(records) for name in (record.id, record.file)}
    lifetimes = {record.file: timeline.lifetime(record, by_id, today) for record in records}
    axis = timeline.Axis(lifetimes.values(), today)
    addresses = {record.file: record.id if by_id[record.id] is record else record.file for record in records}
    page_links = links.Links(memory.repo, addresses)
    id_counts = Counter(record.id for record in records)
    entries = {
        record.file: Article(
            number=number,
            record=record,
            address=addresses[record.file],
            name=record.file if id_counts[record.id] > 1 and _is_in_the_work_tree(record) else record.id,
            tone=labels.tone(record, today),
            status=labels.status(record, today),
            bar=axis.bar(lifetimes[record.file]),
            prose=prose.prose(record, page_links),
            effect=effect_of(record),
            remainder=remainders.get(record.file),
        )
        for number, record in enumerate(records)
    }
    style, script = _asset("report.css"), "".join(map(_asset, _SCRIPTS))
    return (
        _environment()
        .get_template("page.html")
        .render(
            lang=lang,
            t=words,
            name=os.path.basename(memory.repo.root),
            policy=_policy(style, script),
            style=Markup(style),
            script=Markup(script),
            index=_index(memory, entries, successors),
            problems=list(map(names.in_text, _problems(memory, scan))),
            entries=list(entries.values()),
            entry_named={name: entries[record.file] for name, record in by_id.items()},
            in_force=sum(record.state == "live" for record in records),
            places_left=migration.places_left(scan) if scan else None,
            tones=Counter(entry.tone for entry in entries.values()),
            filters=_filters(list(entries.values()), words),
            today_x=axis.today,
            ticks=axis.ticks(words["months"].split()),
            queue=_queue(memory, entries, names),
            ruled_out=ruled_out(entries.values()),
            chains=chains(by_id),
        )
    )


def _is_in_the_work_tree(record: Record) -> bool:
    return record.kept_in == "repository" and record.origin != "inbox"


def _successors_in_force(memory: Memory, records: list[Record], names: SharedNames) -> dict[str, str]:
    """Return a superseded record's file -> that of the live record at the end of its chain."""
    return {
        names.in_text(record.file): names.in_text(successor.file)
        for record in records
        if record.state == "superseded" and (successor := memory.successor_in_force(record))
    }


def _index(memory: Memory, entries: dict[str, Article], successors: dict[str, str]) -> dict[str, object]:
    """Return what the script filters by. Its `records` are in the order of the articles."""
    scopes: dict[tuple[str, ...], int] = {}
    records = []
    for entry in entries.values():
        record = entry.record
        successor = successors.get(record.file)
        records.append(
            {
                "state": record.state,
                "tone": entry.tone,
                "type": record.type,
                "tags": record.tags,
                "names": [record.id, record.title, *record.rejects, *dict(record.alternatives), *record.tags],
                "scope": scopes.setdefault(record.scope, len(scopes)),
                "successor": entries[successor].number if successor else None,
            }
        )
    return {
        "records": records,
        "scopes": list(map(paths.scope_data, scopes)),
        "paths": paths.telling_paths(memory.repo),
    }


def _problems(memory: Memory, scan: Result | None) -> list[str]:
    """Name the records that cannot be read, but none in the inbox, and the files that a scan could not."""
    inbox = inbox_folder(memory.repo)
    unreadable = [problem for problem in memory.problems() if not problem.startswith(inbox)]
    return unreadable + (scan.warnings if scan else [])


def _queue(memory: Memory, entries: dict[str, Article], names: SharedNames) -> dict[str, list[Article]]:
    """Return the articles that need a person, by the reason why."""
    attention = needs_a_person(memory)
    groups = {}
    for name in _QUEUES:
        waiting = (names.in_text(record.file) for record in getattr(attention, name))
        if members := [entries[file] for file in waiting if file in entries]:
            groups[name] = members
    return groups


def _filters(entries: list[Article], words: dict[str, str]) -> dict[str, dict[str, str]]:
    """Return field -> value -> label, for the values that some record has."""
    present = {value for entry in entries for value in (entry.tone, entry.record.state, entry.record.type)}
    tags = {tag for entry in entries for tag in entry.record.tags}
    return {
        "state": {tone: words[tone] for tone in _TONES if tone in present},
        "type": {kind: words[kind] for kind in TYPES if kind in present},
        "tag": {tag: tag for tag in sorted(tags, key=lambda tag: (tag.casefold(), tag))},
    }


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("ruledout.report", "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "anchor": links.anchor,
        "summary": prose.summary,
        "with_code": prose.with_code,
    }
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.tests |= {"web_address": links.is_web_address}
    return environment


def _asset(name: str) -> str:
    return (files("ruledout.report") / "assets" / name).read_text(encoding="utf-8")


def _policy(style: str, script: str) -> str:
    """Return a content security policy that allows our style and our script, by their hashes, and no more."""
    style_hash, script_hash = (b64encode(sha256(text.encode()).digest()).decode() for text in (style, script))
    return (
        f"default-src 'none'; style-src 'sha256-{style_hash}'; script-src 'sha256-{script_hash}'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
