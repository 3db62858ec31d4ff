"""`init` and `doctor` say when what is installed will not reach a teammate or an agent."""

import pytest

LONG_INSTRUCTIONS = "Keep functions short. ¿Sí?\n" * 1200


@pytest.mark.parametrize(
    ("ignore_file", "rules", "ignored"),
    [
        (".gitignore", ".claude/\n.mcp.json\n", [".claude/settings.json", ".mcp.json"]),
        (".git/info/exclude", ".mcp.json\n", [".mcp.json"]),
        (".gitignore", ".claude/*\n!.claude/settings.json\nAGENTS.md\n", ["AGENTS.md"]),
    ],
)
@pytest.mark.git
def test_init_says_which_files_git_ignores_and_what_to_do(project, ignore_file, rules, ignored):
    project.write(ignore_file, rules)
    assert project.json("init", "--dry-run")["ignored"] == ignored
    done = project.run("init")
    cure = f"git add --force {' '.join(ignored)}"
    assert "Commit these files" not in done.stdout
    assert "teammates and new worktrees will not get" in done.stderr
    assert f"`{cure}`" in done.stderr
    assert cure in project.run("init").stderr
    project.git(*cure.split()[1:])
    assert project.json("init")["warnings"] == project.json("doctor")["advice"] == []


@pytest.mark.git
def test_an_ignored_store_and_ignored_settings_show_in_init_and_doctor(project):
    project.write(".gitignore", ".*\n")
    warnings = project.json("init")["warnings"]
    assert [warning.partition(" ignored")[0] for warning in warnings] == [
        ".decisions/ is",
        ".claude/settings.json, .mcp.json are",
    ]
    assert project.json("doctor")["advice"] == warnings


@pytest.mark.parametrize("file", ["AGENTS.md", "AGENTS.override.md"])
def test_a_block_past_what_codex_reads_is_said_until_it_is_moved(project, file):
    project.write(file, LONG_INSTRUCTIONS)
    (warning,) = project.json("init", "--host", "codex")["warnings"]
    assert warning.startswith(f"{file}: Codex reads only its first 32768 bytes")
    said = project.run("doctor").stdout
    assert warning in said
    assert "No problems found" not in said

    moved = project.read(file).removeprefix(LONG_INSTRUCTIONS) + LONG_INSTRUCTIONS
    project.write(file, moved)
    assert project.json("init", "--host", "codex")["warnings"] == []
    assert project.read(file) == moved
    assert "No problems found" in project.run("doctor").stdout


def test_a_long_file_is_fine_for_other_hosts_or_with_a_raised_limit(project):
    project.write("AGENTS.md", LONG_INSTRUCTIONS)
    assert project.json("init", "--host", "claude-code")["warnings"] == []
    project.write(".codex/config.toml", "project_doc_max_bytes = 65536\n")
    assert project.json("init", "--host", "codex")["warnings"] == []
