"""A package as a person names it in a record, with or without a version: `react>=19`, `axios@1.14.1`."""

from __future__ import annotations

import re

from ruledout.ecosystems.versions import highest_version, lowest_version
from ruledout.locales.translation import tr
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from packaging.specifiers import SpecifierSet

    from ruledout.ecosystems.use import Use

_START_OF_A_VERSION = r"[<>=!~^]|(?<=.)@(?=[<>=!~^]|v?\d)"


class Requirement(Struct):
    name: str
    comparison: str = ""
    """In Python's syntax, such as `>=1,<2`. Empty for any version."""

    def allows(self, version: str) -> bool:
        return _specifiers(self.comparison).contains(version, prereleases=True)

    def is_asked_for_by(self, use: Use) -> bool:
        """Tell whether a use's constraint asks for these versions: it names the one, or allows no others.

        `>=1.10` does not ask for `<2`, since an installer takes the newest.
        """
        if not self.comparison:
            return True
        lowest, highest = lowest_version(use), highest_version(use)
        if highest is None or not self.allows(lowest or "0"):
            return False
        return self.comparison.startswith("==") or self.allows(highest)


def read_requirement(text: str) -> Requirement:
    """Split a name from its version. Raises ValueError, with the cure, for a version that makes no sense."""
    written = text.replace("≥", ">=").replace("≤", "<=").strip()
    start = re.search(_START_OF_A_VERSION, written)
    if start is None:
        return Requirement(name=written)
    name, version = written[: start.start()].strip(), written[start.start() :].removeprefix("@")
    if exact := re.fullmatch(r"v?(\d+(?:\.\d+)*)(?:\.[x*])*", version):
        version = f"=={exact[1]}.*"
    comparison = re.sub(r"^=(?!=)", "==", re.sub(r"(?<=\d) +(?=[<>!])", ",", version))
    if not name or not _is_valid(comparison):
        raise not_a_requirement(text)
    return Requirement(name=name, comparison=comparison)


def not_a_requirement(text: str) -> ValueError:
    return ValueError(
        tr("`{text}` is not a name with an optional comparison. Write it like react>=19", text=text)
    )


def _is_valid(comparison: str) -> bool:
    try:
        _specifiers(comparison)
    except ValueError:
        return False
    return True


def _specifiers(comparison: str) -> SpecifierSet:
    from packaging.specifiers import SpecifierSet  # slow to import, and few rules have a version

    return SpecifierSet(comparison)
