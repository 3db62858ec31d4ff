"""GitHub workflows and composite actions: the actions and images that they use, and what they install."""

from __future__ import annotations

import re

from ruledout.ecosystems import syntax
from ruledout.ecosystems.docker import image
from ruledout.ecosystems.ecosystem import Ecosystem
from ruledout.ecosystems.shell_scripts import uses_in_script
from ruledout.ecosystems.use import ACTION, Names, Use, prefixes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ruledout.ecosystems.source import Source


class Actions(Ecosystem):
    def uses_in(self, source: Source) -> Iterator[Use]:
        for keys, value, line in syntax.yaml_values(source.text):
            in_job = keys[3:] if keys[1:2] == ("jobs",) else ()
            in_step = keys[-1] if keys[-3:-2] == ("steps",) else ""
            if in_step == "run":
                yield from uses_in_script(source, re.sub(r"\$\{\{.{0,200}?\}\}", "$EXPRESSION", value), line)
            elif value.startswith("docker://") and keys[-1] in ("uses", "image"):
                yield source.place(image(value.removeprefix("docker://")), line)
            elif (in_step == "uses" or in_job == ("uses",)) and not value.startswith("."):
                name, _, version = value.partition("@")
                yield source.place(Use(ecosystem="actions", name=name, version=version, kind=ACTION), line)
            elif in_job in (("container",), ("container", "image")) or in_job[::2] == ("services", "image"):
                yield source.place(image(value), line)

    def names_of(self, use: Use) -> Names:
        paths = prefixes(self.normalize(use.name), "/")[1:]
        project = paths[0].partition("/")[2] if paths else ""
        tool = re.sub(r"^(?:setup|action|gh-action)-|-(?:setup|(?:github-)?actions?)$", "", project)
        return Names(exact={*paths, project}, loose={tool})


ECOSYSTEM = Actions()
