"""Ask a model why, and print its answer with what that rests on."""

from collections.abc import Sequence

from ruledout.cli import progress
from ruledout.cli.common import current_memory, say, start_folder, styled
from ruledout.cli.matches import answer_json, print_json_in_sight
from ruledout.context.explain import NOT_RECORDED, SOURCES, Explanation, evidence_for, explain
from ruledout.locales.translation import phrase, tr
from ruledout.models.choice import require_model
from ruledout.search.lookup import as_path


def print_explanation(words: Sequence[str], question: str, model_flag: str | None, *, as_json: bool) -> None:
    memory, start = current_memory(), start_folder()
    model = require_model(model_flag, memory.config)
    if question and not words and as_path(memory, question, start) is not None:  # `why --ask PATH`
        words, question = (question,), ""
    evidence = evidence_for(memory, words, question, start)
    with progress.waiting(phrase("Waiting for the model")):
        explanation = explain(memory, model, words, question, evidence)
    if not as_json:
        _print(explanation)
        return
    answer = {
        "answer": explanation.text,
        "cited_records": [record.id for record in explanation.records],
        "cited_commits": [commit.commit for commit in explanation.commits],
        "not_recorded": explanation.not_recorded,
    }
    print_json_in_sight(memory, answer | answer_json(evidence), include_hidden=False)


def _print(explanation: Explanation) -> None:
    say(explanation.text)
    if explanation.records or explanation.commits:
        styled((f"\n{tr(SOURCES)}", "bold"))
    for record in explanation.records:
        styled((f"  {record.title} ", ""), (f"({record.file})", "dim"))
    for commit in explanation.commits:
        styled((f"  {commit.subject} ", ""), (f"({commit.commit[:8]}, {commit.date})", "dim"))
    if explanation.not_recorded:
        styled((f"\n{tr(NOT_RECORDED)}", "bold"))
    for gap in explanation.not_recorded:
        say(f"  {gap}")
