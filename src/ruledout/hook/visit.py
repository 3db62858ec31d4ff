"""One event, in one of the stores whose records apply to it."""

from __future__ import annotations

from ruledout.hosts.dispatch import latest_rewind
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ruledout.guard.engine import Finding
    from ruledout.hook.script import Script
    from ruledout.hook.session import Session
    from ruledout.hosts.events import Event
    from ruledout.memory.memory import Memory
    from ruledout.records.record import Record

_SMALLEST_SHARE = 1000
_PERSONAL_BYTES = 2000
"""On top of the stores' shares, so that neither the team's records nor the user's crowd out the other's."""


class Trial(Struct):
    """Gathers why the hook says what it does, for `ruledout try`."""

    findings: list[Finding]
    shown: list[Record]


class Visit(Struct):
    event: Event
    script: Script
    """The event's shell command, if it has one."""
    memory: Memory
    session: Session
    payload: str = ""
    is_home: bool = True
    """This is the nearest store to where the agent works. It alone keeps the conversation's captures."""
    stores: int = 1
    """How many stores share the bytes that an event may add."""
    trial: Trial | None = None

    def count(self, outcome: str, ids: Iterable[str]) -> None:
        """Note in the ledger what happened to some records, unless this is only a trial."""
        from ruledout.repo import ledger

        if not self.trial:
            ledger.note(self.memory.repo, outcome, *ids)

    def catch_up_with_rewinds(self) -> str:
        """Return the name of the latest rewind. If it is news, the agent may have lost what it was told."""
        rewind = latest_rewind(self.event)
        if rewind and not self.event.agent and self.session.claim(f"rewind {rewind}"):
            self.session.lose_context()
        return rewind

    @property
    def can_tell_the_user(self) -> bool:
        return self.event.can_notify and not self.event.agent

    def share_of(self, budget: int) -> int:
        """Return this store's part of an event's bytes, less room to say where its paths start."""
        if self.memory.repo.is_personal:
            return _PERSONAL_BYTES
        share = max(budget // self.stores, _SMALLEST_SHARE)
        return share if self.is_home else share - len(self.memory.repo.root) - 40
