"""Choose the part of history to read, from a revision, a date or a span such as `2 years`."""

import re

from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.records.dates import read_date
from ruledout.repo import clock, git
from ruledout.repo.root import Repo

_YEAR_OR_MONTH = re.compile(r"((?:19|20)\d\d)(?:-(\d\d?))?")
_SPAN = re.compile(r"(?i)(\d{1,4})[ .]?(d|w|m|y)(?:ay|eek|onth|ear)?s?(?:[ .]ago)?")
_DAYS_IN = {"d": 1, "w": 7, "m": 30, "y": 365}
_EARLIEST_DAY = "1970-01-02"


def select_commits(repo: Repo, since: str | None) -> tuple[str, ...]:
    """Return git's arguments for the history after `since`. Raises ValueError if that names nothing."""
    if not git.has_commits(repo):
        raise RuledoutError(
            tr("{folder}: has no git history to mine. Run this in a clone with commits.", folder=repo.root)
        )
    if since is None:
        return ("HEAD",)
    start = git.ask(repo, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{since}^{{commit}}")
    if start and not _YEAR_OR_MONTH.fullmatch(since):  # `2024` may begin a commit's id too
        return (f"{start}..HEAD",)
    try:
        return (f"--since={_day_named(since.strip())}T00:00:00Z", "HEAD")
    except ValueError:  # git itself would take any word for "now"
        raise ValueError(
            tr("{given} is no tag, commit, date (2024-06-30) or span (2 years).", given=repr(since))
        ) from None


def _day_named(text: str) -> str:
    if span := _SPAN.fullmatch(text):
        days = int(span[1]) * _DAYS_IN[span[2].lower()]
        return clock.add_days(clock.today(), -min(days, clock.days_between(_EARLIEST_DAY, clock.today())))
    if period := _YEAR_OR_MONTH.fullmatch(text):
        return read_date(f"{period[1]}-{period[2] or 1}-1")
    return read_date(text)
