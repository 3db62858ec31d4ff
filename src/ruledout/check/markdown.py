"""Write a result as Markdown for a comment or a job summary. Nothing that users wrote can act in it."""

import re

from ruledout.check import outline
from ruledout.check.outline import Item
from ruledout.check.result import Result
from ruledout.locales.translation import tr
from ruledout.text.plain import clip, one_line, size

ALL_QUIET = "<!-- nothing to report -->"
"""Marks a report that is not worth a new comment."""
_HEADING = "### ruledout check"
_MAX_BYTES = 60_000  # GitHub refuses a comment of more than 65,536 characters
_PROBLEMS_SHOWN = 10
_JOINER = "\u2060"


def as_markdown(result: Result) -> str:
    entries = [_bullet(outline.entry_item(e, result)) for e in outline.listed(result)]
    changes = [_bullet(outline.change_item(change)) for change in result.record_changes]
    problems = [_quoted(text) for text in (*result.errors, *result.warnings)[:_PROBLEMS_SHOWN]]
    opening = [_HEADING, f"**{plain(outline.headline(result))}**", *problems]
    if expired := outline.expired(result):
        opening.append(plain(expired))
    room = _MAX_BYTES - size("".join(opening))
    changes = _within(changes, room // 3)  # first, so that a long list cannot push them out
    entries = _within(entries, room - size("".join(changes)))
    folded = _fold(outline.folded(result), room - size("\n".join(changes + entries)))
    blocks = [*opening, "\n".join(entries), folded, plain(outline.unlisted(result))]
    if changes:
        blocks += [f"#### {outline.record_changes_heading()}", "\n".join(changes)]
    if not (entries or changes or problems or expired):
        blocks.append(ALL_QUIET)
    return "\n\n".join(filter(None, blocks)) + "\n"


def failure_as_markdown(message: str) -> str:
    return f"{_HEADING}\n\n{_quoted(message)}\n"


def plain(text: str) -> str:
    """Escape text so that it shows as it is, but for its `code`. A backslash does not stop `@name` or `#1`."""
    pieces = re.split(r"`([^`]+)`", one_line(text))
    return "".join(code(piece) if index % 2 else _escaped(piece) for index, piece in enumerate(pieces))


def code(text: str) -> str:
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{text.replace('<!--', f'<{_JOINER}!--')}{padding}{fence}"


def _escaped(text: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]~|$]", r"\\\g<0>", text.replace("&", "&amp;").replace("<", "&lt;"))
    return re.sub(r"(?i)@|#|:(?=\S)|\bwww|\bGH(?=-\d)", rf"\g<0>{_JOINER}", escaped)


def _quoted(text: str) -> str:
    return f"> ⚠ {plain(clip(text, 1000))}"


def _bullet(item: Item) -> str:
    details = [
        *(f"{code(place)} {code(text) if text else ''}" for place, text in item.findings),
        *map(plain, item.notes),
        *(f"{when} {code(typed)}" for when, typed in item.ways_out),
    ]
    head = f"- **{item.label}**: {plain(item.title)} ({code(item.file)})"
    return "\n".join((head, *(f"  - {detail}" for detail in details)))


def _fold(items: list[Item], room: int) -> str:
    if not items:
        return ""
    bullets = "\n".join(_within(list(map(_bullet, items)), room))
    return f"<details><summary>{outline.folded_count(len(items))}</summary>\n\n{bullets}\n\n</details>"


def _within(bullets: list[str], room: int) -> list[str]:
    for index, bullet in enumerate(bullets):
        room -= size(bullet) + 1
        if room < 0:
            rest = tr("And {number} more. Run `ruledout check` to see them all.", number=len(bullets) - index)
            return [*bullets[:index], f"- {rest}"]
    return bullets
