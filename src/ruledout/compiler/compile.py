"""Compile a rule or a record with a model if there is one, and otherwise from its plain wording."""

from dataclasses import dataclass, field

from ruledout.compiler.by_model import compile_by_model
from ruledout.compiler.outline import Outline
from ruledout.compiler.plain import compile_plainly
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.models.choice import Model
from ruledout.records.record import Record
from ruledout.text.plain import clip

_BODY_BYTES = 12_000


@dataclass
class Compiled:
    draft: Record
    warnings: list[str] = field(default_factory=list)


class Compiler:
    """Its drafts have passed their proof, and never block. A call to the model may raise ModelError."""

    def __init__(self, memory: Memory, model: Model | None) -> None:
        self._memory, self._model = memory, model
        self._outline = Outline(memory.repo)

    def of_sentence(self, text: str, *, folder: str = "", scope: tuple[str, ...] = ()) -> Compiled:
        """`folder` is where the rule is written, and `scope` what that file governs."""
        plain = compile_plainly(text, self._outline, folder=folder, scope=scope)
        request: dict[str, object] = {"rule": text}
        if scope:
            request["its_file_governs"] = scope
        compiled = self._by_model(request, plain)
        draft = compiled.draft
        if draft is not plain:  # a model's title is its own wording, so the rule's is kept beside it
            compiled.draft = draft.but(
                title=draft.title or plain.title, scope=draft.scope or scope, quote=text
            )
        return compiled

    def of_record(self, record: Record) -> Compiled:
        """Return a draft whose checks and keywords may be added to the record."""
        texts = (record.quote, record.decision, record.title)
        drafts = (compile_plainly(text, self._outline, scope=record.scope) for text in texts if text)
        plain = next((each for each in drafts if each.forbid or each.rejects), Record(title=record.title))
        request: dict[str, object] = {
            "rule": record.title,
            "its_record": clip(record.body, _BODY_BYTES),
            "its_record_governs": record.scope,
            "its_record_already_rejects": record.rejects,
        }
        if record.type == "rejected" and record.origin == "adr":
            request["note"] = "This proposal was turned down."
            plain = Record(title=record.title)
        return self._by_model(request, plain)

    def _by_model(self, request: dict[str, object], plain: Record) -> Compiled:
        if self._model is None:
            return Compiled(plain)
        draft, failures = compile_by_model(self._model, request, self._outline, self._memory)
        if not failures:
            return Compiled(draft)
        warning = tr(
            "The model's checks failed their proof twice, and are left out: {cause}", cause=failures[0]
        )
        return Compiled(plain.but(keywords=draft.keywords), [warning])
