"""Take a person through records, one key for each. Every change is saved as it is made."""

from collections import Counter

import click
from rich.console import Console
from rich.text import Text

from ruledout.cli.common import as_hint, split_commas
from ruledout.cli.editor import edit_in_editor
from ruledout.cli.keys import ask_key
from ruledout.cli.offers import offer_after
from ruledout.cli.review_card import Cards
from ruledout.cli.shared_records import before_changing, changed_by_accepting
from ruledout.cli.status import status
from ruledout.errors import RuledoutError
from ruledout.history.departures import Departure
from ruledout.lifecycle import changes
from ruledout.locales.translation import phrase, phrase_as, tr
from ruledout.memory.memory import Memory
from ruledout.records.record import Record
from ruledout.text.plain import printable
from ruledout.text.quoting import quoted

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
_OUTCOMES = {
    "accepted": phrase_as("one record", "Accepted"),
    "turned down": phrase_as("one record", "Turned down"),
    "renewed": phrase_as("one record", "Renewed"),
    "retired": phrase_as("one record", "Retired"),
    "superseded": phrase_as("one record", "Superseded"),
}


class Walk:
    """One sitting of `review`. `done` counts the records by their outcome."""

    def __init__(self, memory: Memory, departed: dict[str, Departure]) -> None:
        self._memory = memory
        self._cards = Cards(memory, departed)
        self._console = Console(width=min(Console().width, _WIDEST), highlight=False)
        self.done: Counter[str] = Counter()

    def through(self, records: list[Record]) -> None:
        try:
            for number, record in enumerate(records, start=1):
                self._settle(record.file, tr("{number} of {total}", number=number, total=len(records)))
        except (KeyboardInterrupt, EOFError, click.Abort):
            self._memory.refresh()

    def _settle(self, file: str, position: str) -> None:
        while record := self._still_open(file):
            self._console.print()
            self._console.print(self._cards.draw(record, position))
            key = ask_key(_FOR_A_PROPOSAL if record.state == "proposed" else _FOR_THE_REST)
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
        if key in "arxe":
            before_changing(
                memory, changed_by_accepting(memory, record) if key == "a" else record, may_ask=True
            )
        match key:
            case "a":
                self._bring_into_force("accepted", changes.accept(memory, record))
            case "r":
                self._bring_into_force("renewed", changes.renew(memory, record))
            case "x":
                self._retire(record)
            case "s":
                return self._supersede(record)
            case "e":
                edit_in_editor(memory, record)
                return False
            case _:
                self._say("→", tr("Skipped"), "dim")
        return True

    def _bring_into_force(self, outcome: str, record: Record) -> None:
        self._note(outcome, status(record, self._memory.today))
        offer_after(self._memory, record, may_ask=True)

    def _retire(self, record: Record) -> None:
        changes.retire(self._memory, record)
        outcome = "turned down" if record.state == "proposed" else "retired"
        command = "accept" if record.origin == "inbox" else "renew"
        undo = tr("`ruledout {command} {id}` undoes it", command=command, id=quoted(record.id))
        self._note(outcome, as_hint(undo))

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
        added = changes.add(self._memory, draft)
        self._note("superseded", tr("now {file}", file=added.file))
        offer_after(self._memory, added, may_ask=True)
        return True

    def _note(self, outcome: str, detail: str) -> None:
        self.done[outcome] += 1
        self._console.print(
            Text.assemble((f"  ✓ {tr(_OUTCOMES[outcome])}", "bold green"), f": {printable(detail)}")
        )

    def _say(self, mark: str, text: str, style: str) -> None:
        self._console.print(Text(f"  {mark} {printable(text)}" if mark else f"  {text}", style))


def _line(label: str) -> str:
    return str(click.prompt(f"  {label}", default="", show_default=False)).strip()
