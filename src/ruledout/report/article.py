"""A record as the page shows it."""

import shlex
from dataclasses import dataclass

from markupsafe import Markup

from ruledout.records.record import Record, State
from ruledout.report.effect import Effect
from ruledout.report.migration import Remainder
from ruledout.report.timeline import Bar

_VERBS: dict[State, tuple[str, ...]] = {
    "live": ("renew", "retire"),
    "expired": ("renew", "retire"),
    "proposed": ("accept", "retire"),
    "retired": ("renew",),
    "superseded": (),
}


@dataclass(frozen=True)
class Article:
    number: int
    """Its place among the page's articles, by which the script finds it."""
    record: Record
    address: str
    """Its id, or its file where another record has taken that."""
    name: str
    """What a command takes: its id, or its file where two have that id."""
    tone: str
    status: str
    bar: Bar
    prose: Markup
    effect: Effect
    remainder: Remainder | None

    @property
    def verbs(self) -> tuple[str, ...]:
        """Return the commands that change a record in its state."""
        return _VERBS[self.record.state]

    def command(self, verb: str) -> str:
        """Return a line that is safe to paste into a shell, whatever the record is called."""
        end_of_options = ["--"] if self.name.startswith("-") else []
        return shlex.join(["ruledout", verb, *end_of_options, self.name])
