"""Find what a rule's clauses ban, and what they recommend or allow."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from ruledout.compiler import grammar
from ruledout.compiler.clauses import Clause
from ruledout.compiler.grammar import UnsureError
from ruledout.compiler.literals import Literal, Literals
from ruledout.compiler.places import Places
from ruledout.compiler.qualifiers import QualifierReader, Qualifiers
from ruledout.ecosystems.languages import language_named

_LONGEST_ORDER = 4
"""In words before what is chosen. A longer one says what it is chosen for."""
_VERBS = ("start_with", "run", "edit", "create", "commit", "read", "import", "add", "spell_out")


@dataclass
class Ban:
    verb: str
    """One of `_VERBS`, or `use`."""
    targets: list[Literal]
    words: str
    """Those that stand among the targets, such as "the" and "files"."""
    qualifiers: Qualifiers
    spoken_of: list[str]
    """The places that earlier clauses are about, as in "`core/` is pure: no `Date.now`"."""


@dataclass
class Reading:
    bans: list[Ban] = field(default_factory=list)
    stated_by: set[int] = field(default_factory=set)
    """The numbers of the clauses that state them."""
    allowed: list[str] = field(default_factory=list)
    """The literals that the rule recommends or allows."""
    excepted: list[str] = field(default_factory=list)
    """Those among them that it calls exceptions."""
    allows_tests: bool = False
    allows_types: bool = False
    commands: list[str] = field(default_factory=list)
    """All that it names."""


def read_bans(clauses: list[Clause], literals: Literals, places: Places) -> Reading:
    """Raise UnsureError if a clause may hold an exception that cannot be read."""
    reading = Reading()
    masked = [literals.masked(clause.text) for clause in clauses]
    if not any(map(literals.of, masked)):  # every ban names something, and the frames are slow to compile
        return reading
    for number, (clause, following) in enumerate(pairwise(masked)):
        if clauses[number].ending == ":" and not literals.of(clause) and grammar.is_a("items", following):
            masked[number : number + 2] = f"{clause} ({following})", ""  # "no build output: `dist/`, `out/`"
    for number, clause in enumerate(masked):
        earlier = [each for n, each in enumerate(masked[:number]) if n not in reading.stated_by]
        same_sentence = [n for n in range(number) if clauses[n].sentence == clauses[number].sentence]
        conditions = [masked[n].partition(", ")[0] for n in same_sentence if _is_a_condition(masked[n])]
        # In "do not abbreviate: write `request`, not `req`", the second clause is only an example.
        is_an_example = any(
            (n not in reading.stated_by and grammar.has("dont", masked[n]))
            or grammar.is_a("shows_an_example", masked[n])
            for n in same_sentence
        )
        finder = _BanFinder(literals, places, earlier, " ".join(conditions), reads_choices=not is_an_example)
        bans = [ban for part in re.split(" and (?=never )", clause) if (ban := finder.ban_in(part))]
        reading.bans += bans
        reading.allowed += finder.chosen
        if bans or (not clause and number - 1 in reading.stated_by):
            reading.stated_by.add(number)
        for other in finder.asides if bans else [clause] if reading.bans else []:
            _note_what_is_allowed(reading, other, literals)
    reading.commands = literals.commands()
    return reading


def _is_a_condition(clause: str) -> bool:
    return grammar.opens_with("sets_a_condition", clause)


def _note_what_is_allowed(reading: Reading, clause: str, literals: Literals) -> None:
    """Take what a further clause names to be allowed. An exception that names nothing cannot be honoured."""
    named = [literal.text for literal in literals.of(clause)]
    excepts, allows = grammar.has("excepts", clause), grammar.has("allows", clause)
    if grammar.has("negative", clause) and not (excepts or allows):
        return
    reading.allowed += named
    allows_it = allows and (grammar.has("refers_to_the_ban", clause) or _is_a_condition(clause))
    if (excepts or allows) and grammar.has("speaks_of_tests", clause):
        reading.allows_tests = True
    elif (excepts or allows) and grammar.has("speaks_of_types", " ".join([clause, *named])):
        reading.allows_types = True
    elif excepts and named:
        reading.excepted += named
    elif (excepts or allows_it) and not any(re.search(r"/|^\*?\.", name) for name in named):
        raise UnsureError(clause)


class _BanFinder:
    """Reads one clause, after some `earlier` ones that ban nothing, and under a `condition` such as "In `web/`"."""

    def __init__(
        self, literals: Literals, places: Places, earlier: list[str], condition: str, *, reads_choices: bool
    ) -> None:
        self._literals, self._places, self._earlier, self._condition = literals, places, earlier, condition
        self._reads_choices = reads_choices
        self.chosen: list[str] = []
        self.asides: list[str] = []
        """What stood in brackets, and had to be left out for the ban to be read."""

    def ban_in(self, clause: str) -> Ban | None:
        clause = grammar.pattern("^<connective>").sub("", clause)
        if ban := self._by_any_frame(clause):
            return ban
        asides = [aside.strip(" ()") for aside in grammar.pattern("<aside>").findall(clause)]
        if not asides or any(map(_is_a_condition, asides)):
            return None
        self.asides += asides
        return self._by_any_frame(grammar.pattern("<aside>").sub("", clause))

    def _by_any_frame(self, clause: str) -> Ban | None:
        for frame in grammar.table("lists")["frames"]:
            if found := grammar.could_match(frame, clause) and grammar.pattern(frame).fullmatch(clause):
                with suppress(UnsureError):
                    return self._ban(found.groupdict(""))
        return None

    def _ban(self, parts: dict[str, str]) -> Ban:
        if parts.get("lead") == "" and re.fullmatch(r"\w+[^s]s", parts.get("verb", "")):
            raise UnsureError(parts["verb"])  # "and never calls" describes something that was named before
        things = parts.get("things") or self._antecedent()
        spoken_of = self._paths_spoken_of() if parts.get("things") else []
        reader = QualifierReader(self._literals, self._places, spoken_of)
        for words in (self._condition, *(parts.get(name, "") for name in ("lead", "middle", "tail"))):
            reader.take_all(words)
        for name, word in (("only", "outside"), ("with", "with"), ("without", "without")):
            if parts.get(name):
                reader.take_all(f"{word} {parts[name]}")
        if (
            reader.read.is_only_direct
            and not parts.get("things")
            and _verb_of(parts.get("verb", "")) == "use"
        ):
            raise UnsureError("it")  # then "it" is what the rule offers, and is used all the same
        if "chosen" in parts:
            self._note_the_choice(parts["chosen"], reader)
        verb = parts.get("verb", "")
        return Ban(_verb_of(verb), self._literals.of(things), f"{things} {verb}", reader.read, spoken_of)

    def _note_the_choice(self, words: str, reader: QualifierReader) -> None:
        """Read the "use A" before "not B". If it is for some purpose or place, so is the ban."""
        chosen = self._literals.of(words)
        opening = grammar.pattern("<it>").split(words)[0]
        is_an_order = grammar.opens_with("recommends", words) or (
            chosen and not grammar.has("describes", opening)
        )
        if not self._reads_choices or not is_an_order or (chosen and len(opening.split()) > _LONGEST_ORDER):
            raise UnsureError(words)
        if place := grammar.pattern(r" (?:in|under|inside|for) .*").search(words):
            reader.take_all(place[0])
        subject = words.partition(" ")[0]
        if subject.isalpha() and not grammar.opens_with("recommends", words) and not language_named(subject):
            with suppress(UnsureError):  # it may be a place, as "Tests" is
                reader.take_all(subject)
        self.chosen += (
            literal.text for literal in self._literals.of(words.removesuffix(place[0] if place else ""))
        )

    def _antecedent(self) -> str:
        """Return what "it" or "them" means: the subject of the clause before."""
        found = grammar.pattern("<antecedent>").match(self._earlier[-1]) if self._earlier else None
        if not found:
            raise UnsureError("it")
        return found["things"]

    def _paths_spoken_of(self) -> list[str]:
        """Return the globs of the places that earlier clauses are about."""
        globs = []
        for clause in self._earlier:
            subject = grammar.pattern(r"(?:the )?(?:<paths>|\w+)").match(clause)
            reader = QualifierReader(self._literals, self._places, [])
            if subject and not grammar.opens_with("recommends", clause) and not language_named(subject[0]):
                with suppress(UnsureError):
                    reader.take_all(subject[0])
                globs += reader.read.scope
        return globs


def _verb_of(words: str) -> str:
    if grammar.is_a("hands_off", words):
        return "edit"
    if grammar.is_a("stays_out", words):
        return "commit"
    return next((verb for verb in _VERBS if grammar.has(verb, words)), "use")
