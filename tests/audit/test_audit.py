import os
import shutil

import pytest

from tests.support.project import Project

# A line that starts with `!` must be reported, and no other. The mark is taken off before the file is written.
ENGLISH = """\
---
description: Never read this as a rule
---
# Never a heading

The build never touches the network, and tests do not need keys.
Lookups always return a list.

!- Never use moment.
!- **Errors**: don't swallow them
!- When adding an endpoint, always validate the body.
!- Every migration must be reversible.
!- Type hints required for all code
!- No default exports
!- Use `Result` only for errors that a caller can handle
!- Direct pushes are forbidden; use a branch.
- Never upgrade Node until the ARM images are ready.
- Do not add a helper without asking first.
!- Do not add a dependency without asking first.
- Do not run the slow suite,
  unless the user asks for it.
- Never call the billing API from a test. The only exception is the nightly smoke test.
- Never edit the schema by hand.
  - Exception: hot fixes
- Don't touch the cache for now.
- Force-push only when the branch is your own.
- Prefer small functions, and avoid deep nesting.
- Always prefer composition.
- Use zod for schemas.
!- Use pnpm, not npm.
!- We use tabs instead of spaces.
!- Package manager: `uv` (not `pip`)
!- When you need a date, call `now()` rather than `Date`.
!- Avoid `eval`.
!- Services may not import one another.
- The worker may not stop at once.
- The hook gets a value, not a `Promise`.
- Use names that say what a thing is for, not how it works.
- ❌ Use `any` instead of `unknown`
- No API keys are needed.
- Follow the "Don't Repeat Yourself" idea, and see `never_fail()`.
- Keep the module small, since everybody reads it.
!  Do not add helpers
  to it.

```sh
# Never run this twice
```

    never indented code

<!-- Never a comment -->

<rules>
!- Always write the date in UTC
</rules>

| Area | Rule |
|---|---|
!| Logs | Never print a body |
| Cache | No set-up needed |

## Don'ts

!- Global state
- Inline styles, except in e-mails

You must never:

!1. Rename a public field

Until the move to Postgres is done:

- Never add a table

!NEVER guess a version
!ALWAYS read the lockfile

<!-- ruledout:start -->
- Never is ours
<!-- ruledout:end -->
<!-- porque:start -->
- Always is theirs
<!-- porque:end -->
"""
SPANISH = """\
El servidor nunca guarda el estado de la sesión.

!- Nunca uses `any`.
!- No modificar las migraciones antiguas.
!- Toda consulta debe filtrar por cliente.
!- Está prohibido llamar a la API desde el navegador.
- No instalar paquetes sin permiso del usuario.
- Nunca subas binarios, salvo los iconos.
- No hay pruebas de la interfaz.
- Usa funciones pequeñas.

## Prohibido

!- Variables globales
"""
CHINESE = """\
本项目是一个中转服务。

!- 禁止在日志中输出令牌。
!- 所有接口必须经过认证
- 不要升级依赖，除非用户明确要求。
- 不得修改生成的文件。例外：紧急修复。
- 优先使用已有的工具函数。

## 禁止事项

!- 全局变量
"""


def unmarked(text):
    return "\n".join(line.removeprefix("!") for line in text.split("\n"))


def marked_lines(text):
    return {number for number, line in enumerate(text.split("\n"), 1) if line.startswith("!")}


def lines_by_path(report):
    return {
        file["path"]: {f["line"] for f in report["findings"] if f["path"] == file["path"]}
        for file in report["files"]
    }


def test_finds_absolute_rules_in_three_languages_however_the_file_was_saved(project):
    texts = {"en": ENGLISH, "es": SPANISH, "zh": CHINESE}
    for folder, text in texts.items():
        project.write(f"{folder}/AGENTS.md", unmarked(text))
        project.write(f"{folder}/CLAUDE.md", "\ufeff" + unmarked(text).replace("\n", "\r\n"))

    assert lines_by_path(project.json("audit")) == {
        f"{folder}/{name}": marked_lines(text)
        for folder, text in texts.items()
        for name in ("AGENTS.md", "CLAUDE.md")
    }


PLACES = [
    "AGENTS.md",
    "AGENTS.override.md",
    "claude.md",
    ".claude/CLAUDE.md",
    ".claude/rules/api/errors.md",
    "GEMINI.md",
    ".cursorrules",
    ".windsurfrules",
    ".cursor/rules/style.mdc",
    ".github/copilot-instructions.md",
    ".github/instructions/sql.instructions.md",
    "packages/web/AGENTS.md",
    "packages/bare/.cursor/rules/a.mdc",
]


@pytest.mark.parametrize("in_git", [pytest.param(True, marks=pytest.mark.git), False])
def test_reads_every_instruction_file_and_writes_nothing(tmp_path, in_git):
    project = Project.create(tmp_path, git=in_git)
    for path in (*PLACES, "README.md", "docs/agents.md", "node_modules/x/AGENTS.md"):
        project.write(path, "Never use tabs.\n")
    project.write(".gitignore", ".claude/\n")
    if not in_git:
        (project.bin / "git").unlink(missing_ok=True)
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}

    assert lines_by_path(project.json("audit", cwd="" if not in_git else "packages")) == {
        path: {1} for path in PLACES
    }
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")} == before


def test_each_rule_has_its_own_age(project):
    project.write("AGENTS.md", "- Never use tabs\n")
    project.write("CLAUDE.md", "- Always answer briefly\n")
    first = project.commit("Rules")
    project.pass_days(400)
    project.write("AGENTS.md", "- Never shout\n- Never use tabs\n")
    project.commit("Another")
    project.pass_days(30)
    project.write("AGENTS.md", "- Never shout\n- Never use tabs\n- Never rush\n")

    report = project.json("audit")
    assert [(f["text"], f["age_days"], f["is_old"]) for f in report["findings"]] == [
        ("Never use tabs", 430, True),
        ("Always answer briefly", 430, True),
        ("Never shout", 30, False),
        ("Never rush", None, False),
    ]
    assert report["findings"][0]["commit"] == first
    printed = project.run("audit").stdout
    assert "AGENTS.md:2  unchanged for 430 days" in printed
    assert "AGENTS.md  3 rules  changed 30 days ago" in printed
    assert "CLAUDE.md  1 rule  unchanged for 430 days" in printed
    assert "AGENTS.md  3 rules  unchanged for 30 days" in project.run("audit", "--days", 20).stdout


def test_what_goes_stale_comes_first_and_hygiene_is_folded(project):
    project.write("package.json", '{\n"dependencies": {\n"moment": "2",\n"ioredis": "5"\n}\n}\n')
    project.write("yarn.lock", "")
    project.write("src/app.js", "// debug.trace is banned\nconsole.log(1)\n")
    project.write("old.cfg", "")
    project.commit("App")
    (project.root / "old.cfg").unlink()
    rules = {
        "Never commit secrets": "hygiene",
        "Never shout, at any moment": "other",
        "Never commit `local/notes.txt`": "other",
        "Never edit `dist/app.js` or `src/app.js`": "other",
        "Never use `debug.trace`": "other",
        "Never use Redis for sessions": "technology",
        "Must run on Node 14": "technology",
        "Always use moment, never dayjs": "technology",
        "Never edit `src/legacy/`": "missing_path",
        "Always read old.cfg first": "missing_path",
        "Never use moment or lodash.": "broken",
        "Do not use yarn": "broken",
        "No `console.log`": "broken",
    }
    project.write("AGENTS.md", "".join(f"- {rule}\n" for rule in rules))
    project.write("web/CLAUDE.md", "Always cache in Redis.\n")
    project.commit("Rules")
    project.git("config", "blame.ignoreRevsFile", ".git-blame-ignore-revs")
    project.git("config", "color.grep", "always")

    report = project.json("audit")
    findings = {f["text"]: f for f in report["findings"] if f["path"] == "AGENTS.md"}
    assert {text: finding["kind"] for text, finding in findings.items()} == rules
    assert [*dict.fromkeys(f["kind"] for f in report["findings"])] == [*dict.fromkeys(rules.values())][::-1]
    assert findings["No `console.log`"]["broken_by"] == [
        {"name": "console.log", "path": "src/app.js", "line": 2}
    ]
    assert [topic["topic"] for topic in report["topics"]] == ["redis"]

    printed = project.run("audit").stdout
    assert "but package.json:3 has moment" in printed
    assert "but src/legacy/ does not exist" in printed
    assert "redis  AGENTS.md:6, web/CLAUDE.md:1" in printed
    assert "1 lasting hygiene rule not shown" in printed
    assert "secrets" not in printed
    assert "Never commit secrets" in project.run("audit", "--all").stdout


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_a_hostile_or_damaged_file_is_skipped_with_its_cause(project, tmp_path):
    (tmp_path / "private.md").write_text("Never show this.\n")
    project.write("AGENTS.md", "Never \x1b[2Jshout.\n")
    (project.root / "CLAUDE.md").symlink_to("AGENTS.md")
    (project.root / "GEMINI.md").symlink_to(tmp_path / "private.md")
    project.write(".cursorrules", "Nunca añadas nada".encode("latin-1"))
    project.write(".windsurfrules", "Never. " * 200_000)

    done = project.run("audit")
    assert "1 absolute rule with no condition, in 1 file" in done.stdout
    assert "Never shout." in done.stdout
    assert "GEMINI.md: leads outside" in done.stderr
    assert ".cursorrules: it is not UTF-8" in done.stderr
    assert ".windsurfrules: it is larger than the limit of 1 MB" in done.stderr


def test_says_so_when_there_is_nothing_to_read(project):
    shutil.rmtree(project.root / ".git", ignore_errors=True)
    assert "No agent instruction files here" in project.run("audit").stdout
    assert "cannot be used with --json" in project.run("audit", "--adopt", "--json", exits=2).stderr


def test_an_example_or_a_path_that_need_not_exist_is_not_missing(project):
    project.write("foo/old.py", "")
    project.commit("Try something")
    shutil.rmtree(project.root / "foo")
    project.write(".gitignore", "generated/\n")
    rules = [
        "Do not keep both `foo.ts` and a `foo/` folder",
        "Always run `repros/1234.py` first",
        "Always import from `path/to/my_module.py`",
        "Never edit a migration, such as `db/add_users.sql` or `db/add_orders.sql`",
        "Nunca edites una vista, por ejemplo `vistas/inicio.html`",
        "Always put new fixtures in `tests/fixtures/`",
        "Never edit `prisma/generated/*`",
        "Always read `docs/style.md`, and follow it for a page (e.g. `docs/intro.md`)",
        "Never edit a model (e.g. `models/user.py`); always ask `docs/owners.md`",
    ]
    project.write("AGENTS.md", "".join(f"- {rule}\n" for rule in rules))

    findings = project.json("audit")["findings"]

    assert len(findings) == len(rules)
    assert [path for each in findings for path in each["missing_paths"]] == [
        "docs/style.md",
        "docs/owners.md",
    ]


def test_init_counts_what_audit_lists_however_large_or_untracked_the_files(project):
    project.write("AGENTS.md", "Never use tabs.\n\n" + "Some words about the project.\n" * 4000)
    project.write(".gitignore", ".claude/\n")
    project.commit("Rules")
    project.write("web/CLAUDE.md", "- Never shout\n- Never commit secrets\n")
    project.write(".claude/rules/mine.md", "Always be brief.\n")

    done = project.run("init", "--host", "claude-code", "--host", "cursor", "--host", "copilot")

    assert "4 absolute rules" in done.stdout + done.stderr
    assert "4 absolute rules" in project.run("audit").stdout


def test_init_ends_with_what_there_is_to_audit(project):
    project.write("AGENTS.md", "- Never use tabs\n- Prefer spaces\n")
    project.write("web/CLAUDE.md", "Never shout.\n")
    project.commit("Rules")

    done = project.run("init", "--host", "none")
    assert "2 absolute rules" in done.stdout + done.stderr
    assert "ruledout audit" in done.stdout + done.stderr
