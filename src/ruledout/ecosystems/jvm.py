"""Java and Kotlin: Maven, Gradle, version catalogs and imports. A dependency is named `group:artifact`."""

from __future__ import annotations

import re

from ruledout.ecosystems import syntax
from ruledout.ecosystems.ecosystem import Ecosystem
from ruledout.ecosystems.languages import language_of
from ruledout.ecosystems.source import Element, Source, Sources, blanked, string, strings, table, version_in
from ruledout.ecosystems.use import IMPORT, MANIFEST, Names, UnparsableError, Use, prefixes
from ruledout.ecosystems.versions import with_variables
from ruledout.locales.translation import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ruledout.repo.work_tree import WorkTree

_DOMAINS = ("com", "org", "io", "net", "dev", "me", "co", "ch", "de", "fr", "uk", "info", "app", "ai")
_UMBRELLAS = (
    "google code apache eclipse squareup github alibaba jetbrains fasterxml netflix facebook qos cash jboss "
    "sf sourceforge"
)
"""Owners of many products, whose names come next: `com.google.gson`."""
_PERSONAL_ROOTS = ("com.github.", "io.github.", "net.", "me.")
"""Often followed by an author, and then the product."""
_IMPORT_NODES = {"java": "import_declaration", "kotlin": "import_header"}

_LINES_OF_A_MAVEN_ENTRY = 6
_MAVEN_JAVA_VERSIONS = ("maven.compiler.release", "maven.compiler.source", "java.version")
_BILLS_OF_MATERIALS = ("-bom", "-dependencies", "-parent")
"""How the artifacts end that give their own version to the rest of their group."""

_GRADLE_FILES = ("gradle.properties", "build.gradle", "build.gradle.kts")
_GRADLE_STRING_OR_COMMENT = (
    r"""(?s)('''.*?'''|\"\"\".*?\"\"\"|/\*.*?(?:\*/|\Z)|//[^\n]*)|"[^"\n]*"|'[^'\n]*'"""
)
_GRADLE_CONFIGURATION = (
    r"(?:api|classpath|compile|kapt|ksp|shadow|mavenBom|(?:kapt|ksp)[A-Z]\w{0,40}"
    r"|\w{0,40}(?:[iI]mplementation|Api|Only|Compile|[pP]rocessor|[pP]latform|Desugaring))"
)
_GRADLE_DECLARATION = (
    rf"""(?:(?<![\w.]){_GRADLE_CONFIGURATION}[ (]"""  # implementation(...
    rf"""|"{_GRADLE_CONFIGURATION}"\("""  # "implementation"(...
    rf"""|\badd[ (]\s{{0,200}}["']{_GRADLE_CONFIGURATION}["'],)\s{{0,200}}"""  # add("implementation", ...
)
_GRADLE_COORDINATES = r"""["']([\w.-]+):([\w.-]+)(?::([^"':@\n]*))?[^"'\n]*["']"""
_GRADLE_MAP = (
    r"""group *[:=] *["']([\w.-]+)["'],\s*name *[:=] *["']([\w.-]+)["']"""
    r"""(?:,\s*version *[:=] *["']([^"'\n]*))?"""
)
_GRADLE_ENTRY = rf"(?:,\s*)?(?:{_GRADLE_COORDINATES}|{_GRADLE_MAP}|libs\.(?P<alias>[\w.]+))"
_GRADLE_PLUGIN = r"""\b(?:id[ (] *|apply plugin: *)["']([\w.-]+)["']\)?(?: *version[ (]*["']([^"'\n]*))?"""
_GRADLE_CONSTRAINTS = r"\bconstraints *\{(?:[^{}]|\{[^{}]*\})*\}"
_GRADLE_JAVA_VERSION = (
    r"""(?:JavaLanguageVersion\.of\(|jvmToolchain\(|sourceCompatibility[ =]+(?:JavaVersion\.VERSION_|["'])?)"""
    r"(\d[\d._]*)"
)


class Jvm(Ecosystem):
    catalogs = ("gradle/libs.versions.toml",)
    shared_endings = (".versions.toml",)
    runtime_names = ("java", "jdk", "jvm")
    runtime_files = (".java-version",)

    def uses_in(self, source: Source) -> Iterator[Use]:
        if source.name == "pom.xml":
            return _maven(source)
        if source.name.endswith(".toml"):
            return _catalog(source)
        if source.name.endswith((".gradle", ".gradle.kts")):
            return _gradle(source)
        return _imports(source)

    def names_of(self, use: Use) -> Names:
        group, _, artifact = self.normalize(use.name).partition(":")
        parts = [part for part in group.split(".") if part not in (*_DOMAINS, *_UMBRELLAS.split())]
        product = set() if use.is_standard else set(parts[:1])
        by_an_author = set(parts[1:2]) if group.startswith(_PERSONAL_ROOTS) else set()
        if use.kind == IMPORT:
            return Names(exact={*prefixes(group, "."), *product}, loose=by_an_author)
        loose = {*prefixes(group, "."), *product, *by_an_author}
        return Names(exact={self.normalize(use.name), artifact or group}, loose=loose)

    def is_local(self, use: Use, path: str, tree: WorkTree) -> bool:
        if use.kind != IMPORT or not (package := re.search(r"(?m)^package +([\w.]+)", tree.read(path))):
            return False
        own = self.names_of(use.but(name=package[1])).exact
        products = {name for name in own if "." not in name and name not in _DOMAINS}
        return not products.isdisjoint(self.names_of(use).exact)

    def version_of(self, use: Use, manifest: Source, files: Sources) -> str:
        if manifest.name == "pom.xml":
            poms = list(files.above(manifest.path, "pom.xml"))
            version = use.version or _managed_version(use, [each for pom in poms for each in _managed(pom)])
            return with_variables(version, lambda name: _maven_property(name, poms))
        version = use.version or _managed_version(use, list(self.uses_in(manifest)))
        scripts = (manifest, *files.above(manifest.path, *_GRADLE_FILES))
        return with_variables(version, lambda name: _gradle_variable(name, scripts))

    def runtime_version(self, manifest: Source, files: Sources) -> str:
        if manifest.name == "pom.xml":
            poms = list(files.above(manifest.path, "pom.xml"))
            declared = next(filter(None, (_maven_property(name, poms) for name in _MAVEN_JAVA_VERSIONS)), "")
            version = with_variables(declared, lambda name: _maven_property(name, poms))
        else:
            found = re.search(_GRADLE_JAVA_VERSION, _gradle_code(manifest))
            version = found[1].replace("_", ".") if found else ""
        return version.removeprefix("1.")  # Java 8 is also 1.8


ECOSYSTEM = Jvm()


def _use(group: str, artifact: str, version: str) -> Use:
    name = f"{group}:{artifact}" if artifact else group
    return Use(ecosystem="jvm", name=name, version=version, kind=MANIFEST)


def _managed_version(use: Use, managed: list[Use]) -> str:
    """Find the version of a dependency that has none: its own pin, or that of its group's plugin or bill."""
    group = use.name.partition(":")[0]
    pins = [each for each in managed if each.name == use.name]
    pins += [each for each in managed if each.name == group]
    pins += [
        each
        for each in managed
        if each.name.startswith(f"{group}:") and each.name.endswith(_BILLS_OF_MATERIALS)
    ]
    return next((pin.version for pin in pins if pin.version), "")


def _maven(source: Source) -> Iterator[Use]:
    for element in filter(_is_maven_entry, source.xml):
        # A managed version only pins what something else brings in.
        is_pin = "dependencymanagement" in element.path and element.values.get("scope") != "import"
        use = _maven_use(element)
        if not is_pin and not use.name.startswith("${project."):
            version = with_variables(use.version, lambda name: _maven_property(name, [source]))
            yield source.place(use.but(version=version), _line_of_artifact(element, source))


def _managed(pom: Source) -> list[Use]:
    """Return the entries of a POM that may give a version to a dependency which has none."""
    return [_maven_use(element) for element in pom.xml if _is_maven_entry(element)]


def _is_maven_entry(element: Element) -> bool:
    if element.path[-1] in ("dependency", "plugin"):
        return True
    return element.path[-2:] in (("annotationprocessorpaths", "path"), ("project", "parent"))


def _maven_use(element: Element) -> Use:
    return _use(*(element.values.get(key, "") for key in ("groupid", "artifactid", "version")))


def _line_of_artifact(element: Element, source: Source) -> int:
    artifact = f">{element.values.get('artifactid', '')}<"
    lines = source.lines[element.line - 1 : element.line - 1 + _LINES_OF_A_MAVEN_ENTRY]
    return next((number for number, line in enumerate(lines, element.line) if artifact in line), element.line)


def _maven_property(name: str, poms: list[Source]) -> str:
    tables = (each.values for pom in poms for each in pom.xml if each.path == ("project", "properties"))
    return next(filter(None, (properties.get(name.lower()) for properties in tables)), "")


def _gradle(source: Source) -> Iterator[Use]:
    """Search a Gradle script. Groovy has no grammar here, and both dialects use the same few shapes."""
    code = _gradle_code(source)
    if source.strict and code.count("{") != code.count("}"):
        raise UnparsableError(tr("a block is left open"))
    code = re.sub(_GRADLE_CONSTRAINTS, lambda pins: blanked(pins[0]), code)
    entry = re.compile(_GRADLE_ENTRY)
    for declaration in re.finditer(_GRADLE_DECLARATION, code):
        end = declaration.end()
        while found := entry.match(code, end):
            end = found.end()
            yield source.place(_gradle_use(found), source.line_at(end - 1))
    for plugin in re.finditer(_GRADLE_PLUGIN, code):
        yield source.place(_use(plugin[1], "", plugin[2] or ""), source.line_at(plugin.start()))


def _gradle_code(source: Source) -> str:
    """Return a script with its comments and long strings blanked."""
    return re.sub(
        _GRADLE_STRING_OR_COMMENT, lambda found: blanked(found[0]) if found[1] else found[0], source.text
    )


def _gradle_use(entry: re.Match[str]) -> Use:
    if alias := entry["alias"]:
        return _use(alias.removeprefix("bundles."), "", "").but(from_catalog=_accessor(alias))
    parts = entry.groups("")
    return _use(*parts[:3]) if entry[1] else _use(*parts[3:6])


def _gradle_variable(name: str, scripts: tuple[Source, ...]) -> str:
    """Find a variable's value, as in `val x = "1"`, `ext.x = '1'` or a line of gradle.properties."""
    assignment = rf"""\b{re.escape(name.rpartition(".")[2])} *= *["']?(\d[^"'\s]*)"""
    for script in scripts:
        if found := re.search(rf"(?m)^[^#\n]*?{assignment}", _gradle_code(script)):
            return found[1]
    return ""


def _catalog(source: Source) -> Iterator[Use]:
    bundles = table(source.toml, "bundles")
    source.seek("[libraries]")
    for key, entry in table(source.toml, "libraries").items():
        coordinates = (
            string(entry) or string(entry, "module") or f"{string(entry, 'group')}:{string(entry, 'name')}"
        )
        group, artifact, version, *_ = (*coordinates.split(":"), "", "")
        holding = [
            name for name, members in bundles.items() if _accessor(key) in map(_accessor, strings(members))
        ]
        keys = tuple(map(_accessor, (key, *(f"bundles.{name}" for name in holding))))
        use = _use(group, artifact, version or _catalog_version(entry, source))
        yield source.locate(use.but(catalog_keys=keys), key)
    source.seek("[plugins]")
    for key, entry in table(source.toml, "plugins").items():
        plugin, _, version = (string(entry) or string(entry, "id")).partition(":")
        yield source.locate(_use(plugin, "", version or _catalog_version(entry, source)), key)


def _catalog_version(entry: object, catalog: Source) -> str:
    shared = table(catalog.toml, "versions").get(string(entry, "version", "ref"))
    return version_in(shared) or string(entry, "version")


def _accessor(key: str) -> str:
    """Return a catalog's key as a script writes it after `libs.`."""
    return re.sub("[-_]", ".", key)


def _imports(source: Source) -> Iterator[Use]:
    language = language_of(source.path)
    for node in syntax.find(source.code(language), _IMPORT_NODES[language]):
        if found := re.match(r"import\s+(?:static\s+)?(\w+(?:\.\w+)*)", node.text()):
            is_standard = found[1].startswith(("java.", "javax.", "kotlin.", "android."))
            use = Use(ecosystem="jvm", name=found[1], kind=IMPORT, is_standard=is_standard)
            yield source.place(use, syntax.line_of(node))
