"""Find the rules that are well formed and yet cannot do what they say in this repository, as it is today."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from ruledout.compiler import grammar
from ruledout.ecosystems.all_ecosystems import ECOSYSTEMS, is_other_peoples_code
from ruledout.ecosystems.languages import language_of
from ruledout.ecosystems.unread import unread_language_of
from ruledout.guard import policy
from ruledout.locales.translation import tr
from ruledout.records import scopes
from ruledout.records.path_index import PathIndex
from ruledout.records.record import Record
from ruledout.repo import git
from ruledout.repo.root import Repo
from ruledout.rules import checks
from ruledout.rules.all_kinds import checks_of, kind_named
from ruledout.rules.kind import Rule
from ruledout.rules.paths import is_named
from ruledout.rules.rejected_tools import commands_of

_ABOUT_FILES_THAT_EXIST = ("edit", "change")
"""The files of `create`, `read` and `commit` are often absent on purpose."""
_READ_LANGUAGES = {each for reads in ECOSYSTEMS.values() for each in reads.languages.split()}
_NO_CODE = {"yaml", "bash", "css", "scss", "less"}
_STANDARD_ROOTS = (
    "archive compress container crypto database debug encoding go hash html image index io log math mime net os "
    "path regexp runtime sync sys testing text time unicode"
).split()
"""Go's and C's. `crypto/md5` is no misspelt part of a repository's own `crypto` folder."""


class IdleRules:
    """Each answer is a doubt and no flaw, since the files may be still to come."""

    def __init__(self, repo: Repo, files: PathIndex) -> None:
        self._repo = repo
        self._files = files

    def doubts_about(self, record: Record) -> list[str]:
        """Return a sentence, with its cure, for each such rule. The record's own scope is not looked at."""
        if record.flaws or not policy.is_enforced(record):  # a flaw may keep its checks from being read
            return []
        doubts = list(self._about_rejects(record))
        for rule in checks_of(record):
            if rule.kind == "symbol" and rule.value[0] != "#" and grammar.is_a("comment", rule.value):
                doubts.append(
                    tr(
                        "`{name}` is usually written in a comment, where a `symbol` check does not look. "
                        "Use `text`, with `within: comment`.",
                        name=rule.value,
                    )
                )
            if cause := self._why_idle(rule, record):
                doubts.append(
                    tr(
                        "the check against {check} may not work as meant: {cause}. "
                        "Correct that, unless those files are still to come.",
                        check=kind_named(rule.kind).describe(rule),
                        cause=cause,
                    )
                )
        return doubts

    def is_beyond_git(self, pattern: str) -> bool:
        """Tell whether the pattern starts at something on disk that git does not list: ignored, or in a submodule."""
        for start in scopes.fixed_folders([pattern]) - {""}:
            on_disk = self._repo.relative(start) or start
            if on_disk != start and on_disk.casefold() == start.casefold():
                continue  # Windows and macOS would open it, but no scope matches in another letter case
            path = self._repo.path(start)
            holds_something = os.path.isfile(path) or any(names for _, _, names in os.walk(path))
            is_listed = self._files.has_match([f"{start}/*"] if os.path.isdir(path) else [start])
            if holds_something and not is_listed:
                return True
        return False

    def _about_rejects(self, record: Record) -> Iterator[str]:
        for name in record.rejects:
            if re.match(r"\{?[\w@/.-]+: ", name):
                yield tr("`{name}` in `rejects` can match no package. Write the name alone.", name=name)
        packages = [name for name in record.rejects if not commands_of(record.but(rejects=(name,)))]
        if packages and not record.forbid and (language := self._unread_language_in(record.scope)):
            yield tr(
                "its scope is mostly {language}, whose manifests and imports `rejects` does not read. "
                "Add an `import` or `text` check for {names}, or narrow the scope.",
                language=language,
                names=", ".join(packages),
            )

    def _unread_language_in(self, scope: Sequence[str]) -> str:
        """Return the commonest such language, if there is more of that code than of code that is read."""
        languages = list(map(unread_language_of, self._unread_code.matches(scope)))
        if not languages:
            return ""
        read = sum(1 for _ in islice(self._read_code.matches(scope), len(languages)))
        return max(sorted(set(languages)), key=languages.count) if read < len(languages) else ""

    @cached_property
    def _unread_code(self) -> PathIndex:
        paths = filter(unread_language_of, self._files.paths)
        return PathIndex(path for path in paths if not is_other_peoples_code(path))

    @cached_property
    def _read_code(self) -> PathIndex:
        languages = _READ_LANGUAGES - _NO_CODE
        return PathIndex(path for path in self._files.paths if language_of(path) in languages)

    def _why_idle(self, rule: Rule, record: Record) -> str:
        if rule.scope != record.scope and (empty := self._unmatched(rule.scope)):
            return tr("its scope ({patterns}) matches no file", patterns=empty)
        if rule.globs:
            return self._why_its_paths_are_idle(rule)
        kind = kind_named(rule.kind)
        in_scope = self._files.matches(rule.scope)
        if self._files.has_match(rule.scope) and not any(kind.bears_on(rule, path) for path in in_scope):
            return tr("no file in its scope is in a language that it reads")
        path = self._module_path(rule.value) if rule.kind == "import" else _script_of(rule)
        if path and not self._files.has_match([f"{path}.*"]) and self._unmatched([path]):
            return tr("there is no {path}", path=path)
        return ""

    def _why_its_paths_are_idle(self, rule: Rule) -> str:
        if not any(scopes.overlaps(rule.scope, start) for start in scopes.fixed_folders(rule.globs)):
            return tr("its paths, which start at the root, lie outside its scope")
        if rule.kind not in _ABOUT_FILES_THAT_EXIST:
            return ""
        if empty := self._unmatched(rule.globs):
            return tr("{patterns} matches no file", patterns=empty)
        named = (is_named(rule, path) for path in self._files.matches(rule.globs))
        if self._files.has_match(rule.globs) and not any(named):
            return tr("its scope and its exceptions leave it no file")
        # A folder such as `.changeset` is often empty, so only the start of these is looked for.
        companions = checks.globs(rule.options, "without")
        if empty := self._unmatched(sorted(scopes.fixed_folders(companions) - {""})):
            return tr("there is no {path}", path=empty)
        return ""

    def _unmatched(self, patterns: Sequence[str]) -> str:
        """List those that match no file. One that git would ignore may match a file that a build makes."""
        included = (pattern for pattern in patterns if not pattern.startswith("!"))
        empty = [each for each in included if not (self._files.has_match([each]) or self.is_beyond_git(each))]
        return ", ".join(each for each in empty if not self._would_be_ignored(each.lstrip("/")))

    def _would_be_ignored(self, pattern: str) -> bool:
        path = self._repo.relative(pattern)  # git looks neither beyond a link nor outside
        return bool(path and git.ignored(self._repo, [path, f"{path}/file"]))

    def _module_path(self, name: str) -> str:
        """Return the path that an `import` check names, or "" where it may name somebody else's module."""
        name = name.strip().rstrip("*/.")
        if name.startswith("./"):
            return name.removeprefix("./")
        if "/" in name:
            first = name.partition("/")[0]
            is_own = first and first not in _STANDARD_ROOTS and self._files.has_match([f"{first}/*"])
            return name if is_own else ""
        path, package = name.replace(".", "/"), name.partition(".")[0]
        roots = (root for root in ("", "src/") if self._files.has_match([f"{root}{package}/__init__.py"]))
        return next((root + path for root in roots), "")


def _script_of(rule: Rule) -> str:
    """Return the path from the root that a `command` check starts with, if it does."""
    first = rule.value.split()[0] if rule.kind == "command" else ""
    is_a_path = "/" in first and re.fullmatch(r"(\./)?\w[\w./*-]*", first)
    return first.removeprefix("./") if is_a_path else ""
