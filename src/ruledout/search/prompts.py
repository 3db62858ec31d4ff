"""Tell what a person wrote in a prompt from the logs, traces and code pasted into it."""

from ruledout.text.late_regex import late

_ONE_THOUGHT = 300
"""A prompt of up to this many characters is judged as a whole."""
_MOST_CHARACTERS = 100_000
_FIRST_KEPT, _LAST_KEPT = 12_000, 3_000
# Stack frames and timestamps; log levels, hunks and file:line; the head of a trace; indented or braced code.
_PASTED = late(
    r"\s*(?:at \S+(?: \[as \S+\])?(?: ?\(.*\))?$|File \".*line \d|\W?\d{4}-\d\d-\d\d[T ]\d|\W?\d\d:\d\d:\d\d"
    r"|\W?(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|PASSED|FAILED)\b|npm (?:ERR|WARN|error|warn)|@@ |\S+:\d+\b)"
    r"|Exception in thread |Caused by: |Traceback \("
    r"|(?:\t| {4})(?!\s*(?:[-*+]|\d+[.)]) )|.*[;{}]$"
)
_REPLIES = (
    "yup yep yeah yes nope nah no ok okay sure cool great nice fine perfect got right alright thanks cheers "
    "ah oh ha hm hmm meh wow oops hey hi hello ta ky vale si sí claro dale bueno"
).split()
"""What people answer with. Some of these are packages too."""
_AFTER_A_REPLY = (
    "go do that thats this it its i we you lets let please just now then so but looks sounds exactly correct "
    "continue proceed carry keep ship commit push run try all both"
).split()
_CHORES = frozenset(
    "fix fixes failing fails failed broken throws crash crashes flaky typo typos bump fmt lint linter reformat "
    "commit rebase changelog warning warns unused rerun arregla corrige falla crashing crashed leaks leaking hangs "
    "freezes panic panics segfault segfaults traceback stacktrace deprecation incompatible misaligned".split()
)
_OPEN_A_QUESTION = "what where why how which who when is are does did explain summarize summarise".split()
_PAUSES = ",.;:!…-–—"


def passages(prompt: str) -> list[str]:
    """Return a short prompt whole, or else its sentences, without the small talk around them."""
    return [_without_replies(passage) for passage in _written_by_hand(prompt)]


def is_a_chore_or_question(words: list[str]) -> bool:
    """Tell whether a sentence asks for a repair, housekeeping or a fact, which a decision seldom bears on."""
    if words and words[0].lower() in _OPEN_A_QUESTION:
        return True
    return any(word.lower() in _CHORES or word[1:].endswith(("Error", "Exception")) for word in words)


def _without_replies(passage: str) -> str:
    """Drop the "yup" of "yup, go ahead" and of "go ahead, yup", and keep that of "yup or zod?"."""
    words = passage.split()
    bare = [word.lower().replace("'", "").strip(_PAUSES) for word in words]
    start = 0
    while start < len(words) and (bare[start] in _REPLIES or not bare[start]):
        following = "".join(bare[start + 1 : start + 2])
        stands_alone = words[start][-1] in _PAUSES or not following
        if not (stands_alone or following in _REPLIES or following in _AFTER_A_REPLY):
            break
        if bare[start] == "no" and not stands_alone:  # "no yup" is about yup
            break
        start += 1
    pauses = [position for position in range(start, len(words) - 1) if words[position][-1] in _PAUSES]
    ends_with_one = pauses == [len(words) - 2] and pauses[0] > start and bare[-1] in _REPLIES
    return " ".join(words[start:-1] if ends_with_one else words[start:])


def _written_by_hand(prompt: str) -> list[str]:
    """Leave out what was pasted. The request is at one end or the other of a huge prompt."""
    if len(prompt) <= _ONE_THOUGHT and prompt.strip().count("\n") < 2:
        return [prompt]
    from ruledout.text.fences import without_code
    from ruledout.text.sentences import sentences

    if len(prompt) > _MOST_CHARACTERS:
        prompt = f"{prompt[: _MOST_CHARACTERS - _LAST_KEPT]}\n{prompt[-_LAST_KEPT:]}"
    lines = [line.rstrip() for line in without_code(prompt).splitlines()]
    text = "\n".join(line for line in lines if line and not _PASTED.match(line))
    if len(text) > _FIRST_KEPT + _LAST_KEPT:
        text = f"{text[:_FIRST_KEPT]}\n{text[-_LAST_KEPT:]}"
    return list(dict.fromkeys(sentence for sentence in sentences(text) if any(map(str.isalpha, sentence))))
