"""Hold this program's version against the config's `requires`. Falling short is told, and never stops anything."""

import re
from importlib.metadata import version

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import Version

from ruledout.locales.translation import tr
from ruledout.repo.root import CONFIG_FILE

# Narrower than `packaging`, whose `===` takes any text: a clone's words are repeated to the user.
_ONE_BOUND = r" *(?:[<>]=?|[=!~]=) *\d{1,9}(?:\.\d{1,9}){0,3}(?:\.\*|(?:a|b|rc|\.post|\.dev)\d{1,9})? *"
_BOUNDS = re.compile(rf"{_ONE_BOUND}(?:,{_ONE_BOUND}){{0,4}}")


def complaint(requires: str) -> str:
    """Return what to tell the user, or nothing if this version will do. A bare version means "at least"."""
    wanted = _bounds(f">={requires}" if requires[:1].isdecimal() else requires)
    if wanted is None:
        return tr(
            '{file}: `requires` is wrong, so it is ignored. Use a version in quotes, such as ">=0.2".',
            file=CONFIG_FILE,
        )
    installed = Version(version("ruledout"))
    unmet = [bound for bound in wanted if not bound.contains(installed, prereleases=True)]
    if not unmet:
        return ""
    if any(Version(bound.version.removesuffix(".*")) > installed for bound in unmet):
        return tr(
            "{file} asks for ruledout {wanted} and this is {installed}, so some records may not take effect. "
            "Upgrade ruledout.",
            file=CONFIG_FILE,
            wanted=wanted,
            installed=installed,
        )
    return tr(
        "{file} asks for ruledout {wanted} and this is {installed}. Install a version that fits, or change "
        "`requires`.",
        file=CONFIG_FILE,
        wanted=wanted,
        installed=installed,
    )


def _bounds(text: str) -> SpecifierSet | None:
    try:
        return SpecifierSet(text) if _BOUNDS.fullmatch(text) else None
    except InvalidSpecifier:
        return None
