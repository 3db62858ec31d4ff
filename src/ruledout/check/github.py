"""A result as GitHub Actions shows it. Each line is one command of ours, so users' text can start none."""

import os
import posixpath
from collections.abc import Iterator

from ruledout.check import outline
from ruledout.check.outline import Item
from ruledout.check.record_changes import STILL_IN_FORCE
from ruledout.check.result import Result
from ruledout.errors import RuledoutError
from ruledout.repo.root import Repo
from ruledout.text.plain import printable

_LEVELS = {"contradicts": "error", "review": "warning", "excepted": "notice"}


def annotations(result: Result, repo: Repo) -> Iterator[str]:
    """GitHub wants paths from the top of the checkout, which a package's own store is not."""
    package = repo.root[len(repo.git_top or repo.root) + 1 :].replace(os.sep, "/")
    yield from (workflow_command("error", text) for text in result.errors)
    yield from (workflow_command("warning", text) for text in result.warnings)
    for entry in result.having(*_LEVELS):
        item = outline.entry_item(entry, is_staged=result.is_staged)
        places = [
            {"file": posixpath.join(package, line.path)}
            | ({} if line.is_removed else {"line": str(line.line)})
            for line in entry.findings
        ]
        yield from (_annotation(_LEVELS[entry.verdict], item, place) for place in places or [{}])
    for change in result.record_changes:
        item = outline.change_item(change)
        level = "warning" if change.kind in STILL_IN_FORCE else "notice"
        yield _annotation(level, item, {"file": posixpath.join(package, item.file)})
    yield workflow_command("notice", outline.headline(result), title="ruledout")


def workflow_command(name: str, message: str, **properties: str) -> str:
    listed = ",".join(
        f"{key}={_escaped(value).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
    )
    return f"::{name}{' ' if listed else ''}{listed}::{_escaped(message)}"


def add_to_summary(markdown: str) -> None:
    path = os.environ.get("GITHUB_STEP_SUMMARY")
    if not path:
        return
    try:
        with open(path, "a", encoding="utf-8") as summary:
            summary.write(markdown)
    except OSError as error:
        raise RuledoutError(
            f"{path}: cannot be written ({error.strerror}). Check GITHUB_STEP_SUMMARY."
        ) from None


def _annotation(level: str, item: Item, place: dict[str, str]) -> str:
    lines = (f"{item.title} ({item.file})", *item.notes, *(" ".join(way) for way in item.ways_out))
    return workflow_command(level, "\n".join(lines), **place, title=f"{item.label}: {item.title}")


def _escaped(text: str) -> str:
    return printable(text).replace("%", "%25").replace("\n", "%0A")
