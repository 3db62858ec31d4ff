"""What the guard is shown before an edit is what the real agent then writes."""

import pytest

from tests.hosts.awkward_edits import PATCHES, REPLACEMENTS, update
from tests.support.agents import ClaudeCode, Codex, Copilot, CopilotWithPatches, Gemini
from tests.support.wire_formats import Call

pytestmark = pytest.mark.hosts


def lines_of(text):
    """Hosts differ in how they indent what matched loosely."""
    return [line.strip() for line in text.removeprefix("\ufeff").splitlines()]


def applied(project, cases):
    """Of the files that the agent changed, the lines it wrote and those that we foresaw."""
    written = {name: project.read(name) for name in cases}
    changed = [name for name, (before, _, _) in cases.items() if written[name] != before]
    assert len(changed) > len(cases) / 2
    return (
        {name: lines_of(written[name]) for name in changed},
        {name: lines_of(cases[name][2] or "") for name in changed},
    )


@pytest.mark.parametrize("driver", [Codex, CopilotWithPatches])
def test_patches(project, model, driver):
    for name, (before, _, _) in PATCHES.items():
        project.write(name, before)
    calls = [Call("apply_patch", update(name, hunks)) for name, (_, hunks, _) in PATCHES.items()]
    driver(project, model).ask("Patch them.", *calls)
    written, foreseen = applied(project, PATCHES)
    assert written == foreseen


@pytest.mark.parametrize("driver", [ClaudeCode, Gemini, Copilot])
def test_replacements(project, model, driver):
    agent = driver(project, model)
    cases = {
        name: case for name, case in REPLACEMENTS.items() if case[2]
    }  # else Gemini asks a model to repair it
    calls = []
    for name, (before, edit, _) in cases.items():
        project.write(name, before)
        calls += [agent.read(name), agent.edit(name, *edit)]
    agent.ask("Edit them.", *calls)
    written, foreseen = applied(project, cases)
    assert written == foreseen
