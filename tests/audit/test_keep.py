"""Rules that can be enforced: how `audit` marks them, `--adopt --keep`, and `doctor` when the two part."""

import json
import os

import pytest

RULES = """\
# Guide

- **Never force-push** unless asked.
- Use `logger.info` instead of `console.log`, because logs are parsed.
- Never use `eval`, except in tests.
- Never shout.
- Never rush, unless it is Friday.
"""


def is_stopped(project, *arguments, text=""):
    return project.json("try", *arguments, stdin=text, exits=None)["stopped"]


def keep_all(project, *flags):
    return project.run("audit", "--adopt", "--keep", "--yes", *flags).stdout


def records(project):
    return project.json("list")["records"]


@pytest.fixture
def shop(project):
    project.write("AGENTS.md", RULES)
    project.write("src/app.js", "export const a = 1;\n")
    project.commit("Rules")
    return project


@pytest.mark.git
def test_a_rule_keeps_its_files_globs_though_they_are_no_yaml(project):
    scopes = {
        "globs: [*.ts, *.tsx]": "web/**/*.ts, web/**/*.tsx",
        "paths:\n  - **/*.ts\n  - lib/**\ntitle: x": "web/**/*.ts, web/lib/**",
        'paths: [\n  "src/**",\n  "lib/**"\n]': "web/src/**, web/lib/**",
        "globs: {src,lib}/**": "web/{src,lib}/**",
        'globs: "src/**","lib/**"': "web/src/**, web/lib/**",
        "description: [Draft] logging\nglobs:\napplyTo: 'src/**'": "web/src/**",
        "globs: **/*, !gen/**": "web/**/*, !web/gen/**",
        "globs: *.ts\nalwaysApply: true": "web/**",
    }
    for number, keys in enumerate(scopes):
        project.write(f"web/.cursor/rules/{number}.mdc", f"---\n{keys}\n---\nNever use `console.log`.\n")

    stops = [finding["stops"] for finding in project.json("audit")["findings"]]

    assert stops == [[f"Stops using `console.log` in code, in {scope}."] for scope in scopes.values()]


def test_a_private_rule_is_not_shared_unasked(project):
    project.write("CLAUDE.local.md", "Never use npm.\n")
    assert "ruledout rule --user" in keep_all(project)
    assert not list(project.root.glob(".decisions/*.md"))


def test_it_marks_what_can_be_enforced_even_if_conditional_or_hygiene(shop):
    findings = sorted(shop.json("audit")["findings"], key=lambda finding: finding["line"])

    assert [(f["line"], f["is_enforceable"], f["is_conditional"]) for f in findings] == [
        (3, True, True),
        (4, True, False),
        (5, True, True),
        (6, False, False),
    ]
    assert findings[0]["kind"] == "hygiene"
    assert findings[0]["stops"] == ["Stops running `git push --force`.", "A person is asked each time."]
    printed = shop.run("audit").stdout
    assert "Can be enforced. Stops running `git push --force`." in printed
    assert "3 rules can be enforced." in printed
    assert "not shown" not in printed


def test_keep_enforces_each_rule_once_and_leaves_the_files_alone(shop):
    shop.write("CLAUDE.md", RULES)
    shop.write("src/AGENTS.md", "Never force-push unless asked.\n")

    printed = keep_all(shop)

    assert "Stops running `git push --force`." in printed
    assert "3 more rules are enforced." in printed
    assert shop.read("AGENTS.md") == shop.read("CLAUDE.md") == RULES
    assert {(r["stated_in"], r["quote"], r["why"], r["enforce"]) for r in records(shop)} == {
        ("AGENTS.md", "**Never force-push** unless asked.", "", "ask"),
        ("AGENTS.md", RULES.splitlines()[3][2:], "Logs are parsed.", "pause"),
        ("AGENTS.md", "Never use `eval`, except in tests.", "", "pause"),
    }
    assert is_stopped(shop, "git push -f")
    assert is_stopped(shop, "--path", "src/b.js", text="eval(x)")
    assert not is_stopped(shop, "--path", "src/b.test.js", text="eval(x)")

    assert "0 more rules are enforced.\n7 were already." in keep_all(shop)
    shop.run("audit", "--adopt", "--yes")
    assert len(records(shop)) == 3
    assert shop.read("AGENTS.md") == RULES
    assert "These are enforced" in shop.run("audit").stdout
    assert all(f["is_enforced"] == f["is_enforceable"] for f in shop.json("audit")["findings"])


def test_it_asks_only_about_what_can_be_enforced(shop):
    done = shop.run("audit", "--adopt", "--keep", stdin="n\ny\nq\n")

    assert "3 of 3" in done.stdout
    assert "shout" not in done.stdout
    assert [record["forbid"] for record in records(shop)] == [[{"symbol": "console.log"}]]
    assert "go with --adopt" in shop.run("audit", "--keep", exits=2).stderr


@pytest.mark.parametrize("flags", [["--keep"], []])
def test_a_check_that_is_broken_widely_waits_for_a_person_who_is_asked_once(shop, flags):
    shop.write("src/old.js", "console.log(1);\n" * 11 + "eval(x);\n" * 10)

    printed = shop.run("audit", "--adopt", "--yes", *flags).stdout

    assert "But 11 places do this today" in printed
    assert "10 places do this today, and may stay" in printed
    assert "console.log" in shop.read("AGENTS.md")
    assert ("eval" in shop.read("AGENTS.md")) == bool(flags)
    assert not is_stopped(shop, "--path", "src/b.js", text="console.log(x)")
    (proposal,) = (name for name, state in shop.states().items() if state == "proposed")
    assert f"{proposal} waits in `ruledout review`" in shop.run("audit").stdout
    shop.run("retire", proposal)
    keep_all(shop)
    assert "proposed" not in shop.states().values()


SETTINGS = {
    "## Don'ts\n\n- Use `eval`": True,
    "Rules:\n\n- Never use [`eval`](https://example.com)": True,
    "Never use `eval`. Tests are exempt.": True,
    "When you touch billing:\n\n- Never use `eval`": False,
    "Billing code:\n\n- Use `parse`, not `eval`": False,
    "## When releasing\n\nNever use `eval`.": False,
    "## Testing\n\nNever use `eval`.": False,
    "## `other/`\n\nNever use `eval`.": False,
    "- Never use `eval`\n  - Exception: hot fixes": False,
    "Never use `eval`.\n\nThe only exception is the loader.": False,
    "Until the move is done:\n\n- Never use `eval`": False,
    "The loader reads a value and never calls `eval`.": False,
    "## Don'ts\n\n- Use `parse` instead of `eval`": False,
}


def test_what_stands_around_a_rule_turns_or_narrows_it(project):
    for number, text in enumerate(SETTINGS):
        project.write(f"p{number}/AGENTS.md", f"{text}\n")
        project.write(f"p{number}/app.js", "")
        project.write(f"p{number}/other/app.js", "")
    project.write("other/app.test.js", "eval(x);\n")
    keep_all(project)
    for number in range(len(SETTINGS)):
        project.write(f"p{number}/app.js", "eval(x);\n")
    project.write("p6/app.test.js", "eval(x);\n")

    stopped = {line["path"] for entry in project.json("scan")["records"] for line in entry["findings"]}

    assert {text: f"p{number}/app.js" in stopped for number, text in enumerate(SETTINGS)} == SETTINGS
    assert {path for path in stopped if ".test." in path} == {"p6/app.test.js"}


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_a_file_speaks_for_its_own_folder_or_the_one_that_links_to_it(project):
    project.write(".agents/AGENTS.md", "Never use `eval`.\n")
    (project.root / "AGENTS.md").symlink_to(".agents/AGENTS.md")
    project.write("src/app.js", "")
    project.write("web/AGENTS.md", "Do not hand-edit `dist/*`.\n")
    project.write(".gitignore", "dist/\n")
    for folder in ("web/dist", "dist"):
        project.write(f"{folder}/app.js", "")

    keep_all(project)

    assert is_stopped(project, "rm web/dist/app.js")
    assert not is_stopped(project, "rm dist/app.js")
    assert is_stopped(project, "--path", "src/app.js", text="eval(x)")


def test_a_moved_rule_has_its_checks_and_each_sentence_once(project):
    project.write(
        "AGENTS.md", "Never run `npm`. It rewrites the lockfile. Use `pnpm` instead.\n\nNunca uses lodash.\n"
    )

    project.run("audit", "--adopt", "--yes")

    by_type = {record["type"]: record for record in records(project)}
    assert by_type["rejected"]["rejects"] == ["lodash"]
    text = project.read(by_type["constraint"]["file"])
    assert [text.count(words) for words in ("Never run", "rewrites the lockfile", "Use `pnpm`")] == [1, 1, 1]
    assert is_stopped(project, "npm ci")


def test_a_model_is_called_only_when_named_and_its_checks_are_proved(project, model):
    project.write("AGENTS.md", "- Never publish by hand, unless it is urgent.\n- Never shout.\n")
    project.extra_env.update(OPENAI_BASE_URL=model.url, OPENAI_API_KEY="dummy", RULEDOUT_MODEL="openai:m")
    keep_all(project)
    assert not model.requests

    def answer(command):
        examples = [{"outcome": "stop", "command": "npm publish"}]
        return json.dumps(
            {"title": "No publishing", "checks": [f"{{command: {command}}}"], "examples": examples}
        )

    model.queue(answer("npm release"), answer("npm publish"), json.dumps({"title": "Be quiet"}))
    keep_all(project, "--model", "openai:m")

    (record,) = records(project)
    assert record["quote"] == "Never publish by hand, unless it is urgent."
    assert record["forbid"] == [{"command": "npm publish"}]


def test_doctor_says_when_the_sentence_and_its_record_have_parted(shop):
    def doubts():
        report = shop.json("doctor")
        return [advice for advice in report["advice"] if "sentence" in advice]

    keep_all(shop)
    shop.write("AGENTS.md", RULES.replace("**", "").replace("instead of", "instead\n  of"))
    assert doubts() == []

    shop.write("AGENTS.md", RULES.replace("- Never use `eval`, except in tests.\n", ""))
    (gone,) = doubts()
    assert "eval" in gone
    assert "AGENTS.md no longer has the sentence" in gone

    shop.pass_days(366)
    assert [("has expired" in doubt, "eval" in doubt) for doubt in doubts()] == [(True, False)] * 2
    assert "No longer enforced" in shop.run("audit").stdout
