"""Which shell commands of real conversations does the hook stop, and which can it not read?

    .venv/bin/python -m benchmarks.real_commands SESSIONS.jsonl OWNER/NAME=CLONE...

Each line of SESSIONS.jsonl has the `repo`, `commit` and `path` of a transcript. No command is run. Each goes to the
hook in a copy of its repository, on a feature branch, under the command, path and message rules of every repository
in data/real_rules.toml and some common ones. Every stop is listed, for you to judge.
"""

import argparse
import json
import re
from pathlib import Path

from benchmarks.guard import read_cases
from benchmarks.real_rules import REPOSITORIES, forbid, scratch_copy
from ruledout.shell.parser import commands_in
from tests.guard.batch import denials

_BATCH = 200
_COMMON_RULES = [
    "command 'git commit --no-verify' 'git push --no-verify'",
    "command 'git commit --amend'",
    "command 'git reset --hard' 'git clean -f' 'git checkout .'",
    "command 'git commit' --on-branch main",
    "command 'rm -rf'",
    "command sudo npx pip yarn",
    "command 'curl | sh' 'curl | bash'",
    "command 'go test' --unless 'go test -run'",
    "edit go.sum bun.lock '**/dist/**' CLAUDE.md",
    "create '/*.md' '/*.sh'",
    "read '**/.env'",
    "text 'Generated with' --within pull-request",
    "regex '^(?!(feat|fix|docs|chore)/)' --within branch",
]
RULES = _COMMON_RULES + [
    rule
    for each in REPOSITORIES.values()
    for rule in each["own"]
    if re.match("(command|edit|create|read|commit) |.*--within (commit|subject)", rule)
]


def shell_calls(value):
    """Find (a call's id, its command) at any depth, in the transcripts of Claude Code, Codex and Copilot."""
    if isinstance(value, list):
        for item in value:
            yield from shell_calls(item)
    elif not isinstance(value, dict):
        return
    elif value.get("name") == "Bash" and "command" in value.get("input", ()):
        yield value["id"], value["input"]["command"]
    elif value.get("name") == "exec_command" and "arguments" in value:
        yield value["call_id"], json.loads(value["arguments"])["cmd"]
    elif value.get("toolName") == "bash" and "command" in value.get("arguments", ()):
        yield value["toolCallId"], value["arguments"]["command"]
    else:
        yield from shell_calls(list(value.values()))


def commands_of(session, project):
    """Return a transcript's commands, with its author's checkout moved to the copy."""
    text = project.git("show", f"{session['commit']}:{session['path']}")
    calls = dict(shell_calls([json.loads(line) for line in text.split("\n") if line]))
    folder = re.search(r'"cwd": ?"([^"]+)"', text)
    checkout = re.escape(folder[1]) + r"(?![\w.-])" if folder else "(?!)"
    return [re.sub(checkout, project.root.as_posix(), command) for command in calls.values()]


def report(sessions, name, clone):
    with scratch_copy(clone) as project:
        project.git("switch", "--quiet", "--create", "feat/topic")
        forbid(project, RULES)
        commands = [
            each for session in sessions if session["repo"] == name for each in commands_of(session, project)
        ]
        calls = [(project.root, "Bash", {"command": command}) for command in commands]
        answers = [
            each for at in range(0, len(calls), _BATCH) for each in denials(project, calls[at : at + _BATCH])
        ]
    unread = [command for command in commands if commands_in(command) is None]
    for command in unread:
        print(f"unread: {command!r}")
    for command, answer in zip(commands, answers, strict=True):
        if answer:
            rules = [RULES[int(number)] for number in dict.fromkeys(re.findall(r"rule-(\d+)", answer))]
            print(f"stopped: {json.dumps([rules, command, answer], ensure_ascii=False)}")
    stops = sum(map(bool, answers))
    print(f"{name}: {len(commands)} commands under {len(RULES)} rules, {stops} stopped, {len(unread)} unread")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sessions", type=Path)
    parser.add_argument("clones", nargs="+", metavar="OWNER/NAME=CLONE")
    given = parser.parse_args()
    for name, _, clone in (each.partition("=") for each in given.clones):
        report(read_cases(given.sessions), name, Path(clone))
