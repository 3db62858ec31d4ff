"""`rule`: code that matches a whole ast-grep rule, with `inside`, `not`, `kind` and the like."""

from __future__ import annotations

from ruledout.errors import UnjudgedError
from ruledout.locales.translation import tr
from ruledout.repo.time_limits import OutOfTime, in_a_child
from ruledout.rules.kind import Rule
from ruledout.rules.pattern import Pattern, check_pattern, languages_of
from ruledout.rules.wakers import Waker, by_piece
from ruledout.text import quick_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ruledout.ecosystems.syntax import Node

_CPU_SECONDS = 0.7
_FEW_CANDIDATES = 10
_RELATIONS = ("inside", "has", "follows", "precedes", "nthChild", "matches")


class SyntaxRule(Pattern):
    keys = ("language", "constraints")
    value_is = "mapping"
    survives_unknown_keys = False

    def wakers(self, rule: Rule) -> Iterable[Waker]:
        pattern = quick_json.loads(rule.value).get("pattern")
        return super().wakers(rule.but(value=pattern)) if isinstance(pattern, str) else [by_piece("")]

    def spans(self, rule: Rule, root: Node, language: str) -> list[tuple[int, int]]:
        """Match in a process that can be ended, since nested relations can take any time at all."""
        from ruledout.ecosystems import syntax

        def match() -> list[tuple[int, int]]:
            return list(map(syntax.span_of, syntax.matches_of_rule(root, _config(rule))))

        candidates = _candidates(rule, root)
        if candidates == 0:
            return []
        if candidates and candidates <= _FEW_CANDIDATES and _relations(rule) <= 1:
            return match()  # a few passes over the file take less than starting a process
        try:
            return in_a_child(match, _CPU_SECONDS)
        except OutOfTime:
            raise UnjudgedError(tr("an ast-grep rule takes too long on it")) from None

    def describe(self, rule: Rule) -> str:
        from ruledout.records.yaml_text import inline  # which a hook needs only for a denial

        return tr("code that matches the rule `{rule}`", rule=inline(quick_json.loads(rule.value)))

    def validate(self, rule: Rule) -> None:
        from ruledout.ecosystems import syntax

        if not isinstance(quick_json.loads(rule.value), dict):
            raise ValueError(
                tr(
                    "`rule` must be a mapping, like {{kind: catch_clause, not: {{has: {{kind: throw_statement}}}}}}"
                )
            )
        for language in languages_of(rule):
            for pattern in rule.unless:
                check_pattern(pattern, language)
            try:
                syntax.matches_of_rule(syntax.parse("", language), _config(rule))
            except ValueError as error:
                raise ValueError(
                    tr("ast-grep refuses the `rule` ({cause}). See its rule reference", cause=error)
                ) from None


KIND = SyntaxRule()


def _config(rule: Rule) -> dict[str, object]:
    constraints = rule.options.get("constraints") or {}
    if isinstance(constraints, dict):  # front matter's keys are read in lower case
        constraints = {name.upper(): value for name, value in constraints.items()}
    return {"rule": quick_json.loads(rule.value), "constraints": constraints}


def _candidates(rule: Rule, root: Node) -> int | None:
    """Count the nodes that have the rule's own kind or pattern. None if any node may match."""
    from ruledout.ecosystems import syntax

    kind, pattern = map(quick_json.loads(rule.value).get, ("kind", "pattern"))
    if isinstance(kind, str) and kind.isidentifier():
        return len(syntax.find(root, kind))
    return len(syntax.matches(root, pattern)) if isinstance(pattern, str) else None


def _relations(rule: Rule) -> int:
    """Count the keys that look at other nodes. Each can multiply the work."""
    return sum(map(repr(_config(rule)).count, (f"'{name}':" for name in _RELATIONS)))
