"""Find the stores whose records apply to an event: those above where the agent works and what it touches."""

from __future__ import annotations

import os

from ruledout.repo.root import Repo, has_records, stores_above

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ruledout.hook.script import Script
    from ruledout.hosts.events import Event

_MOST_FOLDERS = 100
_MOST_PATHS_IN_A_PROMPT = 20
_PROMPT_CHARACTERS = 20_000


def stores_for(event: Event, script: Script) -> list[Repo]:
    """Return them, with the one nearest to where the agent works first."""
    home = stores_above(event.cwd)
    if event.project and event.project != event.cwd:
        # An agent may have changed folder, even to somewhere with no records.
        launched_in = stores_above(event.project)
        if not home or (any(map(has_records, launched_in)) and not any(map(has_records, home))):
            home = launched_in + home
    clones = {repo.common_dir for repo in home} - {None}
    found = {repo.root: repo for repo in home}
    for folder in list(dict.fromkeys(_folders_touched(event, script)))[:_MOST_FOLDERS]:
        for repo in stores_above(folder) if folder != event.cwd else ():
            if repo.common_dir in clones or has_records(repo):  # a stranger's clone gets no cache for nothing
                found.setdefault(repo.root, repo)
    return list(found.values())


def paths_in_prompt(text: str) -> list[str]:
    """Return the words that look like paths, less the punctuation and line numbers around them."""
    start = text[:_PROMPT_CHARACTERS].replace(os.sep, "/")
    words = dict.fromkeys(word for word in start.split() if "/" in word and "://" not in word)
    paths = []
    for word in list(words)[:_MOST_PATHS_IN_A_PROMPT]:
        name, _, line = word.lstrip("@`'\"(<*").partition(":")
        if line and not line[0].isdecimal() and len(name) == 1:  # a Windows drive
            name = f"{name}:{line.partition(':')[0]}"
        paths.append(name.strip("@`'\"()<>,;:!?*").rstrip("."))
    return paths


def _folders_touched(event: Event, script: Script) -> Iterator[str]:
    paths = [*event.reads, *(change.path for change in event.changes)]
    paths += (change.moved_from for change in event.changes if change.moved_from)
    paths += (os.path.join(event.cwd, name) for name in paths_in_prompt(event.text))
    for command in script.commands_with_paths:
        values = (word.rpartition("=")[2] for word in command.arguments[:_MOST_FOLDERS] if "\n" not in word)
        for name in (".", command.output_file, *values):
            if name and (path := command.locate(name, event.cwd)):
                paths.append(path)
    for path in paths:
        yield path if os.path.isdir(path) else os.path.dirname(path)
