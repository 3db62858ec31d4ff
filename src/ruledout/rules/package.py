"""`rejects`: a package, an image or a technology, in manifests, imports and install commands."""

from __future__ import annotations

import re
from functools import lru_cache

from ruledout.ecosystems import names
from ruledout.ecosystems.all_ecosystems import (
    ecosystem_named,
    is_manifest,
    is_parsed,
    uses_in,
    uses_in_command,
)
from ruledout.ecosystems.requirement import Requirement, read_requirement
from ruledout.ecosystems.use import IMPORT, INSTALL, MANIFEST, UnparsableError, Use
from ruledout.errors import UnjudgedError
from ruledout.locales.translation import tr
from ruledout.records.manifest_scope import home_of, serves
from ruledout.records.scopes import covers
from ruledout.rules import manifests
from ruledout.rules.kind import Kind, Rule, Sighting
from ruledout.rules.subjects import FileText, Run, Subject
from ruledout.rules.wakers import Waker, by_words, words_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from ruledout.records.record import Record

ANY_NEW = "*"
"""In place of a name: any dependency that the manifest did not have."""

_MOST_WORDS_IN_A_NAME = 4
_NAME = r"`?[\w@./:-]+`?(?:(?<![.:]) (?-i:[A-Z])[\w.-]*){0,3}"
"""One word, or several with capitals: `Hibernate Validator`."""
_CHOICE = (
    r"(?im)(?:^|[.;:,] |\bwe (?:will )?)(?:use|prefer|keep|adopt|switch to|usa|usar|usamos) "
    rf"({_NAME}(?: (?:or|o) {_NAME})*)"
)
"""The names after `use` or the like at the start of a clause, so not after `do not use`."""
_AFTER_A_CHOICE = r"(?i) (?:not|no|instead|over|rather|for|in|as|and|with|to|en|para)\b.*"
"""Where a name ends in a title that gives every word a capital."""


class Package(Kind):
    def wakers(self, rule: Rule) -> Iterable[Waker]:
        if rule.value == ANY_NEW:
            return [by_words([])]
        return _wakers(_wanted(rule.value).name, with_aliases=not rule.is_inferred)

    def find(self, rule: Rule, subject: Subject) -> Iterable[Sighting]:
        if isinstance(subject, FileText):
            return _in_file(rule, subject)
        if isinstance(subject, Run):
            return _in_install(rule, subject)
        return ()

    def is_seen_in_a_tree(self, rule: Rule) -> bool:
        return rule.value != ANY_NEW

    def describe(self, rule: Rule) -> str:
        if rule.value == ANY_NEW:
            return tr("adding any new dependency")
        if _wanted(rule.value).comparison:
            return tr("depending on {name}", name=rule.value)
        return tr("adding or importing {name}", name=rule.value)

    def validate(self, rule: Rule) -> None:
        """Refuse what is written as a package and is none. Other words, such as `SELECT *`, only inform."""
        name = rule.value
        if re.fullmatch(r"\S*[<>=~^]v?\d\S*", name):
            read_requirement(name)
        if name.startswith(("./", "../", "@/")):
            raise ValueError(tr("`{name}` is a path, and can never match. Name a package", name=name))
        if re.match(r"[\w@/.-]*\w\*", name):
            raise ValueError(
                tr("`{name}` can never match. A * stands alone, or last after a separator: @mui/*", name=name)
            )

    def reads(self, path: str) -> bool:
        return is_parsed(path)


KIND = Package()


def packages_of(record: Record) -> list[Rule]:
    """Return a rule for each name in `rejects`, and an inferred one for each rejected alternative."""
    if not record.rejects and not record.alternatives:
        return []
    # A manifest above the scope may serve it.
    rule = Rule(
        kind="package", value="", scope=record.scope, looks_beyond_scope=True, unless=_recommended_by(record)
    )
    declared = {name.lower() for name in record.rejects}
    inferred = [name for option, _ in record.alternatives for name in _names_in(option)]
    return [
        *(rule.but(value=name) for name in record.rejects),
        *(rule.but(value=name, is_inferred=True) for name in inferred if name.lower() not in declared),
    ]


def could_match(name: str) -> bool:
    """Tell whether a name may stand in `rejects`, for a writer that has nobody to show a refusal to."""
    try:
        KIND.validate(Rule(kind="package", value=name))
    except ValueError:
        return False
    return True


def _recommended_by(record: Record) -> tuple[str, ...]:
    choices = re.findall(_CHOICE, f"{record.title}\n{record.decision}")
    named = (name for choice in choices for name in re.split(" or | o ", choice))
    return tuple(
        dict.fromkeys(re.sub(_AFTER_A_CHOICE, "", name).replace("`", "").rstrip(".:") for name in named)
    )


def _names_in(option: str) -> Iterator[str]:
    """Find the names in an option. `Use Moment.js or Luxon (both large)` has two."""
    for part in re.split(r", | / | or | o ", option.partition(" (")[0]):
        name = re.sub(r"(?i)^(use|using|usar) ", "", part.strip()).strip("`*.")
        if 0 < len(name.split()) <= _MOST_WORDS_IN_A_NAME and not names.is_ordinary_word(name):
            yield name


@lru_cache(maxsize=8192)
def _wanted(value: str) -> Requirement:
    """Read a rule's value. One that makes no sense, which `validate` reports, matches nothing."""
    try:
        return read_requirement(value)
    except ValueError:
        return Requirement(name=value)


@lru_cache(maxsize=8192)
def _wakers(name: str, *, with_aliases: bool) -> list[Waker]:
    cues: list[list[str]] = []
    for words in sorted(map(words_in, names.spellings_of(name, with_aliases=with_aliases)), key=len):
        # Where `yup` is a cue, `yup client` adds nothing.
        if words and not any(set(words).issuperset(cue) for cue in cues):
            cues.append(words)
    return [by_words(words) for words in cues]


def _in_file(rule: Rule, file: FileText) -> Iterator[Sighting]:
    if rule.value == ANY_NEW and not is_manifest(file.path):
        return
    for use in file.once((rule.value, rule.is_inferred), lambda: _uses_meant(rule, file)):
        if _is_recommended(rule, use):
            continue
        seen = _sighting(rule, use).but(counted_as=_counted_as(rule, use), counts_once=True)
        if covers(rule.scope, file.path):
            yield seen
        elif use.kind == IMPORT:
            yield seen.but(reach="outside")
        elif use.kind == MANIFEST and _serves(home_of(file.path), use, rule, file):
            yield seen
        else:
            yield seen.but(reach="near")


def _uses_meant(rule: Rule, file: FileText) -> list[Use]:
    try:
        uses = file.once("uses", lambda: uses_in(file.source))
    except UnparsableError as error:
        raise UnjudgedError(str(error)) from None
    return [use for use in uses if _is_meant(rule, use) and not _is_own_namesake(rule, use, file.path, file)]


def _in_install(rule: Rule, run: Run) -> Iterator[Sighting]:
    for use, folder in run.once((rule.value, rule.is_inferred), lambda: list(_installs_meant(rule, run))):
        if not _is_recommended(rule, use):
            seen = _sighting(rule, use).but(text=run.command.as_typed(), line=0, path=folder)
            yield seen if _serves(folder, use, rule, run) else seen.but(reach="near")


def _installs_meant(rule: Rule, run: Run) -> Iterator[tuple[Use, str]]:
    """Find (a package that the command would add, the folder whose manifest would get it)."""
    for use in uses_in_command(run.command):
        if use.is_global or not _is_meant(rule, use):
            continue
        if rule.value == ANY_NEW and use.name == run.command.program:  # pip upgrades itself
            continue
        folder = manifests.folder_changed_by(use, run.path, run.tree)
        if folder is None or _is_own_namesake(rule, use, f"{folder}/-".lstrip("/"), run):
            continue
        declared = manifests.declared_in(folder, use.ecosystem, run.tree)
        present = {_counted_as(rule, other) for other in declared if _is_meant(rule, other)}
        if _counted_as(rule, use) not in present:  # else only its version changes
            yield use, folder


def _sighting(rule: Rule, use: Use) -> Sighting:
    return Sighting(text=use.text, line=use.line, name=use.name if rule.value == ANY_NEW else "")


def _is_meant(rule: Rule, use: Use) -> bool:
    if rule.value == ANY_NEW:
        return use.kind in (MANIFEST, INSTALL)
    wanted = _wanted(rule.value)
    if wanted.comparison:  # a relative has numbers of its own
        bears_its_version = names.is_itself(wanted.name, use) or names.is_main_package(wanted.name, use)
        return bears_its_version and wanted.is_asked_for_by(use)
    if rule.is_inferred:
        return names.is_exactly(wanted.name, use)
    return names.means(wanted.name, use)


def _counted_as(rule: Rule, use: Use) -> str:
    """Say which uses count as one. A file that has one of them gains nothing by another."""
    if rule.value == ANY_NEW:
        return ecosystem_named(use.ecosystem).normalize(use.name)
    return IMPORT if use.kind == IMPORT else ""


def _is_recommended(rule: Rule, use: Use) -> bool:
    """Tell whether the record chose it. `Use ioredis, not redis` names a client that counts as Redis too."""
    rejected = _wanted(rule.value).name
    return any(names.is_chosen_over(chosen, rejected, use) for chosen in rule.unless)


def _is_own_namesake(rule: Rule, use: Use, path: str, subject: Subject) -> bool:
    """Tell whether the use leads to the repository's own code, which merely shares the rejected name.

    A rule that spells out a path, as `@acme/core/db` and `shop.db` do, means that path wherever it leads.
    """
    is_a_path = "/" in rule.value or "." in rule.value
    if is_a_path and use.kind == IMPORT and re.match(rf"{re.escape(rule.value)}($|[/.])", use.name):
        return False
    return ecosystem_named(use.ecosystem).is_local(use, path, subject.tree)


def _serves(folder: str, use: Use, rule: Rule, subject: Subject) -> bool:
    def manifests_of(each: str) -> list[str]:
        return subject.once(
            (each, use.ecosystem), lambda: manifests.manifests_of(each, use.ecosystem, subject.tree)
        )

    return serves(folder, rule.scope, manifests_of)
