"""Take a person through records, one key for each. Every change is saved as it is made."""

from collections import Counter

import click
from rich.console import Console
from rich.text import Text

from ruledout.cli.common import split_commas
from ruledout.cli.review_card import Cards
from ruledout.cli.status import status
from ruledout.context.sync import sync_after_change
from ruledout.errors import RuledoutError
from ruledout.lifecycle import changes
from ruledout.locales.translation import phrase, phrase_as, tr
from ruledout.memory.memory import Memory
from ruledout.records.record import Record
from ruledout.repo.files import read_text, write_text
from ruledout.repo.lock import writing_records
from ruledout.text.plain import printable

_WIDEST = 100
_LEAVING = {"n": phrase("skip"), "q": phrase("quit")}
_FOR_A_PROPOSAL = {"a": phrase("accept"), "e": phrase("edit"), "x": phrase("turn down"), **_LEAVING}
_FOR_THE_REST = {
    "r": phrase("renew"),
    "e": phrase("edit"),
    "s": phrase("supersede"),
    "x": phrase("retire"),
    **_LEAVING,
}
_AFTER_A_BAD_EDIT = {
    "e": phrase("edit again"),
    "u": phrase("undo the edit"),
    "n": phrase("leave it so"),
    "q": phrase("quit"),
}
_OUTCOMES = {
    "accepted": phrase_as("one record", "Accepted"),
    "turned down": phrase_as("one record", "Turned down"),
    "renewed": phrase_as("one record", "Renewed"),
    "retired": phrase_as("one record", "Retired"),
    "superseded": phrase_as("one record", "Superseded"),
}
_SAME_AS = {" ": "n", "\x1b": "q"}


class _Quit(Exception):  # noqa: N818
    """The person has left the review."""


class Walk:
    """One sitting of `review`. `done` counts the records by their outcome."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._cards = Cards(memory)
        self._console = Console(width=min(Console().width, _WIDEST), highlight=False)
        self.done: Counter[str] = Counter()

    def through(self, records: list[Record]) -> None:
        try:
            for number, record in enumerate(records, start=1):
                self._settle(record.file, tr("{number} of {total}", number=number, total=len(records)))
        except (_Quit, KeyboardInterrupt, EOFError, click.Abort):
            self._memory.refresh()

    def _settle(self, file: str, position: str) -> None:
        while record := self._still_open(file):
            self._console.print()
            self._console.print(self._cards.draw(record, position))
            key = self._ask(_FOR_A_PROPOSAL if record.state == "proposed" else _FOR_THE_REST)
            try:
                if self._act(key, record):
                    return
            except (RuledoutError, click.ClickException) as error:
                self._say("✗", str(error), "red")

    def _still_open(self, file: str) -> Record | None:
        """Return the record as it is now, unless an earlier answer, an edit or another terminal settled it."""
        self._memory.refresh()
        record = self._memory.in_file(file)
        return record if record and record.state not in ("retired", "superseded") else None

    def _act(self, key: str, record: Record) -> bool:
        """Do what the key asks. Return whether to go on to the next record."""
        memory = self._memory
        match key:
            case "a":
                self._note("accepted", status(changes.accept(memory, record), memory.today))
            case "r":
                self._note("renewed", status(changes.renew(memory, record), memory.today))
            case "x":
                self._retire(record)
            case "s":
                return self._supersede(record)
            case "e":
                self._edit(record.file)
                return False
            case _:
                self._say("→", tr("Skipped"), "dim")
        return True

    def _retire(self, record: Record) -> None:
        changes.retire(self._memory, record)
        outcome = "turned down" if record.state == "proposed" else "retired"
        command = "accept" if record.origin == "inbox" else "renew"
        self._note(outcome, tr("`ruledout {command} {id}` undoes it", command=command, id=record.id))

    def _supersede(self, old: Record) -> bool:
        self._say("", tr("What replaces it? An empty title goes back."), "dim")
        title = _line(tr("Title"))
        if not title:
            return False
        draft = Record(
            title=title,
            why=click.prompt(f"  {tr('Why')}").strip(),
            rejects=split_commas([_line(tr("Packages that it rules out (optional)"))]),
            revisit_when=_line(tr("Revisit when (optional)")) or None,
            type="constraint" if old.type == "constraint" else "decision",
            scope=old.scope,
            tags=old.tags,
            supersedes=(old.file,),
        )
        self._note("superseded", tr("now {file}", file=changes.add(self._memory, draft).file))
        return True

    def _edit(self, file: str) -> None:
        path = self._memory.repo.path(file)
        before = read_text(path)
        key = "e"
        while key == "e":
            click.edit(filename=path)
            self._memory.refresh()
            if self._memory.in_file(file):
                break
            problems = (problem for problem in self._memory.problems() if problem.startswith(f"{file}:"))
            self._say("✗", next(problems, tr("{file}: is no longer a record.", file=file)), "red")
            self._say("", tr("Agents do not get it while it cannot be read."), "dim")
            key = self._ask(_AFTER_A_BAD_EDIT)
        if key == "u":
            write_text(path, before)
        with writing_records(self._memory.repo):
            self._memory.refresh()
            sync_after_change(self._memory)

    def _ask(self, choices: dict[str, str]) -> str:
        hints = (
            Text.assemble((f" {key} ", "bold reverse"), f" {tr(label)}") for key, label in choices.items()
        )
        self._console.print(Text("  ").join((Text(), *hints)))
        key = ""
        while key not in choices:
            typed = click.getchar().lower()
            if not typed:  # the terminal is gone
                raise _Quit
            key = _SAME_AS.get(typed, typed)
        if key == "q":
            raise _Quit
        return key

    def _note(self, outcome: str, detail: str) -> None:
        self.done[outcome] += 1
        self._console.print(
            Text.assemble((f"  ✓ {tr(_OUTCOMES[outcome])}", "bold green"), f": {printable(detail)}")
        )

    def _say(self, mark: str, text: str, style: str) -> None:
        self._console.print(Text(f"  {mark} {printable(text)}" if mark else f"  {text}", style))


def _line(label: str) -> str:
    return str(click.prompt(f"  {label}", default="", show_default=False)).strip()
