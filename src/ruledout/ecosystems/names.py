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
    "any": _ANY,
}
_ORDINARY = "(ordinary words)"
_PLAINLY_NAMED = "(known by their own names)"
_HABITS = "(naming habits)"
_CROWDED = (_ANY, "javascript", "python")
"""Here a name in lower case is one package, and a longer name may be its rival: `bcrypt`, `bcryptjs`."""
_WORD_START = r"(?<=[a-z0-9])(?=[A-Z])"


def means(name: str, use: Use) -> bool:
    """The package itself, one of its family, a well-known alias or client, or a customary spelling."""
    # `log` and `uuid` are packages in one language and built into another.
    own = () if use.is_standard and _key(name) in _rows() else _spellings(name)
    customary = () if use.is_standard else _customary(name)
    is_meant = _answers_to(use, (*own, *customary, *_packages(name)), loosely=True)
    return is_meant and not _answers_to(use, _packages(name, "!"), loosely=True)


def is_exactly(name: str, use: Use) -> bool:
    """That very package: no alias, no relative, and nothing that is built in."""
    return not use.is_standard and _answers_to(use, _spellings(name), loosely=False)


def is_ordinary_word(name: str) -> bool:
    return name.lower() in _words_under(_ORDINARY)


def spellings_of(name: str, *, with_aliases: bool) -> list[str]:
    """A use that the name means has all the words of one of these."""
    aliases = (*_customary(name), *_packages(name)) if with_aliases else ()
    return [package for _, package in (*_spellings(name), *aliases)]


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
    written = _tidy(name)
    name, parted = written.lower(), re.sub(_WORD_START, " ", written).lower()  # GoodJob is `good_job`
    found = [(_ANY, name.replace(" ", joint)) for joint in ("-", "", ".", "_")]
    found += [(_ANY, parted.replace(" ", joint)) for joint in "-_"]
    words = name.split()
    for split in range(1, min(len(words), 3)):  # an owner and its product: Laravel Horizon
        path = f"{'-'.join(words[:split])}/{'-'.join(words[split:])}"
        found += [(_ANY, path), ("javascript", f"@{path}")]
    if parted.endswith((".js", " js")):  # Moment.js is `moment`, Day.js `dayjs` and PixiJS `pixi.js`
        bare = name[:-2].rstrip(". ").replace(" ", "-")
        endings = ("js", ".js", "-js") if name[-3].isalpha() else ("", "js", ".js", "-js")  # RxJS is not `rx`
        found += [("javascript", bare + ending) for ending in endings]
    group, _, artifact = name.partition(":")
    if artifact and group.endswith("." + artifact.removesuffix("-core").removesuffix("-api")):
        found.append(("jvm", group))  # a group's main artifact is imported under the group's name
    return tuple(dict.fromkeys(found))


@cache
def _customary(name: str) -> tuple[Spelling, ...]:
    """What each ecosystem's naming habits make of a name that has no entry of its own."""
    if _key(name) in _rows() or is_ordinary_word(name) or not (name.isascii() and _key(name)):
        return ()
    dashed = _tidy(name).lower().replace(" ", "-")
    found = []
    for where, habit in _packages(_HABITS):
        form, _, result = habit.rpartition(">")
        if not form and name.islower() and where in _CROWDED:
            continue
        start, _, end = form.partition("{}")
        stem = dashed.removeprefix(start).removesuffix(end)
        if start + stem + end == dashed and not (result == "{}" and _is_something_else(stem, start)):
            found.append(
                (where, result.format(stem, dotted=stem.replace("-", "."), joined=stem.replace("-", "")))
            )
    return tuple(found)


def _is_something_else(stem: str, prefix: str) -> bool:
    """`python-consul` is imported as `consul`, but `django-redis` only works with `redis`."""
    return is_ordinary_word(stem) or (prefix == "django-" and stem in map(str.lower, known_names()))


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


def _tidy(name: str) -> str:
    return " ".join(name.strip("`'\" ").split()).removeprefix("https://").removesuffix(".git")


def _key(name: str) -> str:
    return name.lower().replace(" ", "").replace("-", "").replace("_", "").replace(".", "")


@cache
def _rows() -> dict[str, tuple[str, str]]:
    """(names, packages) by the key of each name. Plain lines: TOML would take longer than a whole hook."""
    with open(os.path.join(os.path.dirname(__file__), "aliases.txt"), encoding="utf-8") as file:
        lines = file.read().replace("\n    ", " ").split("\n")
    rows = (line.partition(" = ")[::2] for line in lines if line and not line.startswith("#"))
    return {key: row for row in rows for key in _key(row[0]).split(",")}
