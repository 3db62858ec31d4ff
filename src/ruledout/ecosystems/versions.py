"""The floor of a version constraint."""

import re

_NUMBER = r"\d{1,9}(?:\.\d{1,9})*"
_COMPARISON = rf"(?<![\w.+-])([<>=!~^]*)\s*v?({_NUMBER})"


def floor_of(constraint: str, ecosystem: str) -> str | None:
    """Pre-release suffixes are dropped, and `>1.2` counts as 1.2."""
    if ecosystem in ("docker", "actions"):  # a tag such as 7.2-alpine or v4, or else a commit or a word
        tag = re.fullmatch(rf"v?({_NUMBER})(?:-.*)?", constraint)
        return tag[1] if tag else None
    if re.search(r"[:/$]|^dev-", constraint):  # an address, a variable or a branch
        return None
    if constraint.startswith(("[", "(", "]")):  # Maven's and NuGet's intervals, which come in rising order
        start = re.match(rf".\s*({_NUMBER})", constraint)
        return start[1] if start else None
    floors = [_floor_of_all(alternative) for alternative in re.split(r"\|+", constraint)]
    return min(floors, key=_parts) or None


def _floor_of_all(comparisons: str) -> str:
    found = re.findall(_COMPARISON, comparisons.partition(" - ")[0])
    return max((number for sign, number in found if not sign.startswith(("<", "!"))), key=_parts, default="")


def _parts(version: str) -> list[int]:
    return [int(part) for part in version.split(".") if part]
