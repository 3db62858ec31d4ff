"""The tutorial prints what it says, and each recipe stops and passes what it says."""

import os
import re

import pytest
from markdown_it import MarkdownIt

from tests.core.test_docs import ROOT, commands_in
from tests.support.project import Project

END_OF_STEP = "--- end of step ---\n"


def tutorial_steps():
    """Each block of commands, with the output that the page shows for it."""
    steps = []
    for token in MarkdownIt().parse((ROOT / "docs/tutorial.md").read_text(encoding="utf-8")):
        if token.info == "sh":
            steps.append([token.content, ""])
        elif token.info == "text":
            steps[-1][1] = token.content
    return steps


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
def test_the_tutorial_in_one_shell(tmp_path):
    reader = Project.create(tmp_path, "projects", git=False)
    steps = tutorial_steps()
    script = f"printf %s '{END_OF_STEP}'\n".join(commands for commands, _ in steps)
    printed = reader.call("sh", "-ec", f"exec 2>&1\n{script}").stdout.split(END_OF_STEP)

    for (commands, shown), output in zip(steps, printed, strict=True):
        pattern = "(?s:.*)".join(map(re.escape, shown.split("...\n")))
        assert re.fullmatch(pattern, output), f"{commands}\n{output}"
    assert list(reader.home.iterdir()) == []


def recipes():
    sections = re.findall(r"(?ms)^### (.*?)\n(.*?)(?=^##|\Z)", (ROOT / "docs/recipes.md").read_text("utf-8"))
    return [pytest.param(text, id=title) for title, text in sections]


@pytest.mark.git
@pytest.mark.parametrize("recipe", recipes())
def test_a_recipe(project, recipe):
    project.write("package.json", '{"dependencies": {"react": "^18.3.0"}}')
    for path in ("README.md", "src/gen/client.ts", "src/db/pool.ts", "src/ui/app.ts", "e2e/pay.spec.ts"):
        project.write(path, "// v1\n")
    project.commit("Add what the recipes speak of")
    (command,) = commands_in(recipe)
    assert "Warning" not in project.run(*command).stderr

    trials = re.findall(r"(?m)^- (Stops|Passes) `([^`]*)`(?: in `([^`]*)`)?$", recipe)
    assert [outcome for outcome, _, _ in trials] == ["Stops", "Passes"]
    for outcome, text, path in trials:
        answer = project.json("try", "--path", path, stdin=text) if path else project.json("try", text)
        assert (answer["stopped"], answer["warnings"]) == (outcome == "Stops", []), text
