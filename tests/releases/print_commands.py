"""Print, as JSON, the flags and arguments of every installed command.

`--help` leaves out hidden flags, so this starts the installed program and catches its click command before it runs.
"""

import json
import sys
from importlib.metadata import entry_points

import click


def describe(command, path, parent=None):
    """Yield the path and the parameters of a command, and of each command under it."""
    context = click.Context(command, parent, **command.context_settings)
    parameters = command.get_params(context)
    arguments = [each for each in parameters if isinstance(each, click.Argument)]
    named = {f"argument {number}": each for number, each in enumerate(arguments, 1)}
    for each in parameters:
        if isinstance(each, click.Option):
            named |= dict.fromkeys([*each.opts, *each.secondary_opts], each)
    yield path, {name: _what_it_takes(each) for name, each in named.items()}
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            yield from describe(command.get_command(context, name), f"{path} {name}", context)


def _what_it_takes(parameter):
    facts = parameter.to_info_dict()
    kind = facts["type"]
    is_flag = facts.get("is_flag", False)
    is_integer = kind["param_type"] in ("Int", "IntRange")
    forms = {
        "no value": is_flag or facts.get("flag_value") is not None,
        "integer": is_integer,
        "text": not (is_flag or is_integer),
        "several": facts["multiple"] or facts["nargs"] == -1,
        "any letter case": kind.get("case_sensitive") is False,
        f"${facts['envvar']}": facts["envvar"],
    }
    limits = {
        "choices": kind.get("choices"),
        "minimum": kind.get("min"),
        "maximum": kind.get("max"),
        "required": facts["required"] or None,
    }
    accepts = [form for form, is_accepted in forms.items() if is_accepted]
    return {"accepts": accepts} | {name: limit for name, limit in limits.items() if limit is not None}


if __name__ == "__main__":
    click.Command.main = lambda command, *_, **__: print(json.dumps(dict(describe(command, "ruledout"))))
    sys.argv = ["ruledout", "--help"]
    entry_points(group="console_scripts")["ruledout"].load()()
