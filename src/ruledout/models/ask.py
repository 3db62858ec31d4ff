"""The one way to call a model: secrets removed, the call counted, the reply validated."""

import os
from typing import TypeVar

import msgspec

from ruledout.errors import RuledoutError
from ruledout.models.backend import TIMEOUT_VARIABLE, ModelError, Request, cut_off
from ruledout.models.choice import BACKENDS, Model
from ruledout.models.redaction import redact
from ruledout.models.schema import strict_schema
from ruledout.repo import ledger
from ruledout.repo.root import Repo
from ruledout.text.plain import printable, size

Reply = TypeVar("Reply", bound=msgspec.Struct)

_DEFAULT_TIMEOUT = "180"


def ask(repo: Repo, model: Model, instructions: str, prompt: str, reply_type: type[Reply]) -> Reply:
    """`instructions` are ours; all that comes from users belongs in `prompt`. Raises ModelError."""
    request = Request(
        name=model.name,
        instructions=instructions,
        prompt=redact(printable(prompt)),
        schema=strict_schema(reply_type),
        timeout=_timeout(),
    )
    ledger.note(repo, ledger.MODEL_CALL, str(model), amount=size(instructions) + size(request.prompt))
    try:
        return _decode(BACKENDS[model.backend].complete(request), reply_type)
    except ModelError as error:
        raise ModelError(f"Model {model}: {error}") from None


def _decode(reply: str, reply_type: type[Reply]) -> Reply:
    # A server that ignores the schema tends to fence its JSON.
    text = printable(reply).strip().removeprefix("```json").strip("`").strip()
    try:
        return msgspec.json.decode(text, type=reply_type)
    except (msgspec.DecodeError, RecursionError) as error:
        if text and "truncated" in str(error):
            raise cut_off() from None
        raise ModelError(
            f"the reply is not the JSON that was asked for ({error if text else 'it is empty'}). "
            "Try again, or use another with --model."
        ) from None


def _timeout() -> int:
    seconds = os.environ.get(TIMEOUT_VARIABLE, "").strip() or _DEFAULT_TIMEOUT
    if not seconds.isdecimal() or not 0 < int(seconds) <= 86_400:
        raise RuledoutError(f"{TIMEOUT_VARIABLE} is {seconds!r}. Write whole seconds, from 1 to 86400.")
    return int(seconds)
