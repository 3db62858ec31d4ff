"""Turn each thing that a ban names into a check, by its shape, its verb and what the repository holds."""

import re
from itertools import pairwise

from ruledout.code.symbols import symbol_named
from ruledout.compiler import grammar
from ruledout.compiler.bans import Ban, Reading
from ruledout.compiler.grammar import UnsureError
from ruledout.compiler.literals import Literal, is_a_command, is_a_program
from ruledout.compiler.outline import Outline
from ruledout.compiler.places import Places
from ruledout.records.record import Check, Value
from ruledout.shell.tools import is_known, usual_name

PACKAGE = "rejects"
"""The key of what is no check, but a name for `rejects`."""
ONLY_IN = "only in"
"""A passing key: the file endings that a check is for, which its scope is then held to."""
_PLACEHOLDER = r"<[\w -]+>|\.\.\.|…"
_ANY_ARGUMENTS = r"\s*(?:\.\.\.|…)|(?<=\()\)$|(?<=[\[<(])[A-Z]\b"
"""Where `f(...)`, `new Client()` and `Optional[X]` stop being meant to the letter."""
_WORD_START = r"(?<![\w-])"
_SHORTEST_TEXT = 4


class Targets:
    def __init__(self, ban: Ban, outline: Outline, places: Places, reading: Reading) -> None:
        self._ban, self._outline, self._places, self._reading = ban, outline, places, reading
        self._last_command = ""

    def checks_for(self, literal: Literal) -> list[Check]:
        """Raises UnsureError."""
        text, verb, qualifiers = literal.text, self._ban.verb, self._ban.qualifiers
        if text.startswith("package:"):
            return [{PACKAGE: text.removeprefix("package:")}]
        if qualifiers.within or text.startswith("regex:"):
            return [self._in_messages_or_comments(text)]
        if not literal.is_quoted and (commands := self._commands_in(text)):
            return [self._command(command) for command in commands]
        if qualifiers.with_flags or qualifiers.without_flags or qualifiers.branches or qualifiers.commands:
            raise UnsureError(text)
        if verb == "import" and not self._says("package_noun"):
            return [self._import(text)]
        if self._is_a_path(text):
            return [self._path(text)]
        is_a_use = verb in ("edit", "read") and (
            qualifiers.is_only_direct or (verb == "read" and "." in text and "/" not in text)
        )
        if verb in ("start_with", "run", "edit", "create", "read") and not is_a_use:
            raise UnsureError(text)
        return [self._quotation(text) if literal.is_quoted or verb == "spell_out" else self._code(text)]

    def _says(self, noun: str) -> bool:
        return grammar.has(noun, self._ban.words)

    def _in_messages_or_comments(self, text: str) -> Check:
        check: Check = {"regex": text.removeprefix("regex:") if text.startswith("regex:") else _regex(text)}
        if self._ban.verb == "start_with":
            check["regex"] = "^" + str(check["regex"]).removeprefix(_WORD_START)
        if within := self._ban.qualifiers.within:
            check |= {"within": _one_or_many(within), "ignore_case": not text.isupper()}
        return check

    def _commands_in(self, text: str) -> list[str]:
        """Return the commands that a literal stands for. A flag continues the command before it."""
        text = text.lower() if is_known(text.lower()) and self._outline.is_a_technology(text) else text
        words = re.sub(rf"(?<!\S)(?:{_PLACEHOLDER})", " ", text).split()
        if not words or re.search(r"[(){}$&;]", text):
            return []
        if words[0].startswith("-"):
            return [f"{command} {text}" for command in self._commands_with(text)]
        if text.isalpha() and " " in self._last_command and not is_a_program(text):
            raise UnsureError(text)  # a program of its own, or another subcommand?
        is_run = self._ban.verb == "run" and words[0].islower() and not text.endswith("/")
        is_typed = is_a_command(" ".join(words)) if words[1:] else self._is_meant_as_a_program(text)
        if is_run or (is_typed and self._ban.verb in ("use", "add")):
            self._last_command = " ".join(words)
            return [self._last_command]
        return []

    def _commands_with(self, flag: str) -> list[str]:
        """Return the commands that a flag is said of."""
        if self._last_command:
            return [self._last_command.partition(" -" if " -" in self._last_command else " ")[0]]
        if known := self._ban.qualifiers.commands or grammar.table("flags").get(flag):
            return list(known)
        # A short flag is something else to each subcommand, so the rule must name one that has it.
        named = [each for each in self._reading.commands if flag in each.split() or flag.startswith("--")]
        with_flags = {each.partition(" -")[0] for each in named if " -" in each}
        commands = with_flags or {each.partition(" ")[0] for each in named}
        return list(commands) if len(commands) == 1 else []

    def _is_meant_as_a_program(self, name: str) -> bool:
        """Tell "never use `pytest` directly" from "never use `pytest`", which is about the package."""
        if not is_known(usual_name(name)):
            return grammar.is_a("tools", name)
        has_a_rival_command = any(
            is_a_command(each) and (" " in each or grammar.is_a("tools", each))
            for each in self._reading.allowed
        )
        is_a_package = self._outline.is_a_technology(name) and not grammar.is_a("tools", name)
        return not is_a_package or has_a_rival_command or self._ban.qualifiers.is_only_direct

    def _command(self, command: str) -> Check:
        qualifiers = self._ban.qualifiers
        commands = [f"{command} {flag}" for flag in qualifiers.with_flags] or [command]
        check: Check = {"command": _one_or_many(commands)}
        if qualifiers.branches and command.startswith("git push"):
            check["command"] = _one_or_many(
                [f"{command} {' '.join(_remote_and_branch(name))}" for name in qualifiers.branches]
            )
        elif qualifiers.branches and (
            command.startswith("git ") or {"main", "master"} & {*qualifiers.branches}
        ):
            local = [_remote_and_branch(name)[1] if "/" in name else name for name in qualifiers.branches]
            check["on_branch"] = _one_or_many(local)
        elif qualifiers.branches or (qualifiers.commands and " -" not in command):
            raise UnsureError(command)
        unless = [f"{command} {flag}" for flag in qualifiers.without_flags]
        unless += filter(None, (_exception_for(command, allowed) for allowed in self._reading.allowed))
        if "bare" in self._ban.words:
            unless.append(f"{command} *")
        if unless:
            check["unless"] = _one_or_many(list(dict.fromkeys(unless)))
        return check

    def _import(self, name: str) -> Check:
        if not re.fullmatch(r"[\w@][\w@./:\\*-]*", name) or re.fullmatch(r"[A-Z]\w*", name):
            return self._code(name)
        check: Check = {"import": name.rstrip("*/.")}
        return check | {"allow_types": True} if self._reading.allows_types else check

    def _is_a_path(self, text: str) -> bool:
        if self._ban.verb in ("edit", "create") and re.fullmatch(r"[\w.*/-]*[./][\w.*/-]*", text):
            return True
        if self._ban.verb == "commit" and "." in text and not grammar.is_a("debugging", text):
            return True
        is_about_files = self._ban.verb not in ("use", "spell_out") or self._says("file_noun")
        return is_about_files and (self._places.is_a_path(text) or self._says("file_noun"))

    def _path(self, text: str) -> Check:
        kinds = {"edit": "edit", "commit": "commit", "read": "read", "create": "create", "add": "create"}
        kind = kinds.get(self._ban.verb, "create" if "new" in self._ban.words else "")
        if not kind:
            raise UnsureError(text)
        globs = self._places.globs_for(text)
        if kind == "create" and "/" not in text and not text.startswith(("*", ".")):
            globs = [f"**/{text}"]
        return {kind: _one_or_many(globs)}

    def _quotation(self, text: str) -> Check:
        """Words in quotation marks are too common to ban everywhere."""
        if self._ban.verb == "spell_out":
            return {"regex": _regex(text.strip("\"'")), "within": "string", "except_tests": True}
        if not self._ban.qualifiers.scope:
            raise UnsureError(text)
        return {"regex": _regex(text), "ignore_case": True}

    def _code(self, text: str) -> Check:
        if grammar.is_a("comment", text) or (
            self._says("comment_noun") and text == self._ban.targets[-1].text
        ):
            return {"regex": _regex(text), "within": "comment"}
        package = text.removeprefix(":")
        is_a_package = self._says("package_noun") or self._outline.is_a_technology(package)
        is_added = self._ban.verb == "add" and "bring" in self._ban.words.lower()
        if (is_a_package or is_added) and re.fullmatch(r"[\w@][\w@./:-]*", package):
            return {"import" if self._ban.qualifiers.is_only_direct else PACKAGE: package}
        name = re.sub(rf"\(({_PLACEHOLDER})?\)$", "()", re.sub(r"(?<=[a-z?!])/\d$", "", text))
        if symbol_named(name) and not re.search(r"[/-](?!>)|:$|:\d|^[#:\d]", name):
            return self._symbol(name)
        return self._text(re.split(_ANY_ARGUMENTS, text)[0])

    def _text(self, text: str) -> Check:
        if re.fullmatch(r"[!=?+<][!=?+<>-]{1,2}", text):
            operator: Check = {"regex": rf"(?<![!=<>?+]){re.escape(text)}(?![!=?+])", "within": "code"}
            return operator | self._only_in(text)
        is_an_example = re.search(r"\b(x|y|foo|bar)\b|\(\w+, ", text) or self._places.is_a_path(text)
        if len(text) < _SHORTEST_TEXT or text.startswith("-") or is_an_example:
            raise UnsureError(text)
        if tag := re.fullmatch(r"<([\w-]+) ?/?>", text):
            return {"regex": rf"<{tag[1]}(?![\w-])", "within": "code"}
        is_a_value = re.fullmatch(r"[\w.:/#-]+(?<!\w:)", text)  # such as a style's class, or an address
        if is_a_value and "call" not in self._ban.words.lower():
            return {"regex": _regex(text), "within": ["code", "string"]}
        check: Check = {"regex": _regex(text), "within": "code"}
        return check | {"ignore_case": True} if text.isupper() else check

    def _symbol(self, name: str) -> Check:
        bare = name.removesuffix("()")
        if not bare.isidentifier():
            return {"symbol": bare}
        if self._says("method_noun") or self._outline.is_used_only_as_a_member(bare):
            return {"symbol": f".{name}"}
        if re.fullmatch(r"[a-z]+([A-Z][a-z]+){2,}", bare):  # too particular to be anything else's member
            return {"symbol": [name, f".{name}"]}
        if bare.isalpha() and bare.islower():
            return {
                "symbol": f"{bare}()" if "call" in self._ban.words.lower() else name,
                **self._only_in(bare),
            }
        return {"symbol": name}

    def _only_in(self, word: str) -> Check:
        """Hold a plain word to some languages, since `any` and `print` are something else in each."""
        endings = grammar.table("keywords").get(word) or self._outline.main_languages()
        is_for_whole_folders = all(
            glob.endswith("/**") or glob[0] == "!" for glob in self._ban.qualifiers.scope
        )
        return {ONLY_IN: list(endings)} if endings and is_for_whole_folders else {}


def _remote_and_branch(name: str) -> tuple[str, str]:
    """Read `main`, `origin/main` or `upstream`. `*` stands for the part that it leaves open."""
    remote, _, branch = name.partition("/")
    return (remote, branch or "*") if grammar.is_a("usual_remote", remote) else ("*", name)


def _regex(text: str) -> str:
    """Match the text as whole words, however it is spaced."""
    pieces: list[str] = re.findall(r"\w+|\S", text)
    if not pieces:
        raise UnsureError(text)
    expression = re.escape(pieces[0])
    for before, piece in pairwise(pieces):
        is_spaced = f"{before} {piece}" in text
        gap = r"\s+" if before.isalnum() and piece.isalnum() else r"\s*" if is_spaced else ""
        if before == "#" and piece.isdecimal():  # `Fixes #12` stands for any issue
            expression += r"\d+"
        else:
            expression += gap + (piece if piece in "-#" else re.escape(piece))
    start = _WORD_START if text[0].isalnum() else ""
    return start + expression + (r"(?!\w)" if text[-1].isalnum() else "")


def _exception_for(banned: str, allowed: str) -> str:
    """Return what lets a recommended command pass, if it holds the banned one. Else nothing is needed."""
    wrapper, has_it, rest = f" {allowed} ".partition(f" {banned} ")
    if not has_it:
        return ""
    if wrapper.strip():
        return f"{wrapper.strip()} {banned}"
    further = rest.split()
    if not further:
        raise UnsureError(allowed)
    return f"{banned} {further[0].partition('=')[0] if further[0].startswith('-') else '*'}"


def _one_or_many(items: list[str]) -> Value:
    return items[0] if len(items) == 1 else list(items)
