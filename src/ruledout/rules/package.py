"""`rejects`: a package, an image or a technology, in manifests, imports and install commands."""

from __future__ import annotations

import re
from functools import lru_cache

from ruledout.ecosystems import names
from ruledout.ecosystems.all_ecosystems import ecosystem_named, is_parsed, uses_in_command, uses_in_file
from ruledout.ecosystems.use import IMPORT, MANIFEST, Use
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

_MOST_WORDS_IN_A_NAME = 4
_CHOICE = (
    r"(?m)(?:^|[.;:,] |\bwe (?:will )?)(?:use|prefer|keep|adopt|switch to|usa|usar|usamos) `?([\w@./:-]+)"
)
"""A name after `use` or the like at the start of a clause, so not after `do not use`."""


class Package(Kind):
    looks_beyond_scope = True  # a manifest above the scope may serve it

    def wakers(self, rule: Rule) -> Iterable[Waker]:
        return _wakers(rule.value, with_aliases=not rule.is_inferred)

    def find(self, rule: Rule, subject: Subject) -> Iterable[Sighting]:
        if isinstance(subject, FileText):
            return _in_file(rule, subject)
        if isinstance(subject, Run):
            return _in_install(rule, subject)
        return ()

    def describe(self, rule: Rule) -> str:
        return tr("adding or importing {name}", name=rule.value)

    def reads(self, path: str) -> bool:
        return is_parsed(path)


KIND = Package()


def packages_of(record: Record) -> list[Rule]:
    """Return a rule for each name in `rejects`, and an inferred one for each rejected alternative."""
    if not record.rejects and not record.alternatives:
        return []
    choices = re.findall(_CHOICE, f"{record.title}\n{record.decision}".lower())
    rule = Rule(kind="package", value="", scope=record.scope, unless=tuple(c.rstrip(".:") for c in choices))
    declared = {name.lower() for name in record.rejects}
    inferred = [name for option, _ in record.alternatives for name in _names_in(option)]
    return [
        *(rule.but(value=name) for name in record.rejects),
        *(rule.but(value=name, is_inferred=True) for name in inferred if name.lower() not in declared),
    ]


def _names_in(option: str) -> Iterator[str]:
    """Find the names in an option. `Use Moment.js or Luxon (both large)` has two."""
    for part in re.split(r", | / | or | o ", option.partition(" (")[0]):
        name = re.sub(r"(?i)^(use|using|usar) ", "", part.strip()).strip("`*.")
        if 0 < len(name.split()) <= _MOST_WORDS_IN_A_NAME and not names.is_ordinary_word(name):
            yield name


@lru_cache(maxsize=8192)
def _wakers(name: str, *, with_aliases: bool) -> list[Waker]:
    cues: list[list[str]] = []
    for words in sorted(map(words_in, names.spellings_of(name, with_aliases=with_aliases)), key=len):
        # Where `yup` is a cue, `yup client` adds nothing.
        if words and not any(set(words).issuperset(cue) for cue in cues):
            cues.append(words)
    return [by_words(words) for words in cues]


def _in_file(rule: Rule, file: FileText) -> Iterator[Sighting]:
    for use in file.once((rule.value, rule.is_inferred), lambda: _uses_meant(rule, file)):
        if _is_recommended(rule, use):
            continue
        is_import = use.kind == IMPORT
        seen = Sighting(
            text=use.text, line=use.line, counted_as=IMPORT if is_import else "", counts_once=True
        )
        if covers(rule.scope, file.path) or (
            use.kind == MANIFEST and _serves(home_of(file.path), use, rule, file)
        ):
            yield seen
        else:
            yield seen.but(reach="outside" if is_import else "near")


def _uses_meant(rule: Rule, file: FileText) -> list[Use]:
    uses = file.once("uses", lambda: uses_in_file(file.path, file.text))
    if uses is None:
        raise UnjudgedError(tr("it cannot be parsed"))
    return [use for use in uses if _is_meant(rule, use) and not _is_local(use, file.path, file)]


def _in_install(rule: Rule, run: Run) -> Iterator[Sighting]:
    for use, folder in run.once((rule.value, rule.is_inferred), lambda: list(_installs_meant(rule, run))):
        if not _is_recommended(rule, use):
            reach = "in scope" if _serves(folder, use, rule, run) else "near"
            yield Sighting(text=run.command.as_typed(), path=folder).but(reach=reach)


def _installs_meant(rule: Rule, run: Run) -> Iterator[tuple[Use, str]]:
    """Find (a package that the command would add, the folder whose manifest would get it)."""
    for use in uses_in_command(run.command):
        if use.is_global or not _is_meant(rule, use):
            continue
        folder = manifests.folder_changed_by(use, run.path, run.tree)
        if folder is None or _is_local(use, f"{folder}/-".lstrip("/"), run):
            continue
        present = manifests.declared_in(folder, use.ecosystem, run.tree)
        if not any(_is_meant(rule, other) for other in present):  # else only its version changes
            yield use, folder


def _is_meant(rule: Rule, use: Use) -> bool:
    return names.is_exactly(rule.value, use) if rule.is_inferred else names.means(rule.value, use)


def _is_recommended(rule: Rule, use: Use) -> bool:
    """Tell whether the record chose it. `Use ioredis, not redis` names a client that counts as Redis too."""
    return any(names.is_exactly(name, use) for name in rule.unless) and not names.is_exactly(rule.value, use)


def _is_local(use: Use, path: str, subject: Subject) -> bool:
    return ecosystem_named(use.ecosystem).is_local(use, path, subject.tree)


def _serves(folder: str, use: Use, rule: Rule, subject: Subject) -> bool:
    def manifests_of(each: str) -> list[str]:
        return subject.once(
            (each, use.ecosystem), lambda: manifests.manifests_of(each, use.ecosystem, subject.tree)
        )

    return serves(folder, rule.scope, manifests_of)
