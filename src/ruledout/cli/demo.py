"""`demo`: the whole loop in a throwaway repository."""

import click

from ruledout.cli import progress
from ruledout.cli.common import model_option, root_option, styled
from ruledout.locales.translation import phrase
from ruledout.setup.demo import run_demo


@click.command("demo")
@model_option
@root_option
@progress.waiting(phrase("Running"))
def demo_command(model: str | None) -> None:
    """See what an agent is told, before and after a record expires.

    It runs the real commands and the real hook in a throwaway repository, and needs no account. With --model
    it also captures a decision from a sample conversation, which sends that sample to the model.

    \b
    Examples:
      ruledout demo
      ruledout demo --model claude:haiku
    """
    run_demo(lambda text, style: styled((text, style)), model)
