"""Input far past each stated limit, under a cap on memory and CPU, and a first hook on a cold cache. Linux only.

python -m benchmarks.limits

Each hook is the first in its clone, and must end within 2 s of CPU, with that of the programs which it waits for.
"""

import json
import resource
import shutil
import subprocess
import tempfile
from pathlib import Path

from benchmarks.stores import records, write_store
from tests.support.claude_hook import ClaudeHook
from tests.support.conversation import Conversation
from tests.support.project import RULEDOUT, Project

_CAP = [shutil.which("prlimit"), f"--as={512 * 2**20}", "--cpu=5"]
_HUGE = 200 * 2**20
_HOST_TIMEOUT_SECONDS = 2
"""A fifth of what `init` gives each host."""
_HOOK_CPU_SECONDS = 2
_UNENDING = "a" * 40 + "!"
_PROMPT = "Add request validation with yup to the api handlers"


def huge_record(project):
    project.write(".decisions/huge.md", b"x" * _HUGE)
    return lambda: project.run("list").stderr, "limit of 1 MB"


def yaml_bomb(project):
    levels = ", ".join(f"&n{level} [{', '.join([f'*n{level - 1}'] * 9)}]" for level in range(1, 30))
    project.write(".decisions/bomb.md", f"---\ntitle: T\ntags:\n  x: [&n0 [x], {levels}]\n---\n")
    return lambda: project.run("list").stderr, "aliases"


def long_list_in_a_record(project):
    tags = "\n  ".join(["a," * 1500] * 100)
    project.write(".decisions/tags.md", f"---\ntitle: T\ncreated: 2026-02-20\ntags: {tags}\n---\n")
    return lambda: ClaudeHook(project).start().notice, "cannot read 1 of the record files"


def long_lists_in_an_adr(project):
    words = "Option A, supersedes ADR-1 (chosen), " * 27
    parts = "".join(
        f"## {heading}\n\n" + f"- {words}\n" * 100 for heading in ("Options", "Decision", "Links")
    )
    project.write("docs/adr/0002-queue.md", f"# Queue the orders\n\n{parts}")
    return lambda: ClaudeHook(project).start().context, "Queue the orders"


def too_many_records(project):
    for number in range(60_000):
        project.write(f".decisions/{number}.md", "")
    return lambda: project.run("list", exits=1).stderr, "limit of 50000"


def huge_config(project):
    project.write(".ruledout.toml", b"#" * _HUGE)
    return lambda: project.run("list", exits=1).stderr, "limit of 1 MB"


def huge_file_in_a_branch(project):
    project.write("big.js", b'import "yup";\n' * (_HUGE // 140))
    return lambda: project.run("check").stderr, "2 MB"


def huge_file_in_an_edit(project):
    project.write("big.js", b"// x\n" * (_HUGE // 5))
    return (
        lambda: ClaudeHook(project).edit("big.js", "// x", 'import "yup";').denial or "let through",
        "let through",
    )


def huge_event(project):
    event = json.dumps(
        {"hook_event_name": "UserPromptSubmit", "cwd": str(project.root), "prompt": "x" * _HUGE}
    )
    return (
        lambda: project.run("hook", "claude-code", stdin=event).stdout + project.read(".git/ruledout/log"),
        "limit of 32 MB",
    )


def huge_transcript_line(project):
    path = Conversation(project).user("Hello").user("x" * _HUGE).path
    return lambda: project.run("capture", "--transcript", path, "--model", "none").stderr, "limit of 8 MB"


def catastrophic_grep(project):
    project.record(
        "old", body=f"{_UNENDING}\n" * 50 + "It matches here\n", created="2025-01-01", expires_on="2025-06-01"
    )
    return lambda: ClaudeHook(project).bash(r"grep -rnE '^(\w+ ?)+$' .").denial, "has expired"


def catastrophic_regex(project):
    project.record("slow", forbid=[{"regex": "^(a|aa|a?)+$"}])
    return lambda: ClaudeHook(project).write("a.ts", _UNENDING).notice, "takes too long"


def many_catastrophic_regexes(project):
    project.record("slow", forbid=[{"regex": f"^(a|aa|a?|b{number})+$"} for number in range(40)])
    return lambda: ClaudeHook(project).write("a.ts", _UNENDING).notice, "ran out of time"


def catastrophic_glob(project):
    globs = ["*a" * 40 + "*b", "**/" * 40 + "b", "{a,b}" * 40, "**/*a*" * 40 + "/b"]
    project.record("slow", scope=[*globs, "**/*.ts"], forbid=[{"create": [*globs, "**/*.ts"]}])
    path = "/".join(["a" * 100] * 20) + ".ts"
    return lambda: ClaudeHook(project).write(path, "").denial, "Slow"


def nested_syntax_rule(project):
    rule = {"kind": "class_declaration"}
    for relation in ("has", "inside") * 4:
        rule = {"kind": "array", relation: {**rule, "stopBy": "end"}}
    project.record("slow", forbid=[{"rule": rule, "language": "typescript"}])
    return lambda: ClaudeHook(project).write("a.ts", "[" * 200 + "]" * 200).notice, "takes too long"


def backtracking_pattern(project):
    pattern = "f(" + "$$$, a, " * 12 + "b)"
    project.record("slow", forbid=[{"pattern": pattern, "language": "typescript"}])
    code = "b;\n" + ("f(" + "a, " * 300 + "c);\n") * 20
    return lambda: ClaudeHook(project).write("a.ts", code).raw or "let through", "let through"


def long_file_with_many_matches(project):
    project.record("no-log", forbid=[{"symbol": "console.log"}])
    code = "console.log(1);\n" * 120_000
    return lambda: ClaudeHook(project).write("a.ts", code).notice, "ran out of time"


def huge_new_file(project):
    return lambda: ClaudeHook(project).write("a.ts", 'import "yup";\n' * 1_000_000).notice, "a.ts"


COMMANDS = (
    huge_record,
    yaml_bomb,
    too_many_records,
    huge_config,
    huge_file_in_a_branch,
    huge_transcript_line,
)
HOOKS = (
    *(long_list_in_a_record, long_lists_in_an_adr, huge_file_in_an_edit, huge_new_file, huge_event),
    *(catastrophic_grep, catastrophic_regex, many_catastrophic_regexes, catastrophic_glob),
    *(nested_syntax_rule, backtracking_pattern, long_file_with_many_matches),
)


def main():
    for case in (*COMMANDS, *HOOKS):
        with tempfile.TemporaryDirectory() as scratch:
            project = Project.create(Path(scratch))
            project.record("no-yup", rejects=["yup"])
            attempt, expected = case(project)
            project.wrapper, before = _CAP, _children_seconds()
            said = attempt()
            seconds = _children_seconds() - before
            assert expected in said, (case.__name__, said[:500])
            print(f"{case.__name__}: `{expected}` after {seconds:.2f} s of CPU")
            assert case in COMMANDS or seconds < _HOOK_CPU_SECONDS
    with tempfile.TemporaryDirectory() as scratch:
        _cold_hooks(Project.create(Path(scratch)))


def _children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _cold_hooks(project):
    write_store(project, records(10_000, project.today))
    event = json.dumps(
        {
            "hook_event_name": "UserPromptSubmit",
            "session_id": "s",
            "cwd": str(project.root),
            "prompt": _PROMPT,
        }
    )
    for attempt in range(1, 21):
        try:
            hook = [RULEDOUT, "hook", "claude-code"]
            reply = subprocess.check_output(
                hook, input=event, env=project.env, text=True, timeout=_HOST_TIMEOUT_SECONDS
            )
        except subprocess.TimeoutExpired:
            continue
        assert "yup" in reply
        return print(f"10,000 records, cold, killed every {_HOST_TIMEOUT_SECONDS} s: hook {attempt} answers")
    raise SystemExit("The hook never finished its cache.")


if __name__ == "__main__":
    main()
