"""Start afresh with an agent whose conversation was rewound, since it may have lost a pause or a record."""

from ruledout.hook.session import Session
from ruledout.hook.visit import Visit
from ruledout.hosts.registry import payloads_of


def forget_if_rewound(visit: Visit) -> bool:
    """Tell whether there is a rewind that is news. Otherwise the agent's next try would pass for its second."""
    event = visit.event
    if event.agent or not event.transcript:
        return False
    rewinds_before = payloads_of(event.host).rewinds_before
    if not rewinds_before:
        return False
    known = Session.of_the_user(visit.memory.repo, event.session)
    new = [rewind for rewind in rewinds_before(event) if known.claim(f"rewind {rewind}")]
    if new:
        visit.session.forget()
        visit.session.context.forget()
    return bool(new)
