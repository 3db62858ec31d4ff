"""Take the literals out of a clause, so that the grammar sees one sign for each: code, paths, quotations, tools."""

import re
from dataclasses import dataclass

from ruledout.compiler import grammar
from ruledout.compiler.outline import Outline
from ruledout.ecosystems.languages import language_named
from ruledout.shell.tools import grammar_of, is_known, usual_name

MARKED = r"`[^`\n]+`|\"[^\"\n]+\"|“[^”\n]+”"
_FIRST_SIGN = 0xE000
_WORD = r"(?<![\w'-])[A-Za-z][\w-]*(?![\w'-])"
_ARGUMENT = r" (?:--?[a-zA-Z][\w=-]*|[a-z][\w-]*(?::[\w-]+)*)"
_IDIOM_START = r"(?P<start>\b(?:<dont>|no) (?:directly )?)"
_SMALL_WORDS = "or and nor in on to for with without unless from by directly is are yourself here again at"


@dataclass(frozen=True)
class Literal:
    text: str
    is_quoted: bool = False
    """In quotation marks, as words are and code is not."""


class Literals:
    """The literals of one rule. Each has a sign from Unicode's private range."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._all: list[Literal] = []

    def masked(self, clause: str) -> str:
        text = re.sub(MARKED, self._marked, grammar.pattern("<it>").sub("", clause)).replace("’", "'")
        text = re.sub(r"^[^\w(\ue000-\uf8ff]+(?<![.@])", "", " ".join(text.split())).rstrip(".!")
        text = self._with_idioms_spelt_out(text)
        text = re.sub(rf"(?i:(?<=\brun )()|)({_WORD})((?:{_ARGUMENT})+)", self._bare_commands, text)
        text = re.sub(grammar.pattern("<bare>").pattern, self._bare, text)
        return re.sub(_WORD, self._name, text)

    def of(self, masked: str) -> list[Literal]:
        return [self._all[ord(sign) - _FIRST_SIGN] for sign in grammar.pattern("<it>").findall(masked)]

    def commands(self) -> list[str]:
        """Return each command that the rule has named so far."""
        return [literal.text for literal in self._all if not literal.is_quoted and is_a_command(literal.text)]

    def _sign_for(self, text: str, *, is_quoted: bool = False) -> str:
        self._all.append(Literal(text.strip() or text, is_quoted))
        return chr(_FIRST_SIGN + len(self._all) - 1)

    def _marked(self, found: re.Match[str]) -> str:
        return self._sign_for(found[0][1:-1], is_quoted=found[0][0] != "`")

    def _with_idioms_spelt_out(self, text: str) -> str:
        for saying, meaning in grammar.table("sayings").items():
            if found := grammar.pattern(saying).fullmatch(text):
                return re.sub(MARKED, self._marked, found.expand(meaning))
        if not grammar.pattern(_IDIOM_START).search(text):
            return text
        for idiom, meaning in grammar.table("idioms").items():
            if found := grammar.pattern(rf"{_IDIOM_START}{idiom}(?![\w-])").search(text):
                start = "never " if found["start"].lower() == "no " else found["start"]
                return re.sub(MARKED, self._marked, text.replace(found[0], start + found.expand(meaning)))
        return text

    def _bare_commands(self, found: re.Match[str]) -> str:
        """Mask each command in a run of words. After `run`, any words may follow a known program."""
        words, masked = found[0].split(), []
        is_run = found[1] is not None
        while words:
            length = _command_length(words, is_run=is_run)
            is_run = is_run or words[0].lower() == "run"
            masked.append(self._sign_for(" ".join(words[:length])) if length > 1 else words[0])
            words = words[length:]
        return " ".join(masked)

    def _bare(self, found: re.Match[str]) -> str:
        return found[0] if language_named(found[0]) else self._sign_for(found[0])

    def _name(self, found: re.Match[str]) -> str:
        word = found[0]
        if grammar.is_a("tools", word):
            return self._sign_for(word.lower())
        is_a_grammar_word = (
            word.lower() in grammar.words() or word.lower().removesuffix("s") in grammar.words()
        )
        if self._outline.is_a_technology(word) and not is_a_grammar_word and not language_named(word):
            return self._sign_for(word)
        return word


def is_a_program(word: str) -> bool:
    return is_known(usual_name(word)) or (word.islower() and grammar.is_a("programs", word))


def is_a_command(text: str) -> bool:
    """Tell by its program, or by its shape: words in lower case, the first of which begins no code."""
    program, *rest = text.split() or [""]
    if not rest:
        return "/" not in program.removeprefix("./") and is_a_program(program)
    is_shaped_so = re.fullmatch(r"[a-z][a-z0-9-]+ -{0,2}[a-z][\w:=-]*( [\w./:=@*-]+)*", text)
    return is_a_program(program) or bool(is_shaped_so and not grammar.is_a("code_word", program))


def _command_length(words: list[str], *, is_run: bool) -> int:
    """Return how many of the first words are one command. 1 if they are none."""
    if not is_a_program(words[0]):
        return 1
    subcommands = grammar_of(usual_name(words[0])).subcommands
    for length, word in enumerate(words[1:], 1):
        is_surely_its_own = word.startswith("-") or ":" in word or (length == 1 and word in subcommands)
        if not (is_surely_its_own or (is_run and word not in _SMALL_WORDS.split())):
            return length
    return len(words)
