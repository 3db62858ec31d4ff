"""The one way to call a model: secrets removed, the call counted, the reply validated."""

import os
import re
from typing import TypeVar

import msgspec

from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.models.backend import TIMEOUT_VARIABLE, ModelError, Request, cut_off, not_as_asked
from ruledout.models.choice import BACKENDS, Model
from ruledout.models.redaction import redact
from ruledout.models.schema import strict_schema
from ruledout.repo import ledger
from ruledout.repo.root import Repo
from ruledout.text.plain import printable, size

Reply = TypeVar("Reply", bound=msgspec.Struct)

_DEFAULT_TIMEOUT = "180"
_LONGEST_TIMEOUT = 86_400
_END_OF_THINKING = re.compile(r"</think(?:ing)?>|\[/THINK\]")


def ask(repo: Repo, model: Model, instructions: str, prompt: str, reply_type: type[Reply]) -> Reply:
    """Return the model's reply, or raise ModelError. `instructions` are ours: users' text goes in `prompt`."""
    request = Request(
        name=model.name,
        provider=model.provider,
        instructions=instructions,
        prompt=redact(printable(prompt)),
        schema=strict_schema(reply_type),
        timeout=_timeout(),
    )
    ledger.note(repo, ledger.MODEL_CALL, str(model), amount=size(instructions) + size(request.prompt))
    try:
        return _decode(BACKENDS[model.backend].complete(request), reply_type)
    except ModelError as error:
        raise ModelError(tr("Model {model}: {cause}", model=model, cause=error)) from None


def _decode(reply: str, reply_type: type[Reply]) -> Reply:
    text = _without_thinking(printable(reply).strip())
    # A server that ignores the schema tends to fence its JSON.
    text = text.removeprefix("```json").strip("`").strip()
    if not text:
        raise not_as_asked(tr("it is empty"))
    try:
        return msgspec.json.decode(text, type=reply_type)
    except (msgspec.DecodeError, RecursionError) as error:
        if "truncated" in str(error):
            raise cut_off() from None
        raise not_as_asked(str(error)) from None


def _without_thinking(reply: str) -> str:
    """Drop the reasoning that comes first. Its opening tag is missing where the server's template wrote it."""
    if reply.startswith(("{", "```")):
        return reply
    if end := _END_OF_THINKING.search(reply):
        return reply[end.end() :].strip()
    if reply.startswith(("<think", "[THINK]")):
        raise cut_off()
    return reply


def _timeout() -> int:
    seconds = os.environ.get(TIMEOUT_VARIABLE, "").strip() or _DEFAULT_TIMEOUT
    if not seconds.isdecimal() or not 0 < int(seconds) <= _LONGEST_TIMEOUT:
        raise RuledoutError(
            tr(
                "{variable} is {value}. Write whole seconds, from 1 to {most}.",
                variable=TIMEOUT_VARIABLE,
                value=repr(seconds),
                most=_LONGEST_TIMEOUT,
            )
        )
    return int(seconds)
