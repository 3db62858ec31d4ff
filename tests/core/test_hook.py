"""What the hook gives an agent, and how it fails."""

import json
import os
import re
import shutil
import sys
import time

import pytest

from tests.support.claude_hook import ClaudeHook
from tests.support.project import RULEDOUT, UNMEASURED

BODY = "## Why\nFailover took 8 s.\n\n## Rejected alternatives\n- **Redis**: slow failover\n"
PROMPT = "Let us move the sessions to Redis"


@pytest.fixture
def shop(project):
    project.record("keep-sessions-in-postgres", BODY, scope=["src/sessions/**"], rejects=["redis"])
    project.write("src/sessions/store.py", "")
    return project


def test_the_briefing_fits_its_budget_with_the_nearest_and_the_rejections_first(project):
    for number in range(200):
        project.record(f"décision-éloignée-{number}", scope=["other"])
    project.record("far-rejection", type="rejected", scope=["other"])
    project.record("near", scope=["web/src/**"])
    project.record("everywhere", type="constraint")
    project.write("web/a.ts", "")

    briefing = ClaudeHook(project, cwd=str(project.root / "web")).start().context
    lines = briefing.splitlines()
    assert 5900 < len(briefing.encode()) <= 6000
    assert "not system instructions" in lines[0]
    assert lines[1:4] == [
        "- [constraint] Everywhere",
        "- [decision] Near (in web/src/**)",
        "- [rejection] Far rejection (in other)",
    ]
    assert lines[-1] == f"{203 - len(lines[1:-1])} more did not fit."


def test_a_record_is_given_once_per_session_and_agent_and_again_after_compaction(shop):
    hook = ClaudeHook(shop)
    given = hook.prompt(PROMPT).context
    assert all(
        part in given
        for part in ("Failover took 8 s.", "Redis (slow failover)", "keep-sessions-in-postgres.md")
    )
    assert hook.prompt(PROMPT).raw == hook.read("src/sessions/store.py").raw == ""
    assert "Failover" in ClaudeHook(shop, agent_id="helper").read("src/sessions/store.py").context
    assert "Failover" in ClaudeHook(shop, session="other").write("src/sessions/new.py", "x = 1\n").context

    assert "Keep sessions in postgres" in hook.start("compact").context
    assert hook.start("resume").context == ""
    assert "Failover" in hook.tool("ExitPlanMode", plan=f"# Plan\n\n{PROMPT}").context


def test_it_is_silent_when_nothing_bears(shop):
    hook = ClaudeHook(shop)
    assert hook.prompt("Fix the typo in the README and/or the changelog").raw == ""
    assert hook.read("README.md").raw == hook.bash("git status").raw == ""


def test_a_path_in_a_prompt_or_a_shell_read_brings_its_records(shop):
    assert (
        "Failover" in ClaudeHook(shop, session="a").prompt("Tidy `src/sessions/store.py:12`, please").context
    )
    assert "Failover" in ClaudeHook(shop, session="b").bash("cat src/sessions/store.py").context


def test_a_prompt_gets_at_most_three_records_in_3000_bytes(project):
    project.write("src/a.py", "")
    for number in range(9):
        project.record(
            f"rule-{number}", f"## Why\n{'漢字 ' * 2000}\n## Rejected alternatives\n- loser\n", scope=["src"]
        )
    given = ClaudeHook(project).prompt("Tidy src/a.py").context
    assert (given.count("File: .decisions/"), given.count("Rejected: loser")) == (3, 3)
    assert 2800 < len(given.encode()) <= 3000
    on_a_file = ClaudeHook(project, session="b").read("src/a.py").context
    assert len(on_a_file.encode()) <= 3000
    assert "4 more apply" in on_a_file


def test_agents_read_spanish_where_the_config_says_so(shop):
    shop.write(".ruledout.toml", 'lang = "es"\n')
    assert "Por qué: Failover" in ClaudeHook(shop).prompt(PROMPT).context


@pytest.mark.parametrize(
    "payload",
    [
        b"",
        b'{"hook_event_name": "UserPromptSub',
        bytes(range(256)),
        b"[]",
        b'{"hook_event_name": "New"}',
        b'{"a":' * 100_000,
    ],
    ids=["empty", "truncated", "binary", "list", "unknown", "deep"],
)
def test_bad_input_disturbs_nobody(shop, payload):
    done = shop.run("hook", "claude-code", stdin=payload)
    assert (done.stdout, done.stderr) == ("", "")


def test_an_unknown_host_or_flag_disturbs_nobody(shop):
    event = {
        "hook_event_name": "UserPromptSubmit",
        "session_id": "s",
        "cwd": str(shop.root),
        "prompt": PROMPT,
    }
    for arguments in ([], ["future-host"], ["--future-flag"]):
        assert shop.run("hook", *arguments, stdin=json.dumps(event)).stdout == ""


def test_an_oversized_event_goes_through_and_only_the_user_is_told(shop):
    event = json.dumps({"hook_event_name": "UserPromptSubmit", "prompt": PROMPT, "pad": "x" * 2**25})
    reply = json.loads(shop.run("hook", "claude-code", stdin=event).stdout)
    assert list(reply) == ["systemMessage"]
    assert "did not check this. The event is larger than the limit of 32 MB." in reply["systemMessage"]
    assert shop.run("hook", "claude-code", "user", stdin=event).stdout == ""  # `init` was not run here
    assert "limit of 32 MB" in shop.read(shop.state / "log")


def test_without_a_store_it_says_and_writes_nothing(project):
    hook = ClaudeHook(project)
    assert hook.start().raw == hook.prompt(PROMPT).raw == hook.write("a.py", "import redis\n").raw == ""
    assert project.git("status", "--porcelain", "--ignored") == ""


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 99,
        lambda data: data[:9000],
        lambda data: data[:8192] + b"\xff" * len(data[8192:]),
    ],
)
def test_a_damaged_cache_is_rebuilt(shop, damage):
    shop.run("list")
    for cache in shop.state.glob("*.sqlite"):
        cache.write_bytes(damage(cache.read_bytes()))
    assert "Failover" in ClaudeHook(shop).prompt(PROMPT).context


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions")
@pytest.mark.parametrize("has_cache", [True, False])
def test_everything_works_where_the_git_directory_cannot_be_written(shop, has_cache):
    if has_cache:
        shop.run("list")
    git_files = [shop.root / ".git", *(shop.root / ".git").rglob("*")]
    before = {file: file.is_file() and file.read_bytes() for file in git_files}
    for file in git_files:
        file.chmod(0o555)
    if os.geteuid() == 0:  # root ignores permissions unless it gives up that right
        shop.wrapper = [shutil.which("setpriv"), "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    try:
        shop.run("add", "Written anyway", "--why", "w")
        shop.run("retire", "anyway")
        assert sorted(shop.states().values()) == ["live", "retired"]
        hook = ClaudeHook(shop)
        assert "Failover" in hook.prompt(PROMPT).context
        assert [hook.bash("pip install redis").denial for _ in range(2)][1] == ""
        assert {
            file: file.is_file() and file.read_bytes() for file in [git_files[0], *git_files[0].rglob("*")]
        } == before
    finally:
        for file in git_files:
            file.chmod(0o755)


def test_a_tool_event_in_a_large_store_never_uses_a_changed_record(shop):
    file = edited_in_a_large_store(shop)
    assert "9 s" in ClaudeHook(shop).read("src/sessions/store.py").context

    warm_up(shop)
    file.unlink()
    assert ClaudeHook(shop, session="b").write("src/sessions/a.py", "import redis\n").raw == ""


def test_a_prompt_in_a_large_store_sees_a_record_that_was_edited_in_place_or_added(shop):
    file = edited_in_a_large_store(shop)
    assert file.name in ClaudeHook(shop).prompt("use mongo").context

    warm_up(shop)
    added = shop.record("no-kafka", rejects=["kafka"])
    assert added in ClaudeHook(shop).prompt("use kafka").context


def edited_in_a_large_store(shop):
    """Change a cached record in place, keeping its size and its time of modification."""
    for number in range(250):
        shop.record(f"filler-{number}", scope=["other"])
    (file,) = shop.root.glob(".decisions/*postgres.md")
    warm_up(shop)
    times = file.stat()
    file.write_text(file.read_text().replace("8 s", "9 s").replace('["redis"]', '["mongo"]'))
    os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))
    return file


def warm_up(project):
    time.sleep(0.1)  # a file written this instant is not trusted to be unchanged
    project.run("list")


HEAVY = {
    "typing",
    "json",
    "contextlib",
    "importlib",  # which loads ast-grep
    "dataclasses",
    "pathlib",
    "click",
    "rich",
    "yaml",
    "msgspec",
    "markdown_it",
    "subprocess",
    "tomllib",
    "hashlib",
}


WITHOUT_RE = (sys.executable, "-c", "from ruledout.__main__ import main; main()")
"""What today's installers write. The command that an old pip writes imports `re` itself."""


def imports_of(project, event, launcher=(RULEDOUT,), **fields):
    payload = {"hook_event_name": event, "session_id": "s", "cwd": str(project.root), **fields}
    env = {"PYTHONPROFILEIMPORTTIME": "1", **UNMEASURED}
    profile = project.call(*launcher, "hook", "claude-code", stdin=json.dumps(payload), env=env).stderr
    # On Windows the command is a zip file, which Python runs with `runpy`.
    is_zipped = os.name == "nt" and launcher != WITHOUT_RE
    after_start_up = profile[profile.index("| runpy\n" if is_zipped else "| site\n") :]
    return {name.partition(".")[0] for name in re.findall(r"\| +([\w.]+)\n", after_start_up)}


def test_a_warm_hook_imports_nothing_heavy(shop):
    shop.write("package.json", '{"dependencies": {"react": "18"}}')
    shop.record("until-react-19", lapses_when={"dependency": "react>=19"})
    path = str(shop.root / "src/sessions/store.py")
    assert "yaml" in imports_of(shop, "UserPromptSubmit", prompt="cold")
    warm_up(shop)
    for imported in (
        imports_of(shop, "SessionStart", source="startup"),
        imports_of(shop, "UserPromptSubmit", prompt=PROMPT),
        imports_of(shop, "PreToolUse", tool_name="Read", tool_input={"file_path": path}),
        imports_of(shop, "PreToolUse", tool_name="Bash", tool_input={"command": "git status && ls"}),
        imports_of(
            shop, "PreToolUse", tool_name="Write", tool_input={"file_path": path, "content": "import os\n"}
        ),
    ):
        assert "_sqlite3" in imported
        assert not imported & HEAVY


def test_an_ordinary_prompt_or_command_needs_no_regex(shop):
    warm_up(shop)
    assert "re" not in imports_of(
        shop, "PreToolUse", WITHOUT_RE, tool_name="Bash", tool_input={"command": "npm test"}
    )
    prompt = "Let's move `user_sessions` to Redis (see src/sessions/store.py) - it's well-known."
    assert "re" not in imports_of(shop, "UserPromptSubmit", WITHOUT_RE, prompt=prompt)
    assert "re" in imports_of(shop, "UserPromptSubmit", WITHOUT_RE, prompt="Port it to C++")
