"""Hand a finished turn to the background capture, and bring the user its news."""

from ruledout.capture import mailbox
from ruledout.hosts.events import Event
from ruledout.locales.translation import tr
from ruledout.repo.config import Config
from ruledout.repo.root import Repo

_MAX_NEWS_LINES = 8


def on_stop(event: Event, repo: Repo, config: Config) -> None:
    if event.transcript and not event.agent and mailbox.is_automatic(repo, config):
        from ruledout.repo import git, journal, programs

        try:
            branch = git.current_branch(repo)
        except git.GitError as error:  # the capture meets it too, and tells the user
            journal.log(repo, str(error))
            branch = ""
        mailbox.post_stop(repo, event.transcript, branch)
        programs.detach(repo, "capture", "--background")


def news(repo: Repo) -> str:
    lines = mailbox.take_news(repo)
    if len(lines) > _MAX_NEWS_LINES:
        lines[:-_MAX_NEWS_LINES] = [tr("ruledout captured more than fits here: see `ruledout list --all`.")]
    return "\n".join(lines)
