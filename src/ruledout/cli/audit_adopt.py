"""`audit --adopt`: show each rule with what it would stop, ask, and write its record."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import click

from ruledout.audit import adopt
from ruledout.audit.enforcement import Recorded, Statement, has_checks, stops
from ruledout.check.idle_rules import IdleRules
from ruledout.check.summary import MOST_PLACES, places_for_a_draft
from ruledout.cli import progress
from ruledout.cli.audit_report import print_rule
from ruledout.cli.common import is_terminal, say, styled, tell, warn
from ruledout.cli.offers import offer_after
from ruledout.compiler.compile import Compiler
from ruledout.context.sync import context_texts
from ruledout.locales.translation import phrase, tr, tr_n
from ruledout.memory.memory import Memory
from ruledout.models.backend import ModelError
from ruledout.models.choice import Model
from ruledout.records.path_index import PathIndex
from ruledout.records.record import Record
from ruledout.repo import git

_keep_with_record = progress.waiting(phrase("Writing"))(adopt.keep_with_record)
_move_into_record = progress.waiting(phrase("Writing"))(adopt.move_into_record)


class Adoption:
    def __init__(self, memory: Memory, model: Model | None, days: int, *, keep: bool, yes: bool) -> None:
        self._memory, self._days, self._keep, self._yes = memory, days, keep, yes
        self._compiler = Compiler(memory, model) if model else None
        self._idle = IdleRules(memory.repo, PathIndex(git.list_files(memory.repo)))
        self._places: dict[str, int] = {}
        """By `_what_it_stops`."""
        self._written: Counter[str] = Counter()
        """How many records, by their state."""

    def go_through(self, statements: Sequence[Statement]) -> None:
        candidates = [each for each in statements if self._is_a_candidate(each)]
        if not self._compiler:
            self._count_places([each.draft for each in candidates if each.draft])
        for number, statement in enumerate(candidates, 1):
            try:
                self._offer(statement, tr("{number} of {total}", number=number, total=len(candidates)))
            except click.Abort:
                break
        self._print_total(statements)

    @property
    def _wants_checks(self) -> bool:
        return self._keep or self._yes

    def _is_a_candidate(self, statement: Statement) -> bool:
        may_get_checks = statement.draft or (self._compiler and not statement.rule.reference.is_dangling)
        return not self._is_settled(statement.record) and bool(may_get_checks or not self._wants_checks)

    def _is_settled(self, record: Record | None) -> bool:
        """A copy of a rule that was moved may still be moved. One that was kept stays."""
        return bool(record and (self._keep or record.stated_in))

    def _offer(self, statement: Statement, position: str) -> None:
        """Raises Abort when the user quits."""
        rule = statement.rule if self._keep else adopt.current_rule(self._memory, statement)
        if rule is None:
            return
        statement = replace(statement, rule=rule)
        compiled = self._compiled(statement, position)
        checked = compiled if compiled and has_checks(compiled) else None
        if self._wants_checks and not checked:
            return
        with progress.waiting(phrase("Reading the records")):
            recorded = Recorded(self._memory.repo, self._memory.records())
        styled((position, "bold"))
        print_rule(statement, rule.standing_alone, self._days)
        if (twin := recorded.for_rule(statement.file, rule, checked)) and self._is_settled(twin):
            say(tr("{id} covers it already.", id=twin.id))
            say()
            return
        is_too_wide = bool(checked and self._print_proof(checked) > MOST_PLACES)
        if statement.file.is_private:
            say(
                tr(
                    "This file is yours alone, and a record is shared. `ruledout rule --user` keeps it to you."
                )
            )
        if rule.reference.is_dangling:
            say(tr("It stays, since a record could not tell what it refers to. Name that in the rule first."))
        elif statement.file.is_private and self._yes:
            say(tr("Skipped"))
        elif checked and is_too_wide and self._yes:
            self._note(_keep_with_record(self._memory, statement, checked, to_inbox=True))
        elif self._yes or self._agrees():
            self._write(statement, compiled)
        say()

    @progress.waiting(phrase("Working out the checks"))
    def _compiled(self, statement: Statement, position: str) -> Record | None:
        if not self._compiler or statement.rule.reference.is_dangling:
            return statement.draft
        tell(f"{position}: {statement.place}")
        file = statement.file
        try:
            compiled = self._compiler.of_sentence(
                statement.rule.wording.whole, folder=file.folder().rstrip("/"), scope=file.scope()
            )
        except ModelError as error:
            warn(tr("{cause} Going on without a model.", cause=error))
            self._compiler = None
            return statement.draft
        for warning in compiled.warnings:
            warn(f"{statement.place}: {warning}")
        return statement.draft if compiled.warnings else compiled.draft

    @progress.waiting(phrase("Scanning"))
    def _count_places(self, drafts: list[Record]) -> None:
        new = [draft for draft in drafts if _what_it_stops(draft) not in self._places]
        self._places.update(
            zip(
                map(_what_it_stops, new),
                adopt.places_today(self._memory.repo, new, progress.counted),
                strict=True,
            )
        )

    def _print_proof(self, draft: Record) -> int:
        """Return in how many places the repository does what it stops."""
        self._count_places([draft])
        places = self._places[_what_it_stops(draft)]
        for sentence in stops(draft):
            styled((f"    {sentence}", "green"))
        doubts = [tr("But {doubt}", doubt=doubt) for doubt in self._idle.doubts_about(draft)]
        if places > MOST_PLACES:
            doubts.append(
                tr(
                    "But {number} places do this today, so the check may be wider than the rule.",
                    number=places,
                )
            )
        elif places:
            say(f"    {places_for_a_draft(places, is_whole=True)}")
        for doubt in doubts:
            styled((f"    {doubt}", "yellow"))
        return places

    def _agrees(self) -> bool:
        choices = click.Choice(["y", "n", "q", "yes", "no", "quit"], case_sensitive=False)
        question = (
            tr("Enforce it? (y)es, (n)o, (q)uit")
            if self._keep
            else tr("Move it into a record? (y)es, (n)o, (q)uit")
        )
        answer = str(click.prompt(question, type=choices, default="n", show_choices=False, err=True))[0]
        if answer == "q":
            raise click.Abort
        return answer == "y"

    def _write(self, statement: Statement, compiled: Record | None) -> None:
        if self._keep and compiled:
            self._note(_keep_with_record(self._memory, statement, compiled))
            return
        draft = adopt.draft_to_move(self._memory.repo, statement, compiled)
        if is_terminal() and not self._yes:
            why = draft.why or _ask(tr("Why does it hold? (Enter to skip)"))
            revisit_when = _ask(tr("What would make you look at it again? (Enter to skip)"))
            draft = draft.but(why=why, revisit_when=revisit_when or None)
        self._note(_move_into_record(self._memory, statement, draft))

    def _note(self, record: Record) -> None:
        self._written[record.state] += 1
        self._print_written(record)
        offer_after(self._memory, record, may_ask=not self._yes)

    def _print_written(self, record: Record) -> None:
        if record.state == "proposed":
            say(tr("Not enforced yet: {id} waits in `ruledout review`.", id=record.id))
        elif self._keep:
            say(tr("Enforced by {file}, until {day}.", file=record.file, day=record.expires_on))
        else:
            sentences = [tr("Moved to {file}, until {day}.", file=record.file, day=record.expires_on)]
            if record.scope:
                sentences.append(tr("It applies to {scope}.", scope=", ".join(record.scope)))
            say(" ".join(sentences))

    @progress.waiting(phrase("Reading the records"))
    def _print_total(self, statements: Sequence[Statement]) -> None:
        live = self._written["live"]
        if self._keep:
            say(tr_n("{number} more rule is enforced.", "{number} more rules are enforced.", live))
            if before := sum(each.is_enforced for each in statements):
                say(tr_n("{number} was already.", "{number} were already.", before))
        else:
            say(tr_n("Moved {number} rule.", "Moved {number} rules.", live))
        if proposed := self._written["proposed"]:
            say(
                tr_n(
                    "{number} that the repository breaks widely waits in `ruledout review`.",
                    "{number} that the repository breaks widely wait in `ruledout review`.",
                    proposed,
                )
            )
        if live and not context_texts(self._memory):
            tell(tr("Next: run `ruledout init`, or agents will not be shown these records."))
        elif self._wants_checks and not self._compiler:
            tell(
                tr(
                    "With no model only plain bans are found. Your own agent can do more: `ruledout compile --prompt`."
                )
            )


def _what_it_stops(draft: Record) -> str:
    return repr((draft.scope, draft.rejects, draft.forbid))


def _ask(question: str) -> str:
    return str(click.prompt(question, default="", show_default=False, err=True)).strip()
