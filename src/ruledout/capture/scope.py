"""Hold a finding's scope against the repository. It may be narrowed, and never widened."""

import os
from contextlib import suppress

from ruledout.lifecycle.package_names import mentions
from ruledout.locales.translation import tr
from ruledout.records import scopes
from ruledout.repo.root import Repo
from ruledout.text.plain import one_line


def scope_of(patterns: list[str], talk: str, repo: Repo, files: list[str]) -> tuple[list[str], str]:
    """Return the scope, and why a person should look at it, if they should."""
    valid = []
    for written in filter(None, map(one_line, patterns)):
        from_the_root = repo.relative(written) if os.path.isabs(written) else None
        with suppress(ValueError):
            valid.append(scopes.normalise(from_the_root or written))
    valid = list(dict.fromkeys(valid))
    exceptions = [pattern for pattern in valid if pattern.startswith("!")]
    places = [pattern for pattern in valid if pattern not in exceptions]
    if (
        "**" in places
        or not any(map(one_line, patterns))
        or (exceptions and len(exceptions) == len(patterns))
    ):
        return exceptions, ""
    if real := [place for place in places if _is_there_or_spoken_of(place, talk, files)]:
        return real + exceptions, ""
    return places and places + exceptions, tr("its scope is not in the repository")


def _is_there_or_spoken_of(pattern: str, talk: str, files: list[str]) -> bool:
    """A decision is often about a folder that is still to be made."""
    names = (folder.rpartition("/")[2] for folder in scopes.fixed_folders([pattern]))
    return any(scopes.covers([pattern], file) for file in files) or any(
        mentions(talk, name) for name in names
    )
