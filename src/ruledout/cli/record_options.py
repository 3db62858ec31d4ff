"""The options that set a record's fields, shared by `add`, `reject`, `forbid` and `edit`."""

import re
from collections.abc import Callable
from typing import Any, cast

import click

from ruledout.cli.common import complete_id, split_commas, start_folder
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.records import front_matter, scopes
from ruledout.records.check_values import CHECKS
from ruledout.records.record import CONFIDENCES, ENFORCEMENTS, TYPES, Check, Value
from ruledout.repo.clock import add_days
from ruledout.rules.all_kinds import CHECK_KINDS


def _commas(_ctx: click.Context, _param: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    return split_commas(values)


def _pairs(pattern: str) -> Callable[..., tuple[tuple[str, str], ...]]:
    """Return a callback that splits each of an option's values into the pattern's two groups."""

    def split(
        _ctx: click.Context, param: click.Parameter, values: tuple[str, ...]
    ) -> tuple[tuple[str, str], ...]:
        found = [re.fullmatch(pattern, value.strip(), re.DOTALL) for value in values]
        if not all(found):
            raise click.BadParameter(tr("write it as {form}.", form=param.metavar))
        return tuple((parts[1], parts[2] or "") for parts in found if parts)

    return split


def _checks(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> tuple[Check, ...]:
    checks: list[Check] = []
    for value in values:
        if value.lstrip().startswith("{"):
            checks += cast(tuple[Check, ...], CHECKS.read(from_yaml(value)))
        else:
            ((name, target),) = _pairs(r"([\w#+-]+):\s*(.+)")(ctx, param, (value,))
            checks.append(
                {name: target} if name in CHECK_KINDS else {"pattern": target, "language": name.lower()}
            )
    return tuple(checks)


def _examples(_ctx: click.Context, _param: click.Parameter, values: tuple[str, ...]) -> tuple[object, ...]:
    return tuple(
        from_yaml(value) if re.match(r"""\{ *["']?(path|text)\b""", value) else value for value in values
    )


def from_yaml(text: str) -> Value:
    """Read an option's value as a record's front matter would be read."""
    try:
        return front_matter.value_of("forbid", text)
    except ValueError:
        raise click.BadParameter(
            tr("`{text}` is not YAML. Check its quotes and brackets.", text=text)
        ) from None


def _list_option(*names: str, **details: Any) -> click.Option:
    return click.Option(names, multiple=True, callback=_commas, **{"metavar": "A,B", **details})


def _choice(values: tuple[str, ...]) -> click.Choice[str]:
    return click.Choice(values, case_sensitive=False)


def field_options() -> list[click.Parameter]:
    """Return the options. Each one's name in Python is the Record field that it sets, or `ttl`, `stop` or `allow`."""
    return [
        click.Option(["--title"], help="One line that says what holds."),
        click.Option(["--why"], help="The reason. Best if it names a condition."),
        click.Option(["--decision"], help="What was chosen."),
        click.Option(["--consequences"], help="What follows from it."),
        click.Option(["--type"], type=_choice(TYPES), help="By default these live 90, 365 and 180 days."),
        _list_option("--scope", help="Paths and globs from the root (default: everywhere)."),
        _list_option("--rejects", help="Packages, images or technologies for the guard to stop."),
        click.Option(
            ["--alternative", "alternatives"],
            metavar="'OPTION: REASON'",
            multiple=True,
            callback=_pairs(r"(.+?)(?::\s+(.*))?"),
            help="An option that lost. Repeatable.",
        ),
        click.Option(
            ["--forbid"],
            metavar="KIND:VALUE",
            multiple=True,
            callback=_checks,
            help="A check, such as 'command:git push --force', LANGUAGE:PATTERN for ast-grep, or a whole "
            "one in braces. Repeatable.",
        ),
        click.Option(["--instead"], help="What to do in place of what is stopped."),
        click.Option(
            ["--stop"],
            metavar="EXAMPLE",
            multiple=True,
            callback=_examples,
            help="A command, or '{path: FILE, text: CODE}', that must be stopped. Repeatable.",
        ),
        click.Option(
            ["--allow"], metavar="EXAMPLE", multiple=True, callback=_examples, help="One that must pass."
        ),
        click.Option(["--enforce"], type=_choice(ENFORCEMENTS), help="What the guard does (default: pause)."),
        click.Option(["--revisit", "--revisit-when", "revisit_when"], help="When to think again."),
        click.Option(
            ["--lapses-when"],
            metavar="KIND:VALUE",
            multiple=True,
            callback=_pairs(r"(\w+)\s*[:=]\s*[\"']?(.+?)[\"']?"),
            help="Expire early on dependency:react>=19, dependency_missing:NAME, path_exists:PATH or "
            "path_missing:PATH. Repeatable.",
        ),
        click.Option(["--ttl"], metavar="DAYS", type=click.IntRange(min=1), help="Live for this many days."),
        click.Option(["--expires", "expires_on"], metavar="DATE|never", help="Expire on this day."),
        _list_option(
            "--supersedes", metavar="ID", shell_complete=complete_id, help="The records that this replaces."
        ),
        click.Option(
            ["--evidence"], metavar="REF", multiple=True, help="pr:412, commit:SHA or a URL. Repeatable."
        ),
        _list_option("--tags", help="Labels to filter by."),
        _list_option("--keywords", help="Other words that someone might use for the topic."),
        click.Option(
            ["--status"], type=_choice(("live", "proposed")), help="A proposal waits in your inbox."
        ),
        click.Option(["--created"], metavar="DATE", help="When it was decided (default: today)."),
        click.Option(["--author"], help="Who decided."),
        click.Option(["--source"], help="Where it was decided."),
        click.Option(["--quote"], help="The words that it rests on."),
        click.Option(["--confidence"], type=_choice(CONFIDENCES), help="How sure the team is."),
        click.Option(["--id"], metavar="ID", help="Default: the date and the title."),
    ]


def fields_given(memory: Memory, options: dict[str, Any]) -> dict[str, Any]:
    """Return the fields of a Record that these options set."""
    given = {field: value for field, value in options.items() if value}
    if days := given.pop("ttl", None):
        if "expires_on" in given:
            raise click.UsageError(tr("Give --ttl or --expires, not both."))
        given["expires_on"] = add_days(memory.today, days)
    if examples := [(outcome, each) for outcome in ("stop", "allow") for each in given.pop(outcome, ())]:
        given["examples"] = tuple(examples)
    if "scope" in given:
        given["scope"] = tuple(scopes.from_root(memory.repo, start_folder(), each) for each in given["scope"])
    return given
