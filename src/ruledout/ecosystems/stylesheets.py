"""CSS, Sass and Less: the npm packages that they import."""

from __future__ import annotations

import re

from ruledout.ecosystems.components import STYLE_OR_COMMENT
from ruledout.ecosystems.ecosystem import Ecosystem
from ruledout.ecosystems.source import Source
from ruledout.ecosystems.use import IMPORT, Use
from ruledout.repo.work_tree import folders_above

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ruledout.repo.work_tree import WorkTree

_QUOTED = r""""[^"\n]*"|'[^'\n]*'"""
_RULE = rf"@(?:import|use|forward|plugin)\b *(?:\([\w, ]*\) *)?(?:url\( *)?((?:(?:{_QUOTED})(?:,\s*)?)+|[\w@~][^\s);]*)"
# Comments and strings are matched only so that a rule inside one is passed over.
_TOKEN = rf"/\*(?s:.*?)(?:\*/|\Z)|(?<![:\w])//.*|{_QUOTED}|{_RULE}"
_ENDINGS = ("", ".css", ".scss", ".sass", ".less", "/index.css", "/index.scss", "/_index.scss")


class Stylesheets(Ecosystem):
    def uses_in(self, source: Source) -> Iterator[Use]:
        return _imports(source, source)


ECOSYSTEM = Stylesheets()


def imports_in_style_blocks(component: Source) -> Iterator[Use]:
    """Find what the `<style>` blocks of a Vue, Svelte or Astro component import."""
    return _imports(component, component.only(STYLE_OR_COMMENT))


def is_own_stylesheet(name: str, path: str, tree: WorkTree) -> bool:
    """Tell whether an import leads to a file beside or above the importer, which wins over a package."""
    parent, slash, last = name.rpartition("/")
    files = [stem + ending for stem in (name, f"{parent}{slash}_{last}") for ending in _ENDINGS]
    candidates = (f"{folder}/{file}".lstrip("/") for folder in folders_above(path) for file in files)
    return any(candidate != path and tree.has(candidate) for candidate in candidates)


def _imports(source: Source, code: Source) -> Iterator[Use]:
    for token in re.finditer(_TOKEN, code.text):
        for address in (token[1] or "").split(","):
            name = address.strip("\"' \t\n").rpartition("node_modules/")[2].removeprefix("pkg:").lstrip("~")
            if name and not name.startswith((".", "/", "#", "@/")) and ":" not in name:
                use = Use(ecosystem="javascript", name=name, kind=IMPORT)
                yield source.place(use, code.line_at(token.start()))
