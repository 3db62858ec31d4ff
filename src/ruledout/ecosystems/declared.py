"""Answer what a set of manifests declares, or say why that cannot be told."""

from __future__ import annotations

import re

from ruledout.ecosystems import names
from ruledout.ecosystems.all_ecosystems import ECOSYSTEMS, ecosystem_named, manifest_ecosystem, uses_in
from ruledout.ecosystems.requirement import Requirement
from ruledout.ecosystems.source import Source, Sources
from ruledout.ecosystems.unread import is_unread_manifest
from ruledout.ecosystems.use import INSTALL, MANIFEST, UnparsableError, Use
from ruledout.ecosystems.versions import lowest_version, version_parts
from ruledout.errors import UnjudgedError
from ruledout.locales.translation import tr
from ruledout.struct import Struct

_SIDE_FOLDERS = ("test", "tests", "__tests__", "spec", "template", "templates", "example", "examples")
"""A manifest here counts, but may be broken on purpose."""
_FILES_NAMED = 3


class UnwrittenError(UnjudgedError):
    """The manifests can be read, and do not say. Unlike a half-written file, this will not pass by itself."""


class _Entry(Struct):
    use: Use
    source: Source


class Declarations:
    """Reads a repository's manifests, each once. A question names those that it is about."""

    def __init__(self, files: Sources) -> None:
        self._files = files
        self._entries: dict[str, list[_Entry] | UnjudgedError] = {}

    def has(self, name: str, manifests: list[str]) -> bool:
        """Tell whether one of them depends on the package, a relative or a client."""
        entries = self._readable(manifests)
        if any(names.means(name, each.use) and not each.use.catalog_keys for each in entries):
            return True
        self._require_readable(manifests)
        self._refuse_unread(name, manifests)
        return False

    def lacks(self, name: str, manifests: list[str]) -> bool:
        """Tell whether nothing is left of the package, not even in a catalog."""
        if any(names.means(name, each.use) for each in self._readable(manifests)):
            return False
        self._require_readable(manifests)
        self._refuse_unread(name, manifests)
        if all(map(is_unread_manifest, manifests)):
            raise UnwrittenError(tr("no manifest is in its scope"))
        self._require_whole_lists(manifests)
        return True

    def meets(self, wanted: Requirement, manifests: list[str]) -> bool:
        """Tell whether the lowest version that they allow of that very package meets a comparison."""
        ecosystem, _, name = wanted.name.partition(":")
        if not name or ecosystem not in ECOSYSTEMS:
            ecosystem, name = "", wanted.name
        entries = [each for each in self._readable(manifests) if ecosystem in ("", each.use.ecosystem)]
        # A bare `pip install pytest` in a workflow takes the newest, and says nothing of the lowest.
        entries = [each for each in entries if each.use.version or each.use.kind != INSTALL]
        if not ecosystem and (language := _ecosystem_running_on(name)):
            found = self._runtime_versions(language, manifests) or _named(name, entries)
            self._require_readable(manifests, {language})
            if not found:
                raise UnwrittenError(
                    tr("no manifest in its scope says which version of {name} it needs", name=name)
                )
            return wanted.allows(self._lowest(name, found))
        found = _named(name, entries)
        self._require_readable(manifests, {each.use.ecosystem for each in found})
        if not found:
            _refuse_relatives(name, entries)
            self._refuse_unread(name, manifests)
            return False
        return self._agree(wanted.but(name=name), found)

    def _agree(self, wanted: Requirement, found: list[_Entry]) -> bool:
        """Compare in each ecosystem by itself, since the `redis` image and the `redis` client share no numbers."""
        verdicts = {}
        for ecosystem in sorted({each.use.ecosystem for each in found}):
            own = [each for each in found if each.use.ecosystem == ecosystem]
            verdicts[ecosystem] = wanted.allows(self._lowest(wanted.name, own))
        if len(set(verdicts.values())) > 1:
            choices = ", ".join(f"{ecosystem}:{wanted.name}" for ecosystem in verdicts)
            raise UnwrittenError(
                tr("{name} may mean any of {choices}, which differ", name=wanted.name, choices=choices)
            )
        return all(verdicts.values())

    def _lowest(self, name: str, found: list[_Entry]) -> str:
        """Return the lowest floor. An entry without one is bound by another in its folder, if there is any."""
        floors = [(each.source.path, self._floor(each)) for each in found]
        bound = {_folder(path) for path, floor in floors if floor}
        if unbound := sorted({path for path, _ in floors if _folder(path) not in bound}):
            files = ", ".join(unbound[:_FILES_NAMED])
            raise UnwrittenError(
                tr("no lowest version of {name} can be read from {files}", name=name, files=files)
            )
        return min((floor for _, floor in floors if floor), key=version_parts)

    def _floor(self, entry: _Entry) -> str | None:
        try:
            version = ecosystem_named(entry.use.ecosystem).version_of(entry.use, entry.source, self._files)
        except UnparsableError as error:
            raise _inherits_from_a_broken_file(entry.source, error) from None
        return lowest_version(entry.use.but(version=version))

    def _runtime_versions(self, language: str, manifests: list[str]) -> list[_Entry]:
        """Find what the manifests require of the runtime, or else what files such as `.nvmrc` pin it to."""
        ecosystem = ecosystem_named(language)
        own = [path for path in manifests if manifest_ecosystem(path) == language]
        versions: dict[Source, str] = {}
        for source in filter(None, map(self._files.at, filter(self._is_readable, own))):
            try:
                versions[source] = ecosystem.runtime_version(source, self._files)
            except UnparsableError as error:
                raise _inherits_from_a_broken_file(source, error) from None
        if not any(versions.values()):
            pins = (next(self._files.above(path, *ecosystem.runtime_files), None) for path in own or ["-"])
            versions = {pin: pin.text.strip().removeprefix(f"{language}-") for pin in pins if pin}
        runtime = Use(ecosystem=language, name=language, kind=MANIFEST)
        return [
            _Entry(use=runtime.but(version=text), source=source) for source, text in versions.items() if text
        ]

    def _readable(self, manifests: list[str]) -> list[_Entry]:
        """Return the entries of those that can be read, each with the name and version that its catalog gives."""
        return [
            found for path in manifests for each in self._entries_of(path) for found in self._looked_up(each)
        ]

    def _looked_up(self, entry: _Entry) -> list[_Entry]:
        key = entry.use.from_catalog
        catalogs = ecosystem_named(entry.use.ecosystem).catalogs if key else ()
        for catalog in self._files.above(entry.source.path, *catalogs):
            if listed := [each for each in self._entries_of(catalog.path) if key in each.use.catalog_keys]:
                return [each.but(use=each.use.but(catalog_keys=())) for each in listed]
        return [entry]

    def _require_readable(self, manifests: list[str], ecosystems: set[str] | None = None) -> None:
        """Raise UnjudgedError for a manifest, of these ecosystems if any are given, that might change the answer."""
        for path in manifests:
            outcome = self._read(path)
            matters = not ecosystems or manifest_ecosystem(path) in ecosystems
            if isinstance(outcome, UnjudgedError) and matters and not _is_aside(path):
                raise outcome

    def _refuse_unread(self, name: str, manifests: list[str]) -> None:
        """Raise UnwrittenError where a manifest of an ecosystem that is not read has the name."""
        for path in filter(is_unread_manifest, filter(self._is_readable, manifests)):
            source = self._files.at(path)
            if source and _letters(name) in _letters(source.text):
                raise UnwrittenError(
                    tr(
                        "{file} names {name}, and ruledout cannot read that kind of file",
                        file=path,
                        name=name,
                    )
                )

    def _require_whole_lists(self, manifests: list[str]) -> None:
        """Raise UnwrittenError for a manifest that takes dependencies from somewhere that is not read."""
        known = filter(self._is_readable, filter(manifest_ecosystem, manifests))
        sources = [source for source in map(self._files.at, known) if source]
        for source in sources:
            ecosystem = ecosystem_named(manifest_ecosystem(source.path))
            if not _is_aside(source.path) and ecosystem.lists_more_elsewhere(source, sources):
                raise UnwrittenError(
                    tr("{file} takes dependencies from somewhere that is not read", file=source.path)
                )

    def _is_readable(self, path: str) -> bool:
        return not isinstance(self._read(path), UnjudgedError)

    def _entries_of(self, path: str) -> list[_Entry]:
        outcome = self._read(path)
        return [] if isinstance(outcome, UnjudgedError) else outcome

    def _read(self, path: str) -> list[_Entry] | UnjudgedError:
        if path not in self._entries:
            try:
                source = self._files.at(path)
                if source is None:
                    raise UnparsableError(tr("it is not checked out, or cannot be opened"))
                uses = [] if is_unread_manifest(path) else uses_in(source)
                self._entries[path] = [_Entry(use=use, source=source) for use in uses]
            except UnparsableError as error:
                self._entries[path] = UnjudgedError(
                    tr("{file} cannot be read: {cause}", file=path, cause=error)
                )
        return self._entries[path]


def _is_aside(path: str) -> bool:
    return any(name in _SIDE_FOLDERS or "{{" in name for name in _folder(path).lower().split("/"))


def _letters(text: str) -> str:
    return re.sub(r"[ _.-]", "", text.lower())


def _folder(path: str) -> str:
    return path.rpartition("/")[0]


def _ecosystem_running_on(name: str) -> str:
    return next((each for each in ECOSYSTEMS if name.lower() in ecosystem_named(each).runtime_names), "")


def _named(name: str, entries: list[_Entry]) -> list[_Entry]:
    """Find the entries whose version is the name's own. A catalog's count only where nothing uses the package."""
    for bears_its_version in (names.is_itself, names.is_main_package):
        if found := [each for each in entries if bears_its_version(name, each.use)]:
            return [each for each in found if not each.use.catalog_keys] or found
    return []


def _refuse_relatives(name: str, entries: list[_Entry]) -> None:
    """Raise UnwrittenError where a name is there only through its clients or its family."""
    if relatives := sorted({each.use.name for each in entries if names.means(name, each.use)}):
        listed = ", ".join(relatives[:_FILES_NAMED])
        raise UnwrittenError(
            tr(
                "no manifest in its scope declares {name} itself, only {relatives}",
                name=name,
                relatives=listed,
            )
        )


def _inherits_from_a_broken_file(source: Source, cause: UnparsableError) -> UnjudgedError:
    return UnjudgedError(
        tr("a file that {file} draws on cannot be read: {cause}", file=source.path, cause=cause)
    )
