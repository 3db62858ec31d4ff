"""A settings file is never mangled: not by `init`, not by `uninstall`, not by a kill or a full disk."""

import json
import os
import tomllib

import pytest

from tests.setup.trees import clone_of, data, touched, tree, write_all

THEIRS = {
    ".claude/settings.json": """{
    "permissions": { "allow": ["Bash(ls:*)"], "deny": [] },
    "env": {"CITY": "Málaga 東京 \\u00e9", "RATE": 1.50, "URL": "http://localhost//x"},
    "hooks": {
        "Stop": [
            {"hooks": [{"type": "command", "command": "notify"}]}
        ],
        "PreToolUse": [ ]
    }
}
""",
    ".mcp.json": '{"mcpServers":{}}',
    ".codex/hooks.json": "",
    ".codex/config.toml": "# Ours\nmodel = \"x\"  # why\n\n[mcp_servers.db]\ncommand = 'db'\n# the end\n",
    ".gemini/settings.json": '// Team settings\n{\n\t"theme": "dark" /* not light */ // really\n}\n',
    ".cursor/hooks.json": '{\n  "version": 1,\n  "hooks": {\n  }\n}\n',
    ".vscode/mcp.json": '{\n  "servers": {\n    // none yet\n  },\n  "inputs": [],\n}\n',
    ".ruledout.toml": "lang = 'en' # ours\n[lifetimes]\nrejected = 30\n",
    ".decisions/.gitattributes": "*.png binary\n",
    "AGENTS.md": "# Shop\n\n\n",
    "GEMINI.md": "\n",
}
SAVED_AS = {
    "as it is": lambda text: text,
    "by Notepad": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "with no final line end": lambda text: text.rstrip("\n"),
}


def holds_in_order(text, original):
    rest = iter(text)
    return all(character in rest for character in original if not character.isspace())


@pytest.mark.parametrize("saved", SAVED_AS)
def test_init_only_adds_and_uninstall_gives_every_byte_back(project, saved):
    files = {path: SAVED_AS[saved](text) for path, text in THEIRS.items()}
    write_all(project, files)
    (project.root / ".github/hooks").mkdir(parents=True)
    (project.root / ".mcp.json").chmod(0o600)
    before = tree(project.root)
    project.run("init", "--host", "codex", "--no-hook")
    project.run("init", "--host", "all", "--lang", "es")

    for path, original in files.items():
        assert path == ".ruledout.toml" or holds_in_order(project.read(path), original.lstrip("\ufeff")), path
        if "\r\n" in original:
            assert "\n" not in project.read(path).replace("\r\n", ""), path
    assert project.read(".codex/config.toml").startswith(files[".codex/config.toml"])
    claude = data(project, ".claude/settings.json")
    assert claude["permissions"]["allow"] == ["Bash(ls:*)", "mcp__ruledout"]
    assert len(claude["hooks"]["Stop"]) == 2
    assert list(tomllib.loads(project.read(".codex/config.toml").lstrip("\ufeff"))["mcp_servers"]) == [
        "db",
        "ruledout",
    ]
    assert os.name == "nt" or (project.root / ".mcp.json").stat().st_mode & 0o777 == 0o600
    assert project.json("init", "--host", "all", "--lang", "es")["files"] == []
    assert "Decisiones" in project.read("AGENTS.md")

    project.run("uninstall")
    assert tree(project.root) == before


def test_new_entries_are_laid_out_like_their_neighbours(project):
    project.write(".mcp.json", '{\n\t"mcpServers": {\n\t\t"db": {"command": "db"} \n\t}\n}')
    project.write(".vscode/mcp.json", '{"servers": {"db": {},},}')
    project.run("init", "--host", "claude-code,vscode")
    assert '{"command": "db"},\n\t\t"ruledout": {\n\t\t\t"command": "ruledout",\n' in project.read(
        ".mcp.json"
    )
    assert project.read(".vscode/mcp.json") == (
        '{"servers": {"db": {}, "ruledout": {"command": "ruledout", "args": ["mcp"], "type": "stdio"},},}'
    )


@pytest.mark.parametrize(
    ("path", "content", "cause"),
    [
        (".claude/settings.json", '{"model": "opus",}', "a trailing comma"),
        (".claude/settings.json", "{\n// Claude Code reads no comments\n}", "line 2, column 1 (a comment"),
        (".claude/settings.json", '{"hooks": {"Stop": {}}}', "`hooks.Stop` must be a list"),
        (".claude/settings.json", '{"permissions": null}', "`permissions` must be an object"),
        (".mcp.json", "[]", "one object"),
        (".mcp.json", '{"a":' * 100_000, "nested too deeply"),
        (".vscode/mcp.json", '{"servers": {,}}', "line 1"),
        (".gemini/settings.json", "{}".encode("utf-16"), "UTF-8"),
        (".codex/config.toml", "model = \n", "line 1"),
        (".codex/config.toml", "[[mcp_servers]]\n", "must be a table"),
        (".cursor", "a file", "must be a folder"),
        ("AGENTS.md", "<!-- ruledout:start -->\nMine.\n", "ruledout:end"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_one_bad_file_is_named_and_nothing_at_all_is_written(project, path, content, cause):
    project.write(path, content)
    before = tree(project.root)
    message = project.run("init", "--host", "all", exits=1).stderr
    assert path in message.replace(os.sep, "/")
    assert cause in message
    assert tree(project.root) == before


def test_a_broken_file_of_another_host_is_left_alone(project):
    project.write(".cursor/mcp.json", "{broken")
    project.run("init", "--host", "codex")
    project.run("uninstall")
    assert tree(project.root) == {".cursor": None, ".cursor/mcp.json": b"{broken"}


def test_uninstall_refuses_a_file_that_has_since_been_broken_and_can_be_run_again(project):
    project.run("init")
    sound = project.read(".mcp.json")
    for broken in (sound + "}", sound.encode("utf-16")):
        project.write(".mcp.json", broken)
        before = tree(project.root)
        assert ".mcp.json" in project.run("uninstall", exits=1).stderr
        assert tree(project.root) == before
    project.write(".mcp.json", sound)
    project.run("uninstall")
    assert tree(project.root) == {}


def test_edits_made_since_init_survive_and_so_do_the_records(project):
    project.run("init", "--host", "claude-code,codex,cursor", "--lang", "es")
    record = project.record("no-redis")
    claude, cursor = data(project, ".claude/settings.json"), data(project, ".cursor/hooks.json")
    claude["hooks"]["Stop"][0]["hooks"].append({"type": "command", "command": "notify"})
    claude["hooks"]["PreToolUse"][0]["hooks"][0]["timeout"] = 60
    claude["permissions"]["allow"].append("Read")
    cursor["hooks"]["stop"].insert(0, {"command": "notify"})
    project.write(".claude/settings.json", json.dumps(claude, indent=4))
    project.write(".cursor/hooks.json", json.dumps(cursor))
    additions = {
        "AGENTS.md": "Be brief.\n",
        ".ruledout.toml": "index = false\n",
        ".codex/config.toml": '\n[mcp_servers.ruledout.env]\nA = "b"\n\n# Mine\n[tui]\nanimations = false\n',
    }
    write_all(project, {path: project.read(path) + text for path, text in additions.items()})
    assert project.json("init")["files"] == []

    project.run("uninstall")
    stop = [{"hooks": [{"type": "command", "command": "notify"}]}]
    expected = {"hooks": {"Stop": stop}, "permissions": {"allow": ["Read"]}}
    assert project.read(".claude/settings.json") == json.dumps(expected, indent=4)
    assert project.read(".cursor/hooks.json") == '{"version": 1, "hooks": {"stop": [{"command": "notify"}]}}'
    assert project.read(".codex/config.toml").lstrip() == "# Mine\n[tui]\nanimations = false\n"
    assert (project.read("AGENTS.md"), project.read(".ruledout.toml")) == ("Be brief.\n", "index = false\n")
    assert project.states() == {record: "live"}


def test_an_entry_that_the_user_wrote_for_ruledout_is_neither_doubled_nor_removed(project):
    stop = {"hooks": [{"type": "command", "command": "uv run ruledout hook claude-code"}]}
    project.write(".claude/settings.json", json.dumps({"hooks": {"Stop": [stop]}}))
    project.write(
        ".mcp.json", '{"mcpServers": {"ruledout": {"command": "uv", "args": ["run", "ruledout", "mcp"]}}}'
    )
    before = tree(project.root)
    assert ".mcp.json" not in touched(project.json("init"))
    assert data(project, ".claude/settings.json")["hooks"]["Stop"] == [stop]
    assert ".mcp.json keeps an entry" in project.run("uninstall").stderr
    assert tree(project.root) == before


@pytest.mark.parametrize("runs_init", [False, True])
def test_a_teammate_can_uninstall_in_their_own_clone(project, runs_init):
    write_all(
        project, {path: THEIRS[path] for path in (".gemini/settings.json", ".codex/config.toml", "AGENTS.md")}
    )
    before = tree(project.root)
    project.run("init", "--host", "all")
    clone = clone_of(project)
    if runs_init:
        clone.run("init")
    planned = clone.json("uninstall", "--dry-run")
    assert clone.git("status", "--short") == ""
    assert clone.json("uninstall")["files"] == planned["files"]
    assert tree(clone.root) == before
    assert "Nothing to take out" in clone.run("uninstall").stdout


_INTERRUPTED = """
import os, sys
from ruledout.__main__ import main
replace, left = os.replace, [int(sys.argv.pop(1))]
def replace_or_die(*paths):
    left[0] -= 1
    return replace(*paths) if left[0] else os._exit(9)
os.replace = replace_or_die
main()
"""


def test_a_kill_before_any_write_tears_nothing_and_either_command_recovers(project):
    write_all(project, {path: THEIRS[path] for path in (".mcp.json", "AGENTS.md")})
    before = tree(project.root)
    project.run("init")
    whole = tree(project.root)
    project.run("uninstall")
    for writes in range(1, 30):
        if project.python("-c", _INTERRUPTED, writes, "init", exits=None).returncode == 0:
            break
        for path, content in tree(project.root).items():
            assert path.endswith(".tmp") or content in (before.get(path), whole[path])
        if writes % 2:
            project.run("init")
            assert tree(project.root) == whole
        project.run("uninstall")
        assert tree(project.root) == before
    assert writes > 4
    assert tree(project.root) == whole


@pytest.mark.skipif(os.name == "nt", reason="needs ulimit")
def test_a_disk_that_fills_up_loses_nothing(project):
    project.write(".claude/settings.json", json.dumps({"note": "x" * 3_000_000}))
    before = tree(project.root)
    done = project.call("sh", "-c", "ulimit -f 2000; ruledout init", exits=1)
    assert ".claude/settings.json: cannot be written" in done.stderr
    assert tree(project.root)[".claude/settings.json"] == before[".claude/settings.json"]
    project.run("init")
    project.run("uninstall")
    assert tree(project.root) == before
