"""Guard the records themselves: what is hidden stays unread, and people decide what is in force."""

from __future__ import annotations

import os

from ruledout.cache import queries
from ruledout.guard.action import of_tool_call
from ruledout.guard.protection.blocking_records import blocking_records_changed
from ruledout.guard.protection.hidden_reads import HiddenFiles
from ruledout.guard.protection.own_commands import decision_made_by, expired_files_shown, own_commands
from ruledout.guard.searches import Search
from ruledout.hook.objection import Objection
from ruledout.hook.session import Session
from ruledout.locales.translation import tr
from ruledout.repo.root import Repo, with_slashes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ruledout.guard.action import Action
    from ruledout.hook.visit import Visit


def expired_file_printed(visit: Visit) -> str:
    """Return an expired record's file that the call would print and the user has not asked for, or ""."""
    memory = visit.memory
    expired = queries.files_starting(memory.db, "", "expired")
    for file in (*_printed(visit, expired), *_shown_by_our_commands(visit)) if expired else ():
        # Loading the record checks it against its file, which may just have been renewed by hand.
        record = None if _asked_for(visit).has(file) else memory.in_file(file)
        if record and record.state == "expired":
            return file
    return ""


def objections_to(action: Action, visit: Visit) -> Iterator[Objection]:
    """Find what a call does to the records that is a person's to do."""
    memory = visit.memory
    for command in filter(None, map(decision_made_by, own_commands(memory, action.commands, action.cwd))):
        yield Objection(
            key=command,
            reason=tr(
                "ruledout paused `{command}`: people decide which records are in force. If the user asked for this, "
                "run it again and it will go through. If not, ask them first.",
                command=command,
            ),
            notice=tr("ruledout: after a pause, the agent went ahead with `{command}`.", command=command),
        )
    actions = (action, *_in_outside_folders(visit))
    for record in (record for each in actions for record in blocking_records_changed(memory, each)):
        yield Objection(
            key=record.file,
            reason=tr(
                "ruledout paused this: it would change or replace {file}, a record with `enforce: block`. If the user "
                "asked for this, try again and it will go through. If not, ask them first.",
                file=record.file,
            ),
            notice=tr(
                "ruledout: after a pause, the agent went ahead and changed the blocking record {file}.",
                file=record.file,
            ),
        )
    unreadable = [file for file in queries.unreadable_files(memory.db) if not _asked_for(visit).has(file)]
    for file in _printed(visit, unreadable) if unreadable else ():
        yield Objection(
            key=f"unreadable {file}",
            reason=tr(
                "ruledout paused this: it would show a record that cannot be read, and that may have expired. "
                "Do not act on what it says. If your task is to mend it, try again and it will go through."
            ),
        )


def _in_outside_folders(visit: Visit) -> Iterator[Action]:
    """Give what the call does in each folder of records outside the repository, with absolute paths."""
    event = visit.event
    for folder in filter(os.path.isabs, visit.memory.folders()):
        above = Repo(root=os.path.dirname(os.path.normpath(folder)))  # so that removing the folder counts
        action = of_tool_call(above, event.changes, visit.script.commands, event.cwd)
        yield action.but(
            touched=[each.but(path=with_slashes(above.path(each.path))) for each in action.touched],
            changes=[each.but(path=with_slashes(above.path(each.path))) for each in action.changes],
        )


def _printed(visit: Visit, files: list[str]) -> Iterator[str]:
    event, hidden = visit.event, HiddenFiles(visit.memory, files)
    if event.pattern:
        yield from hidden.found_by(Search(pattern=event.pattern, globs=event.globs), event.reads)
    else:
        yield from (path for path in map(visit.memory.name_of, event.reads) if path and path in files)
    yield from hidden.printed_by(visit.script.commands, event.cwd)


def _shown_by_our_commands(visit: Visit) -> Iterator[str]:
    for command in own_commands(visit.memory, visit.script.commands, visit.event.cwd):
        if not _asked_for(visit).has(command.verb):
            yield from expired_files_shown(visit.memory, command)


def _asked_for(visit: Visit) -> Session:
    return Session.of_the_user(visit.memory.repo, visit.event.session)
