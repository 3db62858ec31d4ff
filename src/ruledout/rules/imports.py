"""`import`: importing a module or anything under it, the repository's own included."""

from __future__ import annotations

from ruledout.code.imports import KEYWORDS, Import, family_of
from ruledout.code.modules import Modules, is_an_index_file
from ruledout.locales.translation import tr
from ruledout.rules import checks
from ruledout.rules.kind import Kind, Rule, Sighting
from ruledout.rules.subjects import FileText, Subject
from ruledout.rules.wakers import Waker, by_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class Imports(Kind):
    keys = ("allow_types",)

    def wakers(self, rule: Rule) -> Iterable[Waker]:
        """Wake on any import, since an alias need share no word with what it stands for."""
        return [by_words([keyword]) for keyword in KEYWORDS]

    def find(self, rule: Rule, subject: Subject) -> Iterable[Sighting]:
        if not isinstance(subject, FileText):
            return ()
        modules, name = Modules(subject.path, subject.tree), _plain(rule.value)
        allows_types = checks.switch(rule.options, "allow_types")
        # A module may import its own parts. So a rule for its inside can only be about its index.
        places = [place.strip("/") for place in rule.scope if not place.startswith("!")]
        means_the_index = is_an_index_file(name) or (
            bool(places) and all(modules.is_inside(name, place) for place in places)
        )
        if not means_the_index and modules.is_inside(name):
            return ()
        by_statement = {}
        for each in subject.imports:
            whole = _with_its_member(each, subject.path)
            is_meant = (
                modules.is_itself(each.module, each.member, name)
                if means_the_index
                else modules.is_under(whole, name)
            )
            if not is_meant or (allows_types and each.is_type_only):
                continue
            if any(modules.is_under(whole, _plain(exception)) for exception in rule.unless):
                continue
            if subject.regions.at(each.offset) == "code":
                is_by_its_member = not means_the_index and not modules.is_under(each.module, name)
                line = subject.source.line_at(each.member_offset if is_by_its_member else each.offset + 1)
                by_statement[each.offset] = Sighting(
                    line=line, text=subject.source.quote(line), counted_as=each.module
                )
        return by_statement.values()

    def is_left_alone(self, before: FileText, after: FileText) -> bool:
        """Most edits lie below the last import. One above it could open or close a comment around it."""
        if before.path != after.path or list(map(vars, before.imports)) != list(map(vars, after.imports)):
            return False
        end = max((each.offset + 1 for each in after.imports), default=0)
        return before.source.text[:end] == after.source.text[:end]

    def describe(self, rule: Rule) -> str:
        if rule.options.get("allow_types") is True:
            return tr("importing anything but types from `{name}`", name=rule.value)
        return tr("importing `{name}`", name=rule.value)

    def validate(self, rule: Rule) -> None:
        checks.switch(rule.options, "allow_types")
        for name in map(_plain, (rule.value, *rule.unless)):
            if not name or "*" in name or len(name.split()) > 1:
                raise ValueError(
                    tr(
                        "`import: {name}` is no module or path. Write one name, which covers all that is under it",
                        name=name or rule.value,
                    )
                )
        if _plain(rule.value) in map(_plain, rule.unless):
            raise ValueError(tr("`unless` lets all of `{command}` pass. Narrow it", command=rule.value))

    def is_as_strict(self, old: Rule, new: Rule) -> bool:
        return checks.switch(old.options, "allow_types") or not checks.switch(new.options, "allow_types")

    def bears_on(self, rule: Rule, path: str) -> bool:
        return self.reads(path)

    def reads(self, path: str) -> bool:
        return bool(family_of(path))


KIND = Imports()


def _plain(name: str) -> str:
    """Drop a closing wildcard, which says nothing more."""
    return name.strip().rstrip("*").rstrip("/.:\\")


def _with_its_member(imported: Import, path: str) -> str:
    """Return the whole name. In Python, what is taken from a package may be a module too."""
    if family_of(path) != "python" or not imported.member:
        return imported.module
    return imported.module + ("" if imported.module.endswith(".") else ".") + imported.member
