"""The records as one HTML page that needs nothing else."""

import os
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ruledout.context.record_text import checks_in_words, rejected_options
from ruledout.locales.translation import tr
from ruledout.memory.attention import needs_a_person
from ruledout.memory.memory import Memory
from ruledout.records.record import TYPES, Record
from ruledout.records.shared_names import SharedNames
from ruledout.report import labels, prose, timeline
from ruledout.report.chains import chains

_TONES = ("live", "expiring", "expired", "proposed", "superseded", "retired")
_QUEUES = ("proposed", "expired", "expiring", "never_reviewed")


@dataclass(frozen=True)
class _Article:
    """A record as the page shows it."""

    number: int
    """Its place among the page's articles, by which the script finds it."""
    record: Record
    address: str
    """Its id, or its file where another record has taken that."""
    tone: str
    status: str
    bar: timeline.Bar
    prose: Markup


def render_page(memory: Memory, records: list[Record]) -> str:
    """Return the page, in the repository's language."""
    lang, today = memory.config.lang, memory.today
    names = SharedNames(memory.repo)
    records = list(map(names.in_record, records))
    words = {key: tr(phrase, day=today) for key, phrase in labels.WORDS.items()}
    by_id = {name: record for record in reversed(records) for name in (record.id, record.file)}
    lifetimes = {record.file: timeline.lifetime(record, by_id, today) for record in records}
    axis = timeline.Axis(lifetimes.values(), today)
    addresses = {record.file: record.id if by_id[record.id] is record else record.file for record in records}
    entries = {
        record.file: _Article(
            number=number,
            record=record,
            address=addresses[record.file],
            tone=labels.tone(record, today),
            status=labels.status(record, today),
            bar=axis.bar(lifetimes[record.file]),
            prose=prose.prose(record, addresses),
        )
        for number, record in enumerate(records)
    }
    style, script = _asset("report.css"), _asset("report.js")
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
            entries=list(entries.values()),
            by_id=by_id,
            in_force=sum(record.state == "live" for record in records),
            tones=Counter(entry.tone for entry in entries.values()),
            filters=_filters(list(entries.values()), words),
            today_x=axis.today,
            ticks=axis.ticks(words["months"].split()),
            queue=_queue(memory, entries, names),
            ruled_out=sorted(_ruled_out(entries), key=_live_first_by_option),
            chains=[[entries[record.file] for record in chain] for chain in chains(by_id)],
        )
    )


def _queue(memory: Memory, entries: dict[str, _Article], names: SharedNames) -> dict[str, list[_Article]]:
    """Return the articles that need a person, by the reason why."""
    attention = needs_a_person(memory)
    groups = {}
    for name in _QUEUES:
        waiting = (names.in_text(record.file) for record in getattr(attention, name))
        if members := [entries[file] for file in waiting if file in entries]:
            groups[name] = members
    return groups


def _ruled_out(entries: dict[str, _Article]) -> Iterator[tuple[str, str, _Article]]:
    """Yield each option that lost, its reason, and the article that says so."""
    for entry in entries.values():
        record = entry.record
        options = rejected_options(record) | {f"`{check}`": "" for check in checks_in_words(record)}
        if record.type == "rejected" and not options:
            options = {record.title: ""}
        for option, reason in options.items():
            yield prose.summary(option), prose.summary(reason or record.why), entry


def _live_first_by_option(row: tuple[str, str, _Article]) -> tuple[bool, str]:
    option, _, article = row
    return article.record.state != "live", option.casefold()


def _filters(entries: list[_Article], words: dict[str, str]) -> dict[str, dict[str, str]]:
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
        "anchor": prose.anchor,
        "summary": prose.summary,
        "checks_in_words": checks_in_words,
    }
    environment.tests |= {"web_address": prose.is_web_address}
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
