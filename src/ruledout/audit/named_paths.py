"""Find the paths that a rule names, and tell which of them are surely missing."""

import os
import re
from collections.abc import Container
from functools import cached_property

from ruledout.audit.rules import Rule
from ruledout.audit.vocabulary import SHARED, says
from ruledout.records import scopes
from ruledout.repo import git
from ruledout.repo.root import Repo
from ruledout.text.paths import PATH, fixed_part

_BUILT = {"build", "coverage", "dist", "node_modules", "out", "target", "tmp", "vendor", "venv"}
_EXTENSION = re.compile(r"\.[a-z]\w{0,4}$")
_MAX_SEARCHED_IN_HISTORY = 500


class MissingPaths:
    def __init__(self, repo: Repo, listed: list[str], rules: list[Rule]) -> None:
        """`rules` are all that will be asked about, so that history is searched once."""
        self._repo, self._listed, self._rules = repo, listed, rules

    def named_by(self, rule: Rule, folder: str, technologies: Container[str]) -> tuple[str, ...]:
        """Return the missing paths of a rule that speaks for `folder`. A technology's name starts no path."""
        if rule.keeps_out:
            return ()
        missing = []
        for path in _paths(rule):
            fixed = fixed_part(path)
            if path in rule.bans or self._exists(fixed, folder):
                continue
            was_here = fixed in self._deleted
            is_meant = was_here or _is_plainly_meant_to_exist(path, rule, technologies)
            if is_meant and not self._is_ignored(path, folder):
                missing.append(path)
        return tuple(missing)

    def _exists(self, path: str, folder: str) -> bool:
        path = path.removeprefix(f"{os.path.basename(self._repo.root)}/")
        on_disk = (os.path.lexists(self._repo.path(start + path)) for start in ("", folder))
        return any(on_disk) or f"/{path}/" in self._all_paths

    def _is_ignored(self, path: str, folder: str) -> bool:
        """Tell whether git may ignore it. Then it is built or private, and a fresh clone lacks it."""
        inside = path.replace("*", "x") + ("x" if path.endswith("/") else "")
        try:
            return bool(git.ignored(self._repo, [inside, folder + inside]))
        except git.GitError:  # git will not look past a symbolic link, so there is no telling
            return True

    @cached_property
    def _all_paths(self) -> str:
        return "\n".join(f"/{path}/" for path in self._listed)

    @cached_property
    def _deleted(self) -> set[str]:
        """The named paths that history knows, with the folders above them."""
        named = {fixed_part(path) for rule in self._rules for path in _paths(rule)}
        gone = sorted(path for path in named if not self._exists(path, ""))[:_MAX_SEARCHED_IN_HISTORY]
        if not gone or not git.has_commits(self._repo):
            return set()
        options = ("--relative", "--no-renames", "--diff-filter=D", "--name-only", "--format=", "-z")
        deleted = git.ask(self._repo, "log", *options, "--", *gone)
        return {path for file in deleted.split("\0") for path in scopes.ancestors(file)}


def _paths(rule: Rule) -> list[str]:
    """Return the paths in a rule, but not those that are only examples."""
    text = rule.text.replace("**`", "`").replace("`**", "`")
    paths = []
    for found in PATH.finditer(text):
        path = found[1].rstrip(".")
        is_path = re.search(r"/|\.[a-z]", path) is not None and ".." not in path
        is_example = says(SHARED, "placeholder", path) or says(
            SHARED, "before_example", text[: found.start()]
        )
        if is_path and not is_example:
            paths.append(path)
    return list(dict.fromkeys(paths))


def _is_plainly_meant_to_exist(path: str, rule: Rule, technologies: Container[str]) -> bool:
    """Tell whether a path that history does not know can be nothing but one to something committed."""
    first, slash, _ = path.partition("/")
    is_folder_in_code = path.endswith(("/", "*")) and f"`{path}`" in rule.text
    if not slash or rule.makes_files or not (is_folder_in_code or _EXTENSION.search(path)):
        return False
    return first.islower() and "." not in first and first not in _BUILT and first not in technologies
