"""Pause, block and off, as an agent and its user meet them."""

import json

from tests.guard.batch import denials, denied_commands
from tests.support.claude_hook import ClaudeHook

YUP = 'import * as yup from "yup";\n'
WHY = "## Why\nWeaker type inference.\n"


def ledger(project):
    rows = (line.split("\t") for line in project.read(project.state / "ledger.tsv").splitlines())
    return [(kind, subject) for _, kind, subject, _ in rows if kind in ("stopped", "pushed_through")]


def writes(project, files):
    calls = [(project.root, "Write", {"file_path": str(project.root / p), "content": t}) for p, t in files]
    return denials(project, calls)


def test_a_pause_explains_itself_once_and_the_user_hears_of_the_second_try(project):
    record = project.record("use-zod", WHY, rejects=["yup"])
    agent = ClaudeHook(project)

    denial = agent.write("src/a.ts", "// forms\n" + YUP).denial
    for part in (
        "Use zod",
        "Weaker type inference.",
        f".decisions/{record}.md",
        f"src/a.ts:2 `{YUP.strip()}`",
    ):
        assert part in denial
    assert denial.endswith(f"\nDecision-Exception: {record} <reason>")

    second = agent.write("src/a.ts", YUP)
    assert second.denial == ""
    assert 'went ahead with yup (src/a.ts), against "Use zod"' in second.notice
    assert agent.write("src/a.ts", YUP).notice == ""
    assert ledger(project) == [("stopped", record), ("pushed_through", record)]

    assert agent.write("src/b.ts", YUP).denial
    assert ClaudeHook(project, agent_id="helper").write("src/a.ts", YUP).denial


def test_a_doubled_hook_does_not_use_up_the_pause(project):
    record = project.record("use-zod", rejects=["yup"])
    call = {"tool_name": "Bash", "tool_input": {"command": "npm i yup"}, "tool_use_id": "same"}
    first, second = (ClaudeHook(project).send("PreToolUse", **call) for _ in range(2))
    assert "`npm i yup`" in first.denial
    assert (second.denial, second.notice) == (first.denial, "")
    assert ledger(project) == [("stopped", record)]


def test_a_block_holds_until_the_record_is_superseded(project):
    record = project.record("use-zod", rejects=["yup"], enforce="block")
    agent = ClaudeHook(project)
    assert "blocked" in agent.write("a.ts", YUP).denial
    assert f"--supersedes {record}" in agent.write("a.ts", YUP).denial
    project.run("add", "Allow yup", "--why", "It caught up", "--supersedes", record)
    assert agent.write("a.ts", YUP).denial == ""


def test_off_only_informs(project):
    project.record("use-zod", WHY, rejects=["yup"], enforce="off")
    reply = ClaudeHook(project).bash("npm i yup")
    assert reply.denial == ""
    assert "Weaker type inference." in reply.context


def test_only_live_records_enforce(project):
    project.record("live", rejects=["a-one"])
    project.record("expired", rejects=["a-two"], created="2020-01-01", expires_on="2020-06-01")
    project.record("retired", rejects=["a-three"], status="retired")
    project.record("proposed", rejects=["a-four"], status="proposed")
    commands = [f"npm i a-{number}" for number in ("one", "two", "three", "four")]
    assert denied_commands(project, commands) == ["npm i a-one"]


def test_the_denial_follows_the_configured_language(project):
    project.write(".ruledout.toml", 'lang = "es"\n')
    record = project.record("usar-zod", rejects=["yup"])
    denial = ClaudeHook(project).bash("npm i yup").denial
    assert denial.startswith("ruledout pausó")
    assert f"Decision-Exception: {record} <motivo>" in denial


def test_a_listed_alternative_pauses_only_on_that_very_package(project):
    options = ("Redis", "Use Moment.js or Luxon (too large)", "Events", "Threading", "A queue of our own")
    body = WHY + "## Rejected alternatives\n" + "".join(f"- **{option}**: no\n" for option in options)
    project.record("keep-it-small", body, enforce="block")
    stopped = ["npm i redis", "npm i moment", "npm i luxon"]
    passed = ["npm i ioredis", "npm i events", "npm i queue", "echo 'import threading' > a.py"]
    assert denied_commands(project, stopped + passed) == stopped
    agent = ClaudeHook(project)
    assert [bool(agent.bash("npm i redis").denial) for _ in range(2)] == [True, False]


def test_the_client_that_a_record_chooses_is_not_an_alias_of_the_one_it_rejects(project):
    project.run("reject", "redis", "--use", "ioredis", "--why", "Cluster support")
    project.record("do-not-use-mongoose-or-any-other-client", rejects=["MongoDB"])
    assert denied_commands(project, ["npm i ioredis", "npm i redis", "npm i mongoose"]) == [
        "npm i redis",
        "npm i mongoose",
    ]


def test_a_manifest_counts_for_the_scope_that_it_serves(project):
    project.record("use-zod", rejects=["yup"], scope=["services/api/src/**"])
    manifest = '{"dependencies": {"yup": "1"}}'
    places = [(f"{folder}package.json", manifest) for folder in ("", "services/api/", "web/")]
    assert [bool(denial) for denial in writes(project, places)] == [True, True, False]
    project.write("services/api/package.json", "{}")
    project.record("no-joi", rejects=["joi"], scope=["services/api/src/**"])
    commands = ["npm i joi", "cd services/api/src && npm i joi", "npm i joi --prefix services/api"]
    assert denied_commands(project, commands) == commands[1:]


def test_a_forbidden_pattern_stops_only_a_further_match(project):
    forbid = [
        {"pattern": "parseFloat($$$)", "language": "typescript"},
        {"pattern": "fmt.Println($$$)", "language": "go"},
        {"pattern": "fmt.Print($A)", "language": "go"},
        {"pattern": "eval(", "language": "python"},
    ]
    project.record("money-in-cents", forbid=forbid, scope=["src/**"])
    project.write("src/old.ts", "const a = parseFloat(x);\n")
    stopped = [
        ("src/old.ts", "const a = parseFloat(x);\nconst b = parseFloat(y);\n"),
        ("src/View.tsx", "export const V = () => <b>{parseFloat(x)}</b>;\n"),
        ("src/a.go", 'package a\nfunc f() { fmt.Println("a", 1) }\n'),
        ("src/b.go", 'package a\nfunc f() { fmt.Print("a") }\n'),
    ]
    passed = [
        ("src/old.ts", "const renamed = parseFloat(other);\n"),
        ("src/new.ts", '// parseFloat(x)\nconst s = "parseFloat(x)";\n'),
        ("docs/a.ts", "parseFloat(x);\n"),
        ("src/a.py", "parseFloat(x)\neval(x)\n"),
    ]
    found = writes(project, stopped + passed)
    assert [bool(denial) for denial in found] == [True] * 4 + [False] * 4
    assert "src/old.ts:2 `const b = parseFloat(y);`" in found[0]


def test_what_only_moves_within_one_change_is_not_introduced(project):
    project.record("use-zod", rejects=["yup"])
    schema = "export const a = yup.string();\nexport const b = yup.number();\nexport const c = yup.date();\n"
    project.write("old.ts", YUP + schema + "export const d = yup.mixed();\n")
    project.write("package.json", '{"dependencies": {"yup": "1"}}')

    def put(path, text):
        return f"cat > {path} <<'EOF'\n{text}\nEOF\n"

    web = put("web/package.json", '{"dependencies": {"yup": "1"}}')
    moves = [
        put("new.ts", YUP) + "rm -f old.ts",
        put("new.ts", YUP + schema) + put("old.ts", YUP + "export const d = yup.mixed();"),
        put("package.json", "{}") + web,
    ]
    growth = [put("a.ts", YUP) + put("b.ts", YUP) + "rm old.ts", web + "rm old.ts", web]
    assert denied_commands(project, moves + growth) == growth


def test_people_decide_which_records_are_in_force(project):
    blocking = f".decisions/{project.record('use-zod', rejects=['yup'], enforce='block')}.md"
    plain = f".decisions/{project.record('use-tabs')}.md"
    paused = [
        "ruledout retire zod",
        "ruledout edit --enforce off zod",
        "cd .decisions && uvx ruledout@latest renew tabs --days 30",
        "python -m ruledout --root . accept x",
        "ruledout compile --model none --yes",
        "yes | ruledout compile tabs",
        "ruledout add 'Allow yup' --why x --supersedes=zod",
        f"rm {blocking}",
        "git rm -r .decisions",
        "mv .decisions/*zod* /tmp/",
        f"sed -i.bak 's/block/off/' {blocking}",
        f"echo x >> {blocking}",
        "printf -- '---\\nsupersedes: [2026-03-02-use-zod]\\n---\\n' > .decisions/new.md",
    ]
    passed = [
        "ruledout retire --help",
        "ruledout compile --dry-run",
        "ruledout compile --prompt",
        "ruledout add 'We renew certificates' --why retire",
        "echo ruledout retire zod",
        "cd /elsewhere && ruledout retire zod",
        f"rm {plain}",
        f"cat {blocking}",
        f"cp {blocking} /tmp/",
        "mv notes.txt .decisions/",
        "git add .decisions",
    ]
    assert denied_commands(project, paused + passed) == paused

    agent = ClaudeHook(project)
    assert blocking in agent.edit(blocking, "block", "off").denial
    second = agent.edit(blocking, "block", "off")
    assert (second.denial, blocking in second.notice) == ("", True)
    assert agent.edit(plain, "measured", "timed").denial == ""


def test_a_call_that_cannot_introduce_anything_loads_no_parser(project):
    project.record("use-zod", rejects=["yup"])
    agent = ClaudeHook(project)
    agent.start()
    script = (
        "import os, sys\nfrom ruledout.__main__ import main\nos._exit = lambda code: None\n"
        "sys.argv[1:] = ['hook', 'claude-code']\nmain()\nprint(*sys.modules)"
    )

    def imported(tool, arguments):
        payload = {
            **agent.shared,
            "hook_event_name": "PreToolUse",
            "tool_name": tool,
            "tool_input": arguments,
        }
        return set(project.python("-c", script, stdin=json.dumps(payload)).stdout.split())

    file = str(project.root / "a.ts")
    agent.prompt("hello")
    heavy = {
        "ast_grep_py.ast_grep_py",
        "ruledout.guard.engine",
        "ruledout.shell.parser",
        "ruledout.hook.verdict",
    }
    assert not heavy & imported("Bash", {"command": "npm install zod && npm test | tail"})
    assert not heavy & imported("Write", {"file_path": file, "content": "import z from 'zod'"})
    assert "ast_grep_py.ast_grep_py" in imported("Write", {"file_path": file, "content": "// not yup"})
