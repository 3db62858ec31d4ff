"""Split a shell script into the commands that it would run. Nothing is run.

ast-grep's bash grammar hangs redirects and heredocs on the wrong commands, and costs too much to import
for every `cat`.
"""

from __future__ import annotations

import os
import re

from ruledout.repo.root import Repo
from ruledout.shell.arguments import Arguments
from ruledout.struct import Struct

MAX_SCRIPT_CHARACTERS = 2 * 1024 * 1024
_MAX_COMMANDS = 10_000
_MAX_DEPTH = 20
_MAX_VALUES = 50
_MAX_FOLDER_CHARACTERS = 4096

SHELLS = ("sh", "bash", "zsh", "dash", "ksh")
_KEYWORDS = ("if", "then", "elif", "else", "do", "while", "until", "!", "{")
_IN_A_SERVICE = ("docker compose exec", "docker compose run", "docker-compose exec", "docker-compose run")
# Programs that run the rest of their line -> their options that take a value.
_WRAPPERS = {
    "sudo": "-u -g -h -p -C -D --user --group",
    "doas": "-u",
    "env": "-u -C --unset --chdir",
    "time": "-f -o",
    "timeout": "-k -s --signal --kill-after",
    "nice": "-n",
    "nohup": "",
    "exec": "-a",
    "command": "",
    "stdbuf": "-i -o -e",
    "corepack": "",
    "cross-env": "",
    "npx": "-p --package",
    "bunx": "-p --package",
    "uvx": "-p --python --from --with",
    "uv run": "-p --python --with --project --directory --package --group --extra",
    "uv tool run": "-p --python --from --with",
    "poetry run": "",
    "pipenv run": "",
    "pdm run": "",
    "pipx run": "--spec",
    "conda run": "-n --name -p --prefix",
    "bundle exec": "",
    **dict.fromkeys(("pnpm exec", "pnpm dlx", "yarn dlx", "sail", "ddev", "lando", "symfony"), ""),
    **dict.fromkeys(_IN_A_SERVICE, "-e -u -w -v -p --env --user --workdir --name"),
}
_WRAPPERS_WITH_AN_OPERAND = ("timeout", *_IN_A_SERVICE)
_STARTING_FOLDER = ("$PWD", "${PWD}", "$(pwd)", "$CLAUDE_PROJECT_DIR", "$(git rev-parse --show-toplevel)")
_REDIRECTS = ("<<<", "<<-", "&>>", "<<", ">>", ">|", ">&", "<&", "&>", "<", ">")


class Command(Struct):
    program: str = ""
    """In lower case, without wrappers such as `sudo`, its folder or `.exe`. `python -m pip` is `pip`."""
    arguments: tuple[str, ...] = ()
    folder: str | None = ""
    """From where the script starts, or absolute. None after a `cd` to somewhere unknown."""
    offset: int = 0
    input_text: str | None = None
    """A heredoc or here-string."""
    input_file: str = ""
    output_file: str = ""
    appends: bool = False
    piped_to: Command | None = None

    def locate(self, path: str, start: str) -> str | None:
        """Where a path in this command leads, if that can be known."""
        relative = _follow(self.folder, path)
        return None if relative is None else os.path.normpath(os.path.join(start, relative))

    def in_repo(self, repo: Repo, path: str, start: str) -> str | None:
        """Return where a path in this command leads from the root, if that is known and inside."""
        located = self.locate(path, start)
        return None if located is None else repo.relative(located)

    def as_typed(self) -> str:
        return " ".join((self.program, *self.arguments))


def commands_in(script: str) -> list[Command] | None:
    """None for a script that is too long, too deeply nested, or has a quote left open."""
    if len(script) > MAX_SCRIPT_CHARACTERS:
        return None
    try:
        return _Parser(script, 0).parse("")
    except ValueError:
        return None


class _Parser:
    def __init__(self, script: str, depth: int) -> None:
        self._script = script.replace("\r\n", "\n")
        self._at = 0
        self._depth = depth
        self._commands: list[Command] = []
        self._variables: dict[str, list[str]] = {}
        self._heredocs: list[tuple[Command, str, bool]] = []

    def parse(self, folder: str | None) -> list[Command]:
        self._sequence(folder, closer="")
        found = []
        for command in self._commands:
            found.append(command)
            if script := _inner_script(command):
                inner = _Parser(script, self._depth + 1).parse(command.folder)
                for each in inner:
                    each.offset = command.offset
                found += inner
        return found

    def _sequence(self, folder: str | None, closer: str) -> None:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise ValueError("nested too deeply")
        earlier_folders = [folder]
        source: Command | None = None
        while self._at < len(self._script):
            if len(self._commands) > _MAX_COMMANDS:
                raise ValueError("too many commands")
            command = self._command(folder)
            if command.program or command.output_file:
                self._commands.append(command)
                if source:
                    source.piped_to = command
                source = None
                folder = _folder_after(command, earlier_folders)
            separator = self._take("&&", "||", "|&") or self._take(self._script[self._at : self._at + 1])
            if separator in ("|", "|&"):
                source = command
            elif separator == "\n":
                self._read_heredocs()
            elif separator == "(":
                self._sequence(folder, closer=")")
            elif separator == closer:
                break
        self._depth -= 1

    def _command(self, folder: str | None) -> Command:
        self._match(r"(?:[^\S\n]|\\\n)*")
        command = Command(folder=folder, offset=self._at)
        words: list[str] = []
        while True:
            self._match(r"(?:[^\S\n]|\\\n)*(?:#.*)?")
            descriptor = self._match(r"\d(?=[<>])")
            if operator := self._take(*_REDIRECTS):
                self._redirect(command, descriptor, operator)
            elif self._script[self._at : self._at + 1] in "\n;&|()":
                command.program, command.arguments = _unwrap(words)
                self._remember_variables(command, words)
                return command
            else:
                word = self._word(folder)
                words += self._variables.get(word.strip("${}"), [word]) if word.startswith("$") else [word]

    def _remember_variables(self, command: Command, words: list[str]) -> None:
        """So that `for p in a b; do npm i $p; done` is `npm i a b`. Only whole words are replaced."""
        if command.program == "for" and command.arguments[1:2] == ("in",):
            self._variables[command.arguments[0]] = list(command.arguments[2:][:_MAX_VALUES])
        elif not command.program:
            for name, _, value in (word.partition("=") for word in words):
                self._variables[name] = value.split()[:_MAX_VALUES]

    def _redirect(self, command: Command, descriptor: str, operator: str) -> None:
        self._match(r"[^\S\n]*")
        target = self._word(command.folder)
        if operator in ("<<", "<<-"):
            self._heredocs.append((command, target, operator == "<<-"))
        elif operator == "<<<":
            command.input_text = target + "\n"
        elif operator == "<":
            command.input_file = target
        elif descriptor in ("", "1") and not operator.endswith("&"):
            command.output_file, command.appends = target, operator.endswith(">>")

    def _read_heredocs(self) -> None:
        for command, end, strips_tabs in self._heredocs:
            lines = []
            while self._at < len(self._script):
                line = self._match(r".*\n?")
                line = line.lstrip("\t") if strips_tabs else line
                if line.removesuffix("\n") == end:
                    break
                lines.append(line)
            command.input_text = "".join(lines)
        self._heredocs = []

    def _word(self, folder: str | None) -> str:
        parts = []
        while True:
            parts.append(self._match(r"""[^\s'"\\$`;&|<>()]*"""))
            if self._take("'"):
                parts.append(self._until("'"))
            elif self._take("$'"):
                parts.append(unescape(self._match(r"(?s)(?:[^'\\]|\\.)*") + self._until("'")))
            elif self._take('"'):
                parts.append(self._double_quoted(folder))
            elif self._take("\\"):
                escaped = self._match(r"(?s).?").strip("\n")
                parts.append("\\" + escaped if os.name == "nt" and escaped.strip() else escaped)
            elif parts[-1].endswith("=") and self._take("("):  # an array
                self._until(")")
            elif expansion := self._expansion(folder):
                parts.append(expansion)
            else:
                return "".join(parts)

    def _double_quoted(self, folder: str | None) -> str:
        parts = []
        while True:
            parts.append(self._match(r'[^"\\$`]*'))
            if self._take('"'):
                return "".join(parts)
            if self._take("\\"):
                parts.append((self._take('"', "\\", "$", "`", "\n") or "\\").strip("\n"))
            elif expansion := self._expansion(folder):
                parts.append(expansion)
            else:
                raise ValueError("a quote is left open")

    def _expansion(self, folder: str | None) -> str:
        """Left as written. The commands inside are collected."""
        start = self._at
        if self._take("$(("):
            self._until("))")
        elif self._take("$("):
            self._sequence(folder, closer=")")
        elif self._take("${"):
            self._until("}")
        elif self._take("`"):
            self._until("`")
        else:
            self._take("$")
        return self._script[start : self._at]

    def _take(self, *texts: str) -> str:
        if not self._script.startswith(texts, self._at):
            return ""
        taken = next(text for text in texts if self._script.startswith(text, self._at))
        self._at += len(taken)
        return taken

    def _match(self, expression: str) -> str:
        found = re.compile(expression).match(self._script, self._at)
        self._at = found.end() if found else self._at
        return found[0] if found else ""

    def _until(self, end: str) -> str:
        start, self._at = self._at, self._script.index(end, self._at) + len(end)
        return self._script[start : self._at - len(end)]


def unescape(text: str) -> str:
    """The backslash escapes of `printf`, `echo -e` and `$'...'`."""
    known = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", '"': '"', "'": "'"}
    return re.sub(r"\\(.)", lambda escape: known.get(escape[1], escape[0]), text)


def _unwrap(words: list[str]) -> tuple[str, tuple[str, ...]]:
    for _ in range(_MAX_DEPTH):
        if not words:
            break
        program = words[0].replace("\\", "/").rpartition("/")[2].lower()
        program = program.removesuffix(".exe").removesuffix(".cmd")
        family = program.rstrip("0123456789.")
        spellings = (" ".join([program, *words[1:length]]) for length in (1, 2, 3))
        wrapper = next((spelling for spelling in spellings if spelling in _WRAPPERS), "")
        if words[0] in _KEYWORDS or ("=" in words[0] and words[0].partition("=")[0].isidentifier()):
            words = words[1:]
        elif family in ("python", "py") and "-m" in words[1:4] and "-c" not in words[1:4]:
            words = words[words.index("-m") + 1 :]
        elif program == "git" and words[1:2] in (["--no-pager"], ["-P"]):
            words = [program, *words[2:]]
        elif wrapper and words[:2] != ["command", "-v"]:
            rest = Arguments(words[len(wrapper.split()) :], _WRAPPERS[wrapper], stop_at_operand=True).operands
            words = rest[1:] if wrapper in _WRAPPERS_WITH_AN_OPERAND else rest
        else:
            return "pip" if family == "pip" else program.partition("@")[0], tuple(words[1:])
    return "", ()


def _inner_script(command: Command) -> str:
    if command.program == "eval":
        return " ".join(command.arguments)
    if command.program not in SHELLS:
        return ""
    arguments = Arguments(command.arguments, "-o -O", stop_at_operand=True)
    if arguments.has("-n"):
        return ""
    if arguments.operands:
        return arguments.operands[0] if arguments.has("-c") else ""
    return command.input_text or ""


def _folder_after(command: Command, earlier: list[str | None]) -> str | None:
    if command.program not in ("cd", "pushd", "popd"):
        return command.folder
    target = next(iter(Arguments(command.arguments).operands), "~")
    if command.program == "popd" or target == "-":
        return earlier.pop() if earlier else None
    earlier.append(command.folder)
    return _follow(command.folder, target)


def _follow(folder: str | None, path: str) -> str | None:
    first, slash, rest = path.partition("/")
    if first in _STARTING_FOLDER:
        folder, path = (folder if "pwd" in first.lower() else ""), rest
    elif first in ("~", "$HOME", "${HOME}"):
        path = os.path.expanduser("~") + slash + rest
    if os.path.isabs(path):
        folder = ""
    if folder is None or path.startswith(("$", "`")) or len(folder) + len(path) > _MAX_FOLDER_CHARACTERS:
        return None
    return os.path.join(folder, path)
