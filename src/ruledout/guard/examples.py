"""Run a record's examples through the engine, to prove that it stops what it should and nothing else."""

from ruledout.ecosystems.all_ecosystems import is_manifest
from ruledout.guard.action import Action, of_tool_call
from ruledout.guard.engine import Finding, judge
from ruledout.guard.rulebook import Rulebook
from ruledout.locales.translation import tr
from ruledout.records.check_values import in_words
from ruledout.records.record import Example, Record
from ruledout.repo.change import Change
from ruledout.repo.root import Repo
from ruledout.repo.work_tree import WorkTree
from ruledout.rules import checks
from ruledout.rules.all_kinds import checks_of, describe, flaws_in, rules_of
from ruledout.rules.subjects import Work
from ruledout.shell.parser import commands_in

_OWN_BRANCH = "a-branch-of-its-own"


class _WithoutDependencies(WorkTree):
    """A tree whose manifests are blank, so that an example's install always brings in something new."""

    def text(self, path: str) -> str | None:
        return None if is_manifest(path) else super().text(path)


def failures_of(repo: Repo, record: Record) -> list[str]:
    """Prove a record before it is written, whoever wrote its checks. Return what is wrong, with the cures."""
    return flaws_in(record) or failed_examples(repo, record)


def failed_examples(repo: Repo, record: Record) -> list[str]:
    """Name each example that does not come out as the record says, with the cause and the cure."""
    if not record.examples:
        return []
    rulebook = Rulebook.of_records([record])
    failures = (_failure(repo, record, rulebook, outcome, example) for outcome, example in record.examples)
    return [f"examples: {failure}" for failure in failures if failure]


def findings_on(repo: Repo, rulebook: Rulebook, command: str) -> list[Finding]:
    """Return what a command goes against, if it is run as an example under `allow` is."""
    action = _action_of(repo, command, should_stop=False)
    return judge(action.but(starts_on=_OWN_BRANCH), rulebook).findings if action else []


def _failure(repo: Repo, record: Record, rulebook: Rulebook, outcome: str, example: Example) -> str:
    shown = in_words(example)
    if outcome not in ("stop", "allow"):
        return tr(
            "{example} is not a command or a `{{path, text}}` under `stop` or `allow`. Put it so.",
            example=shown,
        )
    action = _action_of(repo, example, should_stop=outcome == "stop")
    if action is None:
        return tr(
            "{example} cannot be read as a command, or as a path in the repository. Correct it.",
            example=shown,
        )
    judgement = judge(action.but(starts_on=_supposed_branch(record, should_stop=outcome == "stop")), rulebook)
    findings = [finding for finding in judgement.findings if finding.in_scope]
    if outcome == "allow":
        return _wrongly_stopped(shown, findings[0]) if findings else ""
    if findings:
        return ""
    if judgement.unjudged:
        return tr(
            "{example} cannot be judged: {cause}. Correct it.",
            example=shown,
            cause=judgement.unjudged[0].cause,
        )
    rules = rules_of(record)
    if not isinstance(example, str) and rules and not any(rule.holds_in(example["path"]) for rule in rules):
        return tr(
            "{example} should be stopped, but lies outside the scope. Correct its path, or the scope.",
            example=shown,
        )
    stopped = "; ".join(describe(rule) for rule in rules if not rule.is_inferred) or tr("nothing")
    return tr(
        "{example} should be stopped, but passes: the record stops {what}. Mend the check or the example.",
        example=shown,
        what=stopped,
    )


def _wrongly_stopped(example: str, finding: Finding) -> str:
    return tr(
        "{example} should pass, but is stopped as {what}. Narrow the check with `unless` or `scope`.",
        example=example,
        what=describe(finding.rule),
    )


def _action_of(repo: Repo, example: Example, *, should_stop: bool) -> Action | None:
    """Return an example as a tool call. A path without a text is written, and read as well."""
    if isinstance(example, str):
        commands = commands_in(example)
        if not commands:
            return None
        action = of_tool_call(repo, (), commands, repo.root)
        tree = _WithoutDependencies(repo, {}) if should_stop and not action.changes else action.tree
        return action.but(tree=tree, is_supposed=should_stop)
    path = repo.relative(example["path"])
    if not path:
        return None
    edit = Change(path=repo.path(path), before=None, after=example.get("text", ""))
    action = of_tool_call(repo, [edit], (), repo.root, () if "text" in example else [edit.path])
    work = Work(tree=action.tree, of="branch", reworked=[path])
    return action.but(work=work.but(created=[path]) if should_stop else work, is_supposed=should_stop)


def _supposed_branch(record: Record, *, should_stop: bool) -> str:
    """Return the branch that an example runs on, so that the proof is the same on every branch."""
    if not should_stop:
        return _OWN_BRANCH
    named = (
        name
        for rule in checks_of(record)
        if not record.flaws
        for name in checks.texts(rule.options, "on_branch")
    )
    return next(named, "main").replace("*", "any")
