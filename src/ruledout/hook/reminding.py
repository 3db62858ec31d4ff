"""Remind the agent to record a rule as the user lays it down. Capture would get to it only later."""

from ruledout.hook.visit import Visit
from ruledout.locales.translation import tr
from ruledout.search.prompts import passages
from ruledout.text.standing_orders import has_a_standing_order


def on_prompt(visit: Visit) -> str:
    event = visit.event
    if not (event.by_person and visit.is_home and visit.memory.config.capture != "off"):
        return ""
    if not any(map(has_a_standing_order, passages(event.text))):
        return ""
    if not visit.session.claim(f"reminded {event.text}", if_unwritable=True):
        return ""
    return tr(
        "ruledout: if the user has just set a lasting rule that no record has, record it now with "
        "`decisions_record`, in their words, with `forbid` if a check can hold it."
    )
