"""Staleness that a rule will go stale, or has: what it names, held against the repository as it is."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ruledout.audit.instruction_files import InstructionFile
from ruledout.audit.rules import Rule
from ruledout.audit.vocabulary import pattern, says
from ruledout.ecosystems import names
from ruledout.ecosystems.all_ecosystems import is_manifest, uses_in_file
from ruledout.ecosystems.languages import language_of
from ruledout.ecosystems.use import Use
from ruledout.records import scopes
from ruledout.records.manifest_scope import manifests_serving
from ruledout.repo import git
from ruledout.repo.root import Repo
from ruledout.repo.work_tree import WorkTree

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
_BUILT = {"build", "coverage", "dist", "node_modules", "out", "target", "tmp", "vendor", "venv"}
_NOT_CODE = ("", "json", "yaml", "html")
# A word that may be a package's name, such as `@scope/name`, `Next.js` or `C#`.
_WORD = re.compile(r"(?<![\w/.@-])@?[A-Za-z](?:[\w/@+#-]|\.(?=\w))*", re.ASCII)
# A relative path or glob, but no part of an address, of an absolute path, or of a template such as `a/<name>`.
_PATH = re.compile(
    r"(?<![\w/.:@~$<>{}*-])(?:\./)?(\.?\w[\w.-]*(?:/[\w.*-]*)*)(?![\w/.*-]*[<{$(\[])", re.ASCII
)
_PACKAGE = re.compile(r"@[\w-]+/[\w.-]+")
# What can be searched for as it is: `console.log`, `eval(`, `@ts-ignore`.
_CODE = re.compile(r"\w+(?:(?:\.|::)\w+)+\(?|\w+\(|@[\w-]+|dbg!")
_MAX_WORDS_IN_NAME = 3


@dataclass(frozen=True)
class Breach:
    name: str
    path: str
    line: int


@dataclass(frozen=True)
class Staleness:
    technologies: tuple[str, ...]
    rejects: tuple[str, ...]
    """The packages and services among them that the rule bans outright."""
    missing_paths: tuple[str, ...]
    breaches: tuple[Breach, ...]


class Inspector:
    def __init__(self, repo: Repo, listed: list[str], rules: list[Rule]) -> None:
        """`rules` are all that will be asked about, so that history is searched once."""
        self._repo, self._listed, self._rules = repo, listed, rules
        self._tree = WorkTree(repo, {})
        self._lockfiles = [p for p in listed if any(os.path.basename(p) in n for n in _LOCKFILES.values())]

    def staleness(self, file: InstructionFile, rule: Rule) -> Staleness:
        scope = file.scope()
        technologies = tuple(dict.fromkeys(self._technologies(rule)))
        banned = [name for name in technologies if name.lower() in map(str.lower, rule.bans)]
        code = [name for name in rule.bans if name.lower() not in map(str.lower, banned)]
        breaches = (
            *(self._declared(name, scope) for name in banned),
            *(self._written(name, scope) for name in code),
        )
        return Staleness(
            technologies=technologies,
            rejects=tuple(name for name in banned if name.lower() not in _LOCKFILES),
            missing_paths=tuple(path for path in _paths(rule) if self._is_missing(path, file, rule)),
            breaches=tuple(filter(None, breaches)),
        )

    def _technologies(self, rule: Rule) -> Iterator[str]:
        yield from pattern("shared", "platform").findall(rule.text)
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
        """Many packages are named after words: `moment` and "use moment" name one, "at the moment" does not."""
        name, before = rule.text[start:end], rule.text[:start]
        spelling = self._spellings.get(name.lower())
        if spelling is None:
            return _PACKAGE.fullmatch(name) is not None
        opens_code = before.endswith("`") and before.count("`") % 2 == 1 and not name.isupper()
        if name.lower() in map(str.lower, rule.bans) or (opens_code and rule.text.startswith("`", end)):
            return True
        is_capitalised = name[0].isupper() and not name.isupper()
        is_marked = not name.replace(" ", "").isalpha() or (name == spelling and not name.islower())
        is_chosen = says("shared", "choosing", before[-20:].lower())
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
        """The first line of source that holds banned code such as `console.log`, comments aside."""
        wanted = code.removesuffix(")")
        if not _CODE.fullmatch(wanted) or language_of(wanted):
            return None
        anywhere = () if self._repo.git_dir else ("--no-index",)
        hits = git.ask(self._repo, "grep", *anywhere, "-InzF", "--no-column", "--no-full-name", "-e", wanted)
        for path, line, text in (hit.split("\0", 2) for hit in hits.split("\n") if hit.count("\0") > 1):
            # No comment or string may begin before it.
            is_used = re.match(rf"(?:(?!//|#|['\"`]|^\s*\*).)*?(?<![\w.]){re.escape(wanted)}", text)
            if is_used and language_of(path) not in _NOT_CODE and scopes.covers(scope, path):
                return Breach(code, path, int(line))
        return None

    def _is_missing(self, path: str, file: InstructionFile, rule: Rule) -> bool:
        fixed = _fixed_part(path)
        if rule.keeps_out or path in rule.bans or self._exists(fixed, file.folder()):
            return False
        if fixed in self._deleted:
            return True
        # History does not know it, so it must look like nothing but a path to something that is committed.
        ending = r"[/*]$|\.[a-z]\w{0,4}$" if f"`{path}`" in rule.text else r"\.[a-z]\w{0,4}$"
        is_plainly_a_path = "/" in path and re.search(ending, path) is not None
        first = path.partition("/")[0]
        return (
            is_plainly_a_path
            and "." not in first
            and first not in (*_BUILT, *self._spellings)
            and first.islower()
        )

    def _exists(self, path: str, folder: str) -> bool:
        path = path.removeprefix(f"{os.path.basename(self._repo.root)}/")
        on_disk = (os.path.lexists(self._repo.path(start + path)) for start in ("", folder))
        return any(on_disk) or f"/{path}/" in self._all_paths

    @cached_property
    def _all_paths(self) -> str:
        return "\n".join(f"/{path}/" for path in self._listed)

    @cached_property
    def _deleted(self) -> set[str]:
        """The named paths that history knows, with the folders above them."""
        named = {_fixed_part(path) for rule in self._rules for path in _paths(rule)}
        gone = sorted(path for path in named if not self._exists(path, ""))
        options = ("--relative", "--no-renames", "--diff-filter=D", "--name-only", "--format=", "-z")
        deleted = (
            git.ask(self._repo, "log", *options, "--", *gone[:500])
            if gone and git.has_commits(self._repo)
            else ""
        )
        return {path for file in deleted.split("\0") for path in scopes.ancestors(file)}

    @cached_property
    def _uses(self) -> dict[str, list[Use]]:
        manifests = filter(is_manifest, self._listed)
        return {path: uses_in_file(path, self._tree.read(path)) or [] for path in manifests}

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """The repository's own dependencies and well-known technologies, by their names in lower case."""
        declared = (use.name for uses in self._uses.values() for use in uses)
        return {name.lower(): name for name in (*declared, *_LOCKFILES, *names.known_names())}


def _paths(rule: Rule) -> list[str]:
    found = (path.rstrip(".") for path in _PATH.findall(rule.text.replace("**`", "`").replace("`**", "`")))
    return [path for path in dict.fromkeys(found) if re.search(r"/|\.[a-z]", path) and ".." not in path]


def _fixed_part(path: str) -> str:
    return re.sub(r"/[^/]*\*.*", "", path).rstrip("/")
