"""Turn a rejected tool that is run and never depended on, such as npm, into a rule against running it."""

from __future__ import annotations

from ruledout.rules.kind import Rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.records.record import Record

# A tool's name -> its programs.
_PROGRAMS = {
    **{
        name: (name,)
        for name in "npm npx yarn pnpm bun deno pip pipx pipenv poetry pdm uv conda mamba".split()
    },
    **{name: (name,) for name in "make cmake bazel ant podman terraform nvm pyenv".split()},
    "maven": ("mvn", "mvnw"),
    "mvn": ("mvn", "mvnw"),
    "gradle": ("gradle", "gradlew"),
}


def commands_of(record: Record) -> list[Rule]:
    programs = (program for name in record.rejects for program in _PROGRAMS.get(name.lower(), ()))
    return [Rule(kind="command", value=program, scope=record.scope) for program in programs]
