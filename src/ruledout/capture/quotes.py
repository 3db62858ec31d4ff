"""Find a claimed quote in what was really said."""

from ruledout.text.letters import letters
from ruledout.text.sentences import sentence_spans


def find_quote(quote: str, text: str) -> str:
    """Return the whole sentences that hold the quote, so that a "not" cannot be cut off. Empty if none do."""
    wanted = letters(quote)
    first = letters(text).find(wanted) if wanted else -1
    if first < 0:
        return ""
    spans, passed = [], 0
    for start, end in sentence_spans(text):
        length = len(letters(text[start:end]))
        if passed + length > first and passed < first + len(wanted):
            spans.append((start, end))
        passed += length
    return text[spans[0][0] : spans[-1][1]].strip()
