"""Split a shell script into the commands that it would run. Nothing is run.

ast-grep's bash grammar hangs redirects and heredocs on the wrong commands, and costs too much to import
for every `cat`.
"""

from __future__ import annotations

import os
import re

from ruledout.shell import wrappers
from ruledout.shell.arguments import Arguments
from ruledout.shell.command import Command, follow
from ruledout.shell.output import output_of, unescape
from ruledout.shell.program_name import program_name

MAX_SCRIPT_CHARACTERS = 2 * 1024 * 1024
_MAX_COMMANDS = 10_000
_MAX_DEPTH = 20
_MAX_VALUES = 50

_GNU_NAMES = {"gsed": "sed", "gawk": "awk", "ggrep": "grep"}
_GIT_OPTIONS = "-C -c --git-dir --work-tree --namespace"
_REDIRECTS = ("<<<", "<<-", "&>>", "<<", ">>", ">|", ">&", "<&", "&>", "<", ">")


def commands_in(script: str, *, with_inner_scripts: bool = True) -> list[Command] | None:
    """Return None for a script that is too long, too deeply nested, or has a quote left open."""
    if len(script) > MAX_SCRIPT_CHARACTERS:
        return None
    try:
        return _Parser(script, 0).parse("", with_inner_scripts=with_inner_scripts)
    except ValueError:
        return None


class _Parser:
    def __init__(self, script: str, depth: int) -> None:
        self._script = script.replace("\r\n", "\n")
        self._at = 0
        self._depth = depth
        self._commands: list[Command] = []
        self._variables: dict[str, list[str]] = {}
        self._exported: list[str] = []
        self._heredocs: list[tuple[Command, str, bool]] = []

    def parse(self, folder: str | None, *, with_inner_scripts: bool = True) -> list[Command]:
        self._sequence(folder, closer="")
        if not with_inner_scripts:
            return self._commands
        found = []
        for command in self._commands:
            found.append(command)
            if script := wrappers.inner_script(command.program, command.arguments, command.input_text):
                found += self._nested(script, command.folder, command.offset)
        return found

    def _nested(self, script: str, folder: str | None, offset: int) -> list[Command]:
        commands = _Parser(script, self._depth + 1).parse(folder)
        for command in commands:
            command.offset = offset
        return commands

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
                folder = _folder_after(command, folder, earlier_folders)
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
            if self._take("<(", ">("):
                self._sequence(folder, closer=")")
                words.append("/dev/fd/63")  # what the shell puts in its place
            elif operator := self._take(*_REDIRECTS):
                self._redirect(command, descriptor, operator)
            elif self._script[self._at : self._at + 1] in "\n;&|()":
                _fill_in(command, words, self._exported)
                self._remember_variables(command, words)
                return command
            else:
                words += self._words(folder)

    def _words(self, folder: str | None) -> list[str]:
        """Read one word, which a known variable may turn into several."""
        is_quoted = self._script.startswith('"', self._at)
        word = self._word(folder)
        values = self._variables.get(word.strip("${}")) if word.startswith("$") else None
        if values is None:
            return [word]
        return values if is_quoted or "$(" in "".join(values) else " ".join(values).split()[:_MAX_VALUES]

    def _remember_variables(self, command: Command, words: list[str]) -> None:
        """Note what is assigned, so that `for p in a b; do npm i $p; done` is `npm i a b`."""
        if command.program == "for" and command.arguments[1:2] == ("in",):
            self._variables[command.arguments[0]] = list(command.arguments[2:][:_MAX_VALUES])
        elif command.program in ("", "export"):
            assignments = list(filter(wrappers.is_assignment, words))
            for name, _, value in (word.partition("=") for word in assignments):
                self._variables[name] = [value]
            if command.program:
                self._exported += assignments[:_MAX_VALUES]

    def _redirect(self, command: Command, descriptor: str, operator: str) -> None:
        self._match(r"[^\S\n]*")
        target = next(iter(self._words(command.folder)), "")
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
        """Read an expansion, and collect the commands in it. It is left as written unless its text is plain."""
        start, commands_before = self._at, len(self._commands)
        if self._take("$(("):
            self._until("))")
        elif self._take("$("):
            self._sequence(folder, closer=")")
            inside = self._commands[commands_before:]
            if len(inside) == 1 and (text := output_of(inside[0], inside[0].input_text)):
                return text.rstrip("\n") or text
        elif self._take("${"):
            self._until("}")
        elif self._take("`"):
            script = self._until("`")
            # Markdown in a double-quoted message is far more common here than a command, and may not parse.
            if script.count("'") % 2 == script.count('"') % 2 == 0:
                self._commands += self._nested(script, folder, start)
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


def _fill_in(command: Command, words: list[str], exported: list[str]) -> None:
    command.calls = tuple(wrappers.calls_in(words))
    if not command.calls:
        return
    first, *arguments = command.calls[-1]
    before_it = words[: len(words) - len(arguments) - 1]
    command.variables = (*exported[-_MAX_VALUES:], *filter(wrappers.is_assignment, before_it))
    name = program_name(first)
    command.program = _GNU_NAMES.get(name, name)
    if command.program == "git":
        given = Arguments(arguments, _GIT_OPTIONS, stop_at_operand=True)
        arguments = given.operands
        for folder in given.values("-C"):
            command.folder = follow(command.folder, folder)
    command.arguments = tuple(arguments)


def _folder_after(command: Command, folder: str | None, earlier: list[str | None]) -> str | None:
    if command.program not in ("cd", "pushd", "popd"):
        return folder
    target = next(iter(Arguments(command.arguments).operands), "~")
    if command.program == "popd" or target == "-":
        return earlier.pop() if earlier else None
    earlier.append(command.folder)
    return follow(command.folder, target)
