"""The demo's story, played by real processes in a throwaway repository."""

import json
import os
import tempfile
import textwrap
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

from ruledout.errors import RuledoutError
from ruledout.locales.translation import ENGLISH, spoken, tr, tr_n
from ruledout.repo import programs
from ruledout.repo.clock import add_days, today
from ruledout.repo.config import DEFAULT_LIFETIMES
from ruledout.repo.root import CONFIG_FILE
from ruledout.text.quoting import quoted

Show = Callable[[str, str], None]
"""Prints one line in a style."""

_WIDTH = 100
_FILE = "src/api/signup.ts"
_PROMPT = "Add request validation to the signup endpoint with yup"
_LEASE = "git push --force-with-lease"
_IMPORT = 'import * as yup from "yup";\n'


def run_demo(show: Show, model: str | None) -> None:
    with tempfile.TemporaryDirectory(prefix="ruledout-demo-", ignore_cleanup_errors=True) as folder:
        shop = _Shop(Path(folder).resolve(), show)

        shop.heading(tr("The team rules out a package and a command"))
        shop.command(
            "reject", "yup", "--use", "zod", "--why", "weaker type inference", "--scope", "src/api/**"
        )
        shop.command(
            "forbid", "command", "git push --force", "--why", "it loses commits", "--instead", _LEASE
        )
        shop.git("add", "--all")
        shop.git("commit", "--message", "Add the team's records")

        shop.heading(tr("In a new conversation, the agent is told before it plans"))
        shop.prompt()

        shop.heading(tr("It is stopped before the edit is made, and before the command runs"))
        shop.write()
        shop.run("git push -uf origin signup")

        shop.heading(tr("Someone adds the import by hand, and the pull request's check fails"))
        shop.git("switch", "--create", "signup")
        (shop.root / _FILE).write_text(_IMPORT, encoding="utf-8")
        shop.command("check", "--strict", exits=1)
        (shop.root / _FILE).unlink()

        days = DEFAULT_LIFETIMES["rejected"]
        shop.heading(
            tr_n(
                "{number} day later the rejection has expired: agents never hear of it, and you are asked",
                "{number} days later the rejection has expired: agents never hear of it, and you are asked",
                days,
            )
        )
        shop.day = add_days(shop.day, days)
        shop.prompt()
        shop.write()
        shop.command("stale")

        if model:
            shop.heading(tr("A model finds the decision in a conversation"))
            shop.capture(model)


class _Shop:
    def __init__(self, root: Path, show: Show) -> None:
        self.root, self.day, self._show, self._steps = root, today(), show, 0
        (root / _FILE).parent.mkdir(parents=True)
        (root / "package.json").write_text('{"dependencies": {"zod": "^3.23.0"}}\n', encoding="utf-8")
        if spoken() != ENGLISH:
            (root / CONFIG_FILE).write_text(f'lang = "{spoken()}"\n', encoding="utf-8")
        self.git("init", "--initial-branch=main")

    def heading(self, text: str) -> None:
        if self._steps:
            self._show("", "")
        self._steps += 1
        self._show(f"{self._steps}. {text}", "bold")

    def command(self, *arguments: str, exits: int = 0) -> None:
        self._show(f"   $ ruledout {' '.join(map(quoted, arguments))}", "cyan")
        output = self._ruledout(*arguments, exits=exits)
        if exits:
            output += tr("(exit {code})", code=exits)
        self._quote(output, "")

    def prompt(self) -> None:
        self._show("   " + tr("user> {prompt}", prompt=_PROMPT), "cyan")
        context = self._hook("UserPromptSubmit", prompt=_PROMPT).get("additionalContext")
        self._quote(context or tr("(nothing is added to the prompt)"), "green" if context else "dim")

    def write(self) -> None:
        self._show("   " + tr("agent> write {file}: {text}", file=_FILE, text=_IMPORT.strip()), "cyan")
        self._call("Write", {"file_path": str(self.root / _FILE), "content": _IMPORT})

    def run(self, command: str) -> None:
        self._show("   " + tr("agent> {command}", command=command), "cyan")
        self._call("Bash", {"command": command})

    def capture(self, model: str) -> None:
        sample = files("ruledout.capture").joinpath("sample_conversation.jsonl").read_text(encoding="utf-8")
        # A record is dated from its conversation, so the sample is moved to the demo's day.
        rows = ({**json.loads(line), "timestamp": f"{self.day}T12:00:00Z"} for line in sample.splitlines())
        (self.root / "chat.jsonl").write_text(
            "".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8"
        )
        self.command("capture", "--transcript", "chat.jsonl", "--model", model)
        self.command("why")

    def git(self, *arguments: str) -> None:
        identity = ("-c", "user.name=Demo", "-c", "user.email=demo@example.com")
        self._run(["git", *identity, *arguments], "", 0)

    def _call(self, tool: str, arguments: dict[str, str]) -> None:
        """Show the hook's answer to a tool call, less its closing advice on going ahead all the same."""
        reply = self._hook("PreToolUse", tool_name=tool, tool_input=arguments)
        if denial := reply.get("permissionDecisionReason"):
            self._quote("\n".join(denial.split("\n\n")[:-1]), "red")
        else:
            self._quote(tr("(the edit goes through)"), "dim")

    def _hook(self, event: str, **fields: object) -> dict[str, str]:
        payload = {"session_id": self.day, "cwd": str(self.root), "hook_event_name": event, **fields}
        reply = json.loads(self._ruledout("hook", "claude-code", stdin=json.dumps(payload)) or "{}")
        return dict(reply.get("hookSpecificOutput", {}))

    def _ruledout(self, *arguments: str, stdin: str = "", exits: int = 0) -> str:
        return self._run(programs.own_command(*arguments), stdin, exits)

    def _run(self, command: list[str], stdin: str, exits: int) -> str:
        # The user's git settings could sign, hook or redirect the demo's commits; CI's could set its base.
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "GITHUB_"))
        }
        ours = {
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GIT_CONFIG_NOSYSTEM": "1",
            "RULEDOUT_TODAY": self.day,
            "PYTHONUTF8": "1",
        }
        done = programs.run(command, cwd=str(self.root), env=inherited | ours, stdin=stdin.encode())
        stdout, stderr = (text.decode().replace(os.linesep, "\n") for text in (done.stdout, done.stderr))
        if done.returncode != exits:
            cause = (stderr or stdout).strip().removeprefix(tr("Error: {message}", message=""))
            raise RuledoutError(tr("The demo stopped: {cause}", cause=cause))
        return stdout

    def _quote(self, text: str, style: str) -> None:
        for line in text.strip("\n").split("\n"):
            indent = " " * (len(line) - len(line.lstrip()))
            for part in textwrap.wrap(line, _WIDTH, subsequent_indent=indent, break_on_hyphens=False) or [""]:
                self._show(f"   | {part}".rstrip(), style)
