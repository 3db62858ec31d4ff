"""Read and judge the conditions that end a record early. Nothing is executed.

One that fires wrongly hides a live record, so one that cannot be told never fires, and says why.
"""

from __future__ import annotations

import re

from ruledout.ecosystems.requirement import not_a_requirement, read_requirement
from ruledout.errors import UnjudgedError
from ruledout.locales.translation import tr
from ruledout.records import scopes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.records.facts import Facts
    from ruledout.records.record import Record

TRIPWIRES = ("dependency", "dependency_missing", "path_exists", "path_missing")


def read_tripwire(kind: str, value: str) -> tuple[str, str]:
    """Return an entry of `lapses_when` as it is kept. Raises ValueError with the cause."""
    if kind not in TRIPWIRES:
        raise ValueError(tr("`{kind}` is unknown. Use one of {kinds}", kind=kind, kinds=", ".join(TRIPWIRES)))
    if kind.startswith("path"):
        path = scopes.normalise(value)
        if "*" in path:
            raise ValueError(tr("`{path}` must be one file or folder, without wildcards", path=value))
        return kind, path
    wanted = read_requirement(value)
    if re.search(r".(@| v?\d)", value if "@" in value[1:] else wanted.name):  # 19, or 19 and later?
        raise not_a_requirement(value)
    if wanted.comparison and kind == "dependency_missing":
        raise ValueError(tr("`{text}` must be a name alone, without a version", text=value))
    return kind, value


def fired(record: Record, facts: Facts) -> str | None:
    """Return the first entry of `lapses_when` that holds, as it is written."""
    return next((entry for entry, verdict in _verdicts(record, facts).items() if verdict is True), None)


def doubts(record: Record, facts: Facts, kind: type[UnjudgedError] = UnjudgedError) -> list[str]:
    """Say why each entry that cannot be told will not fire. `kind` narrows the causes."""
    return [
        tr(
            "lapses_when: cannot tell whether `{entry}` holds, so it will not fire: {cause}. "
            "Mend that, narrow the scope, or choose another condition.",
            entry=entry,
            cause=verdict,
        )
        for entry, verdict in _verdicts(record, facts).items()
        if isinstance(verdict, kind)
    ]


def _verdicts(record: Record, facts: Facts) -> dict[str, bool | UnjudgedError]:
    verdicts = {}
    for kind, value in record.lapses_when:
        question = (kind, value, record.scope)
        if question not in facts.answers:
            try:
                facts.answers[question] = _holds(kind, value, record.scope, facts)
            except UnjudgedError as doubt:
                facts.answers[question] = doubt
        verdicts[f"{kind}: {value}"] = facts.answers[question]
    return verdicts


def _holds(kind: str, value: str, scope: tuple[str, ...], facts: Facts) -> bool:
    if kind == "path_exists":
        return facts.exists(value)
    if kind == "path_missing":
        return not facts.exists(value)
    wanted, manifests = read_requirement(value), facts.manifests(scope)
    if kind == "dependency_missing":
        return facts.declarations.lacks(wanted.name, manifests)
    if wanted.comparison:
        return facts.declarations.meets(wanted, manifests)
    return facts.declarations.has(wanted.name, manifests)
