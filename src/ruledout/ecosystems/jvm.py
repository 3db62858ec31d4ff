"""Java and Kotlin: Maven, Gradle, version catalogs and imports. A dependency is named `group:artifact`."""

from __future__ import annotations

import re

from ruledout.ecosystems.source import Source, table, version_in, xml_elements
from ruledout.ecosystems.use import IMPORT, MANIFEST, Names, UnparsableError, Use, prefixes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ruledout.repo.work_tree import WorkTree

_DOMAINS = ("com", "org", "io", "net", "dev", "me", "co", "ch", "de", "fr", "uk", "info", "app", "ai")
_UMBRELLAS = (
    "google code apache eclipse squareup github alibaba jetbrains fasterxml netflix facebook qos cash jboss "
    "sf sourceforge"
)
"""Owners of many products, whose names come next: `com.google.gson`."""
_PERSONAL_ROOTS = ("com.github.", "io.github.", "net.", "me.")
"""Often followed by an author, and then the product."""
_GRADLE_STRING_OR_COMMENT = (
    r"""(?s)('''.*?'''|\"\"\".*?\"\"\"|/\*.*?(?:\*/|\Z)|//[^\n]*)|"[^"\n]*"|'[^'\n]*'"""
)
_GRADLE_CONFIGURATION = (
    r"(?:(?<![\w.])(?:api|classpath|compile|kapt|ksp|shadow|mavenBom|\w{0,40}(?:[iI]mplementation|Api|Only"
    r"|Compile|[pP]rocessor|[pP]latform|Desugaring)|(?:kapt|ksp)[A-Z]\w{0,40}))[ (]\s{0,200}"
)
_GRADLE_COORDINATES = r"""["']([\w.-]+):([\w.-]+)(?::([^"':@\n]*))?[^"'\n]*["']"""
_GRADLE_MAP = (
    r"""group *[:=] *["']([\w.-]+)["'],\s*name *[:=] *["']([\w.-]+)["']"""
    r"""(?:,\s*version *[:=] *["']([^"'\n]*))?"""
)
_GRADLE_PLUGIN = r"""\b(?:id[ (] *|apply plugin: *)["']([\w.-]+)["']\)?(?: *version[ (]*["']([^"'\n]*))?"""


def uses_in(source: Source) -> Iterator[Use]:
    if source.name == "pom.xml":
        return _maven(source)
    if source.name.endswith(".toml"):
        return _catalog(source)
    if source.name.endswith((".gradle", ".gradle.kts")):
        return _gradle(source)
    return _imports(source)


def installs(program: str, arguments: Sequence[str]) -> list[Use]:
    """Maven and Gradle have no command that adds a dependency."""
    return []


def normalize(name: str) -> str:
    return name.lower()


def names_of(use: Use) -> Names:
    group, _, artifact = normalize(use.name).partition(":")
    parts = [part for part in group.split(".") if part not in (*_DOMAINS, *_UMBRELLAS.split())]
    product = set() if use.is_standard else set(parts[:1])
    by_an_author = set(parts[1:2]) if group.startswith(_PERSONAL_ROOTS) else set()
    if use.kind == IMPORT:
        return Names(exact={*prefixes(group, "."), *product}, loose=by_an_author)
    loose = {*prefixes(group, "."), *product, *by_an_author}
    return Names(exact={normalize(use.name), artifact or group}, loose=loose)


def is_local(use: Use, path: str, tree: WorkTree) -> bool:
    package = re.search(r"(?m)^package +([\w.]+)", tree.read(path)) if use.kind == IMPORT else None
    if package is None:
        return False
    own = names_of(use.but(name=package[1]))
    return not names_of(use).exact.isdisjoint(name for name in own.exact if _is_product(name))


def _is_product(name: str) -> bool:
    return "." not in name and name not in _DOMAINS


def _use(group: str, artifact: str, version: str) -> Use:
    name = f"{group}:{artifact}" if artifact else group
    return Use(ecosystem="jvm", name=name, version=version, kind=MANIFEST)


def _maven(source: Source) -> Iterator[Use]:
    elements = xml_elements(source)
    properties = next((each.values for each in elements if each.path == ("project", "properties")), {})
    for element in elements:
        is_declared = element.path[-1] in ("dependency", "plugin") or element.path[-2:] in (
            ("annotationprocessorpaths", "path"),
            ("project", "parent"),
        )
        # A managed version only pins what something else brings in.
        is_pin = "dependencymanagement" in element.path and element.values.get("scope") != "import"
        group, version = element.values.get("groupid", ""), element.values.get("version", "")
        if is_declared and not is_pin and not group.startswith("${project."):
            version = properties.get(version.lower()[2:-1], version)
            artifact = element.values.get("artifactid", "")
            named = (
                n for n, line in enumerate(source.lines[element.line - 1 :][:6]) if f">{artifact}<" in line
            )
            yield source.place(_use(group, artifact, version), element.line + next(named, 0))


def _gradle(source: Source) -> Iterator[Use]:
    """Groovy has no grammar here, and both dialects declare dependencies in the same few shapes."""

    def without_comment(found: re.Match[str]) -> str:
        return "\n" * found[0].count("\n") if found[1] else found[0]

    code = source.with_text(re.sub(_GRADLE_STRING_OR_COMMENT, without_comment, source.text))
    if source.strict and code.text.count("{") != code.text.count("}"):
        raise UnparsableError("a block is left open")
    text = re.sub(
        r"\bconstraints *\{(?:[^{}]|\{[^{}]*\})*\}", lambda pins: re.sub(".", " ", pins[0]), code.text
    )
    entry = re.compile(rf"(?:,\s*)?(?:{_GRADLE_COORDINATES}|{_GRADLE_MAP}|libs\.(?:bundles\.)?([\w.]+)()())")
    for configuration in re.finditer(_GRADLE_CONFIGURATION, text):
        found: re.Match[str] | None = configuration
        while found and (found := entry.match(text, found.end())):
            parts = next(found.groups("")[n : n + 3] for n in (0, 3, 6) if found[n + 1])
            yield source.place(_use(*parts), code.line_at(found.end() - 1))
    for plugin in re.finditer(_GRADLE_PLUGIN, text):
        yield source.place(_use(plugin[1], "", plugin[2] or ""), code.line_at(plugin.start()))


def _catalog(source: Source) -> Iterator[Use]:
    catalog = source.toml()
    for section in ("libraries", "plugins"):
        source.seek(f"[{section}]")
        for key, entry in table(catalog, section).items():
            fields = table(entry)
            name = fields.get("module") or fields.get("id") or f"{fields.get('group')}:{fields.get('name')}"
            parts = str(name if fields else entry).split(":")
            if section == "plugins":  # `id:version`, with no artifact
                parts.insert(1, "")
            group, artifact, version, *_ = (*parts, "", "")
            shared = table(catalog, "versions").get(str(table(fields, "version").get("ref")))
            yield source.locate(_use(group, artifact, version or version_in(shared or fields)), key)


def _imports(source: Source) -> Iterator[Use]:
    from ruledout.ecosystems import syntax

    language, kind = (
        ("java", "import_declaration") if source.name.endswith(".java") else ("kotlin", "import_header")
    )
    for node in syntax.find(source.code(language), kind):
        if found := re.match(r"import\s+(?:static\s+)?(\w+(?:\.\w+)*)", node.text()):
            is_standard = found[1].startswith(("java.", "javax.", "kotlin.", "android."))
            use = Use(ecosystem="jvm", name=found[1], kind=IMPORT, is_standard=is_standard)
            yield source.place(use, syntax.line_of(node))
