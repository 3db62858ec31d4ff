"""Tell the words that a person typed from those that a machine put into a prompt.

Hosts deliver notifications, other agents' messages and hooks' feedback as prompts, marked by their text alone.
Hooks and transcripts both come through here, since only a person may unlock a record or make a decision.
Each pattern waits behind a plain test, so that an ordinary prompt compiles none.
"""

from ruledout.text.late_regex import late

_NOTICE_TAGS = (
    "agent-message",
    "cross-session-message",
    "github-webhook-activity",
    "hook_prompt",
    "local-command-[a-z]+",
    "subagent_notification",
    "system_notification",
    "task-notification",
    "teammate-message",
    "webhook-payload",
    "bash-[a-z]+",
    "channel",
    "tick",
    "wake",
)
"""Each wraps a message from a machine, which may itself hold anything, even the closing tag."""
_CONTEXT_TAGS = (
    "environment_context",
    "hook_context",
    "ide_[a-z_]+",
    "session_context",
    "system-reminder",
    "system_reminder",
    "user-prompt-submit-hook",
    "user_instructions",
)
"""Each wraps what a host adds beside a person's words."""
_ATTRIBUTES = r"(?:\s[^<>]*+)?>"
_CONTEXT = late(rf"(?s)<({'|'.join(_CONTEXT_TAGS)}){_ATTRIBUTES}.*?(?:</\1>|\Z)")
_NOTICE = late(rf"(?m)^[ \t]*<(?:{'|'.join(_NOTICE_TAGS)}){_ATTRIBUTES}")
_NOTICE_LINE = late(r"(?m)^[ \t]*\[(?:SYSTEM NOTIFICATION|Subagent hand-back)")
_MACHINE_OPENINGS = (
    "[Request interrupted",
    "Another Claude session sent a message",
    "Operation stopped by hook",
    "This session is being continued from a previous conversation",
    "Tool loaded.",
)
_HOOK_FEEDBACK = late(r"[A-Z][\w:]++ hook (?:feedback:|blocking error)")
# A notice of a kind that we have not met: all of it is one element, whose name is not one of HTML's.
_ONE_ELEMENT = late(rf"(?s)<(?!pasted)([a-z]++[-_][a-z_-]++){_ATTRIBUTES}.*</\1>")


def typed_words(prompt: str, *machine_openings: str) -> str:
    """Return what a person typed, which is empty if a machine wrote all of it.

    `machine_openings` begin the prompts that only this host makes up.
    """
    if prompt.lstrip().startswith("<command-"):  # a slash command, as Claude Code saves it
        prompt = prompt.partition("<command-args>")[2].partition("</command-args>")[0]
    if "<" in prompt:
        prompt = _NOTICE.split(_CONTEXT.sub("", prompt), maxsplit=1)[0]
    if "[" in prompt:
        prompt = _NOTICE_LINE.split(prompt, maxsplit=1)[0]
    prompt = prompt.strip()
    is_machine_made = (
        prompt.startswith(_MACHINE_OPENINGS + machine_openings)
        or (" hook " in prompt and _HOOK_FEEDBACK.match(prompt))
        or (prompt.startswith("<") and _ONE_ELEMENT.fullmatch(prompt))
    )
    return "" if is_machine_made else prompt
