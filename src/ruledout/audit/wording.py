"""Take a rule out of its Markdown, as the plain sentences that the compiler reads and a record holds."""

from dataclasses import dataclass

from ruledout.audit.passages import Sentence
from ruledout.audit.vocabulary import says
from ruledout.text.late_regex import late
from ruledout.text.plain import one_line

# A code span, which stays as it is; a link, of which the words stay; bold; a task's box or a pictogram in front.
_MARKUP = late(r"(`[^`]*`)|\[([^\[\]]*)\]\([^()]*\)|\*\*(?![/*])(?<!/\*\*)|\A\[[ xX]\]|\A[❌✅🚫⛔⚠•\ufe0f]+")
_ONLY_CODE = late(r"`[^`]+`[.,;]?")


@dataclass(frozen=True)
class Wording:
    quote: str
    """The rule's own sentence as the file has it, with the list that it introduces."""
    opening: str
    """That sentence, after its label and the words that it refers to."""
    sequel: str
    """The sentences after it that belong to it."""
    below: str
    """The items or code under it, as Markdown."""
    whole: str
    """All of it as plain prose, with the heading or introduction that turns or narrows it."""
    is_english: bool
    is_under_tests: bool


def plain(markdown: str) -> str:
    return one_line(_MARKUP.sub(lambda found: found[1] or found[2] or "", markdown))


def listed_after(text: str, items: list[str]) -> str:
    """Return the text and the items under it as prose. Items of bare code become one list."""
    text, items = plain(text), list(map(plain, items))
    if not items:
        return text
    if text.endswith(":") and all(map(_ONLY_CODE.fullmatch, items)):
        return f"{text} {', '.join(item.rstrip('.,;') for item in items)}."
    return " ".join(each if each.endswith((".", ":", "!")) else f"{each}." for each in (text, *items))


def in_its_setting(text: str, over: dict[Sentence, str], command: Sentence | None) -> str:
    """Join to a rule what stands `over` it, each given with its words. `command` makes a bare item a rule.

    Under "When you touch billing:", a ban does not hold everywhere, and the compiler must see that.
    """
    for sentence, words in reversed(over.items()):
        if sentence == command:
            text = f"{'Never' if says('en', 'bans_its_items', sentence.words) else words} {_continuing(text)}"
        elif says("en", "sets_a_scene", sentence.words) and words[:1].isalpha():
            text = f"{words}, {_continuing(text)}"
        elif _narrows(sentence):
            text = f"In {words}, {_continuing(text)}"
    return text


def _narrows(sentence: Sentence) -> bool:
    if says("en", "names_a_place", sentence.words):
        return True
    is_a_label = says("en", "only_a_label", sentence.words) or says("en", "bare_lead_in", sentence.words)
    return sentence.is_introduction and not is_a_label


def _continuing(text: str) -> str:
    """Return the text as the rest of a sentence. A name such as `GraphQL` keeps its capitals."""
    return text[0].lower() + text[1:] if text.partition(" ")[0][1:].islower() else text
