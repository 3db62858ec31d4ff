"""The README's picture: real commands in a real terminal, drawn as SVG. The date and the home folder are fixed."""

import shlex
import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

from tests.support.project import Project
from tests.support.terminal import Terminal

_COLUMNS = 100
_CELL_WIDTH, _LINE_HEIGHT, _MARGIN = 8.4, 19, 20
_COLOURS = {
    "default": "#e6edf3",
    "red": "#ff7b72",
    "green": "#7ee787",
    "command": "#79c0ff",
    "comment": "#9198a1",
}
_TRY = 'ruledout try "npm install yup"'
_SCENES = (
    # The days that pass first, the comment, and the command.
    (
        0,
        "Say it once",
        'ruledout rule "Use zod, not yup, because zod infers better types" --model none --yes',
    ),
    (0, "An agent reaches for it", _TRY),
    (90, "90 days later, nobody has renewed the rule", _TRY),
)

Line = list[tuple[str, str]]
"""Runs of text, each with the name of its colour."""


def terminal_picture() -> str:
    lines = _play()
    width = round(_COLUMNS * _CELL_WIDTH) + 2 * _MARGIN
    height = len(lines) * _LINE_HEIGHT + 2 * _MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"',
            '  font-family="ui-monospace, Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="14">',
            '<rect width="100%" height="100%" rx="8" fill="#0d1117"/>',
            *(_draw(line, row) for row, line in enumerate(lines, 1) if line),
            "</svg>",
        ]
    )


def _play() -> list[Line]:
    lines: list[Line] = []
    with tempfile.TemporaryDirectory() as folder:
        project = Project.create(Path(folder))
        for days, comment, command in _SCENES:
            project.pass_days(days)
            terminal = Terminal(project, *shlex.split(command)[1:], columns=_COLUMNS)
            if terminal.ends() != 0:
                raise RuntimeError(terminal.text)
            lines += [[(f"# {comment}", "comment")], [(f"$ {command}", "command")], *_lines_on(terminal), []]
    return lines[:-1]


def _lines_on(terminal: Terminal) -> list[Line]:
    lines = []
    for row, text in enumerate(terminal.text.split("\n")):
        cells = [terminal.screen.buffer[row][column] for column in range(len(text))]
        runs = groupby(cells, key=lambda cell: cell.fg)
        lines.append([("".join(cell.data for cell in run), colour) for colour, run in runs])
    return lines


def _draw(line: Line, row: int) -> str:
    spans = "".join(f'<tspan fill="{_COLOURS[colour]}">{escape(text)}</tspan>' for text, colour in line)
    baseline = _MARGIN + row * _LINE_HEIGHT - 5
    return f'<text x="{_MARGIN}" y="{baseline}" xml:space="preserve">{spans}</text>'
