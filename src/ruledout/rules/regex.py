"""`regex`: what matches a regular expression, in a file or in a message."""

from __future__ import annotations

from ruledout.locales.translation import tr
from ruledout.rules.kind import Rule
from ruledout.rules.matching_text import MatchingText
from ruledout.text.foreign_regex import ForeignRegex, needed_pieces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class Regex(MatchingText):
    def expression(self, rule: Rule) -> str:
        return rule.value

    def pieces(self, rule: Rule) -> Iterable[str]:
        return needed_pieces(rule.value)

    def describe(self, rule: Rule) -> str:
        return self.in_places(rule, tr("text that matches `{regex}`", regex=rule.value))

    def validate(self, rule: Rule) -> None:
        super().validate(rule)
        if len(ForeignRegex(rule.value).matches("\0\0")) > 2:
            raise ValueError(
                tr("`regex: {regex}` matches the empty text, and so everywhere. Narrow it", regex=rule.value)
            )


KIND = Regex()
