"""Writing a check says what it stops and runs its examples; `try` and `scan` show it at work."""

import json

import pytest

from tests.support.mcp_client import call_tools

WHY = ("--why", "We agreed")
LEASE = ("forbid", "command", "git push --force", *WHY, "--instead", "git push --force-with-lease")


def test_forbid_writes_each_key_of_a_check(project):
    record = project.json(
        *("forbid", "text", "TODO", "FIXME", *WHY, "--within", "comment,string", "--ignore-case"),
        *(
            "--unless",
            r"#\d+",
            "--except-tests",
            "--scope",
            "src",
            "--enforce",
            "ask",
            "--instead",
            "an issue",
        ),
    )
    assert record["forbid"] == [
        {
            "text": ["TODO", "FIXME"],
            "unless": r"#\d+",
            "within": ["comment", "string"],
            "except_tests": True,
            "ignore_case": True,
        }
    ]
    assert (record["scope"], record["enforce"], record["instead"]) == (["src"], "ask", "an issue")
    assert project.json("show", record["id"]) == record
    shown = project.run("show", record["id"]).stdout
    assert all(part in shown for part in ("TODO", "an issue", "ask"))
    project.run("report", "-o", "report.html")
    assert "FIXME</code> in a comment, a string" in project.read("report.html")


@pytest.mark.git
def test_every_path_of_a_check_starts_where_it_was_typed(project):
    project.write("web/db/schema.sql", "")
    paths = ("./db", "--unless", "./db/a.md,./db/b.md", "--without", "../migrations")
    assert project.json("forbid", "change", *paths, *WHY, "--root", "web")["forbid"] == [
        {"change": "web/db", "unless": ["web/db/a.md", "web/db/b.md"], "without": "migrations"}
    ]


def test_an_unquoted_command_is_refused(project):
    assert '"npm install"' in project.run("forbid", "command", "npm", "install", *WHY, exits=2).stderr


def test_writing_a_record_says_what_it_stops_and_how_often_that_is_done(project):
    project.write("src/a.ts", "console.log(1);\nconsole.log(2); // console.log\n")
    project.write("src/a.test.ts", "console.log(1);\n")
    shown = project.run("forbid", "symbol", "console.log", "--except-tests", "--scope", "src", *WHY).stdout
    assert "Stops using `console.log` in code, except in tests, in src." in shown
    assert "2 places do this today" in shown


def test_a_record_that_can_never_fire_says_so_and_cannot_block(project):
    assert "nothing is stopped" in project.run("add", "Be kind", *WHY).stdout
    assert "never block" in project.run("add", "Be brief", *WHY, "--enforce", "block", exits=1).stderr


def test_a_failing_example_refuses_the_record(project):
    refusal = project.run(*LEASE, "--stop", "git push --mirror", "--allow", "git push -f", exits=1).stderr
    assert "`git push --mirror` should be stopped, but passes" in refusal
    assert "`git push -f` should pass, but is stopped as running `git push --force`" in refusal
    assert project.states() == {}

    mention = r'{path: docs/git.md, text: "never git push --force\u000d\n"}'
    record = project.json(*LEASE, "--stop", "git push -uf origin a", "--allow", mention)
    assert record["examples"] == {
        "stop": ["git push -uf origin a"],
        "allow": [{"path": "docs/git.md", "text": "never git push --force\r\n"}],
    }


def test_doctor_runs_the_examples(project):
    examples = {"stop": [{"path": "lib/a.ts", "text": "eval(a)"}]}
    project.record("no-eval", scope=["src"], forbid=[{"symbol": "eval"}], examples=examples)
    assert "lies outside the scope" in " ".join(project.run("doctor", exits=None).stdout.split())


def test_an_agent_records_checks_through_the_same_proof(project):
    draft = {
        "title": "Use pnpm",
        "why": "One lockfile",
        "instead": "pnpm",
        "examples": {"stop": ["yarn add a"]},
    }
    failed, mended = call_tools(
        project,
        ("decisions_record", {**draft, "forbid": [{"command": "npm"}]}),
        ("decisions_record", {**draft, "forbid": [{"command": ["npm", "yarn"]}], "ask": True}),
    )
    assert failed.failed
    assert "`yarn add a` should be stopped" in failed.text
    assert "Stops running `yarn`." in mended.text
    assert "A person would be asked" in project.run("try", "yarn").stdout


def test_try_shows_what_the_hook_would_say_and_leaves_no_trace(project):
    record = project.json(*LEASE)["id"]
    project.record("no-eval", forbid=[{"symbol": "eval"}])
    project.run("list")
    state = sorted(project.state.rglob("*"))

    for _ in range(2):
        assert "Instead: git push --force-with-lease" in project.run("try", "git", "push", "-f").stdout
    tried = project.json("try", "git push -f")
    assert (tried["stopped"], [each["id"] for each in tried["records"]]) == (True, [record])
    passed = project.json("try", "git push")
    assert (passed["stopped"], passed["records"]) == (False, [])
    assert "a.js:1 `eval(a)`" in project.run("try", "--path", "a.js", stdin="eval(a)").stdout
    assert "No eval" in project.run("try", "--prompt", "Parse it with eval, please").stdout

    assert sorted(project.state.rglob("*")) == state
    assert not (project.root / "a.js").exists()


def test_scan_lists_what_is_left_to_migrate(project):
    no_eval = project.record("no-eval", forbid=[{"symbol": "eval"}, {"commit": "*.dump"}])
    project.record("no-yup", rejects=["yup"])
    project.record("nothing-new", rejects=["*"])
    project.record("old", rejects=["zod"], expires_on="2026-01-01")
    project.write("package.json", '{"dependencies": {\n"yup": "1",\n"zod": "4"}}')
    project.write("src/a.js", "// eval\neval(a)\n")
    project.write("db.dump", "")
    project.commit("Start out")

    places = {
        record["title"]: [(finding["path"], finding["line"]) for finding in record["findings"]]
        for record in project.json("scan")["records"]
    }
    assert places == {"No eval": [("db.dump", 0), ("src/a.js", 2)], "No yup": [("package.json", 2)]}
    text = project.run("scan", no_eval, "--strict", exits=1).stdout
    assert "src/a.js:2: eval(a)" in text
    assert "yup" not in text
    assert "::error file=src/a.js,line=2" in project.run("scan", "--format", "github").stdout
    assert "`eval(a)`" in project.run("scan", "--format", "md").stdout


def test_scan_replays_the_history(project):
    project.write("a.js", "eval(a)\n")
    first = project.commit("Evaluate")
    project.git("mv", "a.js", "b.js")
    second = project.commit("WIP move")
    project.write("a.js", "parse(a)\n")
    project.commit("Use the name again")
    project.record("tidy", forbid=[{"symbol": "eval"}, {"regex": "^WIP", "within": "subject"}])

    (record,) = json.loads(project.run("scan", "--history", "200", "--json").stdout)["records"]
    assert [finding["commit"] for finding in record["findings"]] == [second, first]
    assert "Found in 2 commits of 4." in project.run("scan", "--history", "200").stdout


def test_an_example_may_allow_a_dependency_that_is_there_and_stop_one_all_the_same(project):
    project.write("package.json", '{"dependencies": {"zod": "3", "yup": "1"}}')
    shown = project.run("reject", "*", "yup", *WHY, "--allow", "npm i zod@4", "--stop", "npm i yup").stdout
    assert "Its 2 examples hold." in shown


def test_in_a_large_repository_the_places_are_counted_all_the_same(project):
    for number in range(600):
        project.write(f"src/{number}.ts", "Console.log(1);\n" if number else "console\n  .log(1);\n")
    assert "1 place does this today" in project.run("forbid", "symbol", "console.log", *WHY).stdout
