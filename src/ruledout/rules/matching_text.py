"""What `text` and `regex` share: the places that they look in, and their exceptions."""

from __future__ import annotations

from ruledout.locales.translation import phrase, tr
from ruledout.rules import checks
from ruledout.rules.kind import Kind, Rule, Sighting
from ruledout.rules.subjects import FileText, Message, Subject
from ruledout.rules.wakers import Waker, by_piece, by_program
from ruledout.text.foreign_regex import ForeignRegex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

_IN_FILES = ("code", "comment", "string")
_PLACES = {
    "code": phrase("code"),
    "comment": phrase("a comment"),
    "string": phrase("a string"),
    "commit": phrase("a commit message"),
    "subject": phrase("a commit's subject"),
    "pull-request": phrase("a pull request"),
    "branch": phrase("a new branch's name"),
}


class MatchingText(Kind):
    keys = ("within", "ignore_case")
    reads_messages = True

    def expression(self, rule: Rule) -> str:
        """Return the rule's value as a regular expression."""
        raise NotImplementedError

    def pieces(self, rule: Rule) -> Iterable[str]:
        """Return texts, one of which every match holds."""
        raise NotImplementedError

    def wakers(self, rule: Rule) -> Iterator[Waker]:
        from ruledout.shell.messages import COMMANDS

        places = _places(rule)
        if _looks_in_files(places):
            yield from map(by_piece, self.pieces(rule))
        for place, commands in COMMANDS.items():
            if place in places:
                yield from (by_program(*command.split(" ", 1)) for command in commands)

    def find(self, rule: Rule, subject: Subject) -> Iterator[Sighting]:
        places = _places(rule)
        if isinstance(subject, Message) and subject.place in places:
            for _, _, line in self._matches(rule, subject.text):
                yield Sighting(text=f"{subject.label}{line}")
        elif isinstance(subject, FileText) and _looks_in_files(places):
            for offset, matched, _ in self._matches(rule, subject.source.text):
                if not places or _is_within(subject.regions.at(offset), places):
                    number = subject.source.line_at(offset)
                    yield Sighting(line=number, text=subject.source.quote(number), counted_as=matched)

    def validate(self, rule: Rule) -> None:
        for place in _places(rule):
            if place not in _PLACES:
                cure = checks.choose_among(place, _PLACES)
                raise ValueError(tr("`within: {place}` is unknown. {cure}", place=place, cure=cure))
        ignore_case = checks.switch(rule.options, "ignore_case")
        for key, expression in [
            (rule.kind, self.expression(rule)),
            *(("unless", each) for each in rule.unless),
        ]:
            try:
                ForeignRegex(expression, ignore_case=ignore_case)
            except ValueError as error:
                raise ValueError(
                    tr(
                        "`{key}: {regex}` is no regex ({cause}). Write it in Python's syntax",
                        key=key,
                        regex=expression[:80],
                        cause=error,
                    )
                ) from None

    def is_as_strict(self, old: Rule, new: Rule) -> bool:
        had, has = (set(_places(rule) or (*_IN_FILES, "prose")) for rule in (old, new))
        ignored_case, ignores_case = (checks.switch(rule.options, "ignore_case") for rule in (old, new))
        return had <= has and (ignores_case or not ignored_case)

    def is_seen_in_a_tree(self, rule: Rule) -> bool:
        return _looks_in_files(_places(rule))

    def reads(self, path: str) -> bool:
        return True

    def in_places(self, rule: Rule, what: str) -> str:
        """Add to a description where the rule looks."""
        given = rule.options.get("within") or []
        names = (_usual(str(each)) for each in (given if isinstance(given, list) else [given]))
        places = [tr(_PLACES.get(name, "?")) for name in names]
        return tr("{what} in {places}", what=what, places=", ".join(places)) if places else what

    def _matches(self, rule: Rule, text: str) -> Iterator[tuple[int, str, str]]:
        """Find (where it starts, its text, its line) for each match that no exception covers."""
        ignore_case = checks.switch(rule.options, "ignore_case")
        exceptions = [ForeignRegex(each, ignore_case=ignore_case) for each in rule.unless]
        for match in ForeignRegex(self.expression(rule), ignore_case=ignore_case).matches(text):
            # What starts with a line's end belongs to the next line.
            start = match.end() - len(match[0].lstrip("\n") or match[0])
            end = text.find("\n", start)
            line = text[text.rfind("\n", 0, start) + 1 : len(text) if end < 0 else end]
            if not any(exception.matches(line) for exception in exceptions):
                yield start, match[0].strip(), line


def _places(rule: Rule) -> tuple[str, ...]:
    return tuple(map(_usual, checks.texts(rule.options, "within")))


def _usual(place: str) -> str:
    return place.lower().replace("_", "-")


def _looks_in_files(places: tuple[str, ...]) -> bool:
    return not places or any(place in _IN_FILES for place in places)


def _is_within(region: str, places: tuple[str, ...]) -> bool:
    return region in places or (region == "scalar" and ("code" in places or "string" in places))
