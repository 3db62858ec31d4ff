"""Unpack what a release stored, and take today's command through the steps that the release went through."""

from tests.releases import snapshot
from tests.releases.breaks import breaks
from tests.releases.steps import connect, perform
from tests.support.project import Project


def replay(scene, folder, model):
    """Raise AssertionError at the first step that breaks, since later ones build on it."""
    project = Project.create(folder, git=False)
    scene = snapshot.with_paths(scene, project)
    project.today = scene["today"]
    connect(project, model)
    snapshot.unpack(scene["stored"], project)
    for number, step in enumerate(scene["steps"], 1):
        try:
            found = list(breaks(step, perform(step, project, model)))
        except AssertionError as error:
            found = [str(error)]
        assert not found, "\n".join([f"Step {number}: {_in_words(step)}", *found])


def _in_words(step):
    words = (step.get(key) for key in ("about", "run", "sh", "git", "read", "mcp"))
    return " | ".join(filter(None, words))
