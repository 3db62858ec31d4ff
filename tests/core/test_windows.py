"""What only Windows does: drive letters, backslashes, any letter case, code pages and files held open."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from tests.support.claude_hook import ClaudeHook
from tests.support.project import RULEDOUT

pytestmark = pytest.mark.skipif(os.name != "nt", reason="needs Windows")

README = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
MANUAL = (Path(__file__).parents[2] / "docs/records.md").read_text("utf-8")
IMPORT = 'import * as yup from "yup";\n'


@pytest.fixture
def shop(project):
    project.write("src/api/users.ts", "export {};\n")
    project.record("no-yup", rejects=["yup"], scope=["src/api/**"], enforce="block")
    return project


def in_cmd(project, line):
    script = project.write(project.home / "typed.bat", f"@{line}\r\n")
    return project.call(os.environ["COMSPEC"], "/d", "/c", script)


def as_git_bash_spells(path):
    return f"/{path.drive[0].lower()}{path.as_posix()[2:]}"


@pytest.mark.parametrize("quote", ['"', "'"])
def test_the_manuals_rejection_is_recorded_as_typed_in_cmd(project, quote):
    project.write("src/api/users.ts", "export {};\n")
    line = re.search(r"(?m)^ruledout reject .*", MANUAL)[0]
    in_cmd(project, re.sub(r"""["']src/api/\*\*["']""", f"{quote}src/api/**{quote}", line))
    (record,) = project.json("list")["records"]
    assert record["file"] == ".decisions/2026-03-02-use-zod-not-yup.md"
    assert (record["rejects"], record["scope"]) == (["yup"], ["src/api/**"])
    assert record["why"] == "weaker type inference"
    assert "\r" not in project.read(record["file"])
    assert ClaudeHook(project).write("src/api/signup.ts", IMPORT).denial


def test_the_readmes_rule_is_recorded_as_typed_in_cmd(project):
    in_cmd(project, re.search(r"(?m)^ruledout rule .*", README)[0])
    (record,) = project.json("list")["records"]
    assert record["why"].lower().startswith("it loses commits")
    assert (
        "it loses commits" in in_cmd(project, re.search(r'(?m)^ruledout try ".*"', README)[0]).stdout.lower()
    )


def test_a_quotation_that_cmd_splits_records_nothing(project):
    line = "ruledout reject yup --why 'weaker type inference'"
    script = project.write(project.home / "typed.bat", f"@{line}\r\n")
    refusal = project.call(os.environ["COMSPEC"], "/d", "/c", script, exits=1).stderr
    assert "'weaker type inference' arrived as several words" in refusal
    hint = project.run("list").stderr
    in_cmd(project, hint.partition("Add one: ")[2].strip())
    project.run("add", "'Tis small", "--why", "it is the users'")
    assert [record["rejects"] for record in project.json("list")["records"] if record["rejects"]] == [["yup"]]


def test_a_model_that_npm_installed_gets_its_arguments_whole_or_is_not_started(shop):
    program = shop.write(
        shop.home / "claude.py",
        """
import json, sys
schema = json.loads(sys.argv[sys.argv.index("--json-schema") + 1])
answer = {"answer": f"A schema of type {schema['type']}.", "sources": ["2026-03-02-no-yup"], "not_recorded": []}
print(json.dumps({"structured_output": answer}))
""",
    )
    shop.write(shop.bin / "claude.cmd", f'@"{sys.executable}" "{program}" %*\r\n')
    assert "A schema of type object." in shop.run("why", "yup", "--ask", "Why?", "--model", "claude").stdout
    shop.write(shop.bin / "codex.cmd", "@exit 0\r\n")
    (shop.home / "a&b").mkdir()
    asked = shop.run(
        "why", "yup", "--ask", "Why?", "--model", "codex", env={"TEMP": str(shop.home / "a&b")}, exits=1
    )
    assert "cmd would act on" in asked.stderr


def test_a_batch_file_is_the_program_of_its_name(project):
    project.run("forbid", "command", "gradlew publish", "--why", "CI publishes")
    assert "CI publishes" in ClaudeHook(project).tool("PowerShell", command=".\\gradlew.bat publish").denial


@pytest.mark.parametrize(
    "spell",
    [
        str,
        Path.as_posix,
        lambda path: str(path).swapcase(),
        lambda path: f"\\\\?\\{path}",
        as_git_bash_spells,
    ],
    ids=["plain", "slashes", "other case", "long form", "git bash"],
)
def test_a_file_is_guarded_however_its_path_is_spelt(shop, spell):
    path = spell(shop.root / "src/api") + "/signup.ts"
    denial = ClaudeHook(shop).tool("Write", file_path=path, content=IMPORT).denial
    assert "Matched yup: src/api/signup.ts:1" in denial


def test_a_session_is_briefed_whatever_the_case_of_its_drive(shop):
    assert "No yup" in ClaudeHook(shop, cwd=str(shop.root).lower()).start().context


def test_commands_are_followed_through_git_bashs_drives_and_backslashes(shop):
    shop.record("old", expires_on="2026-01-01", created="2025-12-01")
    root = as_git_bash_spells(shop.root)
    for number, command in enumerate(
        [
            f"cat {root}/.decisions/2025-12-01-old.md",
            f"cd {root}/src && cat ../.decisions/2025-12-01-old.md",
            f"cat {shop.root}\\.decisions\\2025-12-01-old.md",
            "cat .DECISIONS\\2025-12-01-OLD.md",
            "cat ~\\..\\shop\\.decisions\\2025-12-01-old.md",
        ]
    ):
        assert "expired" in ClaudeHook(shop, session=str(number)).bash(command).denial, command


def test_a_rule_about_a_script_holds_when_it_is_run_with_backslashes(project):
    project.write("scripts/deploy.cmd", "")
    project.run("forbid", "command", "scripts/deploy.cmd", "--why", "CI deploys")
    assert "CI deploys" in ClaudeHook(project).tool("PowerShell", command=".\\scripts\\deploy.cmd").denial


def test_a_prompt_may_name_a_path_with_backslashes(shop):
    for path in ("src\\api\\users.ts:12", shop.root / "src/api/users.ts"):
        assert "No yup" in ClaudeHook(shop, session=str(path)).prompt(f"Tidy {path}, please").context


def test_cursor_finds_its_workspace_whatever_the_case_of_its_drive(shop):
    shop.write("package.json", "{}")
    shop.record("no-moment", rejects=["moment"])
    payload = {
        "hook_event_name": "preToolUse",
        "conversation_id": "c",
        "workspace_roots": [f"/{folder.as_posix().lower()}" for folder in (shop.home, shop.root)],
        "tool_name": "Write",
        "tool_input": {"file_path": str(shop.root / "a.ts"), "content": 'import "moment";\n'},
    }
    assert json.loads(shop.run("hook", "cursor", stdin=json.dumps(payload)).stdout)["permission"] == "deny"


def test_paths_typed_with_backslashes_or_a_drive_are_stored_from_the_root(shop):
    scopes = ("--scope", "src\\web\\**", "--scope", shop.root / "SRC" / "API")
    assert shop.json("add", "Keep it small", "--why", "w", *scopes)["scope"] == ["src/web/**", "src/api"]
    assert [each["title"] for each in shop.json("why", "SRC\\api\\users.ts")["records"]].count("No yup") == 1


@pytest.mark.parametrize("folder", ["Q:/records", "//localhost/share/records"])
def test_a_clones_config_cannot_name_another_drive_or_a_share(shop, folder):
    shop.write(".ruledout.toml", f'sources = ["{folder}"]\n')
    watched = """
import nt, os, sys
look = nt._getfinalpathname
os.path._getfinalpathname = lambda path: sys.exit(9) if "localhost" in str(path) else look(path)
from ruledout.__main__ import main
main()
"""
    assert "leads outside" in shop.python("-c", watched, "list", exits=1).stderr


def test_text_outside_the_code_page_survives_arguments_pipes_and_hooks(project):
    words = "Málaga 東京 ✓"
    legacy = {"PYTHONIOENCODING": "cp1252"}
    project.run("reject", "yup", "--why", words, env=legacy)
    assert words in project.run("show", "yup", env=legacy).stdout
    tried = project.run("try", "--path", "東京.ts", stdin=f"{IMPORT.strip()} // {words}\n", env=legacy)
    assert f"東京.ts:1 `{IMPORT.strip()} // {words}`" in tried.stdout
    assert words in ClaudeHook(project).bash("npm install yup").denial


def test_a_record_is_changed_once_its_reader_lets_go(shop):
    shop.run("list")
    folder = shop.root / ".decisions"
    with open(folder / "2026-03-02-no-yup.md") as reader:

        def let_go_once_the_writer_waits():
            give_up_at = time.monotonic() + 60
            while not any(folder.glob("*.tmp")) and time.monotonic() < give_up_at:
                time.sleep(0.005)
            time.sleep(0.3)
            reader.close()

        thread = threading.Thread(target=let_go_once_the_writer_waits, daemon=True)
        thread.start()
        shop.run("retire", "no-yup")
        thread.join()
    assert shop.states() == {"2026-03-02-no-yup": "retired"}


def test_a_record_that_stays_open_is_named_and_left_whole(shop):
    file = shop.root / ".decisions/2026-03-02-no-yup.md"
    before = file.read_bytes()
    with open(file):
        assert "has it open" in shop.run("retire", "no-yup", exits=1).stderr
    assert [each.read_bytes() for each in file.parent.iterdir()] == [before]


def test_a_damaged_cache_is_rebuilt_while_another_process_has_it_open(shop):
    shop.run("list")
    (cache,) = shop.root.parent.rglob("cache-*.sqlite")
    with open(cache, "r+b") as held:
        held.write(b"damaged" * 100)
        held.flush()
        assert ClaudeHook(shop).write("src/api/signup.ts", IMPORT).denial
    assert cache.read_bytes().startswith(b"SQLite")


def test_a_reader_that_stops_early_is_no_failure(shop):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([RULEDOUT, "list"], cwd=shop.root, env=shop.env, **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_codexs_hook_line_answers_in_cmd_and_says_nothing_without_ruledout(shop):
    shop.run("init", "--host", "codex")
    line = json.loads(shop.read(".codex/hooks.json"))["hooks"]["SessionStart"][0]["hooks"][0][
        "commandWindows"
    ]
    payload = json.dumps({"hook_event_name": "SessionStart", "session_id": "s", "cwd": str(shop.root)})
    system = str(Path(os.environ["COMSPEC"]).parent)
    for path, is_installed in ((shop.env["PATH"] + os.pathsep + system, True), (system, False)):
        done = subprocess.run(
            line, input=payload.encode(), cwd=shop.root, env=shop.env | {"PATH": path}, capture_output=True
        )
        assert (done.returncode, done.stderr) == (0, b"")
        assert b"No yup" in done.stdout if is_installed else done.stdout == b""
