"""Have a model compile a rule. A failed proof goes back to it once. Nothing that it writes is executed."""

import json
from typing import Literal

import msgspec

from ruledout.cache.word_index import FULL_LIST
from ruledout.compiler.outline import Outline
from ruledout.errors import RuledoutError
from ruledout.guard.examples import failures_of
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.models.ask import ask
from ruledout.models.choice import Model
from ruledout.records import front_matter, store
from ruledout.records.check_values import CHECKS
from ruledout.records.record import Example, Record, Value
from ruledout.text import word_lists
from ruledout.text.plain import one_line


class WrittenExample(msgspec.Struct):
    outcome: Literal["stop", "allow"]
    command: str = ""
    path: str = ""
    text: str = ""


class _Answer(msgspec.Struct):
    title: str
    why: str = ""
    instead: str = ""
    scope: list[str] = []
    needs_consent: bool = False
    rejects: list[str] = []
    checks: list[str] = []
    examples: list[WrittenExample] = []
    keywords: list[str] = []


def compile_by_model(
    model: Model, rule: dict[str, object], outline: Outline, memory: Memory
) -> tuple[Record, list[str]]:
    """Return a proved draft, and the failures for which its checks were dropped. Raises ModelError."""
    instructions = f"{word_lists.read('compiler/for_a_model.txt')}\n{word_lists.read('compiler/syntax.txt')}"
    request = {**rule, "repository": outline.for_a_model()}
    for _ in range(2):
        answer = ask(outline.repo, model, instructions, json.dumps(request, ensure_ascii=False), _Answer)
        draft, failures = _proved(answer, outline, memory)
        if not failures:
            return draft, []
        request |= {"earlier_answer": msgspec.to_builtins(answer), "failed": failures}
    return _informing(answer), failures


def _proved(answer: _Answer, outline: Outline, memory: Memory) -> tuple[Record, list[str]]:
    informing = _informing(answer)
    try:
        written = informing.but(
            scope=tuple(answer.scope),
            rejects=tuple(answer.rejects),
            forbid=CHECKS.read(list(map(check_of, answer.checks))),
            enforce="ask" if answer.needs_consent and (answer.checks or answer.rejects) else "pause",
            examples=tuple(map(example_of, answer.examples)) if answer.checks or answer.rejects else (),
        )
        draft = store.checked(written.but(created=memory.today), memory.config)
    except (RuledoutError, ValueError) as error:
        return informing, [str(error)]
    if draft.forbid and not any(outcome == "stop" for outcome, _ in draft.examples):
        return informing, [tr("examples: none is under `stop`, so nothing proves the checks. Give one.")]
    proved = written.but(scope=draft.scope, rejects=draft.rejects, forbid=draft.forbid)
    return proved, failures_of(outline.repo, draft)


def _informing(answer: _Answer) -> Record:
    keywords = (one_line(keyword.replace(",", " ")) for keyword in answer.keywords[:FULL_LIST])
    return Record(
        title=one_line(answer.title),
        type="constraint",
        why=answer.why.strip(),
        instead=one_line(answer.instead) or None,
        keywords=tuple(filter(None, keywords)),
    )


def check_of(written: str) -> Value:
    """Read a check as a model wrote it, with or without its braces. Raises ValueError."""
    return front_matter.value_of("forbid", written if written.lstrip().startswith("{") else f"{{{written}}}")


def example_of(example: WrittenExample) -> tuple[str, Example]:
    if example.command:
        return example.outcome, example.command
    return example.outcome, {"path": example.path} | ({"text": example.text} if example.text else {})
