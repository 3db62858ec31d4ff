"""Hand a finished turn to the background capture, and bring the user its news."""

from ruledout.capture import mailbox
from ruledout.hosts.events import Event
from ruledout.repo.config import Config
from ruledout.repo.root import Repo

_MAX_NEWS_LINES = 8


def on_stop(event: Event, repo: Repo, config: Config) -> None:
    if event.transcript and not event.agent and mailbox.is_automatic(repo, config):
        from ruledout.repo.detach import detach
        from ruledout.repo.git import current_branch

        mailbox.post_stop(repo, event.transcript, current_branch(repo))
        detach(repo, "capture", "--background")


def news(repo: Repo) -> str:
    lines = mailbox.take_news(repo)
    if len(lines) > _MAX_NEWS_LINES:
        lines[:-_MAX_NEWS_LINES] = ["ruledout captured more than fits here: see `ruledout list --all`."]
    return "\n".join(lines)
