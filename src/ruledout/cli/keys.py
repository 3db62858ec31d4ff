"""Ask a person at a terminal for one key."""

import click

from ruledout.locales.translation import tr

_SAME_AS = {" ": "n", "\x1b": "q"}


def ask_key(choices: dict[str, str]) -> str:
    """Show each key with its phrase, and return the one pressed. Raises click.Abort on `q`."""
    hints = (
        f"{click.style(f' {key} ', bold=True, reverse=True)} {tr(label)}" for key, label in choices.items()
    )
    click.echo("  ".join(("", *hints)))
    key = ""
    while key not in choices:
        typed = click.getchar().lower()
        if not typed:  # the terminal is gone
            raise click.Abort
        key = _SAME_AS.get(typed, typed)
    if key == "q":
        raise click.Abort
    return key
