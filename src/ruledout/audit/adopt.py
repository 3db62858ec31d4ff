"""Make a record of a rule in an instruction file: beside the sentence, or in its place."""

import os

from ruledout.audit import instruction_files
from ruledout.audit.enforcement import SOURCE, Statement, has_checks, in_its_own_words
from ruledout.audit.findings import Finding
from ruledout.audit.instruction_files import InstructionFile
from ruledout.audit.rules import Rule, without
from ruledout.check.scan import Progress, Scan
from ruledout.errors import RuledoutError
from ruledout.lifecycle import changes
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.records import scopes
from ruledout.records.record import Record
from ruledout.records.stated_in import is_still_stated
from ruledout.repo import git
from ruledout.repo.files import write_text
from ruledout.repo.root import Repo


def places_today(repo: Repo, drafts: list[Record], progress: Progress) -> list[int]:
    """Return in how many places the repository does what each draft stops. It is read once for all."""
    named = [draft.but(file=str(number)) for number, draft in enumerate(drafts)]
    entries = Scan(repo, named).of_files(git.list_files(repo), progress).entries if drafts else []
    counts = {entry.record.file: len(entry.findings) for entry in entries}
    return [counts.get(draft.file, 0) for draft in named]


def keep_with_record(
    memory: Memory, statement: Statement, draft: Record, *, to_inbox: bool = False
) -> Record:
    """Write a record that enforces the rule, and leave the file as it is."""
    file = statement.file
    draft = _with_its_origin(statement, draft).but(stated_in=file.path, quote=statement.rule.wording.quote)
    if not is_still_stated(memory.repo, draft):
        raise RuledoutError(tr("{path}: the rule was edited meanwhile. Run `audit` again.", path=file.path))
    return changes.add(memory, draft, to_inbox=to_inbox)


def current_rule(memory: Memory, statement: Statement) -> Rule | None:
    """Return the rule as its file has it now: earlier moves shift it, and may have taken it along."""
    return _find(instruction_files.read_again(memory.repo, statement.file), statement.rule)


def draft_to_move(repo: Repo, statement: Statement, compiled: Record | None) -> Record:
    """Return a draft that holds all that would leave the file, each sentence once, and any compiled checks."""
    file, rule = statement.file, statement.rule
    protected = _protected_scope(repo, file, rule)
    draft = in_its_own_words(rule).but(scope=protected or file.scope())
    if compiled and has_checks(compiled):
        only_protects = (
            protected and not compiled.rejects and all("edit" in check for check in compiled.forbid)
        )
        checked = compiled.but(scope=protected) if only_protects else compiled
        # The compiler tells a reason from an alternative, but makes prose of a list, and a model rewords.
        is_verbatim = not rule.wording.below and not compiled.quote
        draft = (
            checked
            if is_verbatim
            else checked.but(title=draft.title, decision=draft.decision, why="", instead=None, quote="")
        )
    elif compiled:
        draft = draft.but(keywords=compiled.keywords)
    return draft.but(decision=f"{draft.decision}\n\n{rule.wording.below}".strip())


def move_into_record(memory: Memory, statement: Statement, draft: Record) -> Record:
    """Move the rule. The record is written first, so an interruption leaves it in both places, never in none."""
    shown, draft = statement.rule, _with_its_origin(statement, draft)
    record = _made_before(memory, draft) or changes.add(memory, draft)
    # Read only now: the user took their time, and adding a record may have rewritten our block.
    file = instruction_files.read_again(memory.repo, statement.file)
    rule = _find(file, shown)
    if rule is None or rule.full_text.split() != shown.full_text.split():
        raise RuledoutError(
            tr(
                "{path}: the rule was edited meanwhile, so it stays. {record} holds it as it was.",
                path=file.path,
                record=record.file,
            )
        )
    write_text(memory.repo.inside(file.path), without(file.text, rule))
    return record


def _find(file: InstructionFile, wanted: Rule) -> Rule | None:
    same = (rule for rule in file.rules() if _identity(rule) == _identity(wanted))
    return min(same, key=lambda rule: abs(rule.line - wanted.line), default=None)


def _identity(rule: Rule) -> tuple[str, ...]:
    return rule.text, rule.lead_in, rule.heading


def _with_its_origin(statement: Statement, draft: Record) -> Record:
    source = f"{SOURCE} {statement.file.path}"
    changed = statement.changed if isinstance(statement, Finding) else None
    return draft.but(
        type="rejected" if draft.rejects and not draft.forbid else "constraint",
        source=f"{source}, {statement.rule.heading}" if statement.rule.heading else source,
        evidence=(f"commit:{changed.commit[:12]}",) if changed else (),
    )


def _protected_scope(repo: Repo, file: InstructionFile, rule: Rule) -> tuple[str, ...]:
    """Return the files that the rule forbids changing, as a scope. Empty unless each is found."""
    scope = [_locate(repo, file.folder(), path.removeprefix("./")) for path in rule.reference.protected]
    return tuple(scope) if all(scope) else ()


def _locate(repo: Repo, folder: str, path: str) -> str:
    """Return the pattern for a path that is written from `folder`, from the root, or by its end alone."""
    if ".." in path.split("/") or path.startswith("/"):
        return ""
    if "*" in path:
        patterns = (instruction_files.glob_from(folder, path), path)
        listed = git.list_files(repo)
        return next((each for each in patterns if any(scopes.covers([each], file) for file in listed)), "")
    for place in (folder + path, path):
        if os.path.isdir(repo.path(place)):
            return f"{place.rstrip('/')}/**"
        if os.path.isfile(repo.path(place)):
            return place
    namesakes = [
        file for file in git.list_files(repo) if file.startswith(folder) and file.endswith(f"/{path}")
    ]
    return namesakes[0] if len(namesakes) == 1 else ""


def _made_before(memory: Memory, draft: Record) -> Record | None:
    """Return the same record, made from a copy of the rule in another file, or by a run that was cut short."""

    def content(record: Record) -> tuple[object, ...]:
        return record.title, record.decision, record.instead, record.scope, record.forbid, record.rejects

    wanted = changes.proved(memory, draft)
    for record in memory.records("live"):
        adds_nothing = wanted.why in record.why and wanted.revisit_when in (None, record.revisit_when)
        is_moved = (record.source or "").startswith(SOURCE) and not record.stated_in
        if is_moved and adds_nothing and content(record) == content(wanted):
            return record
    return None
