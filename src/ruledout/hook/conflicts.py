"""Tell the user, once a day, of each personal record that this repository's records go against."""

from ruledout.hook.notices import is_news_today
from ruledout.hosts.events import OUR_MARK
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.repo.time_limits import OutOfTime, at_most

_CPU_SECONDS = 0.5
_MOST_TOLD = 5


def of_conflicts(personal: Memory, memory: Memory) -> list[str]:
    """Return the notices. The two are compared again only when the day or a record has changed."""
    root = memory.repo.root
    if not memory.count("live") or not is_news_today(personal, [root, personal.version, memory.version]):
        return []
    try:
        found = at_most(_CPU_SECONDS, lambda: _compare(personal, memory))
    except OutOfTime:
        found = [
            tr("There was no time to hold your personal records against the team's. `ruledout doctor` does.")
        ]
    if found[_MOST_TOLD:]:
        found[_MOST_TOLD:] = [tr("More records go against your personal ones. `ruledout doctor` lists them.")]
    return [OUR_MARK + each for each in found if is_news_today(personal, [root, each])]


def _compare(personal: Memory, memory: Memory) -> list[str]:
    from ruledout.lifecycle.personal_conflicts import conflicts  # within the time limit, since it loads much

    return conflicts(memory, personal.records("live"))
