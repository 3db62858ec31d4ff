"""The guard's door. It runs on every tool call, so it looks for a reason before it imports anything."""

from __future__ import annotations

from ruledout.cache import queries
from ruledout.hook.session import Session
from ruledout.hosts.events import Reply
from ruledout.records.record import stem
from ruledout.repo.time_limits import in_a_child

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.guard.rulebook import Rulebook
    from ruledout.hook.visit import Visit
    from ruledout.hosts.events import Event
    from ruledout.memory.memory import Memory

_PROMPT_CHARACTERS = 20_000
_MOST_COMMANDS_NAMED = 20
_SURELY_QUICK_CHARACTERS = 20_000
"""The parser cannot be interrupted, so a longer text is judged in a process that can be ended."""


def on_prompt(visit: Visit) -> None:
    """Let pauses on commands hold again, and remember which hidden records and commands the user asks for."""
    prompt = visit.event.text[:_PROMPT_CHARACTERS]
    asked = Session.of_the_user(visit.memory.repo, visit.event.session)
    Session.of_the_turn(visit.memory.repo, visit.event.session).forget()
    for name in (*_hidden_files_named(visit.memory, prompt), *_our_commands_named(prompt)):
        asked.claim(name)


def before_tool(visit: Visit, rulebook: Rulebook) -> Reply:
    event = visit.event
    near_records = _is_near_records(event, visit.memory)
    if not near_records and not _wakes_a_rule(visit, rulebook):
        return Reply()
    from ruledout.hook.verdict import verdict_on

    def verdict() -> dict[str, str]:
        return vars(verdict_on(visit, rulebook, near_records=near_records))

    texts = [
        event.command,
        *(side or "" for change in event.changes for side in (change.before, change.after)),
    ]
    is_long = sum(map(len, texts)) > _SURELY_QUICK_CHARACTERS
    return Reply(**(in_a_child(verdict) if is_long and not visit.trial else verdict()))


def _wakes_a_rule(visit: Visit, rulebook: Rulebook) -> bool:
    event, script, repo = visit.event, visit.script, visit.memory.repo
    for change in event.changes:
        path = repo.relative(change.path) or ""
        if woken := [rule for rule in rulebook.woken_by_text(change.after or "") if rule.holds_in(path)]:
            from ruledout.rules.all_kinds import kind_named

            if any(kind_named(rule.kind).reads(path) for rule in woken):
                return True
    if script.text and rulebook.woken_by_command(script.text):
        return True
    woken_by = rulebook.woken_by_text if script.may_spell_out_a_file else rulebook.woken_by_install
    # In `printf 'a\nb'`, the second word is not "nb".
    if script.text and woken_by(f"{script.text} " + script.text.replace("\\n", " ")):
        return True
    if not rulebook.is_about_paths():
        return False
    from ruledout.guard.action import touched_in

    touched = touched_in(repo, event.changes, script.commands_with_paths, event.cwd, event.reads)
    return any(rulebook.woken_by_path(each.path) for each in touched)


def _is_near_records(event: Event, memory: Memory) -> bool:
    """Tell whether the call could print a hidden record, or change what is in force."""
    texts = [*event.reads, *(f"{change.path} {change.moved_from}" for change in event.changes)]
    if event.command:
        texts += (event.command, event.cwd)
    names = [folder.rpartition("/")[2].lower() for folder in memory.folders()]
    text = "\n".join(texts).lower()  # Windows and macOS open a file in any letter case
    if "ruledout" in event.command or any(name in text for name in names):
        return True
    # A search from above passes by the store's `.ignore` only if it is not ripgrep's, or has a glob.
    if "grep" in event.command or "rg " in event.command or (event.pattern and event.globs):
        return bool(memory.count("expired") or memory.unreadable())
    return bool(event.pattern) and queries.has_expired_outside(memory.db, memory.config.store)


def _our_commands_named(prompt: str) -> list[str]:
    """Return the word after each `ruledout` in a prompt."""
    verbs: list[str] = []
    for rest in prompt.lower().split("ruledout")[1:_MOST_COMMANDS_NAMED]:
        verbs += (word.strip("`'\".,;:?!)") for word in rest.lstrip(": ").split(maxsplit=1)[:1])
    return verbs


def _hidden_files_named(memory: Memory, prompt: str) -> list[str]:
    from ruledout.cache import expired_names

    unreadable = (file for file in queries.unreadable_files(memory.db) if stem(file) in prompt)
    return [*unreadable, *expired_names.files_named_in(memory.db, prompt)]
