"""List all that the records rule out, each with the reason why it lost."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ruledout.context.record_text import rejected_options
from ruledout.locales.translation import tr
from ruledout.report.article import Article
from ruledout.report.effect import in_words
from ruledout.report.prose import summary
from ruledout.rules.all_kinds import checks_of


@dataclass(frozen=True)
class Option:
    name: str
    reason: str
    caveat: str
    """What the reason is really about, where the option has none of its own."""
    article: Article


def ruled_out(articles: Iterable[Article]) -> list[Option]:
    """Return the options by name, those of live records first."""
    options = (option for article in articles for option in _options_of(article))
    return sorted(options, key=lambda option: (option.article.record.state != "live", option.name.casefold()))


def _options_of(article: Article) -> Iterator[Option]:
    record = article.record
    why, named, checks = summary(record.why, record), rejected_options(record), checks_of(record)
    borrowed = tr("No reason of its own. Why the winner was chosen:") if why else tr("No reason is given.")
    if record.type == "rejected":  # an ADR that was turned down still argues for its proposal
        borrowed = tr("Turned down. The case that was made for it:") if why and record.origin == "adr" else ""
    for name, reason in named.items():
        if reason:
            yield Option(summary(name, record), summary(reason, record), "", article)
        else:
            yield Option(summary(name, record), why, borrowed, article)
    for rule in checks:
        yield Option(in_words(rule, record), why, borrowed if record.type == "decision" else "", article)
    if record.type == "rejected" and not named and not checks:
        yield Option(record.title, why, borrowed, article)
