"""Split a rule into clauses, and sort them into what it says, why, and what to do instead."""

import re
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal

from ruledout.compiler import grammar
from ruledout.compiler.literals import MARKED
from ruledout.records.record import Record
from ruledout.text.plain import clip, one_line, size
from ruledout.text.sentences import sentence_spans

Role = Literal["rule", "reason", "instead"]
_TITLE_BYTES = 160


@dataclass(frozen=True)
class Clause:
    sentence: int
    """Where its sentence starts."""
    text: str
    ending: str
    """The punctuation between it and the next."""
    plain: str
    """`text` with the inside of each literal blanked, so that no word in one is taken for the rule's own."""


def clauses_of(rule: str) -> list[Clause]:
    text = re.sub(rf"({MARKED})|(?<!/)\*\*(?!/)", r"\1", one_line(rule))  # less its bold type
    plain = re.sub(MARKED, lambda found: "_" * len(found[0]), text)
    plain_outside_brackets = re.sub(r"\([^()]*\)", lambda found: "_" * len(found[0]), plain)
    clauses = []
    for start, end in sentence_spans(plain_outside_brackets):
        dividers = grammar.pattern("<divider>").finditer(plain_outside_brackets, start, end)
        cuts = [(start, start), *(divider.span() for divider in dividers), (end, end)]
        for (_, first), (last, after) in pairwise(cuts):
            if text[first:last].strip():
                clauses.append(
                    Clause(start, text[first:last].strip(), text[last:after], plain[first:last].strip())
                )
    return clauses


def in_parts(clauses: list[Clause], stated_by: set[int]) -> Record:
    """Return a draft that has each clause once. `stated_by` are those that are known to state the rule."""
    negative = (n for n, clause in enumerate(clauses) if grammar.has("negative", clause.plain))
    stated_by = stated_by or {next((n for n in negative if not _gives_a_reason(clauses[n])), 0)}
    first = min(stated_by)
    # What comes first is needed to understand the rule, unless it is a reason that the rule does not point back to.
    follows_from_it = (
        first
        and clauses[first].plain.startswith("so ")
        and not grammar.has("points_back", clauses[first].plain)
    )
    roles: list[Role] = ["reason" if follows_from_it else "rule"] * first
    for number, clause in enumerate(clauses[first:], first):
        if roles and clause.plain.startswith("so ") and grammar.has("points_back", clause.plain):
            roles[-1] = "rule"
        roles.append("rule" if number in stated_by else _role_of(clause, roles[-1]))
    statement = _joined(clauses, roles, "rule")
    return Record(
        title=clip(statement.rstrip("."), _TITLE_BYTES),
        type="constraint",
        decision=statement if size(statement) > _TITLE_BYTES else "",
        why=_joined(clauses, roles, "reason"),
        instead=_joined(clauses, roles, "instead") or None,
    )


def _role_of(clause: Clause, previous: Role) -> Role:
    if previous != "rule" and grammar.opens_with("continues", clause.plain):
        return previous
    if _gives_a_reason(clause):
        return "reason"
    if any(grammar.has(each, clause.plain) for each in ("dont", "outlawed", "excepts", "allows")):
        return "rule"
    if grammar.opens_with("continues", clause.plain):
        return previous
    return "instead" if grammar.opens_with("recommends", clause.plain) else "reason"


def _gives_a_reason(clause: Clause) -> bool:
    return grammar.opens_with("gives_a_reason", clause.plain)


def _joined(clauses: list[Clause], roles: list[Role], wanted: Role) -> str:
    """Join the clauses of one role. Each unbroken run of them becomes a sentence."""
    runs = groupby(zip(clauses, roles, strict=True), key=lambda pair: pair[1])
    sentences = [_as_a_sentence([clause for clause, _ in run]) for role, run in runs if role == wanted]
    return " ".join([*(each.rstrip(".") + "." for each in sentences[:-1]), *sentences[-1:]])


def _as_a_sentence(clauses: list[Clause]) -> str:
    """Join clauses, less the word that tied the first to another."""
    text = " ".join(clause.text + clause.ending.rstrip() for clause in clauses).rstrip(",;:—– -")
    text = grammar.pattern(r"^(?:because|since|as|so(?! that)|and|but) ").sub("", text)
    text = re.sub(r"^which ", "it ", text)
    first = text.partition(" ")[0]
    return text[0].upper() + text[1:] if first.isalpha() and not grammar.is_a("tools", first) else text
