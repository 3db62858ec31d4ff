"""List the ecosystems, and hand each file and command to the one that reads it.

The hook asks about a file on every edit, so an ecosystem and the parsers are imported only when needed.
"""

from __future__ import annotations

from functools import cache

from ruledout import lazy
from ruledout.ecosystems.languages import language_of
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.ecosystems.ecosystem import Ecosystem
    from ruledout.ecosystems.source import Source
    from ruledout.ecosystems.use import Use
    from ruledout.shell.command import Command


class Reads(Struct):
    """What an ecosystem reads. Each is a list in lower case, with spaces between."""

    manifests: str = ""
    """How their paths end, where `*` is any text and a leading `!` excludes."""
    languages: str = ""
    """As `languages.py` names them."""
    programs: str = ""


ECOSYSTEMS = {
    "actions": Reads(manifests="action.yml action.yaml .github/workflows/*.yml .github/workflows/*.yaml"),
    "dart": Reads(manifests="pubspec.yaml", languages="dart", programs="dart flutter fvm"),
    "docker": Reads(
        manifests="dockerfile containerfile *.dockerfile dockerfile.* !*.md !*.dockerignore "
        "compose*.yml compose*.yaml docker-compose*.yml docker-compose*.yaml",
        languages="yaml",
        programs="docker podman nerdctl",
    ),
    "dotnet": Reads(
        manifests="*.csproj *.fsproj *.vbproj packages.config "
        "directory.packages.props directory.build.props directory.build.targets",
        languages="csharp",
        programs="dotnet nuget install-package",
    ),
    "elixir": Reads(manifests="mix.exs", languages="elixir", programs="mix"),
    "go": Reads(manifests="go.mod", languages="go", programs="go"),
    "javascript": Reads(
        manifests="package.json deno.json deno.jsonc pnpm-workspace.yaml .yarnrc.yml",
        languages="javascript typescript tsx vue svelte astro",
        programs="npm pnpm yarn bun deno expo",
    ),
    "jvm": Reads(manifests="pom.xml *.gradle *.gradle.kts *.versions.toml", languages="java kotlin"),
    "php": Reads(manifests="composer.json", languages="php", programs="composer composer.phar php"),
    "python": Reads(
        manifests="pyproject.toml pipfile pixi.toml setup.py setup.cfg environment.yml environment.yaml "
        "*requirements*.txt *requirements*.in requirements/*.txt requirements/*.in !constraints* !readme*",
        languages="python notebook",
        programs="pip uv poetry pipenv pdm rye pipx conda mamba micromamba pixi",
    ),
    "ruby": Reads(manifests="gemfile gems.rb *.gemspec", languages="ruby", programs="bundle bundler gem"),
    "rust": Reads(manifests="cargo.toml", languages="rust", programs="cargo"),
    "shell_scripts": Reads(languages="bash"),
    "stylesheets": Reads(languages="css scss less"),
    "swift": Reads(manifests="package.swift package@swift-*.swift", languages="swift", programs="swift"),
}
"""Each ecosystem's module in this package -> what it reads."""

_BY_LANGUAGE = {each: name for name, reads in ECOSYSTEMS.items() for each in reads.languages.split()}
_BY_PROGRAM = {each: name for name, reads in ECOSYSTEMS.items() for each in reads.programs.split()}
_OTHER_PEOPLES_FOLDERS = {"node_modules", "vendor", "third_party", "site-packages", ".venv", ".yarn"}
_TEST_DATA_FOLDERS = ("testdata", "test-data", "test_data", "__mocks__", "__snapshots__")


def ecosystem_named(name: str) -> Ecosystem:
    ecosystem: Ecosystem = lazy.module(f"ecosystems.{name}").ECOSYSTEM
    return ecosystem


def is_manifest(path: str) -> bool:
    """Tell whether the file declares dependencies, images or actions. Lockfiles do not."""
    return bool(manifest_ecosystem(path))


def is_parsed(path: str) -> bool:
    """Tell whether any ecosystem reads the file."""
    return bool(_reader_of(path))


def is_other_peoples_code(path: str) -> bool:
    """Tell whether the file is vendored, installed or generated from what is."""
    return not _OTHER_PEOPLES_FOLDERS.isdisjoint(path.split("/")) or path.endswith((".min.js", "-lock.yaml"))


def is_test_data(folder: str) -> bool:
    """Tell whether a folder is, or lies in, one of fixtures, whose manifests say nothing about the project."""
    return any("fixture" in name or name in _TEST_DATA_FOLDERS for name in folder.lower().split("/"))


def manifest_ecosystem(path: str) -> str:
    """Return the ecosystem that the file is a manifest of. Empty for any other file."""
    lowered = path.lower()
    for name, pattern in _patterns_for(lowered.rpartition("/")[2].rpartition(".")[2]):
        if _ends_like(lowered, pattern) and not is_other_peoples_code(path):
            excluded = (each[1:] for each in ECOSYSTEMS[name].manifests.split() if each.startswith("!"))
            if not any(_ends_like(lowered, each) for each in excluded):
                return name
    return ""


def uses_in(source: Source) -> list[Use]:
    """Find what a file uses. Raises UnparsableError, with the cause."""
    name = _reader_of(source.path)
    if not name:
        return []
    return [use for use in source.read_by(ecosystem_named(name).uses_in) if use.name]


def uses_in_file(path: str, text: str, *, strict: bool = False) -> list[Use] | None:
    """Find what a text uses, or None if it cannot be parsed. `strict` is as for `Source`."""
    from ruledout.ecosystems.source import Source
    from ruledout.ecosystems.use import UnparsableError

    try:
        return uses_in(Source(path, text, strict=strict))
    except UnparsableError:
        return None


def uses_in_command(command: Command) -> list[Use]:
    """Find what a command would install."""
    if command.program not in _BY_PROGRAM:
        return []
    found = ecosystem_named(_BY_PROGRAM[command.program]).installs(command.program, command.arguments)
    return [use for use in found if use.name]


def _reader_of(path: str) -> str:
    if is_other_peoples_code(path):
        return ""
    return manifest_ecosystem(path) or _BY_LANGUAGE.get(language_of(path), "")


@cache
def _patterns_for(ending: str) -> list[tuple[str, str]]:
    """Return (ecosystem, pattern) for the manifests that may have this ending.

    `dockerfile.*` takes any ending but a language's.
    """
    endings = (ending,) if language_of(f".{ending}") else (ending, "*")
    return [
        (name, pattern)
        for name, reads in ECOSYSTEMS.items()
        for pattern in reads.manifests.split()
        if not pattern.startswith("!") and pattern.rpartition(".")[2] in endings
    ]


def _ends_like(path: str, pattern: str) -> bool:
    """Match the last parts of a path against a pattern. `fnmatch` is slow to import."""
    text = "/".join(path.split("/")[-1 - pattern.count("/") :])
    if "*" not in pattern:
        return text == pattern
    start, *middle, end = pattern.split("*")
    return text.startswith(start) and text.endswith(end) and all(piece in text for piece in middle)
