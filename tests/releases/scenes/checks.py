"""The scene for records with checks, and the commands that write and try them."""

from tests.releases.scenes.common import hook_step, run_all


def checks(project, _model):
    """A check of several kinds with its examples, and `rule`, `forbid`, `compile`, `edit`, `try` and `scan`."""
    project.write("src/app.js", "console.log(1);\n")
    project.commit("Add the shop")
    project.record("moment", "## Why\nIt is large.\n", title="Never use moment")
    run_all(
        project,
        "forbid command 'git push --force' --why 'it loses commits' --stop 'git push -f' --allow 'git push'",
        "forbid symbol console.log --why 'it is noise' --except-tests --instead 'Use the logger.'",
    )
    push = {"tool_name": "Bash", "tool_input": {"command": "git push -f"}}
    return [
        hook_step(project, "PreToolUse", push, says=["it loses commits"]),
        {"run": "try 'git push' --json"},
        {"run": "scan --json"},
        {"run": "forbid edit 'src/gen/**' --why 'it is generated' --json"},
        {"run": "rule 'Never run `npm publish`, because CI does' --model none --yes --json"},
        {"run": "compile --model none --yes --json"},
        {"run": "edit console --why 'it floods the logs' --json"},
    ]
