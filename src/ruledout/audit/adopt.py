"""Move a rule out of its instruction file and into a record that expires."""

import os
import re

from ruledout.audit import instruction_files
from ruledout.audit.findings import Finding
from ruledout.audit.rules import Rule, without
from ruledout.errors import RuledoutError
from ruledout.lifecycle import changes
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.records import scopes, store
from ruledout.records.record import Record
from ruledout.repo import git
from ruledout.repo.files import write_text
from ruledout.repo.root import Repo
from ruledout.text.plain import clip

_SOURCE = "audit"
_MAX_TITLE = 160


def current_rule(memory: Memory, finding: Finding) -> Rule | None:
    """Return the rule as its file has it now: earlier moves shift it, and may have taken it along."""
    return _find(instruction_files.read(memory.repo, finding.file.path), finding.rule)


def move_into_record(
    memory: Memory, finding: Finding, shown: Rule, *, why: str = "", revisit_when: str = ""
) -> Record:
    """Move the rule. The record is written first, so an interruption leaves it in both places, never in none."""
    draft = _draft(memory, finding, shown, why, revisit_when)
    record = _made_before(memory, draft) or changes.add(memory, draft)
    # Read only now: the user took their time, and adding a record may have rewritten our block.
    file = instruction_files.read(memory.repo, finding.file.path)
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


def _find(file: instruction_files.InstructionFile, wanted: Rule) -> Rule | None:
    same = (rule for rule in file.rules() if _identity(rule) == _identity(wanted))
    return min(same, key=lambda rule: abs(rule.line - wanted.line), default=None)


def _identity(rule: Rule) -> tuple[str, ...]:
    return rule.text, rule.lead_in, rule.heading


def _draft(memory: Memory, finding: Finding, rule: Rule, why: str, revisit_when: str) -> Record:
    path = finding.file.path
    if rule.heading:
        moved = tr(
            'This was a standing rule in `{path}`, under "{heading}".', path=path, heading=rule.heading
        )
    else:
        moved = tr("This was a standing rule in `{path}`.", path=path)
    # Under "When you touch billing:", a ban is not one for the guard to enforce everywhere.
    is_qualified = bool(rule.lead_in) and not rule.text.startswith(rule.lead_in)
    rejects = () if is_qualified else finding.staleness.rejects
    title = f"{rule.lead_in}: {rule.text}" if is_qualified else rule.text
    return Record(
        title=clip(re.sub(r"(`[^`]*`)|\*\*", r"\1", title).rstrip(".。:： "), _MAX_TITLE),
        type="rejected" if rejects else "constraint",
        decision=rule.standing_alone,
        why=f"{why}\n\n{moved}".strip(),
        revisit_when=revisit_when or None,
        scope=_protected_scope(memory.repo, finding.file, rule) or finding.file.scope(),
        rejects=rejects,
        evidence=(f"commit:{finding.changed.commit[:12]}",) if finding.changed else (),
        source=f"{_SOURCE} {path}",
    )


def _protected_scope(repo: Repo, file: instruction_files.InstructionFile, rule: Rule) -> tuple[str, ...]:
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
    wanted = store.checked(draft.but(created=memory.today), memory.config)
    for record in memory.records("live"):
        is_same = (record.decision, record.scope) == (wanted.decision, wanted.scope)
        adds_nothing = draft.revisit_when is None and "\n" not in draft.why
        if is_same and adds_nothing and (record.source or "").startswith(_SOURCE):
            return record
    return None
