"""The scenes for what `init` wrote: its hook lines, its note of what to undo, and consent."""

import json

from tests.releases.scenes.common import HOOK_PROSE
from tests.releases.snapshot import users_files

_WHY = "weaker type inference"
# Host -> its hook file in a repository, the same under HOME, its two events, and its shell tool.
_HOSTS = {
    "claude-code": (
        ".claude/settings.json",
        ".claude/settings.json",
        "UserPromptSubmit",
        "PreToolUse",
        "Bash",
    ),
    "codex": (".codex/hooks.json", ".codex/hooks.json", "UserPromptSubmit", "PreToolUse", "Bash"),
    "gemini": (
        ".gemini/settings.json",
        ".gemini/settings.json",
        "BeforeAgent",
        "BeforeTool",
        "run_shell_command",
    ),
    "copilot": (
        ".github/hooks/ruledout.json",
        ".copilot/hooks/ruledout.json",
        "userPromptSubmitted",
        "preToolUse",
        "bash",
    ),
    "cursor": (".cursor/hooks.json", ".cursor/hooks.json", "beforeSubmitPrompt", "preToolUse", "Shell"),
}
# Only the note can tell `uninstall` that the empty files, lists and tables were there before.
_SETTINGS = {
    ".claude/settings.json": '{\r\n\t"permissions": {"allow": []},\r\n\t"hooks": {}\r\n}',
    ".codex/config.toml": '# Mine\nmodel = "o3"',
    ".gemini/settings.json": '\ufeff{\n  // Mine\n  "mcpServers": {"db": {"command": "db"}}\n}\n',
    ".cursor/mcp.json": "{}\n",
    ".cursor/hooks.json": "\n",
}
_REPOSITORY_FILES = {
    ".mcp.json": '{"mcpServers": {}}\n',
    ".geminiignore": "",
    ".ruledout.toml": "lang = 'en'  # Ours\n",
    "CLAUDE.md": "# Shop\r\n\r\nRun the tests.",
}
_EACH_HOST = " ".join(f"--host {host}" for host in (*_HOSTS, "windsurf", "vscode", "opencode"))
_INIT_PROSE = ["what", "to_do", "warnings", "next"]
_DOCTOR_PROSE = ["advice", "capture", "last_fired", "likely_cause"]


def init(project, _model):
    """`init` for every host: its hook lines answer and deny, and `uninstall` gives each file back."""
    for path, text in (_SETTINGS | _REPOSITORY_FILES).items():
        project.write(path, text)
    project.write(".git/hooks/commit-msg", "#!/bin/sh\nexit 0\n").chmod(0o755)
    (project.root / ".vscode").mkdir()
    project.run("reject", "yup", "--why", _WHY)
    before = users_files(project)
    project.run("init", "--host", "all", "--lang", "es", "--git-hook")
    return [
        {"about": "what the release installed is sound", "run": "doctor --json", "prose": _DOCTOR_PROSE},
        *_hook_lines(project, for_user=False),
        {"git": "add .decisions"},
        {"git": "commit --message 'Rule out yup'"},
        {"about": "the git hook", "git": "log -1", "says": ["Decision: 2026-03-02-do-not-use-yup"]},
        {"run": "uninstall --json", "prose": ["what"], "may_grow": ["files"]},
        {"about": "each file is as it was before `init`", "files_are": before},
        {"run": f"init {_EACH_HOST} --dry-run --json", "prose": _INIT_PROSE, "may_grow": ["files"]},
        {"run": "init --host none --dry-run"},
        {"run": "mcp --print-config"},
    ]


def init_user(project, _model):
    """The same for `init --user`, by someone who said no to capture."""
    for path, text in _SETTINGS.items():
        project.write(project.home / path, text)
    project.write(project.home / ".claude.json", '{"numStartups": 3, "mcpServers": {}}')
    (project.home / ".copilot").mkdir()
    project.run("reject", "yup", "--why", _WHY)
    before = users_files(project)
    project.run("init", "--user", "--host", "all", "--no-capture")
    return [
        *_hook_lines(project, for_user=True),
        {
            "about": "the no to capture still holds",
            "run": "init --user --host all --dry-run --json",
            "prose": _INIT_PROSE,
            "may_grow": ["files", "hosts"],
        },
        {"run": "uninstall --user --json", "prose": ["what"], "may_grow": ["files"]},
        {"about": "each file is as it was before `init`", "files_are": before},
    ]


def _hook_lines(project, *, for_user):
    """Yield two steps for each host, with the lines that its settings hold: a prompt, and a ruled-out install."""
    install = {"command": "npm install yup"}
    for host, (in_repository, at_home, on_prompt, before_tool, shell) in _HOSTS.items():
        hooks = _hooks_in(project.read(project.home / at_home if for_user else in_repository))
        if host == "copilot":
            shared = {"sessionId": host, "cwd": str(project.root)}
            tool = {"toolName": shell, "toolArgs": install}
        elif host == "cursor":
            shared = {"conversation_id": host, "workspace_roots": [str(project.root)]}
            tool = {"tool_name": shell, "tool_input": install}
        else:
            shared = {"session_id": host, "cwd": str(project.root)}
            tool = {"tool_name": shell, "tool_input": install}
        for event, fields, words in ((on_prompt, {"prompt": "Use yup"}, _WHY), (before_tool, tool, '"deny"')):
            name = {} if host == "copilot" else {"hook_event_name": event}  # its line names the event
            payload = shared | name | fields
            yield {"sh": _line_of(hooks[event]), "stdin": payload, "says": [words], "prose": HOOK_PROSE}


def _hooks_in(text):
    return json.loads(text.removeprefix("\ufeff").replace("// Mine", ""))["hooks"]


def _line_of(entries):
    entry = entries[0]
    (handler,) = entry.get("hooks", [entry])
    return handler.get("bash") or handler["command"]
