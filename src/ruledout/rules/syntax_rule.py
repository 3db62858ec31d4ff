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

        kind = quick_json.loads(rule.value).get("kind")
        if isinstance(kind, str) and kind.isidentifier() and not syntax.find(root, kind):
            return []  # which saves the process for most files
        try:
            return in_a_child(
                lambda: list(map(syntax.span_of, syntax.matches_of_rule(root, _config(rule)))), _CPU_SECONDS
            )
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
