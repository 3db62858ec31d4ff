"""`rule` and `compile`: from plain words to checks."""

import os
import sys
from collections.abc import Iterator

import click

from ruledout.audit import instruction_files
from ruledout.check.summary import what_it_stops
from ruledout.cli import common, progress
from ruledout.cli.conflicts import warn_of_conflicts
from ruledout.cli.offers import offer_after, offer_before
from ruledout.cli.shared_records import before_changing
from ruledout.cli.status import type_and_status
from ruledout.compiler.agent_prompt import agent_prompt
from ruledout.compiler.compile import Compiler
from ruledout.context.said_once import quote_adds_nothing
from ruledout.errors import RuledoutError
from ruledout.lifecycle import changes
from ruledout.lifecycle.additions import additions, may_get_checks
from ruledout.locales.translation import phrase, tr, tr_n
from ruledout.memory.memory import Memory
from ruledout.models.backend import ModelError
from ruledout.models.choice import MODEL_VARIABLE, Model, choose_model
from ruledout.records.fields import record_json
from ruledout.records.record import MARKDOWN_ENDINGS, Record

_MOST_FAILED_CALLS = 3
_yes_option = click.option("--yes", "-y", is_flag=True, help="Ask nothing, and write.")
_dry_run_option = click.option(
    "--dry-run", is_flag=True, help="Show what would be written, and write nothing."
)


@click.command("rule")
@click.argument("words", metavar="SENTENCE", nargs=-1, required=True)
@click.option("--why", help="The reason, if the sentence gives none.")
@common.model_option
@_yes_option
@_dry_run_option
@common.json_option
@common.user_option
@common.root_option
def rule_command(
    words: tuple[str, ...], why: str | None, model: str | None, yes: bool, dry_run: bool, as_json: bool
) -> None:
    """Say a rule in plain words, and have it enforced.

    It works out the checks, shows what they stop, and asks before it writes the record. With no model it
    understands plain bans, and abstains when unsure: the record then only informs. Put the sentence in
    single quotes if it has backticks.

    \b
    Examples:
      ruledout rule "Never use npm, because the lockfile belongs to pnpm" --model none --yes
      ruledout rule 'No `console.log` in src/. Use the logger.' --why "logs are parsed" --model none --yes
      ruledout rule --user "Never add a co-author line" --model none --yes
    """
    sentence = " ".join(words).strip()
    if not sentence:
        raise click.UsageError(tr("Give the rule as a sentence."))
    memory = common.current_memory()
    draft = _draft_for(sentence, memory, _model_to_call(model, memory, yes=yes))
    draft = draft.but(
        why=why or draft.why, type="rejected" if draft.rejects and not draft.forbid else draft.type
    )
    draft = changes.proved(memory, draft.but(quote="") if quote_adds_nothing(draft) else draft)
    _show(memory, draft, as_json=as_json)
    if dry_run:
        if as_json:
            common.print_json(record_json(draft))
        return
    if not draft.why and not yes and common.is_terminal():
        draft = draft.but(why=click.prompt(tr("Why (optional)"), default="", show_default=False).strip())
    if not yes and not _agrees(tr("Record it?")):
        raise RuledoutError(tr("Nothing was recorded. With --yes it is recorded without asking."))
    asks = common.is_terminal() and not (yes or as_json)
    settled = offer_before(memory, draft) if asks else draft
    if settled is None:
        return
    with progress.waiting(phrase("Writing")):
        record = changes.add(memory, settled)
    if as_json:
        common.print_json(record_json(record))
    else:
        common.say(tr("Recorded {file}", file=record.file))
        common.say(f"  {type_and_status(record, memory.today)}")
    if asks:
        warn_of_conflicts(memory, record)
    else:
        offer_after(memory, record, may_ask=False)
    if not record.why:
        common.tell(tr("Tip: agents follow a rule better when it has a reason. --why gives one."))


@click.command("compile")
@click.argument("ids", metavar="[ID]...", nargs=-1, shell_complete=common.complete_id)
@common.model_option
@_yes_option
@_dry_run_option
@click.option(
    "--prompt", "prints_prompt", is_flag=True, help="Print a prompt with which your own agent does this."
)
@common.json_option
@common.user_option
@common.root_option
def compile_command(
    ids: tuple[str, ...], model: str | None, yes: bool, dry_run: bool, prints_prompt: bool, as_json: bool
) -> None:
    """Add checks and keywords to records that exist, ADRs included.

    Only front matter is added. Without an ID it takes the live records that have not been compiled. A
    model also writes keywords, which help the right record to come up.

    \b
    Examples:
      ruledout compile --model none --dry-run
      ruledout compile --prompt
    """
    memory = common.current_memory()
    if prints_prompt and memory.repo.is_personal:
        raise click.UsageError(tr("An agent cannot write personal records. Leave out --prompt or --user."))
    if prints_prompt:
        with progress.waiting(phrase("Reading the records")):
            common.say(agent_prompt(memory, instruction_files.paths_in(memory.repo)))
        return
    chosen = _model_to_call(model, memory, yes=yes)
    named = (memory.resolve(name, live_only=True) for name in ids)
    records = list({record.file: record for record in named}.values()) or _not_compiled(memory, chosen)
    changed: list[Record] = []
    unanswered: list[Record] = []
    drafts = _additions_for(records, memory, chosen, unanswered)
    for record, draft in progress.awaited(drafts, phrase("Working out the checks")):
        after = changes.amended(memory, record, draft)
        _show_addition(memory, record, after, as_json=as_json)
        if dry_run:
            changed.append(after)
            continue
        before_changing(memory, record, may_ask=False)
        if yes or _agrees(tr("Add this?")):
            with progress.waiting(phrase("Writing")):
                changed.append(changes.amend(memory, record, draft))
            offer_after(memory, changed[-1], may_ask=not (yes or as_json), before=record)
    if as_json:
        common.print_json({"records": list(map(record_json, changed))})
    else:
        _print_total(len(changed), len(records), dry_run=dry_run, has_a_model=bool(chosen))
    if unanswered:
        raise SystemExit(1)


def _model_to_call(flag: str | None, memory: Memory, *, yes: bool) -> Model | None:
    """Return the model. One that the user has not named is announced first, and may be declined."""
    model = choose_model(flag, memory.config)
    if model is None or flag or os.environ.get(MODEL_VARIABLE):
        return model
    common.tell(
        tr(
            "This uses the model {model}, which gets the rule and the repository's file names. "
            "`--model none` uses no model.",
            model=model,
        )
    )
    return model if yes or _agrees(tr("Call it?")) else None


def _agrees(question: str) -> bool:
    """Ask. Where nobody is there to answer, that is a no."""
    try:
        return click.confirm(question, default=True, err=True)
    except click.Abort:
        if sys.stdin.isatty():  # also where the result goes to a pipe
            raise
        common.tell("")
        return False


@progress.waiting(phrase("Working out the checks"))
def _draft_for(sentence: str, memory: Memory, model: Model | None) -> Record:
    try:
        compiled = Compiler(memory, model).of_sentence(sentence)
    except ModelError as error:
        common.warn(tr("{cause} Going on without a model.", cause=error))
        compiled = Compiler(memory, None).of_sentence(sentence)
    for warning in compiled.warnings:
        common.warn(warning)
    return compiled.draft


@progress.waiting(phrase("Reading the records"))
def _not_compiled(memory: Memory, model: Model | None) -> list[Record]:
    live = [record for record in memory.records("live") if record.kept_in != "shared"]
    if model:
        return [record for record in live if not record.keywords]
    return [record for record in live if may_get_checks(record)]


def _additions_for(
    records: list[Record], memory: Memory, model: Model | None, unanswered: list[Record]
) -> Iterator[tuple[Record, Record]]:
    """Yield each record that can gain something, with its draft. Note those whose call failed."""
    compiler = Compiler(memory, model)
    for number, record in enumerate(records, 1):
        if model:
            common.tell(tr("{number} of {total}", number=number, total=len(records)) + f": {record.id}")
        try:
            draft = _addition_for(record, compiler, memory)
        except ModelError as error:
            unanswered.append(record)
            if len(unanswered) == _MOST_FAILED_CALLS:
                raise
            common.warn(f"{record.id}: {error}")
            continue
        if draft:
            yield record, draft


def _addition_for(record: Record, compiler: Compiler, memory: Memory) -> Record | None:
    """Return a proved draft that adds something to the record, if there is one."""
    if not record.file.lower().endswith(MARKDOWN_ENDINGS):
        common.warn(tr("{file}: only Markdown has front matter, so it is left out.", file=record.file))
        return None
    compiled = compiler.of_record(record)
    draft, warnings = compiled.draft, compiled.warnings
    if (draft.forbid or draft.rejects) and not record.forbid and not may_get_checks(record):
        warnings.append(tr("It blocks, and a compiled check never does. Add its checks by hand."))
    try:
        changes.amended(memory, record, draft)
    except RuledoutError as error:
        warnings.append(
            tr("Its checks fail their proof in this record, and are left out: {cause}", cause=error)
        )
        draft = Record(title=record.title, keywords=draft.keywords)
    for warning in warnings:
        common.warn(f"{record.id}: {warning}")
    return draft if additions(record, draft) else None


@progress.waiting(phrase("Scanning"))
def _show(memory: Memory, draft: Record, *, as_json: bool) -> None:
    lines = [tr("Why: {text}", text=draft.why)] if draft.why else []
    if draft.instead:
        lines.append(tr("Instead: {text}", text=draft.instead))
    if draft.forbid or draft.rejects:
        lines += what_it_stops(memory.repo, draft)
    else:
        lines.append(
            tr("No check follows surely from these words, so agents are told of it and nothing is stopped.")
        )
        lines.append(
            tr("If one would fit, put what is banned in backticks, or use --model or `ruledout forbid`.")
        )
    _print_block(draft.title, lines, as_json=as_json)


@progress.waiting(phrase("Scanning"))
def _show_addition(memory: Memory, before: Record, after: Record, *, as_json: bool) -> None:
    has_new_checks = (before.forbid, before.rejects) != (after.forbid, after.rejects)
    lines = what_it_stops(memory.repo, after.but(file="")) if has_new_checks else []
    if keywords := after.keywords[len(before.keywords) :]:
        lines.append(tr("Keywords: {words}", words=", ".join(keywords)))
    _print_block(f"{before.title} ({before.file})", lines, as_json=as_json)


def _print_block(heading: str, lines: list[str], *, as_json: bool) -> None:
    """Print what a person is asked about. Beside JSON, that is no result."""
    if as_json:
        common.tell("\n  ".join([heading, *lines]))
        return
    common.styled((heading, "bold"))
    for line in lines:
        common.say(f"  {line}")


def _print_total(changed: int, total: int, *, dry_run: bool, has_a_model: bool) -> None:
    if dry_run:
        summary = tr_n(
            "{changed} of {number} record would change.",
            "{changed} of {number} records would change.",
            total,
            changed=changed,
        )
    else:
        summary = tr_n(
            "{changed} of {number} record changed.",
            "{changed} of {number} records changed.",
            total,
            changed=changed,
        )
    common.styled((summary, "bold"))
    if not has_a_model and changed < total and not common.is_for_the_user():
        common.tell(
            tr(
                "With no model only plain bans are found. Your own agent can do more: `ruledout compile --prompt`."
            )
        )
