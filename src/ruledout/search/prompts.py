"""What a person wrote in a prompt, as opposed to the logs, traces and code pasted into it."""

import re

_ONE_THOUGHT = 300
"""A prompt of up to this many characters is judged as a whole."""
_MOST_CHARACTERS = 100_000
_FIRST_KEPT, _LAST_KEPT = 12_000, 3_000
# Stack frames and timestamps; log levels, hunks and file:line; the head of a trace; indented or braced code.
_PASTED = (
    r"\s*(?:at \S+(?: \[as \S+\])?(?: ?\(.*\))?$|File \".*line \d|\W?\d{4}-\d\d-\d\d[T ]\d|\W?\d\d:\d\d:\d\d"
    r"|\W?(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|PASSED|FAILED)\b|npm (?:ERR|WARN|error|warn)|@@ |\S+:\d+\b)"
    r"|Exception in thread |Caused by: |Traceback \("
    r"|(?:\t| {4})(?!\s*(?:[-*+]|\d+[.)]) )|.*[;{}]$"
)


def passages(prompt: str) -> list[str]:
    """A short prompt whole, or else its sentences. The request is at one end or the other of a huge one."""
    if len(prompt) <= _ONE_THOUGHT and prompt.strip().count("\n") < 2:
        return [prompt]
    from ruledout.text.fences import without_code
    from ruledout.text.sentences import sentences

    if len(prompt) > _MOST_CHARACTERS:
        prompt = f"{prompt[: _MOST_CHARACTERS - _LAST_KEPT]}\n{prompt[-_LAST_KEPT:]}"
    pasted = re.compile(_PASTED)
    lines = [line.rstrip() for line in without_code(prompt).splitlines()]
    text = "\n".join(line for line in lines if line and not pasted.match(line))
    if len(text) > _FIRST_KEPT + _LAST_KEPT:
        text = f"{text[:_FIRST_KEPT]}\n{text[-_LAST_KEPT:]}"
    return list(dict.fromkeys(sentence for sentence in sentences(text) if any(map(str.isalpha, sentence))))
