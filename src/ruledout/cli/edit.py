"""`edit`: change a record, with the flags of `add` or in an editor."""

from typing import Any

import click

from ruledout.check.summary import what_it_stops
from ruledout.cli import common, progress
from ruledout.cli.editor import edit_in_editor
from ruledout.cli.offers import offer_after
from ruledout.cli.record_options import field_options, fields_given
from ruledout.cli.recording import warn_of_missing_scope
from ruledout.cli.shared_records import before_changing
from ruledout.cli.status import type_and_status
from ruledout.lifecycle import editing
from ruledout.locales.translation import phrase, tr
from ruledout.memory.memory import Memory
from ruledout.records.fields import KEYS, record_json
from ruledout.records.record import Record
from ruledout.rules.all_kinds import rules_of
from ruledout.rules.checks import choose_among
from ruledout.text.plain import clip, one_line
from ruledout.text.quoting import quoted

_NOT_EDITED = ("id", "status")
_NOT_CLEARED = (*_NOT_EDITED, "title", "type", "created", "supersedes", "ttl")
_CLEARABLE = {
    spelling: str(option.name)
    for option in field_options()
    for spelling in (*(flag.removeprefix("--") for flag in option.opts), str(option.name))
    if option.name not in _NOT_CLEARED
} | {"examples": "examples"}
"""What --clear takes, a flag's name or a key's -> the option or field that it stands for."""
_SHOWN_BYTES = 160


def _options() -> list[click.Parameter]:
    options = field_options()
    for option in options:
        if isinstance(option, click.Option) and option.name in _NOT_EDITED:
            option.hidden = True  # known only so that the error can say what to use
    return options


@click.command("edit", params=_options())
@click.argument("fragment", metavar="ID", shell_complete=common.complete_id)
@click.option("--clear", metavar="FIELD", multiple=True, help="Take a field out, such as scope. Repeatable.")
@common.json_option
@common.user_option
@common.root_option
def edit_command(fragment: str, clear: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Change a record, with the flags of `add` or in your editor.

    Only the lines that must change do. A list that you give replaces the one that it had. The result is
    proved as a new record is. Without a flag, $VISUAL or $EDITOR opens.

    \b
    Examples:
      ruledout edit zod --why "the handlers' types come from the schemas"
      ruledout edit zod --rejects yup,joi --clear scope
    """
    memory = common.current_memory()
    before = memory.resolve(fragment)
    fields = _fields(memory, before, options, common.split_commas(clear))
    if not fields and not common.is_terminal():
        raise click.UsageError(
            tr("Say what to change with a flag, such as --why. An editor needs a terminal.")
        )
    before_changing(memory, before, may_ask=not as_json)
    if fields:
        with progress.waiting(phrase("Writing")):
            after = editing.edit(memory, before, fields)
    elif edited := edit_in_editor(memory, before):
        after = edited
    else:
        raise SystemExit(1)
    if as_json:
        common.print_json(record_json(after))
    else:
        _print_edited(memory, before, after, is_by_flags=bool(fields))
    offer_after(memory, after, may_ask=not as_json, before=before)


def _fields(
    memory: Memory, record: Record, options: dict[str, Any], clear: tuple[str, ...]
) -> dict[str, Any]:
    if options["status"]:
        raise click.UsageError(tr("`ruledout accept`, `renew` and `retire` change a record's status."))
    if options["id"]:
        raise click.UsageError(tr("Commits and other records link to a record's id, so it stays."))
    if empty := [name for name, value in options.items() if isinstance(value, str) and not value.strip()]:
        raise click.UsageError(tr("`{field}` is empty. --clear FIELD takes a field out.", field=empty[0]))
    cleared = set(map(_cleared_by, clear))
    if both := sorted(name for name in cleared if options.get(name)):
        raise click.UsageError(tr("Give `{field}` or clear it, not both.", field=both[0]))
    if "examples" in cleared:
        cleared |= {"stop", "allow"}
    fields = {name: getattr(Record, name) for name in cleared - {"stop", "allow"}}
    fields |= fields_given(memory, options)
    if outcomes := [name for name in ("stop", "allow") if options[name] or name in cleared]:
        kept = [example for example in record.examples if example[0] not in outcomes]
        examples = (*kept, *fields.get("examples", ()))
        fields["examples"] = tuple(sorted(examples, key=lambda example: example[0] != "stop"))
    return fields


def _cleared_by(word: str) -> str:
    if word in _NOT_CLEARED:
        raise click.UsageError(tr("`{field}` cannot be cleared.", field=word))
    if word not in _CLEARABLE:
        raise click.UsageError(
            tr("`{field}` is no field. {cure}", field=word, cure=choose_among(word, _CLEARABLE))
        )
    return _CLEARABLE[word]


def _print_edited(memory: Memory, before: Record, after: Record, *, is_by_flags: bool) -> None:
    names = editing.changed_fields(before, after)
    if not names and (is_by_flags or before.body == after.body):
        common.say(tr("{file} says what it said before.", file=after.file))
        return
    common.say(tr("Edited {file}", file=after.file))
    is_hidden = "expired" in (before.state, after.state)  # an agent may be reading
    for name in names:
        change = tr("changed") if is_hidden else f"{_shown(before, name)} → {_shown(after, name)}"
        common.say(f"  {name}: {change}")
    common.say(f"  {type_and_status(after, memory.today)}")
    if after.state == "expired":
        common.tell(tr("If it holds as it is now: `ruledout renew {id}`.", id=quoted(after.id)))
    if is_hidden:
        return
    if {"rejects", "forbid", "enforce", "scope", "examples"}.intersection(names):
        with progress.waiting(phrase("Scanning")):
            lines = what_it_stops(memory.repo, after)
        for line in lines:
            common.say(f"  {line}")
    if "scope" in names:
        warn_of_missing_scope(memory, after)
    for rule in rules_of(after):
        if rule.is_inferred and rule.value in before.rejects:
            common.warn(
                tr("{name} is still among its rejected alternatives, so it is still paused.", name=rule.value)
            )


def _shown(record: Record, name: str) -> str:
    value = getattr(record, name)
    if not value:
        return tr("(none)")
    if name == "alternatives":
        value = "; ".join(": ".join(filter(None, pair)) for pair in value)
    text = KEYS[name].shape.show(value) if name in KEYS else value
    return clip(one_line(text), _SHOWN_BYTES)
