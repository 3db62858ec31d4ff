"""`symbol`: a use of a name in code, and never in a comment or a string."""

from __future__ import annotations

from ruledout.code.regions import is_prose
from ruledout.code.symbols import Symbol, symbol_named, uses_of
from ruledout.locales.translation import tr
from ruledout.rules.kind import Kind, Rule, Sighting
from ruledout.rules.subjects import FileText, Subject
from ruledout.rules.wakers import Waker, by_words, words_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator


class Symbols(Kind):
    def wakers(self, rule: Rule) -> Iterable[Waker]:
        return [by_words(words_in(" ".join(_symbol(rule.value).parts)))]

    def find(self, rule: Rule, subject: Subject) -> Iterator[Sighting]:
        if not isinstance(subject, FileText):
            return
        uses = _uses(rule.value, subject)
        excepted = [span for name in rule.unless for span in _uses(name, subject)] if uses else []
        for start, end in uses:
            if not any(start < other_end and other_start < end for other_start, other_end in excepted):
                line = subject.source.line_at(start)
                yield Sighting(line=line, text=subject.source.quote(line))

    def describe(self, rule: Rule) -> str:
        return tr("using `{name}` in code", name=rule.value)

    def validate(self, rule: Rule) -> None:
        for name in (rule.value, *rule.unless):
            _symbol(name)

    def bears_on(self, rule: Rule, path: str) -> bool:
        return self.reads(path)

    def reads(self, path: str) -> bool:
        return not is_prose(path)


KIND = Symbols()


def _symbol(name: str) -> Symbol:
    symbol = symbol_named(name)
    if symbol is None:
        raise ValueError(
            tr(
                "`symbol: {name}` is no name. Write one like `console.log`, `delay()` or `.unwrap`, "
                "or use `text` or `pattern`",
                name=name,
            )
        )
    return symbol


def _uses(name: str, file: FileText) -> list[tuple[int, int]]:
    return uses_of(_symbol(name), file.source.text, file.imports, file.regions)
