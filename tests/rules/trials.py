"""Put many actions to the hook under one check, and compare what it stops with what it should."""

from tests.guard.batch import denials


def assert_holds(project, check, *, stop=(), allow=(), files=None, **front_matter):
    """An action is a command, or (a path, its new text)."""
    for path, text in (files or {}).items():
        project.write(path, text)
    project.record("the-rule", forbid=[check], **front_matter)
    project.commit("Lay out")
    assert stopped_among(project, [*stop, *allow]) == list(stop)


def stopped_among(project, actions):
    calls = [
        (project.root, "Bash", {"command": action})
        if isinstance(action, str)
        else (project.root, "Write", {"file_path": str(project.root / action[0]), "content": action[1]})
        for action in actions
    ]
    return [action for action, denial in zip(actions, denials(project, calls), strict=True) if denial]
