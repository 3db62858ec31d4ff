"""Expand `{a,b}`, as scopes and shells have it."""

from ruledout.text.late_regex import late

_MOST_CHOICES = 256
_BRACES = late(r"\{([^{},]*,[^{}]*)\}")


def choices_in(text: str) -> list[str]:
    """Return each text that the braces stand for, up to a limit."""
    done: list[str] = []
    pending = [text]
    while pending and len(done) + len(pending) <= _MOST_CHOICES:
        text = pending.pop()
        braces = _BRACES.search(text) if "{" in text else None
        if braces:
            before, after = text[: braces.start()], text[braces.end() :]
            pending += (before + choice.strip() + after for choice in braces[1].split(","))
        else:
            done.append(text)
    return done
