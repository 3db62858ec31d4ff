"""`edit`, `create`, `read` and `commit` checks."""

import pytest

from tests.rules.trials import assert_holds, stopped_among
from tests.support.claude_hook import ClaudeHook


def test_edit_stops_every_way_of_changing_a_file_by_hand(project):
    assert_holds(
        project,
        {"edit": "src/gen/**"},
        files={"src/gen/api.ts": "a\n", "src/gen/[id]/a.ts": "a\n", "src/a.ts": "a\n"},
        stop=[
            ("src/gen/api.ts", "b\n"),
            "echo b >> src/gen/api.ts",
            "sed -i 's/a/b/' src/gen/*.ts",
            "gsed -i 's/a/b/' src/gen/api.ts",
            "perl -pi -e 's/a/b/' src/gen/api.ts",
            "perl -wlpi -e 's/a/b/' src/gen/api.ts",
            "date | tee src/gen/api.ts",
            "cp src/a.ts src/gen/api.ts",
            "mv src/gen/api.ts src/b.ts",
            "rm -r src/gen",
            "cd 'src/gen/[id]' && rm *.ts",
            "git rm src/gen/api.ts",
            "cd src/gen && touch api.ts",
        ],
        allow=[
            ("src/a.ts", "b\n"),
            ("src/gen/new.ts", "b\n"),
            "cat src/gen/api.ts",
            "cp src/gen/api.ts src/b.ts",
            "sed -n 1p src/gen/api.ts",
            "npx openapi-typescript -o src/gen/api.ts",
        ],
    )


def test_edit_covers_ignored_files_and_leaves_one_that_is_still_being_written(project):
    project.write(".gitignore", "dist\n")
    project.record("hands-off", forbid=[{"edit": ["dist/**", "migrations/**"]}])
    project.commit("Record")
    project.write("dist/a.js", "a")
    project.write("migrations/2.sql", "a")
    assert stopped_among(project, [("dist/a.js", "b"), ("migrations/2.sql", "b")]) == [("dist/a.js", "b")]


def test_globs_are_tied_to_the_root_as_written(project):
    assert_holds(
        project,
        {"create": ["/*.md", "wrangler.toml", "**/Pipfile", "!README.md"]},
        files={"NOTES.md": "a"},
        stop=[("SUMMARY.md", ""), "touch wrangler.toml", ("a/b/Pipfile", ""), "mv NOTES.md PLAN.md"],
        allow=[("NOTES.md", "b"), ("docs/a.md", ""), ("README.md", ""), ("a/wrangler.toml", "")],
    )


def test_read_stops_printing_a_file(project):
    assert_holds(
        project,
        {"read": "**/.env*", "unless": "./**/.env.example"},
        files={".env": "A=1", ".env.example": "A="},
        stop=["cat .env", "head -3 ./.env", "grep A .env", "cat .env*", "jq -e --arg a b . .env"],
        allow=[
            "cat .env.example",
            "ls -a .env",
            "grep -c A .env",
            "echo B=2 >> .env",
            "rg --type ts .env",
            "jq -e --arg a b .env a.json",
            "yq eval .env a.yml",
        ],
    )
    assert "reading `**/.env*`" in ClaudeHook(project).read(".env").denial


@pytest.mark.git
def test_commit_stops_staging_by_name_or_with_everything(project):
    project.record("no-dumps", forbid=[{"commit": "*.dump"}])
    assert stopped_among(project, ["git add later.dump", "git add -A"]) == ["git add later.dump"]

    project.write("db/a.dump", "")
    stop = ["git add -A", "git add .", "git add db", "cd db && git add *.dump"]
    stop += ["echo '*.dump' >> .gitignore && git add -Af", "git add -A && echo '*.dump' >> .gitignore"]
    allow = [
        "echo '*.dump' >> .gitignore && git add -A && git commit -m x",
        "git add .decisions",
        "git add -u",
        "git add . ':!db'",
        "rm db/a.dump && git add .",
        "git commit",
    ]
    assert stopped_among(project, stop + allow) == stop

    project.git("add", "db")
    calls = ["git commit -m x", "git restore --staged db && git commit -m x"]
    assert stopped_among(project, calls) == calls[:1]

    project.commit("Dump")
    (project.root / "db/a.dump").unlink()
    calls = ["date > db/a.dump && git add db/a.dump", "git add db/a.dump", "git commit -m x db/a.dump"]
    assert stopped_among(project, calls) == calls[:1]
