"""Container images: Dockerfiles, compose files, Kubernetes and GitLab CI files, and `docker run`."""

from __future__ import annotations

import re

from ruledout.ecosystems import syntax
from ruledout.ecosystems.ecosystem import Ecosystem
from ruledout.ecosystems.shell_scripts import uses_in_script
from ruledout.ecosystems.use import IMAGE, Names, Use
from ruledout.shell.arguments import Arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ruledout.ecosystems.source import Source

# `docker run` has about a hundred options with a value, and few without.
_SWITCHES = (
    "--rm --detach --interactive --tty --init --privileged --read-only --publish-all --quiet --all-tags "
    "--no-healthcheck --oom-kill-disable --sig-proxy --replace --help --debug"
)
_SHORT_VALUED_OPTIONS = "-a -c -e -h -H -l -m -p -u -v -w"
_SUBCOMMANDS = ("run", "create", "pull", "container run", "container create", "image pull", "service create")


class Docker(Ecosystem):
    shared_endings = ("",)  # a Dockerfile does not take the place of the compose file above it

    def uses_in(self, source: Source) -> Iterator[Use]:
        return _yaml(source) if source.name.endswith((".yml", ".yaml")) else _dockerfile(source)

    def installs(self, program: str, arguments: Sequence[str]) -> list[Use]:
        long_options = {word for word in arguments if word.startswith("--") and "=" not in word}
        valued = " ".join([_SHORT_VALUED_OPTIONS, *long_options.difference(_SWITCHES.split())])
        given = Arguments(arguments, valued)
        return [image(reference) for reference in given.after(*_SUBCOMMANDS)[:1]]

    def names_of(self, use: Use) -> Names:
        parts = self.normalize(use.name).split("/")
        endings = {"/".join(parts[start:]) for start in range(len(parts))[-4:]}
        return Names(exact=endings, loose=set())


ECOSYSTEM = Docker()


def image(reference: str) -> Use:
    """Make a use of `registry/name:tag@digest`, in which a variable counts as its default."""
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
        elif keyword == "FROM":
            operands = Arguments(words).operands
            yield from (source.place(use, line) for use in _images(operands[:1], defaults, stages))
            stages.update(name.lower() for name in operands[2:3])
        elif keyword == "COPY":
            origins = Arguments(words).values("--from")
            yield from (source.place(use, line) for use in _images(origins, defaults, stages))


def _images(references: list[str], defaults: dict[str, str], stages: set[str]) -> Iterator[Use]:
    """Find the images that are not stages of this build, and Alpine where a tag says that they rest on it."""
    for written in references:
        reference = re.sub(
            r"\$\{(\w+)\}|\$(\w+)", lambda name: defaults.get(name[1] or name[2], name[0]), written
        )
        if reference.lower() not in stages:
            use = image(reference)
            yield use
            if "alpine" in use.version:
                yield image("alpine")


def _instructions(source: Source) -> Iterator[tuple[str, str, int]]:
    """Find (keyword, the rest with its continued lines and heredoc, line) for each instruction."""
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
    """Return the shell script of a RUN, without its options and in whichever form it is written."""
    run = re.sub(r"^(?:--\S+|\\\n|[ \t])+", lambda options: "\n" * options[0].count("\n"), run)
    if run.lstrip().startswith("<<"):
        return "\n" + run.partition("\n")[2]
    if run.lstrip().startswith('["'):
        return re.sub(r'^\s*\[|\]\s*$|(?<="),', " ", run)
    return run


def _yaml(source: Source) -> Iterator[Use]:
    values = list(syntax.yaml_values(source.text))
    built = {keys[:3] for keys, _, _ in values if keys[1:2] == ("services",) and keys[3:4] == ("build",)}
    for keys, value, line in values:
        is_service = keys[1:2] == ("services",) and keys[3:] == ("image",) and keys[:3] not in built
        is_shared = keys[2:] == ("image",) and str(keys[1]).startswith("x-")
        is_container = keys[-1] == "image" and keys[-3:-2] in (("containers",), ("initContainers",))
        is_gitlab = source.name == ".gitlab-ci.yml" and _is_gitlab_image(keys)
        if is_service or is_shared or is_container or is_gitlab:
            yield source.place(image(value), line)


def _is_gitlab_image(keys: syntax.Keys) -> bool:
    names = [key for key in keys if isinstance(key, str) and key != "name"]
    return names[-1:] in (["image"], ["services"]) and "variables" not in names
