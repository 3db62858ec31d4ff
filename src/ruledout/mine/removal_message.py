"""Read what a commit's message says of the dependencies that it removed: whether anyone judged them."""

import re
from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass

from ruledout.ecosystems.all_ecosystems import ecosystem_named, is_manifest
from ruledout.ecosystems.names import is_ordinary_word
from ruledout.ecosystems.use import Use
from ruledout.mine.commits import Commit
from ruledout.mine.message import gist, reason_score
from ruledout.mine.revert_message import is_revert
from ruledout.mine.vocabulary import pattern, says
from ruledout.text.sentences import sentences

_MAX_UNNAMED = 2  # when more leave and the message names none, it is a clear-out
_MAX_NAMES = 3
_WRAPPED_LINE = re.compile(r"(?<!\n)\n(?!\n|\s*[*-] )")


@dataclass(frozen=True)
class Removal:
    commit: Commit
    gone: list[Use]
    added: list[Use]
    paths: list[str]
    """The manifests that lost something."""


@dataclass(frozen=True)
class Verdict:
    removed: list[Use]
    added: list[Use]
    """What took its place, if the message says so."""
    explanation: str
    score: float


def read_verdict(
    removal: Removal, left: list[Use], staying: list[Use], families: Counter[str]
) -> Verdict | None:
    """Return the message's verdict on what `left` for good.

    `staying` was added and is still there. `families` counts the members in use of each, such as "sentry",
    whose name is then no verdict on one that left.
    """
    message = removal.commit.message
    statement = "\n".join((message.subject, *_sentences_on_dropping(left, message.body, families)))
    named = _named(left, message.subject, families) or _named(left, statement, families)
    if named and _are_called_the_choice(named, statement):
        return None  # the words and the manifest disagree, so there is no telling which way it went
    if not named and len(removal.gone) > _MAX_UNNAMED:
        return None
    removed = named or left
    added = _successors(removal, staying, statement, families)
    explanation = message.explanation(lambda text: bool(_named([*removed, *added], text)))

    # Where the message is about something else, its reasons are too.
    if _named(removed, message.subject, families) or _named(added, message.subject):
        relevance, account = 1.0, f"{gist(message.subject)}\n\n{explanation}"
    elif named:
        relevance, account = 0.6, statement
    else:
        relevance, account = 0.2, f"{gist(message.subject)}\n\n{message.body}"
    if not removed or _is_no_verdict(removal.commit, account, is_named=bool(named)):
        return None
    score = 2 + reason_score(account)
    if added:
        score += 1
    elif says("swap", statement):
        score += 0.5
    return Verdict(removed[:_MAX_NAMES], added[:_MAX_NAMES], explanation, relevance * score)


def can_give_a_verdict(commit: Commit) -> bool:
    """Tell whether the commit may judge a dependency at all, before any file is read."""
    subject = gist(commit.message.subject)
    is_automatic = commit.author.endswith("[bot]") or says("release", subject)
    return not (is_automatic or says("kept", subject) or says("passing", subject))


def _successors(removal: Removal, staying: list[Use], statement: str, families: Counter[str]) -> list[Use]:
    """Return those that the message names. What else came with the commit may only be a helper."""
    ambiguous = {family for family, members in families.items() if members > 1}
    for use in removal.gone:
        ambiguous |= ecosystem_named(use.ecosystem).names_of(use).loose
    return _named(staying, removal.commit.message.subject, ambiguous) or _named(staying, statement, ambiguous)


def _sentences_on_dropping(uses: list[Use], body: str, families: Counter[str]) -> list[str]:
    """Return the sentences about dropping or replacing one of these. A body mentions much in passing."""
    naming = (text for text in sentences(_WRAPPED_LINE.sub(" ", body)) if _named(uses, text, families))
    return [text for text in naming if says("swap", text) or says("removal", text)]


def _is_no_verdict(commit: Commit, account: str, *, is_named: bool) -> bool:
    subject = gist(commit.message.subject)
    if says("swap", subject) and is_named:
        return False
    if _is_merely_unused(subject) or _is_merely_unused(account) or says("kept", account):
        return True
    if is_named:
        return False
    deletes_a_package = any(not edit.after and is_manifest(edit.path) for edit in commit.edits)
    return deletes_a_package or says("routine", subject)


def _are_called_the_choice(uses: list[Use], statement: str) -> bool:
    """Tell whether they are named only as what came in, as knex is in "replace TypeORM with knex"."""
    if is_revert(statement):  # its words tell of the change that it takes back
        return False
    return not _named(uses, pattern("chosen").sub(r"\g<before>", statement))


def _is_merely_unused(text: str) -> bool:
    """Tell whether that is all it says: being unneeded may also end a replacement, or come with a complaint."""
    return says("unused", text) and not says("swap", text) and not says("merit", text)


def _named(uses: Iterable[Use], text: str, ignored_families: Container[str] = ()) -> list[Use]:
    """Return those that the text names, the ones named in full before the ones named by their family."""
    lowered = text.lower()
    mentioned = []
    for use in uses:
        names = ecosystem_named(use.ecosystem).names_of(use)
        short_names = names.exact | {name for name in names.loose if name not in ignored_families}
        spellings = {use.name, *(name for name in short_names if name and not is_ordinary_word(name))}
        if any(_is_mentioned(spelling.lower(), lowered) for spelling in spellings):
            mentioned.append(use)
    return sorted(mentioned, key=lambda use: use.name.lower() not in lowered)


def _is_mentioned(name: str, text: str) -> bool:
    """Tell whether the text has the name as a word, with any separators and perhaps a "js" at its end."""
    pieces = re.split(r"[-_]", name)
    if not all(piece in text for piece in pieces):  # far quicker than compiling the pattern
        return False
    spelled = "[-_ ]?".join(map(re.escape, pieces))
    return re.search(rf"(?<![\w-]){spelled}(?:\.?js)?(?![\w-])", text, re.ASCII) is not None
