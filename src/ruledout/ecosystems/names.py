"""Whether a name, as a person writes it, means a given use of a package."""

from __future__ import annotations

import os
import re
from functools import cache

from ruledout.ecosystems.all_ecosystems import ecosystem_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.ecosystems.use import Use

_ANY = ""
_ECOSYSTEMS = {
    "js": "javascript",
    "py": "python",
    "rs": "rust",
    "rb": "ruby",
    "net": "dotnet",
    "img": "docker",
    "gha": "actions",
}
_ORDINARY = "(ordinary words)"


def means(name: str, use: Use) -> bool:
    """The package itself, one of its family, or a well-known alias or client."""
    ecosystem = ecosystem_named(use.ecosystem)
    names = ecosystem.names_of(use)
    answers = names.exact | names.loose
    # `log` and `uuid` are packages in one language and built into another.
    own = [] if use.is_standard and _listed(name) else _spellings(name)
    for where, package in (*own, *_packages(name)):
        if where in (_ANY, use.ecosystem):
            wanted = ecosystem.normalize(package)
            if wanted in answers or (
                wanted[-1:] == "*" and any(a.startswith(wanted[:-1]) for a in names.exact)
            ):
                return True
    return False


def is_exactly(name: str, use: Use) -> bool:
    """For names that nobody declared: no aliases, nothing built in, and no ordinary word."""
    ecosystem = ecosystem_named(use.ecosystem)
    exact = ecosystem.names_of(use).exact
    return (
        not use.is_standard
        and any(
            where in (_ANY, use.ecosystem) and ecosystem.normalize(s) in exact
            for where, s in _spellings(name)
        )
        and not is_ordinary_word(name)
    )


def is_ordinary_word(name: str) -> bool:
    return name.lower() in _rows()[_key(_ORDINARY)][1].split()


def spellings_of(name: str, *, with_aliases: bool) -> list[str]:
    """A use that the name means has all the words of one of these."""
    found = (*_spellings(name), *(_packages(name) if with_aliases else ()))
    return list(dict.fromkeys(package.rstrip("*") for _, package in found))


def aliases_of(name: str) -> list[str]:
    """Its other names, and its packages and clients. Empty for a name that is not well known."""
    names = [*_listed(name)[:1], ""][0].split(", ") + [package for _, package in _packages(name)]
    return [
        alias
        for alias in dict.fromkeys(n.rstrip("*./-:") for n in names)
        if alias and _key(alias) != _key(name)
    ]


@cache
def known_names() -> tuple[str, ...]:
    """Well-known packages and services, in every spelling that people use. Some are ordinary words too."""
    headings = dict.fromkeys(heading for heading, _ in _rows().values() if heading != _ORDINARY)
    return tuple(name for heading in headings for name in heading.split(", "))


def _spellings(name: str) -> list[tuple[str, str]]:
    """(the ecosystem that it holds for, spelling)"""
    name = re.sub(r"^https?://|\.git$", "", " ".join(name.strip("`*'\" ").lower().split()))
    found = [(_ANY, name.replace(" ", joint)) for joint in (("-", "", ".", "_") if " " in name else ("",))]
    if bare := re.fullmatch(r"(.{2,}?)[. ]?js", name):  # Moment.js is `moment`, Day.js is `dayjs`
        found += [("javascript", bare[1] + ending) for ending in ("", "js", ".js", "-js")]
    if name.startswith("python-"):
        found.append(("python", name.removeprefix("python-")))
    return found


def _packages(name: str) -> list[tuple[str, str]]:
    found = []
    for group in _listed(name)[1].split(";") if _listed(name) else ():
        label, *packages = group.split() or [""]
        found += [(_ECOSYSTEMS.get(label[:-1], label[:-1]), package) for package in packages]
    return found


def _listed(name: str) -> tuple[str, ...]:
    return _rows().get(_key(name), ()) if name != _ORDINARY else ()


def _key(name: str) -> str:
    return name.lower().replace(" ", "").replace("-", "").replace("_", "").replace(".", "")


@cache
def _rows() -> dict[str, tuple[str, str]]:
    """(names, packages) by the key of each name. Plain lines: TOML would take longer than a whole hook."""
    with open(os.path.join(os.path.dirname(__file__), "aliases.txt"), encoding="utf-8") as file:
        text = file.read().replace("\n    ", " ")
    rows = (line.partition(" =")[::2] for line in text.split("\n") if line and not line.startswith("#"))
    return {key: row for row in rows for key in _key(row[0]).split(",")}
