"""Find the signs that a rule will go stale, or has, by holding what it names against the repository."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ruledout.audit.instruction_files import InstructionFile
from ruledout.audit.named_paths import MissingPaths
from ruledout.audit.rules import Rule
from ruledout.audit.vocabulary import SHARED, pattern, says
from ruledout.ecosystems import names
from ruledout.ecosystems.all_ecosystems import is_manifest, uses_in_file
from ruledout.ecosystems.languages import language_of
from ruledout.ecosystems.use import Use
from ruledout.records import scopes
from ruledout.records.manifest_scope import manifests_serving
from ruledout.repo import git
from ruledout.repo.root import Repo
from ruledout.repo.work_tree import WorkTree
from ruledout.text.late_regex import late

_LOCKFILES = {
    "npm": ("package-lock.json",),
    "yarn": ("yarn.lock",),
    "pnpm": ("pnpm-lock.yaml",),
    "bun": ("bun.lock", "bun.lockb"),
    "pip": (),
    "poetry": ("poetry.lock",),
    "pipenv": ("Pipfile.lock",),
    "uv": ("uv.lock",),
}
_LOCKFILE_NAMES = {name for of_one_tool in _LOCKFILES.values() for name in of_one_tool}
_NOT_CODE = ("", "json", "yaml", "html")
# A word that may be a package's name, such as `@scope/name`, `Next.js` or `C#`.
_WORD = late(r"(?<![\w/.@-])@?[A-Za-z](?:[\w/@+#-]|\.(?=\w))*", re.ASCII)
_PACKAGE = late(r"@[\w-]+/[\w.-]+")
# What can be searched for as it is: `console.log`, `eval(`, `@ts-ignore`.
_CODE = late(r"\w+(?:(?:\.|::)\w+)+\(?|\w+\(|@[\w-]+|dbg!")
_MAX_WORDS_IN_NAME = 3


@dataclass(frozen=True)
class Breach:
    name: str
    path: str
    line: int


@dataclass(frozen=True)
class Staleness:
    technologies: tuple[str, ...]
    missing_paths: tuple[str, ...]
    breaches: tuple[Breach, ...]


class Inspector:
    def __init__(self, repo: Repo, listed: list[str], rules: list[Rule]) -> None:
        """`rules` are all that will be asked about, so that history is searched once."""
        self._repo, self._listed = repo, listed
        self._missing_paths = MissingPaths(repo, listed, rules)
        self._tree = WorkTree(repo, {})
        self._lockfiles = [path for path in listed if os.path.basename(path) in _LOCKFILE_NAMES]

    def staleness(self, file: InstructionFile, rule: Rule) -> Staleness:
        scope = file.scope()
        technologies = tuple(dict.fromkeys(self._technologies(rule)))
        bans = () if rule.is_conditional else rule.bans  # what the repository has may be the exception
        banned = [name for name in technologies if name.lower() in map(str.lower, bans)]
        code = [name for name in bans if name.lower() not in map(str.lower, banned)]
        breaches = (
            *(self._declared(name, scope) for name in banned),
            *(self._written(name, scope) for name in code),
        )
        return Staleness(
            technologies=technologies,
            missing_paths=self._missing_paths.named_by(rule, file.folder(), self._spellings),
            breaches=tuple(filter(None, breaches)),
        )

    def _technologies(self, rule: Rule) -> Iterator[str]:
        yield from pattern(SHARED, "platform").findall(rule.text)
        words = list(_WORD.finditer(rule.text))
        index = 0
        while index < len(words):
            start = words[index].start()
            for last in reversed(words[index : index + _MAX_WORDS_IN_NAME]):
                if self._is_technology(rule, start, last.end()):
                    yield rule.text[start : last.end()]
                    index = words.index(last, index)
                    break
            index += 1

    def _is_technology(self, rule: Rule, start: int, end: int) -> bool:
        """Tell a technology from a word: `moment` and "use moment" name one, "at the moment" does not."""
        name, before = rule.text[start:end], rule.text[:start]
        spelling = self._spellings.get(name.lower())
        if spelling is None:
            return _PACKAGE.fullmatch(name) is not None
        opens_code = before.endswith("`") and before.count("`") % 2 == 1 and not name.isupper()
        if name.lower() in map(str.lower, rule.bans) or (opens_code and rule.text.startswith("`", end)):
            return True
        is_capitalised = name[0].isupper() and not name.isupper()
        is_marked = not name.replace(" ", "").isalpha() or (name == spelling and not name.islower())
        is_chosen = says(SHARED, "choosing", before[-20:].lower())
        is_named = is_capitalised or is_marked or is_chosen or opens_code or name.lower() in _LOCKFILES
        return is_named and not names.is_ordinary_word(name)

    def _declared(self, name: str, scope: tuple[str, ...]) -> Breach | None:
        for path in manifests_serving(scope, self._lockfiles):
            if os.path.basename(path) in _LOCKFILES.get(name.lower(), ()):
                return Breach(name, path, 1)
        for path in manifests_serving(scope, list(self._uses)):
            for use in self._uses[path]:
                if name.lower() not in _LOCKFILES and names.means(name, use):
                    return Breach(name, path, use.line)
        return None

    def _written(self, code: str, scope: tuple[str, ...]) -> Breach | None:
        """Return the first line of source that holds banned code such as `console.log`, comments aside."""
        wanted = code.removesuffix(")")
        if not _CODE.fullmatch(wanted) or language_of(wanted):
            return None
        anywhere = () if self._repo.git_dir else ("--no-index",)
        options = ("-InzF", "--no-color", "--no-column", "--no-full-name")
        hits = git.ask(self._repo, "grep", *anywhere, *options, "-e", wanted)
        for path, line, text in (hit.split("\0", 2) for hit in hits.split("\n") if hit.count("\0") > 1):
            # No comment or string may begin before it.
            is_used = re.match(rf"(?:(?!//|#|['\"`]|^\s*\*).)*?(?<![\w.]){re.escape(wanted)}", text)
            if is_used and language_of(path) not in _NOT_CODE and scopes.covers(scope, path):
                return Breach(code, path, int(line))
        return None

    @cached_property
    def _uses(self) -> dict[str, list[Use]]:
        manifests = filter(is_manifest, self._listed)
        return {path: uses_in_file(path, self._tree.read(path)) or [] for path in manifests}

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """The repository's own dependencies and well-known technologies, by their names in lower case."""
        declared = (use.name for uses in self._uses.values() for use in uses)
        return {name.lower(): name for name in (*declared, *_LOCKFILES, *names.known_names())}
