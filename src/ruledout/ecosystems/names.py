"""Tell whether a name, as a person writes it, means a given use of a package."""

from __future__ import annotations

import re
from functools import cache

from ruledout.ecosystems.all_ecosystems import ecosystem_named
from ruledout.ecosystems.use import IMAGE, Use
from ruledout.text import word_lists

TYPE_CHECKING = False
if TYPE_CHECKING:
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
_MAIN_PACKAGES = "(main packages)"
_CROWDED = (_ANY, "javascript", "python")
"""Here a name in lower case is one package, and a longer name may be its rival: `bcrypt`, `bcryptjs`."""
_WORD_START = r"(?<=[a-z0-9])(?=[A-Z])"


def means(name: str, use: Use) -> bool:
    """Tell whether the use is the package, one of its family, a well-known client, or a customary spelling."""
    # `log` and `uuid` are packages in one language and built into another.
    own = () if use.is_standard and _key(name) in _rows() else _spellings(name)
    customary = () if use.is_standard else _customary(name)
    is_meant = _answers_to(use, (*own, *customary, *_packages(name)), loosely=True)
    return is_meant and not _answers_to(use, _namesakes(name), loosely=True)


def is_exactly(name: str, use: Use) -> bool:
    """Tell whether the use is that very package: no alias, no relative, and nothing that is built in."""
    return not use.is_standard and is_named(name, use)


def is_named(name: str, use: Use) -> bool:
    """Tell whether the use, which may be built in, bears that very name or lies below it."""
    return _answers_to(use, _spellings(name), loosely=False)


def is_itself(name: str, use: Use) -> bool:
    """Tell whether the use's version is that of the thing named, under any of the names that it goes by.

    A service's client has numbers of its own, even as `org.postgresql:postgresql`, unless it is named in full.
    """
    written, _ = _rows().get(_key(name), (name, ""))
    is_service = any(ecosystem == "docker" for ecosystem, _ in _packages(name))
    if is_service and use.kind != IMAGE:
        return use.name.lower() == name.lower()
    return any(is_exactly(each, use) for each in (name, *written.split(", ")))


def is_main_package(name: str, use: Use) -> bool:
    """Tell whether the use is the heart of a product that has many packages, as `@angular/core` is."""
    return _answers_to(use, _by_habit(name, _MAIN_PACKAGES), loosely=False)


def is_chosen_over(chosen: str, rejected: str, use: Use) -> bool:
    """Tell whether a use that a rejected name means is what the record recommends in its place.

    Where both names fit, the narrower wins: `math/rand/v2` over `math/rand`, and Redux Toolkit over Redux.
    """
    if is_named(chosen, use) and not is_named(rejected, use):
        return True
    if set(_words(chosen)) > set(_words(rejected)) and means(chosen, use):
        return True
    words = _words(use.name)
    chosen_at, rejected_at = _positions(_words(chosen), words), _positions(_words(rejected), words)
    return bool(rejected_at) and rejected_at[-1] in chosen_at[:-1]


def is_ordinary_word(name: str) -> bool:
    return name.lower() in _words_under(_ORDINARY)


def spellings_of(name: str, *, with_aliases: bool) -> list[str]:
    """Return the name's spellings. A use that it means has all the words of one of them."""
    aliases = (*_customary(name), *_packages(name)) if with_aliases else ()
    return [package for _, package in (*_spellings(name), *aliases)]


def aliases_of(name: str) -> list[str]:
    """Return its other names, packages and clients. Empty for a name that has none on file."""
    names, _ = _rows().get(_key(name), ("", ""))
    aliases = (*names.split(", "), *(package.rstrip("*./-") for _, package in _packages(name)))
    return [alias for alias in dict.fromkeys(aliases) if alias and _key(alias) != _key(name)]


@cache
def known_names() -> tuple[str, ...]:
    """Return well-known packages and services, as people write them. Some, such as Express, are words too."""
    listed = {
        name for names, _ in _rows().values() if not names.startswith("(") for name in names.split(", ")
    }
    return tuple(sorted(name for name in listed | _words_under(_PLAINLY_NAMED) if not is_ordinary_word(name)))


def _answers_to(use: Use, spellings: tuple[Spelling, ...], *, loosely: bool) -> bool:
    ecosystem = ecosystem_named(use.ecosystem)
    names = ecosystem.names_of(use)
    wanted = {ecosystem.normalize(package) for where, package in spellings if where in (_ANY, use.ecosystem)}
    if not wanted.isdisjoint(names.exact):
        return True
    if not loosely:
        return False
    families = tuple(package[:-1] for package in wanted if package.endswith(("/*", ".*", "-*")))
    return not wanted.isdisjoint(names.loose) or any(name.startswith(families) for name in names.exact)


def _words(name: str) -> list[str]:
    return re.findall("[a-z0-9]+", name.lower())


def _positions(wanted: list[str], words: list[str]) -> range:
    """Return where some words last stand together among others. Empty if they do not."""
    starts = (start for start in reversed(range(len(words))) if words[start : start + len(wanted)] == wanted)
    return next((range(start, start + len(wanted)) for start in starts), range(0))


@cache
def _spellings(name: str) -> tuple[Spelling, ...]:
    """Return the ways in which a package of this very name may be written."""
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
    """Return what each ecosystem's naming habits make of a name that has no entry of its own."""
    if _key(name) in _rows() or is_ordinary_word(name) or not (name.isascii() and _key(name)):
        return ()
    return _by_habit(name, _HABITS)


@cache
def _by_habit(name: str, heading: str) -> tuple[Spelling, ...]:
    """Apply the habits that aliases.txt lists under a heading."""
    is_literal = heading == _HABITS and name.islower()
    dashed = _tidy(name).lower().replace(" ", "-")
    found = []
    for where, habit in _packages(heading):
        form, _, result = habit.rpartition(">")
        if not form and is_literal and where in _CROWDED:
            continue
        start, _, end = form.partition("{}")
        stem = dashed.removeprefix(start).removesuffix(end)
        if start + stem + end != dashed or (result == "{}" and _is_something_else(stem, start)):
            continue
        package = result.format(stem, dotted=stem.replace("-", "."), joined=re.sub("[-_]", "", stem))
        found.append((where, package))
    return tuple(found)


def _is_something_else(stem: str, prefix: str) -> bool:
    """Tell whether a stem names another thing. `python-consul` is `consul`, but `django-redis` is not `redis`."""
    return is_ordinary_word(stem) or (prefix == "django-" and stem in map(str.lower, known_names()))


@cache
def _namesakes(name: str) -> tuple[Spelling, ...]:
    """Return the packages that bear a word of the name and are something else, unless it names one of them.

    Hibernate Validator is neither Hibernate nor Hibernate ORM, but it is Hibernate Validator.
    """
    words = _words(name)
    listed = (each for word in words for each in _packages(word, "!"))
    by_a_word = ((where, package) for where, package in listed if _words(package)[-1] not in words)
    return (*_packages(name, "!"), *by_a_word)


@cache
def _packages(name: str, sign: str = "") -> tuple[Spelling, ...]:
    """Return the packages in a name's entry. With the sign `!`, those that only look like its relatives."""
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
    """Read (names, packages) by the key of each name. The file is plain lines, since TOML is slow to parse."""
    rows = [line.partition(" = ")[::2] for line in word_lists.lines("ecosystems/aliases.txt")]
    keys = _key("\n".join(names for names, _ in rows)).split("\n")  # all at once, for speed
    return {key: row for row, listed in zip(rows, keys, strict=True) for key in listed.split(",")}
