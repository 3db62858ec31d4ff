"""Say so before a command changes a record that other repositories read too."""

import os

import click

from ruledout.cli.common import is_terminal, warn
from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.records.record import Record
from ruledout.repo.root import find_repo


def is_shared(memory: Memory, record: Record) -> bool:
    """Tell whether it is from a folder that the user names, or from a submodule."""
    if record.kept_in != "repository" or record.origin == "inbox":
        return record.kept_in == "shared"
    return find_repo(os.path.dirname(memory.repo.path(record.file))).git_top != memory.repo.git_top


def changed_by_accepting(memory: Memory, proposal: Record) -> Record:
    """Return the record that a proposal adds to, or else the proposal."""
    return memory.in_file(proposal.amends or proposal.file) or proposal


def before_changing(memory: Memory, record: Record, *, may_ask: bool) -> None:
    """Warn if the record is shared. Raises RuledoutError if a person then says no."""
    if not is_shared(memory, record):
        return
    warn(
        tr(
            "{file} is a shared record. This changes it for every repository that reads it, and others get "
            "the change once you commit it there.",
            file=record.file,
        )
    )
    if may_ask and is_terminal() and not click.confirm(tr("Change it?"), default=True, err=True):
        raise RuledoutError(tr("{file} is unchanged.", file=record.file))
