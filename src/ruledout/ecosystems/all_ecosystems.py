"""Which ecosystem reads which file and which program. A module is imported when it is first needed."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.ecosystems import actions, docker, dotnet, go, javascript, jvm, php, python, ruby, rust
    from ruledout.ecosystems.source import Source
    from ruledout.ecosystems.use import Ecosystem, Use
    from ruledout.shell.command import Command

    _CHECKED: tuple[Ecosystem, ...] = (actions, docker, dotnet, go, javascript, jvm, php, python, ruby, rust)


def _by_entry(table: dict[str, str]) -> dict[str, str]:
    return {entry: ecosystem for ecosystem, entries in table.items() for entry in entries.split()}


# In lower case. An entry that starts with a dot is how the name ends.
_MANIFESTS = _by_entry(
    {
        "javascript": "package.json deno.json",
        "python": "pyproject.toml pipfile setup.py setup.cfg environment.yml environment.yaml",
        "go": "go.mod",
        "rust": "cargo.toml",
        "jvm": "pom.xml .gradle .gradle.kts .versions.toml",
        "ruby": "gemfile gems.rb .gemspec",
        "php": "composer.json",
        "dotnet": ".csproj .fsproj .vbproj directory.packages.props directory.build.props packages.config",
        "docker": "dockerfile containerfile .dockerfile",
        "actions": "action.yml action.yaml",
    }
)
_SOURCES = _by_entry(
    {
        "javascript": ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte .astro",
        "python": ".py .pyi .ipynb",
        "go": ".go",
        "rust": ".rs",
        "jvm": ".java .kt .kts",
        "ruby": ".rb .rake .ru rakefile",
        "php": ".php",
        "dotnet": ".cs",
        "docker": ".yml .yaml",
        "shell": ".sh .bash",
    }
)
_PROGRAMS = _by_entry(
    {
        "javascript": "npm pnpm yarn bun deno expo",
        "python": "pip uv poetry pipenv pdm rye pipx conda mamba micromamba pixi",
        "go": "go",
        "rust": "cargo",
        "ruby": "bundle bundler gem",
        "php": "composer composer.phar php",
        "dotnet": "dotnet nuget install-package",
        "docker": "docker podman nerdctl",
    }
)
_OTHER_PEOPLES_CODE = {"node_modules", "vendor", "third_party", "site-packages", ".venv", ".yarn"}


def ecosystem_named(name: str) -> Ecosystem:
    module = f"ruledout.ecosystems.{name}"
    __import__(module)  # `importlib` is slow to import
    return sys.modules[module]


def is_manifest(path: str) -> bool:
    """Whether the file declares dependencies, images or actions. Lockfiles do not."""
    return bool(manifest_ecosystem(path))


def is_parsed(path: str) -> bool:
    return bool(manifest_ecosystem(path) or _listed(_SOURCES, path))


def is_other_peoples_code(path: str) -> bool:
    return not _OTHER_PEOPLES_CODE.isdisjoint(path.split("/")) or path.endswith((".min.js", "-lock.yaml"))


def manifest_ecosystem(path: str) -> str:
    *folders, name = path.lower().split("/")
    if is_other_peoples_code(path):
        return ""
    if name.endswith((".txt", ".in")):
        is_requirements = "requirements" in name or folders[-1:] == ["requirements"]
        return "python" if is_requirements and not name.startswith(("constraints", "readme")) else ""
    if name.endswith((".yml", ".yaml")) and folders[-2:] == [".github", "workflows"]:
        return "actions"
    if name.endswith((".yml", ".yaml")) and name.startswith(("compose", "docker-compose")):
        return "docker"
    if name.startswith("dockerfile.") and not name.endswith((".md", ".dockerignore")):
        return _listed(_SOURCES, path) or "docker"
    return _listed(_MANIFESTS, path)


def uses_in_file(path: str, text: str, *, strict: bool = False) -> list[Use] | None:
    """None if the text cannot be parsed. Code with a syntax error is read in part, unless `strict`."""
    from ruledout.ecosystems.source import Source

    name = manifest_ecosystem(path) or _listed(_SOURCES, path)
    if not name:
        return []
    source = Source(path, text, strict=strict)
    try:
        if name == "shell":
            return uses_in_script(source, source.text, 1)
        return [use for use in ecosystem_named(name).uses_in(source) if use.name]
    except (ValueError, RecursionError):
        return None


def uses_in_command(command: Command) -> list[Use]:
    if command.program not in _PROGRAMS:
        return []
    found = ecosystem_named(_PROGRAMS[command.program]).installs(command.program, command.arguments)
    return [use for use in found if use.name]


def uses_in_script(source: Source, script: str, first_line: int) -> list[Use]:
    """What the shell commands that begin on a line of a file install."""
    from ruledout.ecosystems.use import UnparsableError
    from ruledout.shell.parser import commands_in

    commands = commands_in(script)
    if commands is None and source.strict:
        raise UnparsableError("not a valid shell script")
    inner = source.with_text(script)
    found = []
    for command in commands or ():
        line = inner.line_at(command.offset)
        for use in uses_in_command(command):
            while use.name not in inner.lines[line - 1] and line < len(inner.lines):
                if not inner.lines[line - 1].endswith("\\"):
                    break
                line += 1
            found.append(source.place(use, first_line + line - 1))
    return found


def lowest_version(use: Use) -> str | None:
    """The lowest version that the declared constraint allows. None if it sets no floor."""
    from ruledout.ecosystems.versions import floor_of

    return floor_of(use.version, use.ecosystem)


def _listed(table: dict[str, str], path: str) -> str:
    name = path.rpartition("/")[2].lower()
    endings = (name, *(f".{'.'.join(name.split('.')[1:][-parts:])}" for parts in (2, 1)))
    return "" if is_other_peoples_code(path) else next(filter(None, map(table.get, endings)), "")
