"""Tell whether someone lays down a rule for good, as in "never do X". On the hook's path."""

from ruledout.text.late_regex import late

_HINTS = ("never ", " ever", "stop ", "from now on", "nunca ", "deja de ")
"""Every order has one of these, so that an ordinary prompt compiles no pattern."""
_OPENING = (
    r"(?:^|[.!,;:\n]\s*| [-–—] )[-*\s]*"
    r"(?:(?:please|pls|and|but|so|also|just|no|ok|okay|you (?:should|must)|we (?:should|must)|por favor|y) )*"
)
# "Never mind" and "never seen this" are no orders, nor is "stop the server" or "stop everything".
_ORDERS = (
    r"never (?!mind|seen|saw|heard|knew|thought|got|had|was|been|did|say never|\w+[^e]ed\b|\w+[^s]s\b)\w",
    r"(?:do not|don['’]?t) ever \w",
    r"stop (?!\w*thing\b|running (?:the|it|th\w+)\b|working|waiting|polling|watching|monitoring)\w+ing \S",
    r"from now on\b",
    r"no [^.!?\n]{3,80}, ever\b",
    r"nunca (?:m[aá]s )?\w+[ae]s\b",
    r"deja de \w+[aei]r \S",
)
_ORDER = late(rf"{_OPENING}(?:{'|'.join(_ORDERS)})(?![^.!\n]*\?)")


def has_a_standing_order(text: str) -> bool:
    lowered = text.lower()
    return any(hint in lowered for hint in _HINTS) and bool(_ORDER.search(lowered))
