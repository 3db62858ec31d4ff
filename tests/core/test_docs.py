"""The manual's examples run, its config and records are read, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tests.support.conversation import Conversation

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
# With no model, terminal or client here, these can only say so. Other tests run them properly.
NEEDS_MORE = re.compile(r"--ask|--model claude|^review|^mcp --root")


def blocks(page, *languages):
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    return [token.content for token in tokens if token.type == "fence" and token.info in languages]


def commands_in(text):
    lines = re.findall(r"(?m)^ *(?:\$ )?ruledout ([a-z].*)", text.replace("\\\n", ""))
    return [shlex.split(line.partition(" < ")[0], comments=True) for line in lines]


def examples():
    """Each page's commands in order, and each command's own from the generated reference."""
    by_page = {page.stem: commands_in("".join(blocks(page, "sh", "console"))) for page in PAGES}
    del by_page["tutorial"], by_page["recipes"]  # test_tutorial.py runs these
    reference = "\n".join(
        re.findall(r"(?s)Examples?:\n(.*?)\n\n", "".join(blocks(ROOT / "docs/commands.md", "text")))
    )
    for command in commands_in(reference):
        by_page.setdefault(f"help-{command[0]}", []).append(command)
    return [pytest.param(name, commands, id=name) for name, commands in by_page.items() if commands]


def furnish(project, page):
    """What the examples speak of."""
    project.write("src/api/users.ts", "export {};\n" * 60)
    project.write("package.json", '{"dependencies": {"react": "^18.0.0"}}')
    if page not in ("README", "records", "guard"):
        project.record("validate-with-zod")
        project.record("no-redis", status="proposed")
        for number in ("0007", "0012"):
            project.record(f"old-{number}", id=number)
    project.commit("Add the API")
    project.git("tag", "v2.0.0")
    project.git("update-ref", "refs/remotes/origin/develop", "HEAD")
    project.write(
        "session.jsonl", Conversation(project).turns("Run the tests.", "They pass.").path.read_bytes()
    )


@pytest.mark.parametrize(("page", "commands"), examples())
def test_examples_run(project, page, commands):
    furnish(project, page)
    for command in commands:
        if NEEDS_MORE.search(" ".join(command)):
            assert "No such option" not in project.run(*command, exits=None).stderr
        else:
            project.run(*command)


def test_the_example_record_and_config_are_read(project):
    (record,) = blocks(ROOT / "docs/records.md", "markdown")
    project.write(".decisions/example.md", record)
    by_default = project.json("list")
    assert by_default["records"][0]["alternatives"] == [{"option": "yup", "reason": "weaker type inference"}]
    (config,) = blocks(ROOT / "docs/configuration.md", "toml")
    project.write(".ruledout.toml", config)
    assert project.json("list") == by_default
    assert "unknown" not in project.run("doctor").stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
