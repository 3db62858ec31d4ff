"""Tell what could enforce a rule of an instruction file, and whether a record does so already."""

import os
from collections import defaultdict
from dataclasses import dataclass

from ruledout.audit.instruction_files import InstructionFile
from ruledout.audit.rules import Rule
from ruledout.check.summary import in_a_sentence
from ruledout.compiler.literals import is_a_program
from ruledout.compiler.outline import Outline
from ruledout.compiler.plain import compile_plainly
from ruledout.guard import policy
from ruledout.locales.translation import tr
from ruledout.records.record import Check, Record
from ruledout.records.stated_in import has_the_words
from ruledout.repo.root import Repo
from ruledout.rules.all_kinds import rules_of
from ruledout.rules.checks import texts
from ruledout.text.plain import clip, size

SOURCE = "audit"
"""How the `source` of an adopted record begins."""
_ABOUT_CODE = {"symbol", "import", "regex", "text"}
_EXCEPTING = {"unless", "except_tests", "allow_types"}
_TITLE_BYTES = 160
_BEST_FIRST = ("live", "proposed", "expired", "retired", "superseded")


@dataclass(frozen=True)
class Statement:
    """A rule where it is written."""

    file: InstructionFile
    rule: Rule
    draft: Record | None
    """What would enforce it with no model."""
    record: Record | None
    """What has been recorded for it, in any state."""

    @property
    def place(self) -> str:
        return f"{self.file.path}:{self.rule.line}"

    @property
    def has_checks(self) -> bool:
        return bool(self.draft or self.record)

    @property
    def is_enforceable(self) -> bool:
        """Tell whether `--adopt` would add checks that no person has yet had a say on."""
        return bool(self.draft and not self.record)

    @property
    def is_enforced(self) -> bool:
        return bool(self.record and self.record.state == "live" and policy.is_enforced(self.record))


def statements_in(repo: Repo, files: list[InstructionFile], records: list[Record]) -> list[Statement]:
    """Return every rule of these files, conditional ones included."""
    outline, recorded, statements = Outline(repo), Recorded(repo, records), []
    for file in files:
        for rule in file.rules():
            draft = compiled_plainly(file, rule, outline)
            statements.append(Statement(file, rule, draft, recorded.for_rule(file, rule, draft)))
    return statements


def has_checks(record: Record) -> bool:
    return bool(record.forbid or record.rejects)


def stops(record: Record) -> list[str]:
    """Return a sentence for each thing that the record stops."""
    sentences = [in_a_sentence(rule) for rule in rules_of(record) if not rule.is_inferred]
    if sentences and policy.is_asking(record):
        sentences.append(tr("A person is asked each time."))
    return sentences


def compiled_plainly(file: InstructionFile, rule: Rule, outline: Outline) -> Record | None:
    """Return the proved draft that needs no model, if it has checks."""
    if rule.reference.is_dangling:
        return None
    if not rule.wording.is_english:
        return _ban_on_packages(file, rule, outline)
    text, folder = rule.wording.whole, file.folder().rstrip("/")
    draft = compile_plainly(text, outline, folder=folder, scope=file.scope())
    if rule.wording.is_under_tests and _is_for_all_code(draft, file):
        for_tests = compile_plainly(f"In tests, {text}", outline, folder=folder, scope=file.scope())
        draft = draft.but(scope=for_tests.scope, forbid=for_tests.forbid, rejects=for_tests.rejects)
    if not has_checks(draft) or (rule.is_conditional and not _makes_an_exception(draft)):
        return None
    return draft


def _is_for_all_code(draft: Record, file: InstructionFile) -> bool:
    """Tell whether it bans something in code, and its rule names no place for that."""
    bans_code = any(check.keys() & _ABOUT_CODE and "except_tests" not in check for check in draft.forbid)
    everywhere = ("!", f"{file.folder()}*", *file.scope())
    return bans_code and all(glob.startswith(everywhere) for glob in draft.scope)


def _makes_an_exception(draft: Record) -> bool:
    """Checks that make none, for a rule that does, would stop more than the rule."""
    globs = (*draft.scope, *(glob for check in draft.forbid for glob in texts(check, "scope")))
    has_a_key = any(check.keys() & _EXCEPTING for check in draft.forbid)
    return policy.is_asking(draft) or has_a_key or any(glob.startswith("!") for glob in globs)


def _ban_on_packages(file: InstructionFile, rule: Rule, outline: Outline) -> Record | None:
    """The compiler reads English. In our other languages, an outright ban on a package is still plain."""
    is_narrowed = rule.is_conditional or (rule.lead_in and not rule.text.startswith(rule.lead_in))
    packages = [name for name in rule.bans if outline.is_a_technology(name) and not is_a_program(name)]
    if is_narrowed or not packages:
        return None
    return in_its_own_words(rule).but(scope=file.scope(), rejects=tuple(packages))


def in_its_own_words(rule: Rule) -> Record:
    """Return a draft that has each of the rule's sentences once, less what stands below them."""
    wording = rule.wording
    opening = f"{rule.lead_in}: {wording.opening}" if rule.lead_in else wording.opening
    title, rest = opening.rstrip(".。:： "), wording.sequel
    if size(title) > _TITLE_BYTES:
        title, rest = clip(title, _TITLE_BYTES // 2), f"{opening} {rest}".strip()
    return Record(title=title, type="constraint", decision=rest)


class Recorded:
    """The records with checks that there are, in any state."""

    def __init__(self, repo: Repo, records: list[Record]) -> None:
        self._repo, self._records = repo, list(filter(has_checks, records))
        self._kept: dict[str, list[Record]] = defaultdict(list)
        """By the file that states them, with links followed."""
        for record in self._records:
            if record.stated_in:
                self._kept[self._real(record.stated_in)].append(record)

    def for_rule(self, file: InstructionFile, rule: Rule, draft: Record | None) -> Record | None:
        """Return the record that quotes the rule, or else one that stops all that its draft would."""
        found = [record for record in self._kept[self._real(file.path)] if _quotes(record, rule)]
        found += (record for record in self._records if draft and _stops_as_much(record, draft))
        return min(found, key=lambda record: _BEST_FIRST.index(record.state), default=None)

    def _real(self, path: str) -> str:
        return os.path.realpath(self._repo.path(path))


def _quotes(record: Record, rule: Rule) -> bool:
    quote = rule.wording.quote
    if (record.source or "").startswith(SOURCE):
        return has_the_words(quote, record.quote) and has_the_words(record.quote, quote)
    # An agent may have quoted a part of the sentence, or more than it.
    return has_the_words(quote, record.quote) or has_the_words(record.quote, quote)


def _stops_as_much(record: Record, draft: Record) -> bool:
    """A rule that is copied into several files, or repeated in a folder, needs one record."""
    if not policy.is_enforced(record):
        return False
    if not record.stated_in and record.state != "live":
        return False
    has_each = all(check in record.forbid or _anywhere(check) in record.forbid for check in draft.forbid)
    return has_each and set(draft.rejects) <= set(record.rejects) and record.scope in (draft.scope, ())


def _anywhere(check: Check) -> Check:
    return {key: value for key, value in check.items() if key != "scope"}
