"""Read the version constraints of every ecosystem, as far as their lowest and highest versions."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ruledout.ecosystems.use import Use

_NUMBER = r"\d{1,9}(?:\.\d{1,9})*"
_COMPARISON = rf"(?<![\w.+-])([<>=!~^]*)\s*v?({_NUMBER})"
_VARIABLE = r"\$\{([\w.-]+)\}|\$\(([\w.-]+)\)|\$([\w.]+)"
_DEEPEST_VARIABLE = 4
_LONGEST_CONSTRAINT = 200
_ENDLESS = 999_999_999
"""Stands for any part of a version that a constraint leaves open."""


def lowest_version(use: Use) -> str | None:
    """Return the lowest version that the declared constraint allows. None if it sets no floor.

    Pre-release suffixes are dropped, and `>1.2` counts as 1.2.
    """
    floors = [_floor(comparisons) for comparisons in _alternatives(use)]
    return min(floors, key=version_parts, default="") or None


def highest_version(use: Use) -> str | None:
    """Return a version at the very top of what the constraint allows. None if it names no version."""
    ceilings = [_ceiling(comparisons) for comparisons in _alternatives(use) if comparisons]
    return ".".join(map(str, max(ceilings))) if ceilings else None


def version_parts(version: str) -> list[int]:
    return [int(part) for part in version.split(".") if part]


def with_variables(text: str, value_of: Callable[[str], str]) -> str:
    """Fill in each `$name`, `${name}` and `$(name)`. One whose value is empty stays as written."""
    for _ in range(_DEEPEST_VARIABLE):
        if "$" not in text or len(text) > _LONGEST_CONSTRAINT:
            break
        text = re.sub(_VARIABLE, lambda found: value_of(found[1] or found[2] or found[3]) or found[0], text)
    return text


def _alternatives(use: Use) -> list[list[tuple[str, str]]]:
    """Return each way of meeting a constraint, as the (sign, number) that must all hold."""
    constraint = use.version
    if use.ecosystem in ("docker", "actions"):
        tag = re.fullmatch(rf"v?({_NUMBER})(?:-.*)?", constraint)  # 7.2-alpine or v4, not a commit or a word
        return [[("", tag[1])]] if tag else []
    if re.search(r"[:/$]|^dev-", constraint):  # an address, a variable or a branch
        return []
    if constraint.startswith(("[", "(", "]")):
        return [_interval(constraint)]
    ranges = (
        re.sub(r"(\S+) - ", r">=\1 <=", each) for each in re.split(r"\|+", constraint[:_LONGEST_CONSTRAINT])
    )
    bare_sign = "^" if use.ecosystem == "rust" else ""
    return [
        [(sign or bare_sign, number) for sign, number in re.findall(_COMPARISON, each)] for each in ranges
    ]


def _interval(constraint: str) -> list[tuple[str, str]]:
    """Read Maven's and NuGet's intervals, which come in rising order, as one."""
    comparisons = []
    if start := re.match(rf".\s*({_NUMBER})", constraint):
        comparisons.append((">=", start[1]))
    if end := re.search(rf"({_NUMBER})\s*([])[])$", constraint[-_LONGEST_CONSTRAINT:]):
        comparisons.append(("<=" if end[2] == "]" else "<", end[1]))
    return comparisons


def _floor(comparisons: list[tuple[str, str]]) -> str:
    floors = (number for sign, number in comparisons if not sign.startswith(("<", "!")))
    return max(floors, key=version_parts, default="")


def _ceiling(comparisons: list[tuple[str, str]]) -> list[int]:
    return min(_ceiling_of_one(sign, version_parts(number)) for sign, number in comparisons)


def _ceiling_of_one(sign: str, parts: list[int]) -> list[int]:
    """Keep the parts of a version that a sign fixes, and leave the rest open."""
    nonzero = [position for position, part in enumerate(parts) if part]
    if sign.startswith((">", "!")):
        fixed = []
    elif sign == "<" and nonzero:
        fixed = [*parts[: nonzero[-1]], parts[nonzero[-1]] - 1]
    elif sign == "^" and nonzero:
        fixed = parts[: nonzero[0] + 1]
    elif sign in ("~=", "~>"):
        fixed = parts[:-1] or parts
    elif sign == "~":
        fixed = parts[:2]
    elif len(parts) >= 3:
        return parts
    else:
        fixed = parts
    return [*fixed, _ENDLESS]
