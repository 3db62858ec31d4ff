"""Find the words that state an ADR's decision.

An agent is told these as fact. Where a section weighs options and no sentence surely decides, there are none.
"""

import re
from collections.abc import Iterator

from ruledout.records.adr.document import (
    BULLET,
    Document,
    extract,
    label_of,
    labelled,
    meaning_of,
    plain,
    split_at_losers,
)
from ruledout.records.adr.options import LABEL, LABELLED, Option
from ruledout.records.adr.vocabulary import Words, share_repeated, table, tokens
from ruledout.text.plain import size
from ruledout.text.sentences import sentence_spans, sentences

DECISION_BYTES = 480
_MOST_CHARACTERS = 20_000
_RESTATED = 0.5
_WORDS_THAT_SAY_IT = 2
_WORDS_THAT_DESCRIBE_IT = 6
_STATUSES = table("status")
_DECIDES, _COMMITS, _ORDERS = Words("decides"), Words("commits"), Words("orders")
_WEIGHS, _TURNS, _ASIDE = Words("weighs"), Words("turns"), Words("aside")
_NO_VERB, _AMENDMENT, _PUT_OFF = Words("no_verb"), Words("amendment"), Words("put_off")
_BECAUSE, _SEE_BELOW, _OPTION = Words("because"), Words("see_below"), Words("option")
_CHOOSING, _REFERS_BACK, _NOTHING = Words("choosing"), Words("refers_back"), Words("nothing")
# Bold words that make a sentence, and are not only an option's name.
_BOLD_STATEMENT = re.compile(r"\*\*(?:[^*\s]+ ){5}")
_LABEL_IN_TEXT = rf"(?<![\w.]){LABEL}"
_MORE_LABELS = rf"(?:[`*)]* ?(?:,|&|\+|/|and|y|und|と|和|、) ?[`*(]*{_LABEL_IN_TEXT})*"
# "Options 1 and 3" anywhere; a bare "2 & 3" or "(B)" at the start; "We choose B."
_REFERENCES = re.compile(
    rf"{_OPTION.pattern} ?[#(`*]*({LABEL}{_MORE_LABELS})"
    rf"|^[-*(`\" ]*({LABEL}{_MORE_LABELS})(?=[`*]*(?:[.:：,)\"]| [-—–(]|$))"
    r"|(?<![A-Za-z\d/-])([A-H])(?=[:：,，]|\.?$)"
)


def deciding_text(document: Document, title: str) -> tuple[str, str]:
    """Return the decision from the sentence that states it on, and the reason that this sentence gives."""
    if passage := decision_passage(document):
        choice, because = _choice_and_because(passage, title)
        return _up_to_next_heading(choice), because
    paragraphs = split_at_losers(document.opening)[0].split("\n\n")
    opening = "\n\n".join(part for part in paragraphs if not any(labelled(part)))
    if document.sections:  # the opening may be the context
        return _from_first(opening[:_MOST_CHARACTERS], _DECIDES), ""
    # The context repeats the title as readily as the decision does, so the title is no sign here.
    return _from_deciding_sentence(opening[:_MOST_CHARACTERS], title=""), ""


def is_decided_again(document: Document) -> bool:
    """Tell whether an amendment has a decision of its own, so that the first may no longer hold."""
    decisions = document.sections_on("decision")
    lines = [section.line for section in decisions if tokens(section.title) == tokens(decisions[0].title)]
    between = (section for section in document.sections if lines and lines[0] < section.line < lines[-1])
    return any(_AMENDMENT.opening(tokens(section.title)) for section in between)


def decision_passage(document: Document) -> str:
    """Return the part of the ADR in which the decision should be."""
    with_text = (passage for passage in _passages(document) if extract(passage, DECISION_BYTES))
    return next(with_text, "")[:_MOST_CHARACTERS]


def labels_in(text: str) -> list[str]:
    """Return the labels of the options that a sentence refers to, in lower case."""
    runs = ("".join(groups) for groups in _REFERENCES.findall(text))
    return [label.lower() for run in runs for label in re.findall(_LABEL_IN_TEXT, run) or [run]]


def in_own_words(decision: str, options: list[Option]) -> str:
    """Put an option's name where a decision gives only its label. Without the name, "Option D" says nothing."""
    if not decision or _only_announces(decision):
        return ""
    first = sentences(decision)[0]
    labels = list(dict.fromkeys(labels_in(first)))
    said = _CHOOSING.removed_from(tokens(_REFERENCES.sub(" ", re.split(_BECAUSE.pattern, first)[0])))
    if not labels:
        return decision
    names = [_name_of(label, options) for label in labels]
    if not all(names):
        return decision if len(said) >= _WORDS_THAT_SAY_IT else ""
    if not said:
        return "; ".join(names)
    if len(said) >= _WORDS_THAT_DESCRIBE_IT or share_repeated(" ".join(names), decision) >= _RESTATED:
        return decision
    return f"{'; '.join(names)}. {decision}"


def _up_to_next_heading(text: str) -> str:
    """Cut the text at the first heading below its first words. What stands there may be about a loser."""
    words = re.search(r"(?m)^[^#\n]", text)
    heading = words and re.search(r"(?m)^#", text[words.end() :])
    return text[: words.end() + heading.start()] if words and heading else text


def _name_of(label: str, options: list[Option]) -> str:
    names = {option.name for option in options if option.label == label}
    return names.pop() if len(names) == 1 else ""


def _passages(document: Document) -> Iterator[str]:
    """Yield each place that may state the decision, the surest first, without its parts on other matters."""
    yield from document.labelled_in_header("decision")
    for passage in document.passages("decision", "proposal"):
        kept, skipped_level = [], 7
        for part in re.split(r"(?m)^(?=#{1,6} )", passage):
            if heading := re.match(r"(#+) (.*)", part):
                level = len(heading[1])
                if level <= skipped_level:
                    skipped_level = 7 if _may_decide(heading[2]) else level
            if skipped_level == 7:
                kept.append(split_at_losers(part)[0])
        yield "".join(kept)


def _may_decide(heading: str) -> bool:
    """Tell whether a subsection of the decision is part of it, unlike "Consequences", "Option A" and "Future"."""
    if _PUT_OFF.exactly(tokens(heading.rpartition("(")[2])):
        return False
    if re.match(LABELLED, plain(heading)) or label_of(heading) in ("against", "in_favour"):
        return False
    return meaning_of(heading) in (None, "decision", "proposal", "chosen")


def _choice_and_because(passage: str, title: str) -> tuple[str, str]:
    """Split a decision from its reason. MADR has both in one sentence: `Chosen option: "X", because Y`."""
    stated = [value for meaning, value in labelled(passage) if meaning == "chosen" and value]
    if not stated:
        return _from_deciding_sentence(passage, title), ""
    chosen, *further = stated
    if further:
        choices = (re.split(rf",? ?{_BECAUSE.pattern}", each)[0].rstrip(". ") for each in stated)
        return "; ".join(choice for choice in dict.fromkeys(choices) if not _says_nothing(choice)), ""
    following = passage.partition(chosen)[2]
    choice, *because = re.split(rf",? ?{_BECAUSE.pattern}:?", chosen, maxsplit=1)
    if _says_nothing(choice):
        return "", ""
    if re.fullmatch(r"\d\d?\.", chosen):  # or it would pass for a list's number
        return f"Option {chosen}", ""
    if not because:
        runs_on = following.strip() and chosen[-1] not in '.。:：!"”*'
        return f"{chosen}{'.' if runs_on else ''}{following}", ""
    if _SEE_BELOW.first(tokens(because[0])[:6]):
        return choice, ""
    return choice, because[0].strip() or following


def _from_deciding_sentence(passage: str, title: str) -> str:
    """Return the passage from the sentence that decides, or nothing where that cannot be told."""
    prose = _unwrapped(passage)
    said = [sentence for sentence in sentences(prose) if _is_prose(sentence)]
    if not said:
        return ""
    first = _bare(said[0])
    if _says_nothing(first):
        return _from_first(prose.partition(said[0])[2], _DECIDES)
    if _states_a_choice(first):
        return prose
    if surely := _from_first(prose, _DECIDES):
        return surely
    if _BOLD_STATEMENT.match(said[0]) and not _weighs_options(said):
        return prose
    is_short = size(extract(prose, _MOST_CHARACTERS)) <= DECISION_BYTES  # shown whole, it cannot mislead
    if _weighs_options(said):
        return _from_first(prose, _COMMITS) or (prose if is_short else "")
    restates_title = share_repeated(title, " ".join(said[:2])) >= _RESTATED
    turns = any(_TURNS.opening(tokens(sentence[:40])) for sentence in said)
    if is_short or re.match(LABELLED, first) or (restates_title and not turns):
        return prose
    if prose.startswith("#") and _states_a_choice(_bare(prose.partition("\n")[0])):
        return prose
    return _from_first(prose, _COMMITS)


def _states_a_choice(sentence: str) -> bool:
    words = tokens(sentence)
    is_stated = _DECIDES.first(words) or _COMMITS.first(words) or _is_an_order(sentence)
    return bool(is_stated) and not _only_weighs(sentence)


def _is_an_order(sentence: str) -> bool:
    """Tell whether a sentence opens with a known verb, after "we" or not, or as "Raise the limit" does."""
    words = tokens(sentence)
    from_verb = words[1:] if words[:1] == ("we",) else words
    if _ORDERS.opening(from_verb):
        return len(from_verb) > 1  # "Store" alone is a noun
    has_an_object = re.match(r"[A-Z][a-z]+(?<!ing)(?<!ed)(?<!ly) (?:the|an?|both|every|each|all) ", sentence)
    return bool(has_an_object) and not (_NO_VERB.opening(words) or _TURNS.opening(words))


def _weighs_options(said: list[str]) -> bool:
    """Tell whether a passage opens by weighing, or goes through the options one by one."""
    labels = {found[1] for sentence in said if (found := re.match(LABELLED, _bare(sentence)))}
    if re.match(LABELLED, _bare(said[0])):
        return len(labels) > 1
    return bool(_WEIGHS.first(tokens(" ".join(said[:2]))))


def _from_first(passage: str, cues: Words) -> str:
    """Return the passage from its first sentence that has one of the cues and is no aside."""
    prose = _unwrapped(passage)
    for start, end in sentence_spans(prose):
        sentence = prose[start:end]
        words = tokens(sentence[:400])
        is_aside = _ASIDE.first(words) or (cues is _COMMITS and _REFERS_BACK.first(words[:8]))
        if cues is _COMMITS and _ends_among_details(prose[:start]):
            continue
        if _is_prose(sentence) and cues.first(words) and not is_aside and not _only_weighs(sentence):
            return prose[start:]
    return ""


def _ends_among_details(text: str) -> bool:
    """Tell whether a text ends in a later subsection, which settles a detail unless it is a conclusion."""
    _, is_later, subsection = text.rpartition("\n#")
    return bool(is_later) and meaning_of(subsection.partition("\n")[0]) is None


def _only_weighs(sentence: str) -> bool:
    """Tell whether a sentence weighs before it could decide, as "We considered using X" and "If we chose X" do."""
    weighing = re.search(_WEIGHS.pattern, sentence)
    deciding = re.search(f"{_DECIDES.pattern}|{_COMMITS.pattern}", sentence)
    if weighing and deciding:
        return weighing.start() < deciding.start() and not re.search("[,;:，]", sentence[: deciding.start()])
    return bool(weighing) and not _is_an_order(sentence)


def _says_nothing(sentence: str) -> bool:
    """Tell whether a sentence is only a status or a placeholder, such as "Accepted (2024-01-02)" or "TBD"."""
    if labels_in(plain(sentence)):
        return False
    words = tuple(word for word in tokens(sentence) if not word.isdecimal())
    is_marked = _NOTHING.first(words) or _STATUSES.first(words)
    return bool(is_marked) and not _CHOOSING.removed_from(
        _NOTHING.removed_from(_STATUSES.removed_from(words))
    )


def _only_announces(decision: str) -> bool:
    """Tell whether a decision is no more than "Two changes:", before parts that were left out."""
    return bool(re.fullmatch(r"(?:[a-zA-Z]+ ){1,2}[a-z]+s:", decision)) and not _states_a_choice(decision)


def _is_prose(sentence: str) -> bool:
    return not sentence.startswith(("#", "|")) and any(map(str.isalpha, sentence[:100]))


def _bare(sentence: str) -> str:
    """Return a sentence without its bullet and emphasis."""
    return re.sub(r"^\W*(?:\d\d?[.)] )?", "", plain(sentence))


def _unwrapped(passage: str) -> str:
    """Join the lines of each paragraph and list item, leaving headings and table rows as they are."""
    lines: list[str] = []
    for line in passage.split("\n"):
        goes_on = lines and lines[-1].strip() and not lines[-1].startswith(("#", "|"))
        if goes_on and line.strip() and not (BULLET.match(line) or line.startswith(("#", "|"))):
            lines[-1] += f" {line.strip(' >')}"
        else:
            lines.append(line)
    return "\n".join(lines)
