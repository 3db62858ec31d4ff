"""Container images: Dockerfiles, compose files, Kubernetes and GitLab CI files, and `docker run`."""

from __future__ import annotations

import re

from ruledout.ecosystems.all_ecosystems import uses_in_script
from ruledout.ecosystems.use import IMAGE, Names, Use
from ruledout.shell.arguments import Arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ruledout.ecosystems.source import Source
    from ruledout.repo.work_tree import WorkTree

# `docker run` has about a hundred options with a value, and few without.
_SWITCHES = (
    "--rm --detach --interactive --tty --init --privileged --read-only --publish-all --quiet --all-tags "
    "--no-healthcheck --oom-kill-disable --sig-proxy --replace --help --debug"
)
_SHORT_VALUED_OPTIONS = "-a -c -e -h -H -l -m -p -u -v -w"


def uses_in(source: Source) -> Iterator[Use]:
    return _yaml(source) if source.name.endswith((".yml", ".yaml")) else _dockerfile(source)


def installs(program: str, arguments: Sequence[str]) -> list[Use]:
    long_options = {word for word in arguments if word.startswith("--") and "=" not in word}
    valued = " ".join([_SHORT_VALUED_OPTIONS, *long_options.difference(_SWITCHES.split())])
    given = Arguments(arguments, valued)
    subcommands = (
        "run",
        "create",
        "pull",
        "container run",
        "container create",
        "image pull",
        "service create",
    )
    return [image(reference) for reference in given.after(*subcommands)[:1]]


def normalize(name: str) -> str:
    return name.lower()


def names_of(use: Use) -> Names:
    parts = normalize(use.name).split("/")
    endings = {"/".join(parts[start:]) for start in range(len(parts))[-4:]}
    return Names(exact=endings, loose=set())


def is_local(use: Use, path: str, tree: WorkTree) -> bool:
    """Build stages, and services that are built here, are left out as the file is read."""
    return False


def image(reference: str) -> Use:
    reference = re.sub(r"\$\{\w+:?-([^}]*)\}", r"\1", reference.strip()).partition("@")[0]
    folder, slash, last = reference.rpartition("/")
    name, _, tag = last.partition(":")
    return Use(ecosystem="docker", name=folder + slash + name, version=tag, kind=IMAGE)


def _dockerfile(source: Source) -> Iterator[Use]:
    stages = {"scratch"}
    defaults: dict[str, str] = {}
    for keyword, rest, line in _instructions(source):
        words = rest.replace("\\\n", " ").split()
        if keyword == "ARG":
            defaults.update(word.replace('"', "").partition("=")[::2] for word in words if "=" in word)
        elif keyword == "RUN":
            yield from uses_in_script(source, _script(rest), line)
        elif keyword in ("FROM", "COPY"):
            given = Arguments(words)
            for reference in given.operands[:1] if keyword == "FROM" else given.values("--from"):
                reference = re.sub(
                    r"\$\{(\w+)\}|\$(\w+)", lambda v: defaults.get(v[1] or v[2], v[0]), reference
                )
                if reference.lower() not in stages:
                    yield from (source.place(use, line) for use in _with_its_base(image(reference)))
            stages.update(name.lower() for name in given.operands[2:3] if keyword == "FROM")


def _with_its_base(use: Use) -> list[Use]:
    return [use, image("alpine")] if "alpine" in use.version else [use]


def _instructions(source: Source) -> Iterator[tuple[str, str, int]]:
    """(keyword, the rest with its continued lines and heredoc, line)"""
    lines = enumerate(source.lines, 1)
    for number, line in lines:
        keyword, *rest = line.split(maxsplit=1) or ["#"]
        if keyword.startswith("#") or not rest:
            continue
        while rest[-1].rstrip().endswith("\\") and (following := next(lines, None)):
            is_blank = following[1].lstrip()[:1] in ("", "#")
            rest[-1:] = rest[-1].rstrip(), "\\" if is_blank else following[1]
        heredoc = re.search(r"(?<!<)<<-?[\"']?([A-Za-z_]\w*)", "\n".join(rest))
        while heredoc and rest[-1].strip() != heredoc[1] and (following := next(lines, None)):
            rest.append(following[1])
        yield keyword.upper(), "\n".join(rest), number


def _script(run: str) -> str:
    run = re.sub(r"^(?:--\S+|\\\n|[ \t])+", lambda options: "\n" * options[0].count("\n"), run)
    if run.lstrip().startswith("<<"):
        return "\n" + run.partition("\n")[2]
    return re.sub(r'^\s*\[|\]\s*$|(?<="),', " ", run) if run.lstrip().startswith('["') else run


def _yaml(source: Source) -> Iterator[Use]:
    from ruledout.ecosystems.syntax import yaml_values

    values = list(yaml_values(source.text))
    built = {keys[:3] for keys, _, _ in values if keys[1:2] == ("services",) and keys[3:4] == ("build",)}
    for keys, value, line in values:
        is_service = keys[1:2] == ("services",) and keys[3:] == ("image",) and keys[:3] not in built
        is_shared = keys[2:] == ("image",) and str(keys[1]).startswith("x-")
        is_container = keys[-1] == "image" and keys[-3:-2] in (("containers",), ("initContainers",))
        is_gitlab = source.name == ".gitlab-ci.yml" and _is_gitlab_image(keys)
        if is_service or is_shared or is_container or is_gitlab:
            yield source.place(image(value), line)


def _is_gitlab_image(keys: tuple[str | int, ...]) -> bool:
    names = [key for key in keys if isinstance(key, str) and key != "name"]
    return names[-1:] in (["image"], ["services"]) and "variables" not in names
