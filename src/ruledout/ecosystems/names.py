"""Whether a name, as a person writes it, means a given use of a package."""

from __future__ import annotations

import os
import re
from functools import cache

from ruledout.ecosystems.all_ecosystems import ecosystem_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.ecosystems.use import Use

    Spelling = tuple[str, str]
    """(the ecosystem that it holds in, a package's name)"""

_ANY = ""
_LABELS = {
    "js": "javascript",
    "py": "python",
    "rs": "rust",
    "rb": "ruby",
    "net": "dotnet",
    "img": "docker",
    "gha": "actions",
}
_ORDINARY = "(ordinary words)"
_PLAINLY_NAMED = "(known by their own names)"


def means(name: str, use: Use) -> bool:
    """The package itself, one of its family, or a well-known alias or client."""
    # `log` and `uuid` are packages in one language and built into another.
    own = () if use.is_standard and _key(name) in _rows() else _spellings(name)
    is_meant = _answers_to(use, (*own, *_packages(name)), loosely=True)
    return is_meant and not _answers_to(use, _packages(name, "!"), loosely=True)


def is_exactly(name: str, use: Use) -> bool:
    """That very package: no alias, no relative, and nothing that is built in."""
    return not use.is_standard and _answers_to(use, _spellings(name), loosely=False)


def is_ordinary_word(name: str) -> bool:
    return name.lower() in _words_under(_ORDINARY)


def spellings_of(name: str, *, with_aliases: bool) -> list[str]:
    """A use that the name means has all the words of one of these."""
    return [package for _, package in (*_spellings(name), *(_packages(name) if with_aliases else ()))]


def aliases_of(name: str) -> list[str]:
    """Its other names, packages and clients. Empty for a name that has none on file."""
    names, _ = _rows().get(_key(name), ("", ""))
    aliases = (*names.split(", "), *(package.rstrip("*./-") for _, package in _packages(name)))
    return [alias for alias in dict.fromkeys(aliases) if alias and _key(alias) != _key(name)]


@cache
def known_names() -> tuple[str, ...]:
    """Well-known packages and services, as people write them. Some, such as Express, are plain words too."""
    listed = {
        name for names, _ in _rows().values() if not names.startswith("(") for name in names.split(", ")
    }
    return tuple(sorted(name for name in listed | _words_under(_PLAINLY_NAMED) if not is_ordinary_word(name)))


def _answers_to(use: Use, spellings: tuple[Spelling, ...], *, loosely: bool) -> bool:
    ecosystem = ecosystem_named(use.ecosystem)
    names = ecosystem.names_of(use)
    wanted = {ecosystem.normalize(package) for where, package in spellings if where in (_ANY, use.ecosystem)}
    families = tuple(package[:-1] for package in wanted if package.endswith(("/*", ".*", "-*")))
    return not wanted.isdisjoint(names.exact) or (
        loosely and (not wanted.isdisjoint(names.loose) or any(n.startswith(families) for n in names.exact))
    )


@cache
def _spellings(name: str) -> tuple[Spelling, ...]:
    name = " ".join(name.strip("`'\" ").lower().split()).removeprefix("https://").removesuffix(".git")
    found = [(_ANY, name.replace(" ", joint)) for joint in ("-", "", ".", "_")]
    if bare := re.fullmatch(r"(.+)[. ]js", name):  # Moment.js is `moment`, and Day.js is `dayjs`
        found += [("javascript", bare[1] + ending) for ending in ("", "js", ".js", "-js")]
    if name.startswith("python-"):
        found.append(("python", name.removeprefix("python-")))
    group, _, artifact = name.partition(":")
    if artifact and group.endswith("." + artifact.removesuffix("-core").removesuffix("-api")):
        found.append(("jvm", group))  # a group's main artifact is imported under the group's name
    return tuple(dict.fromkeys(found))


@cache
def _packages(name: str, sign: str = "") -> tuple[Spelling, ...]:
    """With the sign `!`, those that look like its relatives and are not."""
    _, listed = _rows().get(_key(name), ("", ""))
    return tuple(
        (_LABELS.get(label, label), package.lstrip("!"))
        for label, _, packages in (group.strip().partition(": ") for group in listed.split(";"))
        for package in packages.split()
        if package.startswith("!") == bool(sign)
    )


@cache
def _words_under(heading: str) -> frozenset[str]:
    return frozenset(_rows()[_key(heading)][1].split())


def _key(name: str) -> str:
    return name.lower().replace(" ", "").replace("-", "").replace("_", "").replace(".", "")


@cache
def _rows() -> dict[str, tuple[str, str]]:
    """(names, packages) by the key of each name. Plain lines: TOML would take longer than a whole hook."""
    with open(os.path.join(os.path.dirname(__file__), "aliases.txt"), encoding="utf-8") as file:
        lines = file.read().replace("\n    ", " ").split("\n")
    rows = (line.partition(" = ")[::2] for line in lines if line and not line.startswith("#"))
    return {key: row for row in rows for key in _key(row[0]).split(",")}
