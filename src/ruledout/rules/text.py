"""`text`: a piece of text, in a file or in a message."""

from __future__ import annotations

import re

from ruledout.locales.translation import tr
from ruledout.rules.kind import Rule
from ruledout.rules.matching_text import MatchingText

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class Text(MatchingText):
    def expression(self, rule: Rule) -> str:
        return re.escape(rule.value)

    def pieces(self, rule: Rule) -> Iterable[str]:
        return [max(rule.value.splitlines(), key=len)]

    def describe(self, rule: Rule) -> str:
        return self.in_places(rule, tr("the text `{text}`", text=rule.value))


KIND = Text()
