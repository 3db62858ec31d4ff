"""The scene for the user's own config and records."""

from tests.releases.scenes.common import hook_step, run_all


def personal(project, _model):
    """A personal record, a personal proposal, and a shared folder that the user's config names."""
    project.write(
        project.home / ".config/ruledout/config.toml", 'sources = ["~/org"]\n[lifetimes]\nrejected = 7\n'
    )
    project.record("no-yup", folder=project.home / "org", rejects=["yup"])
    run_all(
        project,
        "reject --user moment --why large",
        "add --user 'Keep commits small' --why 'easier to review' --status proposed",
    )
    install = {"tool_name": "Bash", "tool_input": {"command": "npm install moment yup"}}
    return [
        {"run": "list --user --all --json"},
        {"about": "`sources`", "run": "list --json", "says": ["no-yup"], "omits": ["moment"]},
        hook_step(project, "PreToolUse", install, says=["Do not use moment", "No yup"]),
        {"about": "`lifetimes`", "run": "renew --user moment --json", "says": ["2026-03-09"]},
        {"run": "accept --user small --json"},
    ]
