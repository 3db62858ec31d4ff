"""An expired record's file still says that it is live, so an agent must not see it by accident."""

import pytest

from tests.guard.batch import denials, denied_commands
from tests.support.claude_hook import ClaudeHook

OLD = ".decisions/2020-01-01-never-use-websockets.md"
LIVE = ".decisions/2026-03-02-use-zod.md"


@pytest.fixture(autouse=True)
def records(project):
    project.record("never-use-websockets", "## Why\nThe proxy drops them.\n", created="2020-01-01")
    project.record("use-zod", "## Why\nInference.\n")
    project.write("src/a.ts", "// proxy\n")


def test_the_refusal_gives_nothing_away(project):
    agent = ClaudeHook(project)
    denial = agent.read(OLD).denial
    assert "expired" in denial
    assert "--exclude-dir=.decisions" in denial
    assert not any(part in denial.lower() for part in ("websocket", "2020", "proxy"))
    assert agent.read(OLD).denial == denial
    assert agent.read(LIVE).denial == ""
    project.run("renew", "websockets")
    assert agent.read(OLD).denial == ""


def test_commands_are_refused_only_if_they_would_print_it(project):
    refused = [
        f"cat {OLD}",
        "head -n 20 .decisions/*.md",
        "cd .decisions && sed -n 1,20p *web*",
        'for f in .decisions/*.md; do echo "== $f"; cat "$f"; done',
        "find .decisions -name '*.md' -exec cat {} +",
        "ls .decisions/*.md | xargs cat",
        "cat $(ls .decisions/*.md)",
        "for f in $(find .decisions -name '*.md'); do head $f; done",
        'find .decisions -type f | while read -r f; do cat "$f"; done',
        f"git --no-pager log -p -- {OLD}",
        f"git blame {OLD}",
        "cat .decisions/* | grep proxy",
        "grep -rn proxy .",
        "grep -ri 'nothing\\|PROXY' .decisions | head",
        "git grep proxy",
        "git grep proxy HEAD",
        "git ls-files .decisions | xargs cat",
        "git ls-files -z | xargs -0 grep proxy",
        "cat .decisions/{2020,2021}-*",
        "rg --no-ignore proxy .decisions",
        "rg -g '*.md' proxy .decisions",
        f"rg proxy {OLD}",
        f"git show HEAD:{OLD}",
        f"bash -c 'cat < {OLD}'",
        "ruledout show websockets",
        "ruledout edit --scope src --json websockets",
        "ruledout list --all",
        "ruledout stale --json | jq .",
        "ruledout why --all proxy",
        "ruledout review",
        "ruledout stats --all",
        "ruledout report -o -",
    ]
    allowed = [
        f"cat {LIVE}",
        "cat .decisions/2026-*.md",
        "cat */*.md",
        "ls -la .decisions",
        f"wc -l {OLD}",
        f"git add {OLD}",
        f"cat {OLD} > /tmp/copy.md",
        "cat .decisions/* | grep Inference",
        "find .decisions -name '*zod*' -exec cat {} +",
        "wc -l $(ls .decisions/*.md)",
        "ls .decisions/*.md; cat $(ls src/*.ts)",
        "ls .decisions/*.md; cat $(find src -name '*.ts')",
        'find .decisions -type f | while read f; do echo "$f"; done',
        f"git log --oneline -- {OLD}",
        f"git show --stat HEAD -- {OLD}",
        "git show HEAD:.decisions",
        "grep -rn proxy src",
        "grep -rn Inference .",
        "grep -rn 'nothing|proxy' .",
        "grep -rl proxy .",
        "grep -r proxy . | wc -l",
        "grep -r proxy . | grep -v .decisions",
        "grep -r proxy . --include='*.ts'",
        "grep -r proxy . --exclude-dir=.decisions",
        "grep -r proxy *",
        "git log | grep proxy",
        "git log | rg --hidden --no-ignore proxy",
        "git grep proxy -- src",
        "git grep proxy HEAD src",
        "git ls-files src | xargs cat",
        "git ls-files | xargs wc -l",
        "cat .decisions/{2026,2027}-*",
        "rg proxy",
        "rg --hidden proxy",
        "rg proxy .decisions",
        "rg -uu -t ts proxy",
        "grep -rE '(a+)+$(' .",
        "ruledout show zod",
        "ruledout show nothing",
        "ruledout list",
        "ruledout report",
        "ruledout why proxy",
        "ruledout why --all inference",
        "ruledout stale --format md > stale.md",
    ]
    assert denied_commands(project, refused + allowed) == refused
    assert denied_commands(project, ["cat *.md", "cat *zod*"], cwd=".decisions") == ["cat *.md"]


def test_a_search_tool_is_refused_only_where_the_ignore_file_does_not_reach(project):
    project.write(".ruledout.toml", 'sources = ["team/records"]\n')
    project.record("no-polling", "## Why\nBattery.\n", folder="team/records", created="2020-01-01")
    searches = [("proxy", ""), ("proxy", ".decisions"), ("battery", ""), ("proxy", OLD), ("Battery", "team")]
    calls = [
        (project.root, "Grep", {"pattern": pattern, "path": path, "output_mode": "content"})
        for pattern, path in searches
    ]
    assert [bool(denial) for denial in denials(project, calls)] == [False, False, False, True, True]
    agent = ClaudeHook(project)
    globbed = (
        agent.tool("Grep", pattern="proxy", glob=glob, output_mode="content")
        for glob in ("*.md", "*.{ts,js}")
    )
    assert [bool(reply.denial) for reply in globbed] == [True, False]


@pytest.mark.parametrize("prompt", [f"Summarise @{OLD}", 'Is "never use WebSockets" still right?'])
def test_the_user_can_ask_for_a_record(project, prompt):
    ClaudeHook(project).prompt(prompt)
    assert ClaudeHook(project, agent_id="helper").read(OLD).denial == ""
    assert ClaudeHook(project, session="another").read(OLD).denial


def test_the_user_can_ask_for_a_command(project):
    agent = ClaudeHook(project)
    agent.prompt("Run `ruledout stale`, please. Do we use websockets?")
    assert agent.bash("ruledout stale").denial == ""
    assert agent.bash("ruledout list --all").denial
    assert agent.read(OLD).denial


def test_printing_a_file_brings_up_its_records(project):
    project.record("keep-handlers-thin", scope=["src/**"])
    assert ClaudeHook(project).bash("ls src | head").context == ""
    assert "Keep handlers thin" in ClaudeHook(project).bash("cd src && sed -n '1,9p' a.ts").context
