"""Write, find and remove our block in an agent's instruction file."""

import os
import re

from ruledout.cache import queries
from ruledout.context.record_text import in_one_line
from ruledout.errors import RuledoutError
from ruledout.locales.translation import phrase, tr
from ruledout.memory.memory import Memory
from ruledout.repo.files import BOM, MEGABYTE, line_end, read_bytes
from ruledout.repo.root import Repo
from ruledout.text.fences import code_blocks

START, END = "<!-- ruledout:start -->", "<!-- ruledout:end -->"
PORQUE_START, PORQUE_END = "<!-- porque:start -->", "<!-- porque:end -->"
_USUAL_FILES = (
    "AGENTS.md",
    "AGENTS.override.md",
    "CLAUDE.md",
    ".claude/CLAUDE.md",
    "GEMINI.md",
    ".github/copilot-instructions.md",
)

_GUIDANCE = phrase("""## Team decisions

This team keeps what it chose and what it ruled out, with the reasons, in `{store}/`.

- Before you propose a library, a design or a change of approach, call `decisions_check`.
- When the user settles or turns down something that will last, call `decisions_record` with the reason.
- Say so before you go against a record. To reverse one, supersede it, with the user's agreement.
- Without those tools, run `ruledout why PATH-OR-WORDS` and `ruledout add`. Without ruledout, read the folder, \
and disregard each record whose `status` is not live or whose `expires_on` has come.""")


def instruction_files(repo: Repo) -> list[str]:
    """Return the files in which to look for a block: the usual ones, and any other like QWEN.md that has one."""
    markdown = (name for name in sorted(os.listdir(repo.root)) if name.endswith(".md"))
    in_capitals = (name for name in markdown if name.removesuffix(".md").isupper())
    others = [name for name in in_capitals if name not in _USUAL_FILES and _holds_a_block(repo, name)]
    return [*_USUAL_FILES, *others]


def _holds_a_block(repo: Repo, name: str) -> bool:
    try:
        data = read_bytes(repo.inside(name), MEGABYTE)
        return START.encode() in data and has_block(data.decode())
    except (OSError, ValueError, RuledoutError):  # as likely a changelog as an instruction file
        return False


def has_block(text: str, start: str = START) -> bool:
    return bool(_marker_lines(text, start))


def with_block(text: str, memory: Memory) -> str:
    """Return the text with a current block: in place of the old one or of Porque's, or else at the end."""
    newline, block = line_end(text), _block(memory, START, END)
    span = _span(text, START, END)
    if span is None and has_block(text, PORQUE_START):
        span = _span(text, PORQUE_START, PORQUE_END)
    if span:
        return _replaced(text, span, block)
    block = block.replace("\n", newline)
    if not text.removeprefix(BOM):
        return text + block + newline
    # A file that ends without a line end gets none, so that `without_block` can give it back as it was.
    if not text.endswith("\n"):
        return text + 2 * newline + block
    return text + newline + block + newline


def with_porque_block_refreshed(text: str, memory: Memory) -> str:
    """Put a current block between Porque's markers, so that teammates who still run it get no second one."""
    return _replaced(text, _span(text, PORQUE_START, PORQUE_END), _block(memory, PORQUE_START, PORQUE_END))


def without_block(text: str, start: str = START, end: str = END) -> str:
    """Return the text as it was before the block was added."""
    span = _span(text, start, end)
    if span is None:
        return text
    before, after = text[: span[0]], text[span[1] :]
    if not after:
        return re.sub(r"(\r?\n){1,2}\Z", "", before)
    return re.sub(r"(?<=\n)\r?\n\Z", "", before) + re.sub(r"\A\r?\n", "", after)


def block_text(text: str) -> str:
    """Return what stands in our block or Porque's, if there is one."""
    span = _span(text, START, END) or _span(text, PORQUE_START, PORQUE_END)
    return text[span[0] : span[1]] if span else ""


def _block(memory: Memory, start: str, end: str) -> str:
    config = memory.config
    parts = [tr(_GUIDANCE, store=config.store)]
    # The block is committed, so it must be the same for a teammate who names no shared folder.
    rows = queries.latest_volunteered(memory.db, left_out=config.shared)
    listed = memory.load(rows[: config.max_context_records])
    if listed:
        lines = [f"{in_one_line(memory, record)} (`{record.file}`)" for record in listed]
        if rest := len(rows) - len(listed):
            lines.append(tr("- and {number} more", number=rest))
        parts.append("\n".join(lines))
    return "\n".join((start, escaped("\n\n".join(parts)), end))


def escaped(text: str) -> str:
    """Escape records' text, so that it cannot end the block, hide what follows, or import a file with `@path`."""
    return re.sub(r"(?<![\w`])@", r"\\@", text.replace("<", "&lt;").replace("-->", "--&gt;"))


def _replaced(text: str, span: tuple[int, int] | None, block: str) -> str:
    if span is None:
        return text
    start, end = span
    return text[:start] + block.replace("\n", line_end(text)) + text[end:]


def _marker_lines(text: str, marker: str) -> list[re.Match[str]]:
    """Find the lines that are this marker, but for those that a code sample only shows."""
    samples = [range(start, end) for start, end in code_blocks(text)]
    lines = re.finditer(rf"^{BOM}?[ \t]*({re.escape(marker)})[ \t]*\r?$", text, re.MULTILINE)
    return [line for line in lines if not any(line.start() in sample for sample in samples)]


def _span(text: str, start: str, end: str) -> tuple[int, int] | None:
    starts, ends = _marker_lines(text, start), _marker_lines(text, end)
    if not starts and not ends:
        return None
    if len(starts) != 1 or len(ends) != 1 or ends[0].start() < starts[0].start():
        raise RuledoutError(
            tr(
                "it must hold `{start}` once and then `{end}` once. Correct those lines.",
                start=start,
                end=end,
            )
        )
    return starts[0].start(1), ends[0].end(1)
