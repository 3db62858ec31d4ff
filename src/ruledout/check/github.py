"""Show a result in GitHub Actions. Each line is one command of ours, so users' text can start none."""

import os
from collections.abc import Iterator

from ruledout.check import outline
from ruledout.check.outline import Item
from ruledout.check.record_changes import STILL_IN_FORCE
from ruledout.check.result import Entry, Result, Verdict
from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.records.shared_names import SHARED
from ruledout.repo.work_tree import join
from ruledout.text.plain import printable

_LEVELS: dict[Verdict, str] = {"contradicts": "error", "review": "warning", "excepted": "notice"}


def annotations(result: Result, folder: str) -> Iterator[str]:
    """Give the annotations of a check that was run in `folder`, from the top of the checkout.

    GitHub shows only ten of each level for a step, so every record gets one before any gets a second.
    """
    by_record = [list(_of_entry(entry, result, folder)) for entry in result.having(*_LEVELS)]
    yield from (first for first, *_ in by_record)
    yield from (workflow_command("error", text) for text in result.errors)
    yield workflow_command("notice", outline.headline(result), title="ruledout")
    if expired := outline.expired(result):
        yield workflow_command("notice", expired)
    for change in result.record_changes:
        item = outline.change_item(change)
        level = "warning" if change.kind in (*STILL_IN_FORCE, "emptied") else "notice"
        place = {} if item.file.startswith(SHARED) else {"file": join(folder, item.file)}
        yield _annotation(level, item, place)
    yield from (workflow_command("warning", text) for text in result.warnings)
    for _, *further in by_record:
        yield from further


def _of_entry(entry: Entry, result: Result, folder: str) -> Iterator[str]:
    level = _LEVELS[entry.verdict]
    item = outline.entry_item(entry, result)
    if not entry.findings:
        yield _annotation(level, item, {})
    for line in entry.findings:
        place = {"file": join(folder, line.path)} if line.path else {}
        if line.line and not line.is_removed and not line.commit:
            place["line"] = str(line.line)
        yield _annotation(level, item, place)


def workflow_command(name: str, message: str, **properties: str) -> str:
    listed = ",".join(
        f"{key}={_escaped(value).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
    )
    command = f"{name} {listed}".rstrip()
    return f"::{command}::{_escaped(message)}"


def add_to_summary(markdown: str) -> None:
    path = os.environ.get("GITHUB_STEP_SUMMARY")
    if not path:
        return
    try:
        with open(path, "a", encoding="utf-8") as summary:
            summary.write(markdown)
    except OSError as error:
        raise RuledoutError(
            tr(
                "{path}: cannot be written ({cause}). Check GITHUB_STEP_SUMMARY.",
                path=path,
                cause=error.strerror,
            )
        ) from None


def _annotation(level: str, item: Item, place: dict[str, str]) -> str:
    lines = (f"{item.title} ({item.file})", *item.notes, *(" ".join(way) for way in item.ways_out))
    return workflow_command(level, "\n".join(lines), **place, title=f"{item.label}: {item.title}")


def _escaped(text: str) -> str:
    return printable(text).replace("%", "%25").replace("\n", "%0A")
