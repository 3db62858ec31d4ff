"""What `init` chooses, writes and says."""

import json
import os

import pytest

from tests.setup.trees import clone_of, data, touched, tree, write_all

BLOCK = "<!-- ruledout:start -->"
needs_links = pytest.mark.skipif(os.name == "nt", reason="links need a privilege there")


def files_with_block(project):
    files = tree(project.root).items()
    return sorted(name for name, content in files if isinstance(content, bytes) and BLOCK.encode() in content)


def test_with_no_sign_of_an_agent_it_sets_up_claude_code_and_lists_each_file(project):
    done = project.run("init")
    written = sorted(name for name, content in tree(project.root).items() if content)
    assert written == [".claude/settings.json", ".decisions/.gitattributes", ".mcp.json", "AGENTS.md"]
    assert all(f"created  {name}" in done.stdout for name in written)
    assert done.stderr == ""
    for words in ("Capture is on", "secrets removed", "--no-capture"):
        assert words in done.stdout
    assert done.stdout.splitlines()[-1].startswith("Next: ruledout reject")
    assert project.git("check-attr", "eol", ".decisions/team/a.md").endswith("lf")
    assert (clone_of(project).root / ".decisions").is_dir()


def test_a_dry_run_names_the_same_files_and_a_second_run_changes_nothing(project):
    arguments = ("init", "--host", "all", "--lang", "es")
    planned = project.json(*arguments, "--dry-run")
    assert tree(project.root) == {}
    assert "Capture is off" in project.run("doctor").stdout
    assert project.json(*arguments)["files"] == planned["files"]
    assert project.read(".ruledout.toml") == 'lang = "es"\n'
    assert "Decisiones del equipo" in project.read("AGENTS.md")
    first = tree(project.root)
    assert project.json("init", cwd=".github")["files"] == []
    assert tree(project.root) == first
    project.run("sync", "--check")


def test_it_finds_the_hosts_of_the_repository_and_of_the_user(project):
    project.write(".cursor/rules/style.mdc", "Be brief.\n")
    project.write(".vscode/settings.json", "{}")
    (project.home / ".codex").mkdir()
    report = project.json("init")
    assert report["hosts"] == ["codex", "cursor"]
    assert "Hooks need review" in report["to_do"][0]
    assert not (project.root / ".claude").exists()
    assert project.json("init", "--user", "--dry-run")["hosts"] == ["codex"]
    teammates = clone_of(project).json("init")
    assert (teammates["files"], teammates["to_do"]) == ([], report["to_do"])


def test_hosts_are_named_in_any_case_and_wrong_ones_are_wrong_usage(project):
    report = project.json("init", "--host", "VSCode,windsurf")
    assert data(project, ".vscode/mcp.json")["servers"]["ruledout"]["args"] == ["mcp"]
    assert set(touched(report)) == {
        *(".decisions/.gitattributes", "AGENTS.md", ".vscode/mcp.json", ".devin/mcp_config.json"),
        ".github/hooks/ruledout.json",
    }
    assert "claude-code" in project.run("init", "--host", "emacs", exits=2).stderr
    project.run("init", "--host", "none", "--host", "codex", exits=2)


def test_no_hook_installs_the_server_alone_and_gives_no_consent(project):
    report = project.json("init", "--host", "all", "--no-hook")
    assert not any(b"ruledout hook" in content for content in tree(project.root).values() if content)
    assert "ruledout" in data(project, ".mcp.json")["mcpServers"]
    assert not report["capture"]


def test_capture_is_switched_without_setting_up_anything_else(project):
    assert project.json("init", "--host", "none")["capture"]
    before = tree(project.root)
    assert "Capture is off" in project.run("init", "--no-capture").stdout
    assert not project.json("init", "--host", "none")["capture"]
    assert "Capture is on" in project.run("init", "--capture").stdout
    assert tree(project.root) == before
    assert "Capture is off" in clone_of(project).run("doctor").stdout
    (project.root / "AGENTS.md").unlink()
    assert "AGENTS.md" in touched(project.json("init", "--no-capture"))


def test_a_whynot_store_keeps_capture_off_until_it_is_asked_for(project):
    project.write(
        ".decisions/0001-no-redis.md", "---\nid: 0001\ntitle: No Redis\ncreated: 2026-03-01\n---\nOps.\n"
    )
    assert "Capture is off" in project.run("init").stdout
    assert project.json("init", "--capture")["capture"]
    assert project.json("init")["capture"]


@pytest.mark.parametrize(
    ("files", "hosts", "expected"),
    [
        ({"AGENTS.md": "# Ours\n"}, "claude-code,codex,copilot", ["AGENTS.md"]),
        ({"CLAUDE.md": "# Ours\n"}, "claude-code,copilot,vscode", ["CLAUDE.md"]),
        ({"CLAUDE.md": "# Ours\n"}, "claude-code,codex", ["AGENTS.md", "CLAUDE.md"]),
        ({"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "# Ours\n"}, "claude-code,codex", ["AGENTS.md"]),
        ({"AGENTS.md": "a\n", "AGENTS.override.md": "b\n"}, "codex", ["AGENTS.override.md"]),
        ({".gemini/settings.json": '{"context": {"fileName": ["AGENTS.md"]}}'}, "gemini", ["AGENTS.md"]),
        ({".ruledout.toml": 'context_files = ["docs/agents.md"]\n'}, "all", ["docs/agents.md"]),
    ],
)
def test_the_block_goes_where_each_host_reads_and_no_further(project, files, hosts, expected):
    write_all(project, files)
    project.run("init", "--host", hosts)
    assert files_with_block(project) == expected
    assert (project.root / "CLAUDE.md").exists() == ("CLAUDE.md" in files)


def test_a_configured_claude_file_does_not_switch_off_the_agents_file(project):
    write_all(project, {".porque.json": "{}", "AGENTS.md": "# Ours\n"})
    before = tree(project.root)
    project.run("init")
    assert project.read("CLAUDE.md").startswith("@AGENTS.md\n")
    project.run("uninstall")
    assert tree(project.root) == before


@needs_links
def test_links_inside_the_repository_stay_links(project):
    write_all(
        project, {"AGENTS.md": "# Ours\n", ".mcp.json": '{"mcpServers": {}}\n', ".cursor/rules/a.mdc": "a"}
    )
    (project.root / "CLAUDE.md").symlink_to("AGENTS.md")
    (project.root / ".cursor/mcp.json").symlink_to("../.mcp.json")
    before = tree(project.root)
    project.run("init", "--host", "all")
    assert (project.root / "CLAUDE.md").is_symlink()
    assert project.read("AGENTS.md").count(BLOCK) == 1
    project.run("uninstall")
    assert tree(project.root) == before


@needs_links
@pytest.mark.parametrize("link", ["CLAUDE.md", ".claude", ".mcp.json", ".decisions"])
def test_a_link_that_leaves_the_repository_is_refused(project, link):
    outside = project.home / "elsewhere"
    outside.write_text("{}") if "." in link[1:] else outside.mkdir()
    (project.root / link).symlink_to(outside)
    before = tree(project.root), tree(project.home)
    assert "outside the repository" in project.run("init", "--host", "claude-code", exits=1).stderr
    assert (tree(project.root), tree(project.home)) == before


def test_copilots_own_server_file_is_not_switched_off_in_silence(project):
    project.write(".github/mcp.json", '{"mcpServers": {"db": {"command": "db"}}}\n')
    project.run("init", "--host", "copilot")
    assert list(data(project, ".github/mcp.json")["mcpServers"]) == ["db", "ruledout"]
    assert "Copilot ignores .github/mcp.json" in project.run("init", "--host", "claude-code").stderr
    project.run("uninstall")
    assert list(data(project, ".github/mcp.json")["mcpServers"]) == ["db"]


def test_it_warns_of_a_program_or_a_record_that_agents_could_not_reach(project):
    project.write(".decisions/torn.md", "---\ntitle: Torn\n")
    done = project.run("init", env={"PATH": str(project.home)})
    assert "not on PATH" in done.stderr
    assert "skipped .decisions/torn.md" in done.stderr


def test_it_ends_with_what_it_found_and_one_command(project):
    project.write(
        "docs/adr/0001-use-postgres.md", "# 1. Use Postgres\n\n## Status\n\nAccepted\n\n## Decision\n\nIt.\n"
    )
    project.write("AGENTS.md", "- Never use Redis.\n")
    project.commit('Revert "Move to Kafka"')
    alone = project.run("init", "--host", "none").stdout.splitlines()
    assert [line.split()[:2] for line in alone[-5:-2]] == [["1", "ADR"], ["1", "absolute"], ["1", "commit"]]
    assert alone[-1] == "Next: ruledout audit --adopt --keep"

    claude, codex = (project.run("init", "--host", host).stdout for host in ("claude-code", "codex"))
    assert "/mcp__ruledout__compile" in claude
    assert "ruledout compile --prompt" in codex
    assert claude.endswith("Or, with no model: ruledout audit --adopt --keep\n")


PREDECESSORS = {
    ".porque.json": '{"lang": "en"}',
    "CLAUDE.md": "# Shop\n\n<!-- porque:start -->\nOld list\n<!-- porque:end -->\n\nMore.\n",
    ".claude/settings.json": """{"hooks": {"Stop": [
  {"hooks": [{"type": "command", "command": "npx --yes porque-cli capture --hook --quiet", "timeout": 180}]},
  {"hooks": [{"type": "command", "command": "cd app && export A=1; B=2 porque capture --hook || true"}]},
  {"hooks": [{"type": "command", "command": "/home/porque/bin/notify"}]}
]}}""",
    ".mcp.json": """{"mcpServers": {
  "porque": {"command": "npx", "args": ["--yes", "porque-cli", "mcp"]},
  "decisions": {"command": "npx", "args": ["-y", "whynot@latest", "mcp"]},
  "db": {"command": "/home/whynot/db", "args": ["mcp"]}
}}""",
    ".codex/config.toml": '[mcp_servers.whynot]\ncommand = "node"\n\n# Ours\n[mcp_servers.db]\ncommand = "db"\n',
}


def test_whynot_and_porque_are_named_and_left_until_replace_swaps_them(project):
    write_all(project, PREDECESSORS)
    warnings = project.run("init").stderr
    assert "Porque is wired in too (.claude/settings.json, .mcp.json, CLAUDE.md)" in warnings
    assert "whynot is wired in too (.mcp.json, .codex/config.toml)" in warnings
    assert project.read("CLAUDE.md") == PREDECESSORS["CLAUDE.md"]
    project.run("doctor")

    assert project.run("init", "--replace").stderr == ""
    assert list(data(project, ".mcp.json")["mcpServers"]) == ["db", "ruledout"]
    stops = [
        group["hooks"][0]["command"] for group in data(project, ".claude/settings.json")["hooks"]["Stop"]
    ]
    assert [command.split()[0] for command in stops] == ["/home/porque/bin/notify", "ruledout"]
    assert "whynot" not in project.read(".codex/config.toml")
    assert "# Ours\n[mcp_servers.db]" in project.read(".codex/config.toml")
    claude = project.read("CLAUDE.md")
    assert claude.startswith(f"# Shop\n\n{BLOCK}")
    assert claude.endswith("<!-- ruledout:end -->\n\nMore.\n")


def test_replace_leaves_a_hook_that_also_runs_the_users_own_command(project):
    own = {"hooks": [{"type": "command", "command": "./notify.sh; porque capture --hook"}]}
    project.write(".claude/settings.json", json.dumps({"hooks": {"Stop": [own]}}))
    warnings = project.run("init", "--replace").stderr
    assert "Take Porque out by hand" in warnings
    assert "--replace" not in warnings
    assert own in data(project, ".claude/settings.json")["hooks"]["Stop"]


@needs_links
def test_the_users_install_follows_their_links_and_leaves_the_repository_alone(project):
    project.write(project.home / "dotfiles/claude.json", '{\n\t"model": "opus"\n}\n')
    (project.home / ".claude").mkdir()
    (project.home / ".claude/settings.json").symlink_to("../dotfiles/claude.json")
    project.extra_env["CODEX_HOME"] = str(project.home / "codex-home")
    before = tree(project.home)
    report = project.json("init", "--user", "--host", "all")
    assert {"~/dotfiles/claude.json", "~/.claude.json", "~/codex-home/hooks.json"} <= set(touched(report))
    assert "ruledout hook claude-code user" in project.read(project.home / ".claude/settings.json")
    assert tree(project.root) == {}
    project.run("uninstall", "--user")
    assert tree(project.home) == before


def test_the_home_folder_is_no_repository(project):
    assert "--user" in project.run("init", cwd=project.home, exits=1).stderr
    assert tree(project.home) == {}
    project.run("init", "--user", cwd=project.home)
    installed = tree(project.home)
    assert "--user" in project.run("uninstall", cwd=project.home, exits=1).stderr
    assert tree(project.home) == installed


def test_a_link_that_git_checked_out_as_a_plain_file_is_followed_and_stays_a_link(project):
    links = {".claude/CLAUDE.md": "../AGENTS.md", "GEMINI.md": "AGENTS.md"}
    write_all(project, {"AGENTS.md": "# Shop\n", **links})
    project.run("init", "--host", "claude-code,gemini")
    assert {name: project.read(name) for name in links} == links
    assert project.read("AGENTS.md").count(BLOCK) == 1


def test_uninstall_goes_by_what_init_did_and_not_by_todays_config_or_another_hosts_files(project):
    project.write(".geminiignore", "build/".encode("utf-16"))
    before = tree(project.root)
    config = project.write(".ruledout.toml", 'context_files = ["docs/agents.md"]\n')
    project.run("init", "--host", "codex")
    config.unlink()
    project.run("uninstall")
    assert tree(project.root) == before


@pytest.mark.parametrize(
    "sample", [f"```md\n{BLOCK}\nSo.\n<!-- ruledout:end -->\n```\n", "```\nnever closed\n"]
)
def test_code_samples_in_an_instruction_file_are_left_alone(project, sample):
    project.write("AGENTS.md", sample)
    project.run("init")
    assert project.read("AGENTS.md").startswith(f"{sample}\n{BLOCK}")
    assert project.json("init")["files"] == []
    project.run("uninstall")
    assert project.read("AGENTS.md") == sample


def test_a_hook_with_a_launcher_and_a_version_is_not_doubled(project):
    stop = [{"hooks": [{"type": "command", "command": "uvx ruledout@0.1.0 hook codex"}]}]
    project.write(".codex/hooks.json", json.dumps({"hooks": {"Stop": stop}}))
    project.run("init", "--host", "codex")
    assert data(project, ".codex/hooks.json")["hooks"]["Stop"] == stop


@pytest.mark.git
def test_the_git_hook_is_opt_in_and_uninstall_removes_it(project):
    hook = project.root / ".git/hooks/prepare-commit-msg"
    project.run("init", "--git-hook", "--dry-run")
    assert not hook.exists()
    assert ".git/hooks/prepare-commit-msg" in project.run("init", "--git-hook").stdout
    assert ".git/hooks/prepare-commit-msg" in project.run("uninstall", "--dry-run").stdout
    assert hook.exists()
    project.run("uninstall")
    assert not hook.exists()


@pytest.mark.git
def test_it_works_where_local_state_cannot_be_written(project):
    project.write(".git/ruledout", "not a folder")
    done = project.run("init")
    assert "cannot be written" in done.stderr
    assert "Capture is off" in done.stdout
    project.run("uninstall")
    assert tree(project.root) == {}
